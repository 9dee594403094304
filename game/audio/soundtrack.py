"""What one tick of a run sounds like."""

from math import dist

from engine.host.audio import Audio
from engine.sound import Sound
from game.audio.sounds import (
    DOCK,
    EVENT_SOUNDS,
    FLUTTER,
    OWN_SOUNDS,
    POWER_LOW,
    RUNG,
    SCRAPE,
    STEP,
    SWISH,
    TICK,
    TUMBLE,
    WHIRR,
)
from game.pieces.piece import Piece
from game.sim.abilities import loans
from game.sim.movement_modes import current_mode
from game.sim.signals import countdowns
from game.sim.state import Event
from game.view.run_view import RunView

EARSHOT_METRES = 11.0
POWER_LOW_TICKS = 120, 90, 60, 40, 20  # left on a power-up, in the second half of its time
# By a movement mode's `step_sound`.
STEP_SOUNDS = {
    "step": STEP,
    "rung": RUNG,
    "scrape": SCRAPE,
    "tumble": TUMBLE,
    "flutter": FLUTTER,
    "whirr": WHIRR,
}


def play_tick(audio: Audio, view: RunView, events: list[Event]) -> None:
    """Play one tick's sounds. Call this once the view has followed the tick."""
    state = view.actor.state
    course = view.course.under(state)
    feet = state.body.position
    if view.actor.stepped:
        audio.play(STEP_SOUNDS[current_mode(course, state).step_sound])
    for event in events:
        if event.kind in OWN_SOUNDS and event.piece is not None:
            audio.play(course.piece(event.piece).sound)
        elif event.kind in EVENT_SOUNDS:
            audio.play(EVENT_SOUNDS[event.kind])
    for left in countdowns(course, state)[:1]:
        if left.ticks < left.total_ticks and left.ticks % (30 if left.ticks > 90 else 10) == 0:
            audio.play(TICK)
    if any(
        loan.ticks in POWER_LOW_TICKS and loan.ticks <= loan.total_ticks // 2 for loan in loans(course, state)
    ):
        audio.play(POWER_LOW)
    cues: dict[Sound, float] = {}  # of many alike, only the nearest is heard
    for index, piece in course.near(feet):
        own = (
            piece.ambient_sound(view.course_view.draw_state(index, state, state.tick))
            if piece.animated
            else ()
        )
        for ambient_sound in filter(None, (own, () if piece.simple else _movement_cue(piece, state.tick))):
            cues[ambient_sound] = max(
                cues.get(ambient_sound, 0.0), 1 - dist(piece.centre(state.tick), feet) / EARSHOT_METRES
            )
    for ambient_sound, volume in cues.items():
        audio.play(ambient_sound, volume)


def _movement_cue(piece: Piece, tick: int) -> Sound:
    """The sound of a piece that is coming to a stop on its path, or swinging through its middle."""
    age = tick - piece.movement.set_off if piece.movement else 0
    if piece.path and age >= 1:
        before, now, after = (piece.path.at(age + step) for step in (-1, 0, 1))
        if before != now == after:
            return DOCK
    turn = piece.turn
    if turn and turn.swing and (turn.degrees(tick + 6) > 0) != (turn.degrees(tick + 7) > 0):
        return SWISH
    return ()
