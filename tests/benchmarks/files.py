"""Times course files and replays, in CPU time. Run: python -m tests.benchmarks.files"""

import random
from dataclasses import replace
from time import process_time

import numpy as np

from game.courses.endless import EndlessCourse
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.reader import built_in, parse_plan
from game.courses.writer import fingerprint, plan_text
from game.pieces import KINDS
from game.replay.file import decode, encode
from game.replay.recorder import Recorder, record
from game.replay.replay import MOST_TICKS
from game.replay.verify import verify
from game.sim.command import steer
from game.sim.step import step
from tests.game.replay.runs import play

MINUTE_TICKS = 3600


def seconds(work):
    """The best of three."""
    times = []
    for _ in range(3):
        began = process_time()
        work()
        times.append(process_time() - began)
    return min(times)


def time_course_file(count):
    between = random.Random(1).uniform
    pieces = [
        KINDS["platform"](
            position=(round(between(-1, 1), 2), -0.5, -4.5 * n),
            size=(round(between(3, 5), 2), 1, 3),
            color="red",
        )
        for n in range(count - 1)
    ]
    plan = Plan(pieces=(*pieces, KINDS["finish"](position=(0, 1, -9))))
    text = plan_text(plan)
    print(f"{count} pieces: read {seconds(lambda: parse_plan(text, 'big')):.2f} s,", end=" ")
    write, name = seconds(lambda: plan_text(plan)), seconds(lambda: fingerprint(plan))
    print(f"write {write:.2f} s, fingerprint {name:.2f} s")


def time_replay(name, course):
    """A minute of running and jumping, with a stick that moves on every tick."""
    between, ahead = random.Random(1).uniform, 1 if course.forward else -1
    commands, states = play(
        course, lambda s: steer(between(-0.3, 0.3), ahead, s.tick % 50 == 30), MINUTE_TICKS
    )
    replay = record(course, commands)

    steps = [
        (command, *step(course, state, command)) for command, state in zip(commands, states, strict=False)
    ]

    def take_down():
        recorder = Recorder(course, states[0])
        for taken in steps:
            recorder.add(*taken)

    each = 1e6 / replay.ticks
    add, show = seconds(take_down), seconds(lambda: list(map(replay.state_at, range(replay.ticks))))
    print(f"{name}: {len(encode(replay)) / 1000:.1f} kB, add {add * each:.1f} µs,", end=" ")
    print(f"state_at {show * each:.1f} µs, verify {replay.ticks / 60 / seconds(lambda: verify(replay)):.0f}x")
    return replay


def time_six_hours(minute):
    """The same minute over and over: it would not verify, but it is as much to pack and unpack."""
    rows, commands = (
        np.resize(minute.track.rows, (MOST_TICKS + 1, 8)),
        np.resize(minute.inputs, (MOST_TICKS, 4)),
    )
    replay = replace(minute, inputs=commands, track=replace(minute.track, rows=rows))
    data = encode(replay)
    pack, unpack = seconds(lambda: encode(replay)), seconds(lambda: decode(data, "long"))
    print(f"six hours: encode {pack:.2f} s, decode {unpack:.2f} s")


if __name__ == "__main__":
    time_course_file(10_000)
    time_course_file(20_000)
    for name in ("spinner", "lava"):
        time_replay(name, FixedCourse(built_in(name)))
    time_six_hours(time_replay("endless", EndlessCourse(1)))
