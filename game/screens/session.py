"""What every screen is given: the session, and its stack of open screens."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Concatenate, Final, ParamSpec, Protocol, TypeVar

from engine.events import InputEvent
from engine.geometry import PixelSize
from engine.host.audio import Audio
from engine.ui.widgets import Action, Call
from game.courses.clip import Clip
from game.errors import InputError
from game.hud.toasts import Toasts
from game.i18n import ENGLISH
from game.input.controls import Controls
from game.input.devices import Devices
from game.play.campaign import Level
from game.play.choices import Choices
from game.play.games import Game
from game.play.library import Library
from game.play.recording import Recording
from game.replay.replay import Replay
from game.screens.screen import Screen
from game.sim.state import State
from game.storage.folder import DataFolder
from game.storage.profiles import Profile, Profiles
from game.storage.settings import Settings
from game.storage.unsaved import Unsaved

Opened = TypeVar("Opened", bound=Screen)
Arguments = ParamSpec("Arguments")
Subject = Game | Path | Unsaved | None  # of the editor; None is a new course


class OpenMap(Protocol):
    """The app's function that opens the world map, and with `ending` the campaign's ending over it."""

    def __call__(self, level: Level | None, ending: bool = False) -> None:
        """Open the world map at this course, or else at the next to be played."""


@dataclass(frozen=True, kw_only=True)
class Launch:
    """What the command line asked for."""

    avatar: str | None = None
    seed: int | None = None
    difficulty: str | None = None
    size: PixelSize | None = None
    fullscreen: bool = False
    windowed: bool = False
    quality: str | None = None
    touch: bool = False
    mute: bool = False
    time_trial: bool = False
    data_dir: Path | None = None
    edit: bool = False
    record: Path | None = None
    ghost: Replay | None = None
    players: int | None = None
    host: bool = False
    join: str | None = None
    port: int | None = None
    bind: str = "127.0.0.1"  # only a window, or --bind, reaches beyond this machine
    name: str | None = None
    password: str | None = None
    profile: str | None = None
    language: str | None = None
    system_language: str = ENGLISH  # only a window follows the system's


class LiveRace(Protocol):
    """A race that goes on under whichever screen is on top. The lobby is one."""

    def notice(self, event: InputEvent) -> None:
        """See an event, whichever screen it is for."""

    def after_tick(self, top: Screen) -> None:
        """Play on, now that the top screen has ticked."""

    def ticks_behind(self) -> int:
        """How far the clock that the racers share has got ahead of this machine."""

    def racers(self) -> list[tuple[str, State]]:
        """Each racer's name and latest state."""

    def join_code(self) -> str:
        """What guests must give, if this machine is the host and has a code."""


class ScreenStack(list[Screen]):
    """The open screens, from the picker to the top one. When it is empty, the program ends."""

    race: LiveRace | None = None  # while its lobby is open

    @property
    def online(self) -> bool:
        return any(screen.online for screen in self)

    def close_down_to(self, count: int) -> None:
        """Close screens from the top until this many are left."""
        while len(self) > count:
            self.pop().close()

    def go_back(self) -> None:
        self.close_down_to(len(self) - 1)

    def go_home(self) -> None:
        """Close all but the picker."""
        self.close_down_to(1)

    def quit(self) -> None:
        self.close_down_to(0)


class Session:
    """The saves, settings, devices and open screens of one run of the program."""

    def __init__(
        self,
        launch: Launch,
        open_editor: Callable[[Subject], None],
        open_map: OpenMap,
        open_sheet: Callable[[str], object],
    ) -> None:
        """The app opens the editor, the map and a game's sheet: they lead to a game, and a game to them."""
        fullscreen = False if launch.windowed else launch.fullscreen or None
        flags = {"quality": launch.quality, "fullscreen": fullscreen, "language": launch.language}
        self.launch: Final = launch
        self.folder: Final = DataFolder(launch.data_dir)
        self.profiles: Final = Profiles(self.folder)
        self.settings: Final = Settings(self.folder, flags, launch.system_language)
        self.library: Final = Library(self.folder)
        self.recording: Final = Recording(launch.record, self.folder) if launch.record else None
        self.play_as(self.profiles.named(launch.profile) if launch.profile else self.profiles.chosen)
        self.devices: Final = Devices(self.settings, launch.touch)
        self.controls: Final = Controls()
        self.audio: Final = Audio(enabled=not launch.mute)
        self.toasts: Final = Toasts()
        self.screens: Final = ScreenStack()
        self.clipboard: Final = Clip()
        self._open_editor = open_editor
        self.open_map = open_map
        self.open_sheet = open_sheet

    @property
    def profile(self) -> Profile:
        """Who is playing."""
        return self.profiles[self._profile_id]

    def play_as(self, profile: Profile) -> None:
        """Take up a profile's save and choices."""
        launch = self.launch
        self._profile_id = profile.id
        self.saves = self.profiles.saves(profile)
        self.library.ghosts = self.saves.ghosts
        self.choices = Choices(self.saves, launch.avatar, launch.time_trial or launch.ghost is not None)

    def open(
        self,
        make: Callable[Concatenate["Session", Arguments], Opened],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Opened:
        """Make a screen from this session and these arguments, and put it on top."""
        screen = make(self, *args, **kwargs)
        self.screens.append(screen)
        return screen

    def attempt(self, action: Action) -> None:
        """Do something, and show its `InputError` as a toast if it fails."""
        try:
            action()
        except InputError as error:
            self.toasts.say(str(error))

    def edit(self, subject: Subject) -> None:
        """Open the editor, or say why it cannot open."""
        self.attempt(Call(self._open_editor, subject))

    def show_warnings(self, game: Game) -> None:
        """Show a toast for each warning that the game's file gave."""
        for warning in game.warnings:
            self.toasts.say(f"{warning}.")


@dataclass(eq=False)
class SessionScreen(Screen):
    """A screen that has the session, and that Escape closes.

    A subclass may be a dataclass too, with `eq=False`, since the stack finds a screen by its identity.
    """

    session: Session

    def __post_init__(self) -> None:
        super().__init__()

    def back(self) -> None:
        self.session.screens.go_back()
