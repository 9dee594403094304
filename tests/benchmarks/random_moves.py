"""Plays 200,000 random ticks, and fails if anyone is stuck. Run: python -m tests.benchmarks.random_moves"""

from tests.game.sim.test_random_moves import check_romps

if __name__ == "__main__":
    for name, count in check_romps(range(100)).most_common():
        print(f"{name:12} {count:8,}")
