"""Times heaps of triggers and a list of large courses. Run: python -m tests.benchmarks.crowds"""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.writer import plan_text
from game.pieces import KINDS
from game.sim.command import steer
from game.sim.step import start, step
from tests.benchmarks.files import seconds
from tests.driver import Driver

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


def time_my_courses(folder):
    with Driver(data_dir=folder) as game:
        game.send(click="My courses", screenshot=str(folder / "frame.png"))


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
    ):
        few, many = (min(slowest_tick(heap(kind, count)) for _ in range(3)) for count in (2000, 20_000))
        print(
            f"{kind}: {few * 1000:.0f} ms for 2,000, {many * 1000:.0f} ms for 20,000, {many / few:.0f} times"
        )
    with TemporaryDirectory() as name:
        folder = Path(name)
        print(
            f"first frame of My courses: {seconds(lambda: time_my_courses(folder)):.2f} s with no files,",
            end=" ",
        )
        (folder / "courses").mkdir()
        for number in range(4):
            (folder / "courses" / f"{number}.toml").write_text(plan_text(heap("coin", 20_000)))
        print(f"{seconds(lambda: time_my_courses(folder)):.2f} s with four of 20,000 pieces")
