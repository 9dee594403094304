"""What one tick of a run sounds like."""

from math import dist

from engine.host.audio import Audio
from game.audio.sounds import EVENT_SOUNDS, STEP
from game.sim.state import Event, EventKind
from game.view.run_view import RunView

EARSHOT_METRES = 11.0


def play_tick(audio: Audio, view: RunView, events: list[Event]) -> None:
    """Call this once the view has followed the tick."""
    state = view.actor.state
    if view.actor.stepped:
        audio.play(STEP)
    for event in events:
        if event.kind is EventKind.STEP_ON and event.piece is not None:
            audio.play(view.course.piece(event.piece).sound)
        elif event.kind in EVENT_SOUNDS:
            audio.play(EVENT_SOUNDS[event.kind])
    for index, piece in view.course.near(state.body.position):
        if piece.animated and (cue := piece.cue(view.course_view.moment(index, state, state.tick))):
            audio.play(cue, 1 - dist(piece.centre(state.tick), state.body.position) / EARSHOT_METRES)
