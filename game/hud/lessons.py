"""The prompt at the first use of each ability, zip line and rope, in the player's own keys."""

from collections import Counter
from collections.abc import Callable, Collection
from math import dist
from typing import NamedTuple

from engine.geometry import above
from engine.ui.widgets import Anchor, Text
from game.courses.course import Course
from game.hud.powers import power_badge
from game.hud.theme import SOLID_NAVY, YELLOW, column, row
from game.i18n import N_, tr
from game.sim.abilities import has_power, loans
from game.sim.hanging import HANDS_METRES, nearest_point
from game.sim.movement_modes import current_mode
from game.sim.state import Event, EventKind, State

ABILITIES = {
    EventKind.DOUBLE_JUMP: "double_jump",
    EventKind.WALL_JUMP: "wall_jump",
    EventKind.DIVE: "dive",
}
LINES = "zipline", "rope"
NEAR_METRES = 5.0  # from the hands to a line
SHOWN_TICKS = 600  # of a run, after which a prompt that is not followed makes way
PAUSE_TICKS = 45  # between a move that was learned and the next ability's prompt
RIDE_TICKS = 60  # on a zip line, which teach it as well as jumping off does
PROMPTS = {
    # Translators: {jump} and {dive} are the names of keys or buttons, and {move} is "WASD" or "Left stick".
    "double_jump": N_("Press {jump} again in the air to double jump."),
    "wall_jump": N_("Jump at a wall, then press {jump} to kick off it."),
    "dive": N_("Press {dive} to dive. Jump first to go further."),
    "zipline": N_("Get under the zip line. Press {jump} if it is too high."),
    "rope": N_("Jump at the rope to grab it."),
}
# For someone who is on the wall or the line already.
HOLDING_PROMPTS = {
    "wall_jump": N_("Press {jump} to kick off the wall."),
    "zipline": N_("Ride to the end, or press {jump} to jump off."),
    "rope": N_("Swing with {move}, and press {jump} to jump off."),
}
NO_DIVE_KEY = N_("Dive has no key. Give it one in Settings, under Keys.")
NO_DIVE_BUTTON = N_("Dive has no button. Give it one in Settings, under Gamepad.")
TEXT = 18, 440  # its size, and the width at which it wraps
COMPACT_TEXT = 16, 310
LETTER_WIDTH = 0.52  # roughly, as a share of the text's size


class MoveKeys(NamedTuple):
    """What one player's controls are called."""

    move: str
    jump: str
    dive: str  # "" if it is unbound
    on_pad: bool = False


class Lesson(NamedTuple):
    """A move to teach."""

    move: str
    is_holding: bool = False  # whether the player is on its wall or line


class Lessons:
    """Chooses the one move to teach just now. A move that has been made is never taught again."""

    def __init__(self, learned: Collection[str], remember: Callable[[str], object]) -> None:
        self._learned = set(learned)
        self._remember = remember
        self.restart()

    def restart(self) -> None:
        """Begin a new run."""
        self.current: Lesson | None = None
        self._shown_ticks = Counter[Lesson]()
        self._pause_ticks = 0
        self._movement = ""  # in the tick before
        self._movement_ticks = 0

    def follow(self, course: Course, state: State, events: list[Event]) -> None:
        """Notice the moves that were made in a tick, and choose the prompt."""
        if not course.modes:
            self.current = None
            return
        movement = current_mode(course, state).movement
        for event in events:
            if event.kind in ABILITIES:
                self._learn(ABILITIES[event.kind])
            elif event.kind is EventKind.JUMP and self._movement in LINES:
                self._learn(self._movement)
            elif event.kind is EventKind.POWER_UP and event.piece is not None:
                self._shown_ticks[Lesson(course.piece(event.piece).lends)] = 0
        if movement != self._movement:
            if self._movement == "zipline" and self._movement_ticks >= RIDE_TICKS:
                self._learn("zipline")
            self._movement = movement
            self._movement_ticks = 0
        self._movement_ticks += 1
        self._pause_ticks = max(self._pause_ticks - 1, 0)
        self.current = None if state.finished else self._choose(course, state)
        if self.current and state.race_ticks:
            self._shown_ticks[self.current] += 1

    def _learn(self, move: str) -> None:
        if move not in self._learned:
            self._learned.add(move)
            self._remember(move)
            self._pause_ticks = PAUSE_TICKS

    def _choose(self, course: Course, state: State) -> Lesson | None:
        """What the player holds comes first, then a line that is near, a loan, and a granted ability."""
        held = "wall_jump" if self._movement == "wall" else self._movement
        if held in HOLDING_PROMPTS:
            return None if held in self._learned else Lesson(held, is_holding=True)
        if self._pause_ticks:
            return None
        lines = (mode.name for mode in course.modes if mode.name in LINES)
        moves = (*lines, *(loan.power for loan in loans(course, state)), *course.abilities)
        due = (move for move in moves if self._is_due(move))
        return next((Lesson(move) for move in due if _is_at_hand(course, state, move)), None)

    def _is_due(self, move: str) -> bool:
        return move in PROMPTS and move not in self._learned and self._shown_ticks[Lesson(move)] < SHOWN_TICKS


def _is_at_hand(course: Course, state: State, move: str) -> bool:
    """Whether the player has an ability, or is near a line of this kind."""
    if move not in LINES:
        return has_power(course, state, move)
    hands = above(state.body.position, HANDS_METRES)
    nearby = course.under(state).near(state.body.position)
    lines = (piece.line_at(state.tick) for _, piece in nearby if piece.starts_mode == move)
    return any(dist(hands, nearest_point(line, hands)) < NEAR_METRES for line in lines)


def lesson_prompt(lesson: Lesson, keys: MoveKeys, is_compact: bool) -> Anchor:
    """The prompt. It is at the foot of the picture, behind the player and clear of the next landing."""
    if lesson.move == "dive" and not keys.dive:
        text = tr(NO_DIVE_BUTTON if keys.on_pad else NO_DIVE_KEY)
    else:
        prompt = (HOLDING_PROMPTS if lesson.is_holding else PROMPTS)[lesson.move]
        text = tr(prompt, move=keys.move, jump=keys.jump, dive=keys.dive)
    badge = None if lesson.move in LINES else power_badge(lesson.move)
    size, room = COMPACT_TEXT if is_compact else TEXT
    width = room if len(text) * size * LETTER_WIDTH > room else 0  # a short one is as wide as its words
    words = column(Text(text, size, face="heading", most_lines=4), pad=(8, 2), width=width)
    skin = SOLID_NAVY._replace(border=YELLOW, border_width=2)
    return Anchor(row(badge, words, gap=2, pad=(7, 6), skin=skin), 0.5, 1)
