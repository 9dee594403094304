"""Field types that carry their limits. The course file reader enforces what is declared here."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from engine.geometry import Vec3

WORLD_METRES = 100_000.0


class Within(NamedTuple):
    """The range of a number, or of each number in a vector, ends included."""

    low: float
    high: float


Position = Annotated[Vec3, Within(-WORLD_METRES, WORLD_METRES)]
Offset = Annotated[Vec3, Within(-1000, 1000)]
Size = Annotated[Vec3, Within(0.001, 2 * WORLD_METRES)]
Degrees = Annotated[float, Within(-3600, 3600)]
Spin = Annotated[float, Within(-1440, 1440)]
Seconds = Annotated[float, Within(0.1, 3600)]
Fraction = Annotated[float, Within(0, 1)]
Name = Annotated[str, "name"]  # of a piece or a signal; empty for none
Names = Annotated[str | tuple[str, ...], "names"]  # one signal or none, or else several, sorted
Ability = Literal["double_jump", "wall_jump", "dive"]
Power = Literal[Ability, "low_gravity"]


def listed(names: str | tuple[str, ...]) -> tuple[str, ...]:
    """Each name in a `Name` or a `Names` field."""
    if isinstance(names, str):
        return (names,) if names else ()
    return names


def unlisted(names: Iterable[str]) -> str | tuple[str, ...]:
    """Names as a `Names` field holds them, so that any way of typing the same ones gives the same course."""
    found = tuple(sorted(set(names) - {""}))
    return found if len(found) > 1 else "".join(found)


class BrokenRule(NamedTuple):
    """A rule of a piece's own that one of its fields breaks."""

    field: str
    code: str  # by which the editor finds words of its own for it
    text: str  # for someone typing a file
