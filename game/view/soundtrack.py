"""What one tick of a run sounds like."""

from collections.abc import Iterator
from math import dist

from engine.sound import Sound
from game.sim.state import Event, Happened
from game.view.sounds import EVENT_SOUNDS, STEP
from game.view.stage import Stage

EARSHOT_METRES = 11.0


def sounds_of(stage: Stage, events: list[Event]) -> Iterator[tuple[Sound, float]]:
    """Each sound with its volume, once the stage has followed the tick."""
    state = stage.player.state
    if stage.player.stepped:
        yield STEP, 1.0
    for event in events:
        if event.what is Happened.STEP_ON and event.piece is not None:
            yield stage.course.piece(event.piece).sound, 1.0
        elif event.what in EVENT_SOUNDS:
            yield EVENT_SOUNDS[event.what], 1.0
    for index, piece in stage.course.near(state.body.position):
        if piece.animated and (cue := piece.cue(stage.view.moment(index, state, state.tick))):
            yield cue, max(0.0, 1 - dist(piece.centre(state.tick), state.body.position) / EARSHOT_METRES)
