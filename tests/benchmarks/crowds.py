"""Times heaps of triggers. Run: python -m tests.benchmarks.crowds"""

from time import process_time

from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.pieces import KINDS
from game.sim.command import steer
from game.sim.step import start, step

FLOOR = KINDS["platform"](position=(0, -0.5, -8), size=(8, 1, 30))
FINISH = KINDS["finish"](position=(0, 1, -20))


def heap(kind, count):
    def own(n):
        return {"button": {"signal": f"s{n}", "lasts": 3}, "teleporter": {"id": f"t{n}", "to": "t0"}}.get(
            kind, {}
        )

    pieces = (KINDS[kind](position=(n / count / 10, 0.5, -6), **own(n)) for n in range(count - 2))
    return Plan(name=f"{count} of {kind}", pieces=(FLOOR, FINISH, *pieces))


def slowest_tick(plan):
    course = FixedCourse(plan)
    state, slowest = start(course), 0.0
    for _ in range(70):
        began = process_time()
        state, _ = step(course, state, steer(0, -1))
        slowest = max(slowest, process_time() - began)
    return slowest


if __name__ == "__main__":
    for kind in (
        "coin",
        "checkpoint",
        "zone",
        "hazard",
        "finish",
        "sweeper",
        "button",
        "teleporter",
        "fan",
        "ladder",
        "powerup",
        "rope",
        "launcher",
    ):
        few, many = (min(slowest_tick(heap(kind, count)) for _ in range(3)) for count in (2000, 20_000))
        print(
            f"{kind}: {few * 1000:.0f} ms for 2,000, {many * 1000:.0f} ms for 20,000, {many / few:.0f} times"
        )
