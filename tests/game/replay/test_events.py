"""A replay holds the events that `step` reported. For a file in format 1 they are worked out on loading."""

import pytest

from game.replay.file import decode, encode, read_replay
from game.replay.recorder import Recorder
from game.replay.verify import verify
from game.sim.rules import FIRST
from game.sim.state import EventKind
from game.sim.step import start, step
from tests.released.editing import REPLAYS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("path", [p for p in REPLAYS if p.parts[-3] == "v1"], ids=lambda path: path.stem)
def test_every_event_is_stored_and_format_1_gives_every_one_that_leaves_a_trace_and_no_other(path):
    old = read_replay(path)
    state = start(old.course, FIRST)
    recorder, real_events = Recorder(old.course, state), {}
    for command in old.commands:
        state, events = step(old.course, state, command)
        recorder.add(command, state, events)
        real_events[state.tick] = events
    track = decode(encode(recorder.replay(old.avatar)), "again").track
    for tick, events in real_events.items():
        for stored, real in zip(track.events_at(tick), events, strict=True):
            assert (stored.kind, stored.piece) == (real.kind, real.piece)
            assert stored.position == pytest.approx(real.position, abs=0.0051)
        traced = {event.kind for event in events} - {EventKind.OUT_OF_ORDER}
        if EventKind.RESPAWN in traced:
            traced -= {EventKind.JUMP, EventKind.LAND, EventKind.STEP_ON}
        assert {event.kind for event in old.track.events_at(tick)} == traced, tick


def test_a_format_1_replay_that_is_written_again_still_verifies():
    path = next(path for path in REPLAYS if path.stem == "checkpoint")
    again = decode(encode(read_replay(path)), "again")
    assert verify(again).valid and (again.track.events == read_replay(path).track.events).all()
