"""What a HUD is, what it may show, and what its buttons can do."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from engine.geometry import Vec2
from engine.ui.widgets import Anchor, Button
from game.courses.course import Course
from game.hud.news import Reporter
from game.hud.outcome import Outcome
from game.hud.theme import CHOSEN, button
from game.hud.touch import Thumbs
from game.pieces.checkpoint import Checkpoint
from game.pieces.zone import Zone
from game.sim.state import State
from game.sim.world import current_pad


class Actions(Protocol):
    @property
    def stage_on_offer(self) -> int | None: ...

    @property
    def reset_needs_hold(self) -> bool: ...

    def begin(self) -> None: ...
    def respawn(self) -> None: ...
    def reset(self) -> None: ...
    def hold_reset(self, at: Vec2 | None) -> None: ...
    def restart(self) -> None: ...
    def carry_on(self) -> None: ...
    def show_me(self) -> None: ...
    def switch_trial(self) -> None: ...
    def switch_practice(self) -> None: ...
    def choose_avatar(self, name: str) -> None: ...


class HudData(NamedTuple):
    course: Course
    state: State
    character: str
    best_stage: int
    best_metres: int  # the highest that they have stood above the spawn
    move_keys: tuple[str, ...]  # those that are really bound, as they are printed on this keyboard
    jump_keys: str
    reporter: Reporter
    fixed: bool  # a built-in game's HUD keeps all its words on the screen. Any other lets hints fade.
    actions: Actions

    def with_keys(self, text: str) -> str:
        return text.replace("{move}", " or ".join(self.move_keys)).replace("{jump}", self.jump_keys)

    def stage_words(self) -> tuple[str, str]:
        """A label and a hint, from the zone, the checkpoint or the course. Either may be empty."""
        course = self.course
        progress = self.state.progress
        label = ""
        hint = course.plan.hint
        index = current_pad(course, self.state)
        if index is not None and isinstance(pad := course.piece(index), Checkpoint):
            label = f"Stage {progress.checkpoint} · {pad.name}" if self.fixed and pad.name else pad.name
            hint = pad.hint or hint
        if progress.zone is not None and isinstance(zone := course.piece(progress.zone), Zone):
            label = zone.name or label
            hint = zone.hint or hint
        return label, hint

    def opacity(self, hint: str) -> float:
        return 1.0 if self.fixed else self.reporter.hint_opacity(hint, self.state)


class Hud(NamedTuple):
    anchors: Callable[[HudData], list[Anchor]]
    touch: Callable[[Thumbs], list[Anchor]]
    finish: Callable[[HudData, Outcome], Anchor] | None = None
    title: Callable[[HudData], Anchor] | None = None
    again: str = ""  # the label of the button that Enter presses on a title or finish panel


def carry_on_button(stage: int, action: Callable[[], object], width: float = 0) -> Button:
    return button(f"Continue from stage {stage}", action, CHOSEN, width)
