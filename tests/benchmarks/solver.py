"""Prints the solver's figures, in CPU time on one core. Run `python -m tests.benchmarks.solver`."""

from time import process_time, thread_time

from game.courses.fixed import FixedCourse
from game.courses.generator import DIFFICULTIES, generate
from game.courses.reader import built_in
from game.pieces.hazard import Hazard
from game.sim.physics import TICK_SECONDS
from game.sim.piece_movement import Motion
from game.sim.step import start, step
from game.solver.solve import show_me, solve
from tests.game.solver.layouts import BEYOND_JUMPS, course, wall, winding


def row(name, world, target="", **options):
    began = process_time()
    report = solve(world, **options)
    seconds = process_time() - began
    answer = report.message.rpartition(". ")[2][:60]
    if report.beatable:
        answer = f"{report.ticks * TICK_SECONDS:.1f} s run, {len(report.missed_coins)} coins missed"
        answer += f", slack {report.tightest_move.slack_ticks}" if report.tightest_move else ""
    print(f"{name:<46}{seconds:6.2f} s  {target:<13}{answer}", flush=True)
    return report


def barred(world):
    """Moving lava over a late platform: the map sees a route, so the search goes on and on."""
    x, y, z = world.piece(16).position
    lava = wall(x, z, 9, 9, y + 9, Hazard, motion=Motion((0.5, 0, 0)))
    return course(*world.plan.pieces, lava)


def main():
    lava = FixedCourse(built_in("lava"))
    row("spinner", FixedCourse(built_in("spinner")), "target 5 s")
    commands = row("lava", lava, "target 5 s").commands
    for difficulty in DIFFICULTIES:
        row(f"random, seed 1, {difficulty}", FixedCourse(generate(1, difficulty)))
    for count in (100, 200, 400, 800):
        row(f"{count} platforms", winding(count), "target 20 s" * (count == 200))
    row("200 platforms, a third moving", winding(200, moving=True), "target 20 s")
    row("20 platforms, one gap too wide", winding(20, broken_after=16), "target 2 s")
    row("20 platforms, one under moving lava, for 10 s", barred(winding(20)), budget_seconds=10)
    row("20,000 pieces, with a budget of 2 s", winding(19_999), budget_seconds=2)
    for name, make in BEYOND_JUMPS.items():
        row(name, make(), "target 10 s")
    for name in ("spinner", "lava"):
        row(f"{name} --fast, for 10 s", FixedCourse(built_in(name)), budget_seconds=10, fast=True)

    began, state = process_time(), start(lava)
    for command in commands:
        state, _ = step(lava, state, command)
    speed = len(commands) * TICK_SECONDS / (process_time() - began)
    print(f"Simulating lava's winning run again: {speed:.0f} times real time (target 200)")

    slices, began = [], thread_time()
    for _ in show_me(lava, start(lava)):
        slices.append(thread_time() - began)
        began = thread_time()
    print(f"Show me on lava: {sum(slices) * 1e3:.0f} ms, in slices of at most {max(slices) * 1e3:.1f} ms")


if __name__ == "__main__":
    main()
