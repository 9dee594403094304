"""What a HUD is, what it may show, and what its buttons can do."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from engine.ui.widgets import Pin, Widget
from game.courses.course import Course
from game.hud.news import News
from game.hud.touch import Thumbs
from game.pieces.checkpoint import Checkpoint
from game.pieces.zone import Zone
from game.sim.state import State


class Actions(Protocol):
    def begin(self) -> None: ...
    def respawn(self) -> None: ...
    def restart(self) -> None: ...
    def show_me(self) -> None: ...
    def switch_trial(self) -> None: ...
    def leave(self) -> None: ...
    def choose_avatar(self, name: str) -> None: ...


class Readout(NamedTuple):
    course: Course
    state: State
    character: str
    best_stage: int
    move_keys: tuple[str, ...]  # those that are really bound, as they are printed on this keyboard
    jump_keys: str
    news: News
    on_title: bool
    result: tuple[Widget, ...]  # of a time trial, for the finish panel
    actions: Actions

    def with_keys(self, text: str) -> str:
        return text.replace("{move}", " or ".join(self.move_keys)).replace("{jump}", self.jump_keys)

    def stage_words(self) -> tuple[str, str]:
        """A label and a hint, from the zone, the checkpoint or the course. Either may be empty."""
        course, progress = self.course, self.state.progress
        label, hint, index = "", course.plan.hint, course.checkpoints[progress.checkpoint - 1]
        if index is not None and isinstance(pad := course.piece(index), Checkpoint):
            label, hint = pad.name and f"Stage {progress.checkpoint} · {pad.name}", pad.hint or hint
        if progress.zone is not None and isinstance(zone := course.piece(progress.zone), Zone):
            label, hint = zone.name or label, zone.hint or hint
        return label, hint


class Hud(NamedTuple):
    pins: Callable[[Readout], list[Pin]]
    touch: Callable[[Thumbs], list[Pin]]
    again: str = ""  # the label of the button that Enter presses on a title or finish panel
    has_title: bool = False
