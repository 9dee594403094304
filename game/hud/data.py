"""What a HUD is, what it may show, and what its buttons can do."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import NamedTuple, Protocol

from engine.ui.widgets import Action, Anchor, Button
from game.courses.course import Course
from game.courses.words import course_words
from game.hud.news import RunNews
from game.hud.results import Outcome
from game.hud.theme import CHOSEN, button
from game.hud.touch import TouchControls
from game.i18n import tr
from game.pieces.checkpoint import Checkpoint
from game.pieces.zone import Zone
from game.sim.state import State
from game.sim.world import current_pad


class RunActions(Protocol):
    """What the buttons of a HUD and of the pause menu can do to a run."""

    def begin(self) -> None: ...
    def respawn(self) -> None: ...
    def restart(self) -> None: ...
    def continue_run(self) -> None: ...
    def show_me(self) -> None: ...
    def skip_stage(self) -> None: ...
    def go_back(self) -> None: ...
    def slow_down(self) -> None: ...
    def stop_offers(self) -> None: ...
    def switch_trial(self) -> None: ...
    def switch_practice(self) -> None: ...
    def choose_avatar(self, name: str) -> None: ...
    def reset_button(self) -> Button: ...


class HudData(NamedTuple):
    """All that a HUD may show in one frame."""

    course: Course
    state: State
    character: str
    resumable_stage: int | None  # where an unfinished run can be continued
    best_stage: int
    best_metres: int  # the highest that they have stood above the spawn
    move_keys: tuple[str, ...]  # those that are really bound, as they are printed on this keyboard
    jump_keys: str
    dive_keys: str  # "" if it is unbound
    news: RunNews
    fixed: bool  # a built-in game's HUD keeps all its words on the screen. Any other lets hints fade.
    actions: RunActions
    on_pad: bool = False  # whether a gamepad is the device in use

    def with_keys(self, text: str) -> str:
        """The text, with the bound keys in place of "{move}", "{jump}" and "{dive}"."""
        text = text.replace("{move}", either(self.move_keys)).replace("{jump}", self.jump_keys)
        return text.replace("{dive}", self.dive_keys or tr("No button"))

    def with_dive(self, controls: str) -> str:
        """A list of the controls, with the dive's too if the course grants it."""
        return with_dive(controls, self.course, self.dive_keys)

    def words(self, text: str) -> str:
        """Some of the course's own words, as they are shown."""
        return course_words(self.course.plan, text)

    def title(self) -> str:
        return self.words(self.course.plan.title or self.course.plan.name)

    def byline(self) -> str:
        """Who made the course, or "" if it does not say."""
        author = self.course.plan.author
        # Translators: Under a course's name.
        return tr("by {author}", author=author) if author else ""

    def label_and_hint(self) -> tuple[str, str]:
        """A label and a hint, from the zone, the checkpoint or the course. Either may be empty."""
        course = self.course
        progress = self.state.progress
        label = ""
        hint = course.plan.hint
        for index in current_pad(course, self.state), progress.zone:
            match None if index is None else course.piece(index):
                case Checkpoint() as pad:
                    label = self.words(pad.name)
                    if self.fixed and label:
                        label = tr("Stage {stage} · {name}", stage=progress.checkpoint, name=label)
                    hint = pad.hint or hint
                case Zone() as zone:
                    label = self.words(zone.name) or label
                    hint = zone.hint or hint
        return label, self.words(hint)

    def opacity(self, hint: str) -> float:
        return 1.0 if self.fixed else self.news.hint_opacity(hint, self.state)


class Hud(NamedTuple):
    """A style of HUD: the functions that make its widgets, its touch controls and its panels."""

    anchors: Callable[[HudData], Iterable[Anchor]]
    touch: Callable[[TouchControls, bool], list[Anchor]]  # is told whether the player can dive
    finish: Callable[[HudData, Outcome], Anchor] | None = None
    title: Callable[[HudData], Anchor] | None = None
    again: str = ""  # the id of the button that Enter presses on a title or finish panel


def continue_button(stage: int, action: Action, width: float = 0) -> Button:
    text = tr("Continue from stage {stage}", stage=stage)
    return button(f"Continue from stage {stage}", action, CHOSEN, width, text)


def with_dive(controls: str, course: Course, dive_keys: str) -> str:
    """A sentence on the controls, and then one on the dive's, if the course grants it and it is bound."""
    if not dive_keys or "dive" not in course.abilities:
        return controls
    # Translators: It follows a sentence such as "WASD to move, Space to jump."
    return controls + " " + tr("Dive with {key}.", key=dive_keys)


def either(keys: Sequence[str]) -> str:
    """The names of keys that do the same thing, such as "WASD or arrows"."""
    # Translators: Two keys, or groups of keys, that do the same thing.
    return reduce(lambda one, other: tr("{one} or {other}", one=one, other=other), keys) if keys else ""
