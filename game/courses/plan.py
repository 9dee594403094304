"""A course as a flat list of pieces. These dataclasses and those in `design` are a course file's schema."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from game.avatars import CharacterName
from game.palette import Color
from game.pieces.piece import Piece
from game.sim.limits import WORLD_METRES, Ability, Degrees, Position, Within
from game.sim.physics import Physics

FORMAT = 3  # of the course files that the game writes; it reads every earlier one too


@dataclass(frozen=True, kw_only=True)
class Sky:
    """A course's backdrop, light and fog."""

    color: Color = "#3f9ff5"  # overhead
    horizon: Color = "#bfe6ff"
    below: Color = "#62b8fa"
    sunlight: Color = "#fff3d6"
    fog: Annotated[float, Within(20, 400)] = 120.0  # the distance at which things vanish
    clouds: Literal["around", "above", "below", "none"] = "around"
    sun: bool = False  # whether the sun itself is in the picture
    place: Literal["none", "meadow", "cove", "frost", "volcano"] = "none"  # its distant scenery and its music


@dataclass(frozen=True, kw_only=True)
class CameraPlan:
    """Where the camera sits when it is left alone."""

    distance: Annotated[float, Within(3, 24)] = 9.0
    pitch: Annotated[float, Within(0, 80)] = 29.0
    # The route as a line of points. The camera turns to look along the part that the player is on.
    route: tuple[Position, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Plan:
    """All that there is to know of a course."""

    name: str = "Untitled course"
    title: str = ""  # the HUD's heading, if not the name
    author: str = ""
    about: str = ""  # the words under the heading, or on the title screen
    hint: str = ""  # shown until a checkpoint or zone gives another
    hud: Literal["card", "stats", "tower"] = "card"
    character: Literal["chosen", CharacterName] = "chosen"
    spawn: Position = (0.0, 0.0, 0.0)
    forward: Degrees = 0.0
    fall_height: Annotated[float, Within(-2 * WORLD_METRES, WORLD_METRES)] | None = None
    ordered: bool = True
    abilities: tuple[Ability, ...] = ()
    laps: Annotated[int, Within(1, 99)] = 1
    physics: Physics = Physics()  # noqa: RUF009, since it is frozen
    sky: Sky = Sky()
    camera: CameraPlan = CameraPlan()
    pieces: tuple[Piece, ...] = ()

    def __post_init__(self) -> None:
        """Put the abilities in one order, so that any way of listing them gives the same course."""
        object.__setattr__(self, "abilities", tuple(a for a in get_args(Ability) if a in self.abilities))

    @property
    def is_climb(self) -> bool:
        """Whether progress is height. A file says so with `hud = "tower"`."""
        return self.hud == "tower"
