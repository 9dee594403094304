"""What one tick of a run sounds like."""

from collections.abc import Iterator
from math import dist

from engine.sound import Sound
from game.sim.state import Event, EventKind
from game.view.run_view import RunView
from game.view.sounds import EVENT_SOUNDS, STEP

EARSHOT_METRES = 11.0


def sounds_of(view: RunView, events: list[Event]) -> Iterator[tuple[Sound, float]]:
    """Each sound with its volume, once the view has followed the tick."""
    state = view.actor.state
    if view.actor.stepped:
        yield STEP, 1.0
    for event in events:
        if event.kind is EventKind.STEP_ON and event.piece is not None:
            yield view.course.piece(event.piece).sound, 1.0
        elif event.kind in EVENT_SOUNDS:
            yield EVENT_SOUNDS[event.kind], 1.0
    for index, piece in view.course.near(state.body.position):
        if piece.animated and (cue := piece.cue(view.course_view.moment(index, state, state.tick))):
            yield cue, max(0.0, 1 - dist(piece.centre(state.tick), state.body.position) / EARSHOT_METRES)
