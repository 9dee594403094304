"""A replay shows what was played, and verifying it reports what really happened."""

import hashlib
import os
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.courses.endless import EndlessCourse
from game.replay import recorder
from game.replay.file import ENDLESS_GENERATOR, decode, encode, read_replay
from game.replay.recorder import Recorder, record
from game.replay.verify import verify
from game.sim.command import IDLE, Command
from game.sim.rules import LATEST
from game.sim.state import EventKind, Progress
from game.sim.step import step
from tests.game.replay.runs import SAMPLES, endless_run, laps_run, play, winning_run, works_run


def assert_shows(replay, states):
    assert replay.ticks == len(states) - 1
    for real in reversed(states):
        shown = replay.state_at(real.tick)
        assert (shown.tick, shown.progress, shown.race_ticks) == (real.tick, real.progress, real.race_ticks)
        assert shown.body.position == pytest.approx(real.body.position, abs=0.0051)
        assert shown.body.velocity == pytest.approx(real.body.velocity, abs=0.051)
        assert (shown.body.ground, int(shown.distance)) == (real.body.ground, int(real.distance))


@pytest.mark.slow
@pytest.mark.parametrize("run", [winning_run, works_run, laps_run, endless_run])
def test_a_replay_shows_every_tick_as_it_was_played(run):
    course, commands, states = run()
    replay = decode(encode(record(course, commands, "ninja")), "run")
    assert_shows(replay, states)
    assert (list(replay.commands), replay.avatar, replay.course.plan) == (commands, "ninja", course.plan)
    assert (replay.state_at(-5).tick, replay.state_at(10**9).tick) == (0, len(commands))


def test_the_scripted_run_meets_everything_that_a_track_holds():
    course, commands, states = winning_run()
    replay = record(course, commands)
    tracks = [replay.track, *(record(*run()[:2]).track for run in (works_run, laps_run))]
    unchanged = [name for name in Progress._fields if not any(len(track.changes[name]) for track in tracks)]
    assert not unchanged, "extend the run in runs.py so that it changes these"
    assert replay.splits == {2: next(state.race_ticks for state in states if state.progress.checkpoint == 2)}


TILT = st.integers(-127, 127)


@pytest.mark.slow
@given(st.lists(st.builds(Command, TILT, TILT, *[st.booleans()] * 3), max_size=8))
def test_any_honest_run_is_valid_finished_or_not(held):
    course = winning_run()[0]
    commands, states = play(course, lambda state: held[state.tick // 10], 10 * len(held))
    replay = decode(encode(record(course, commands)), "run")
    assert_shows(replay, states)
    assert verify(replay)[:3] == (True, False, len(commands))


def test_a_snapshot_stays_as_it_was_and_recording_stops_at_the_finish():
    course, commands, states = winning_run()
    taking, snapshots = Recorder(course, states[0]), []
    for command, state in zip(commands, states, strict=False):
        taking.add(command, *step(course, state, command))
        if state.tick == 99:
            snapshots.append(taking.replay("robot"))
    taking.add(IDLE, *step(course, states[-1], IDLE))
    assert encode(snapshots[0]) == encode(record(course, commands[:100], "robot"))
    assert (taking.replay("robot").ticks, taking.full) == (len(commands), False)


@pytest.mark.parametrize(("limit", "value"), [("MOST_TICKS", 50), ("MOST_CHANGES", 2), ("MOST_EVENTS", 2)])
def test_a_full_recorder_keeps_a_valid_beginning(monkeypatch, limit, value):
    course, commands, states = winning_run()
    monkeypatch.setattr(recorder, limit, value)
    taking = Recorder(course, states[0])
    for command, state in zip(commands, states, strict=False):
        taking.add(command, *step(course, state, command))
    monkeypatch.undo()
    replay = taking.replay("yellow")
    assert taking.full
    assert 50 <= replay.ticks < len(commands)
    assert verify(replay).valid


def test_the_verdict_is_what_happened():
    course, commands, states = winning_run()
    end = states[-1]
    verdict = verify(record(course, commands))
    assert verdict[:7] == (True, True, end.tick, 1, end.progress.respawns, end.tick - 20, int(end.distance))


def test_a_false_claim_is_caught_and_the_truth_reported():
    course, commands, _ = winning_run()
    honest = record(course, commands)
    track = honest.track
    nudged, no_falls = track.rows.copy(), {**track.changes, "respawns": track.changes["respawns"][:0]}
    fall = track.events[:, 1] == EventKind.FALL
    nudged[200, 1] += 1
    lies = {
        "from tick 200": replace(honest, track=replace(track, rows=nudged)),
        f"falls: {verify(honest).falls}": replace(honest, track=replace(track, changes=no_falls)),
        f"from tick {track.events[fall][0, 0]},": replace(
            honest, track=replace(track, events=track.events[~fall])
        ),
        f"from tick {honest.ticks}": replace(honest, digest="0" * 32),
    }
    for words, lie in lies.items():
        verdict = verify(decode(encode(lie), "lie"))
        assert verdict[:7] == (False, *verify(honest)[1:7])
        assert words in verdict.message
    idle = verify(replace(honest, inputs=honest.inputs * 0))
    assert (idle.valid, idle.finished, idle.coins) == (False, False, 0)


def test_a_replay_from_other_rules_is_shown_and_its_verdict_says_why():
    course, commands, states = winning_run()
    old = replace(record(course, commands), rules=LATEST.version + 1)
    assert verify(old).valid
    old = decode(encode(replace(old, inputs=old.inputs // 2)), "old")
    assert_shows(old, states)
    assert not verify(old).valid
    assert f"rules version {LATEST.version + 1}" in verify(old).message


@pytest.mark.parametrize("version", [1, 2])
def test_the_samples_of_each_format_open_and_verify(version):
    course, endless = (read_replay(SAMPLES / f"{name}-{version}.replay") for name in ("course", "endless"))
    assert verify(course).valid and verify(endless).valid
    end = course.end
    assert (course.course.plan.name, course.avatar) == ("Replay sampler", "robot")
    assert (end.finished, end.progress.coins, end.progress.checkpoint, end.progress.start_tick) == (
        True,
        {2},
        2,
        20,
    )
    assert end.body.position == pytest.approx((0, 0, -47.2), abs=0.2)
    assert (endless.course.seed, endless.ticks, endless.avatar) == (2024, 900, "ninja")
    assert endless.state_at(900).distance > 64


def test_a_seed_still_makes_the_platforms_that_old_replays_were_played_on():
    boxes = [
        (index, piece.position, piece.size)
        for seed in (0, 2024, -7)
        for index, piece in EndlessCourse(seed).within((-99, -99, 0, 99, 99, 1200))
    ]
    assert (ENDLESS_GENERATOR, hashlib.sha256(repr(boxes).encode()).hexdigest()[:16]) == (
        1,
        "f4ad461df909a787",
    )


@pytest.mark.slow
def test_a_run_has_the_same_bits_without_the_processor_s_fused_multiply_add():
    code = "from tests.game.replay.runs import *; print(winning_run()[2], endless_run()[2], end='')"
    env = {**os.environ, "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4", "PYTHONHASHSEED": "7"}
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=SAMPLES.parents[1],
        env=env,
        capture_output=True,
        text=True,
        timeout=60,
    )
    same = done.stdout == f"{winning_run()[2]} {endless_run()[2]}"
    assert same, done.stderr
