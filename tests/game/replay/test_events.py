"""A replay holds the events that `step` reported. For a file in format 1 they are worked out on loading."""

import pytest

from game.replay.file import decode, encode, read_replay
from game.replay.recorder import record
from game.replay.verify import verify
from game.sim.rules import FIRST
from game.sim.state import EventKind
from game.sim.step import start, step
from tests.released.editing import REPLAYS

pytestmark = pytest.mark.slow

each_replay = pytest.mark.parametrize(
    "path", [p for p in REPLAYS if p.parts[-3] == "v1"], ids=lambda path: path.stem
)


def real_events(replay):
    state = start(replay.course, FIRST)
    for command in replay.commands:
        state, events = step(replay.course, state, command)
        yield state.tick, events


@each_replay
def test_every_event_is_stored_with_its_piece_and_place(path):
    old = read_replay(path)
    track = decode(encode(record(old.course, old.commands, rules=FIRST)), "again").track
    for tick, events in real_events(old):
        for stored, real in zip(track.events_at(tick), events, strict=True):
            assert (stored.kind, stored.piece) == (real.kind, real.piece)
            assert stored.position == pytest.approx(real.position, abs=0.0051)


@each_replay
def test_format_1_gives_every_event_that_leaves_a_trace_and_no_other(path):
    replay = read_replay(path)
    for tick, events in real_events(replay):
        real = {event.kind for event in events} - {EventKind.OUT_OF_ORDER}
        if EventKind.RESPAWN in real:
            real -= {EventKind.JUMP, EventKind.LAND, EventKind.STEP_ON}
        assert {event.kind for event in replay.track.events_at(tick)} == real, tick


def test_a_format_1_replay_that_is_written_again_still_verifies():
    path = next(path for path in REPLAYS if path.stem == "checkpoint")
    again = decode(encode(read_replay(path)), "again")
    assert verify(again).valid and (again.track.events == read_replay(path).track.events).all()
