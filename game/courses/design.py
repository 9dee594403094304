"""A course as it is written, with named colours, prefabs and repeats. `expand` turns it into a plan.

Only the reader and the editor know of these. What a design lists are its entries: each is a piece, a
repeated piece or a copy of a prefab, and gives the plan one piece or more.
"""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar

from engine.geometry import Vec3
from engine.tilted import ZERO
from game.courses.plan import Plan
from game.palette import Color
from game.pieces import KINDS
from game.pieces.piece import Piece
from game.sim.limits import BrokenRule, Degrees, Fraction, Offset, Position, Size, Within

MOST_ITEMS = 20_000  # in any list, the pieces included
MOST_WRITTEN = 2 * MOST_ITEMS  # entries and places, in a course and all its prefabs together
ONE: Vec3 = 1.0, 1.0, 1.0

Key = Annotated[str, "key"]  # the name of a prefab or a colour, in its standard spelling
Scale = Annotated[float, Within(0.01, 100)]
PhaseStep = Annotated[float, Within(-1, 1)]
Value = TypeVar("Value")


class NameTable(dict[str, Value]):
    """A table whose keys the maker chooses. It is never changed once it is made."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


@dataclass(frozen=True)
class Place:
    """Where one more copy of a piece goes, measured from the piece."""

    offset: Position
    size: Size | None = None  # in place of the piece's own
    yaw: Degrees = 0.0
    scale: Scale = 1.0
    phase: PhaseStep = 0.0


@dataclass(frozen=True, kw_only=True)
class Repeat:
    """A row of `count` pieces, each a step on from the last, or else a piece and a copy at each place."""

    count: Annotated[int, Within(1, MOST_ITEMS)] | None = None
    offset: Offset = ZERO
    yaw: Degrees = 0.0
    bend: Degrees = 0.0  # how far the offset itself turns at each step, for a ring or a spiral
    phase: PhaseStep = 0.0
    places: tuple[Place, ...] = ()

    @property
    def total(self) -> int:
        """How many there are, counting the first."""
        return self.count or 1 + len(self.places)

    def problem(self) -> BrokenRule | None:
        if self.places and self != Repeat(places=self.places):
            return BrokenRule(
                "repeat",
                "places_or_count",
                "give either places, or a count and its steps; remove one or the other",
            )
        if not (self.places or self.count):
            return BrokenRule(
                "repeat",
                "no_count",
                "it has no count; write one such as repeat = { count = 5, offset = [0, 0, -6] }",
            )
        return None


class Repeatable(Piece):
    """What gives any kind of piece a `repeat`."""

    repeat: Repeat | None = None

    def problem(self) -> BrokenRule | None:
        return (self.repeat and self.repeat.problem()) or super().problem()


class PrefabCopy(Repeatable):
    """One use of a prefab. Its parent, signals, motion and path go to the prefab's pieces."""

    kind = "prefab"

    use: Key
    scale: Scale = 1.0
    stretch: Annotated[Vec3, Within(0.01, 100)] = ONE  # a further scale along each of the prefab's axes
    colors: NameTable[Color] = NameTable()  # what takes the place of each of these colours
    phase: Fraction = 0.0  # is added to that of every piece

    # A copy is only a point and a heading, so these are not among its fields.
    id: ClassVar[str] = ""  # type: ignore[misc]
    size: ClassVar[Vec3] = ZERO  # type: ignore[misc]
    color: ClassVar[str] = "white"  # type: ignore[misc]
    pitch: ClassVar[float] = 0.0  # type: ignore[misc]
    roll: ClassVar[float] = 0.0  # type: ignore[misc]
    spin: ClassVar[float] = 0.0  # type: ignore[misc]
    turn: ClassVar[None] = None  # type: ignore[misc]
    pivot: ClassVar[Vec3] = ZERO  # type: ignore[misc]

    def problem(self) -> BrokenRule | None:
        if self.repeat and any(place.size for place in self.repeat.places):
            return BrokenRule(
                "repeat",
                "copy_size",
                "a copy of a prefab has no size; give its place a scale, such as scale = 1.5",
            )
        return super().problem()


@dataclass(frozen=True)
class Prefab:
    """Entries that are written once, round their own origin, to be used many times."""

    pieces: tuple[Piece, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Design(Plan):
    """All that a course file holds. Its `pieces` are entries, and its colours may be names from `colors`."""

    colors: NameTable[Color] = NameTable()  # noqa: RUF009, since it is never changed
    prefabs: NameTable[Prefab] = NameTable()  # noqa: RUF009


ENTRY_KINDS = ChainMap[str, type[Piece]]({PrefabCopy.kind: PrefabCopy}, KINDS)


@cache
def repeatable(kind: str) -> type[Piece]:
    """The class of a kind's entries that have a `repeat`."""
    record = ENTRY_KINDS[kind]
    return record if record is PrefabCopy else type(f"Repeated{record.__name__}", (record, Repeatable), {})


def repeat_of(entry: Piece) -> Repeat | None:
    return entry.repeat if isinstance(entry, Repeatable) else None


def repeat_count(entry: Piece) -> int:
    """How many times an entry is there: 1, unless it is repeated."""
    repeat = repeat_of(entry)
    return repeat.total if repeat else 1


def places_of(entry: Piece) -> tuple[Place, ...]:
    """Where an entry is scattered, beside its own position."""
    repeat = repeat_of(entry)
    return repeat.places if repeat else ()


def is_packed(entry: Piece) -> bool:
    """Whether an entry is a prefab's copy or a repeat, and not one plain piece."""
    return isinstance(entry, PrefabCopy) or repeat_of(entry) is not None


def entries_in(prefabs: Mapping[str, Prefab]) -> Iterator[Piece]:
    """The entries that all of some prefabs list."""
    return (entry for prefab in prefabs.values() for entry in prefab.pieces)


def with_repeat(entry: Piece, repeat: Repeat | None) -> Piece:
    """The entry with another repeat, or with none."""
    values = field_values(entry)
    values.pop("repeat", None)
    if repeat:
        values["repeat"] = repeat
    return (repeatable(entry.kind) if repeat else ENTRY_KINDS[entry.kind])(**values)


def field_values(record: Any) -> dict[str, Any]:
    """A dataclass's fields, by name."""
    return {field.name: getattr(record, field.name) for field in fields(record)}
