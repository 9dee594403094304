"""A mode is the face of a game: its HUD, its wording, its touch layout and what it counts as a best."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from engine.geometry import Vec2
from engine.ui.widgets import Pin, Widget
from game.courses.endless import AnyCourse
from game.sim.state import State
from game.storage.saves import Saves

News = Literal["ready", "moving", "fell", "avatar"]


class KeyNames(NamedTuple):
    """The keys that are really bound, as they are printed on this keyboard."""

    move: tuple[str, ...]  # such as ("WASD", "arrows")
    jump: str

    def fill(self, text: str) -> str:
        return text.replace("{move}", " or ".join(self.move)).replace("{jump}", self.jump)


class Actions(Protocol):
    """What a HUD's buttons can do."""

    def respawn(self) -> None: ...
    def restart(self) -> None: ...
    def begin(self) -> None: ...
    def leave(self) -> None: ...
    def choose_avatar(self, name: str) -> None: ...


class Readout(NamedTuple):
    """All that a HUD may show."""

    course: AnyCourse
    state: State
    character: str
    best_stage: int
    keys: KeyNames
    news: News
    waiting: bool  # on the title screen
    result: tuple[Widget, ...]  # of a time trial, for the finish panel
    actions: Actions


class Thumbs(Protocol):
    """What the touch controls work. Each takes a button's `drag`."""

    thumb: Vec2  # where the moving thumb is, x to the right and y forward

    def hold_stick(self, at: Vec2 | None) -> None: ...
    def hold_pad(self, at: Vec2 | None) -> None: ...
    def hold_jump(self, at: Vec2 | None) -> None: ...


def keep_stage(saves: Saves, key: str, state: State) -> None:
    saves.record_stage(key, state.checkpoint)


def stage_best(saves: Saves, key: str) -> str:
    return f"Best: stage {saves.best_stage(key)}" if saves.best_stage(key) > 1 else ""


class Mode(NamedTuple):
    hud: Callable[[Readout], list[Pin]]
    touch: Callable[[Thumbs], list[Pin]]
    again: str = ""  # the label of the button that Enter presses on a title or finish panel
    has_title: bool = False
    keep_best: Callable[[Saves, str, State], None] = keep_stage
    describe_best: Callable[[Saves, str], str] = stage_best
