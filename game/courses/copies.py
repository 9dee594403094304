"""Making one copy of an entry: as a prefab's copy places it, or as a repeat steps it on.

Fingerprints depend on these sums to the bit, so they use the engine's own sine, and round what they change.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from operator import mul
from typing import Any

from engine.geometry import Vec2, Vec3, add, cos_sin, scaled
from engine.tilted import ZERO, norm, oriented
from game.courses.design import ONE, NameTable, PrefabCopy, Repeat, repeat_of, with_repeat
from game.courses.problems import invalid
from game.pieces.piece import Piece
from game.pieces.prop import DefaultColor
from game.sim.limits import listed, unlisted
from game.sim.piece_movement import Motion, Path, Turn

DECIMALS = 6
MOST_DEGREES = 3600
INHERITED = "parent", "when", "unless", "motion", "path"  # what a copy gives to the pieces of its prefab


@dataclass(frozen=True)
class Move:
    """A scale along each axis, then a turn about the upright, then an offset; and a step in phase."""

    offset: Vec3 = ZERO
    yaw: float = 0.0
    scale: Vec3 = ONE
    phase: float = 0.0

    @classmethod
    def of(cls, copy: PrefabCopy) -> "Move":
        """The move from a prefab's own origin and axes to a copy's."""
        return cls(copy.position, copy.yaw, scaled(copy.stretch, copy.scale), copy.phase)

    def applied(self, entry: Piece) -> Piece:
        """The entry after this move."""
        position = _tidy(add(self._exact(entry.position), self.offset))
        return replace(entry, position=position, **self.changes(entry))

    def undone(self, entry: Piece) -> Piece:
        """The entry that this move would turn into that one."""
        entry = Move(offset=scaled(self.offset, -1.0)).applied(entry)
        entry = Move(yaw=-self.yaw, phase=-self.phase).applied(entry)
        return _Shrink(scale=_reciprocal(self.scale)).applied(entry)

    def changes(self, entry: Piece) -> dict[str, Any]:
        """New values for the fields that the move changes, apart from the position."""
        changes = self._sizes(entry) if self.scale != ONE else {}
        if self.yaw:
            yaw = entry.yaw + self.yaw
            changes["yaw"] = _rounded(yaw if abs(yaw) <= MOST_DEGREES else yaw % 360)
        if entry.motion:
            changes["motion"] = self._motion(entry.motion)
        if entry.path:
            changes["path"] = self._path(entry.path)
        if entry.turn:
            changes["turn"] = self._turn(entry.turn)
            changes["pivot"] = self.vector(entry.pivot)
        if repeat := repeat_of(entry):
            changes["repeat"] = self._repeat(repeat, entry)
        if hasattr(entry, "push"):
            changes["push"] = self._direction(entry.push)
        for name in "end", "target":
            if hasattr(entry, name):
                changes[name] = self.vector(getattr(entry, name))
        if hasattr(entry, "phase"):
            changes["phase"] = self._phase(entry.phase)
        return changes

    def vector(self, vector: Vec3) -> Vec3:
        """An offset, scaled and turned."""
        return _tidy(self._exact(vector)) if self.yaw or self.scale != ONE else vector

    def _direction(self, vector: Vec3) -> Vec3:
        return _tidy(self._turned(vector)) if self.yaw else vector

    def _exact(self, vector: Vec3) -> Vec3:
        x, y, z = map(mul, vector, self.scale)
        return self._turned((x, y, z))

    def _turned(self, vector: Vec3) -> Vec3:
        x, y, z = vector
        cos, sin = self._cos_sin
        return x * cos + z * sin, y, z * cos - x * sin

    @cached_property
    def _cos_sin(self) -> Vec2:
        quarters, rest = divmod(self.yaw, 90)
        if rest:
            return cos_sin(self.yaw)
        return ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))[int(quarters) % 4]

    def _phase(self, phase: float) -> float:
        return _rounded(_rounded(phase + self.phase) % 1) if self.phase else phase

    def _factors(self, entry: Piece) -> Vec3:
        """How much each side grows: as a line along it would, since a box cannot skew. A disc stays round."""
        if self._is_even:
            return self.scale
        x, y, z = (norm(self._exact(axis)) for axis in oriented(ZERO, entry.yaw, entry.pitch, entry.roll)[1:])
        return x, y, x if entry.is_round else z

    @property
    def _is_even(self) -> bool:
        x, y, z = self.scale
        return x == y == z

    def _sizes(self, entry: Piece) -> dict[str, Any]:
        factors = self._factors(entry)
        if isinstance(entry, PrefabCopy):
            if self._is_even:
                return {"scale": _rounded(entry.scale * factors[0])}
            return {"stretch": _times(entry.stretch, factors)}
        sizes: dict[str, Any] = {"size": _times(entry.size, factors)}
        for name, axis in ("span", 0), ("post", 1):
            if hasattr(entry, name):
                sizes[name] = _rounded(getattr(entry, name) * factors[axis])
        if entry.throw_height:  # the arc grows with what it has to clear
            sizes["height"] = _rounded(entry.throw_height * self.scale[1])
        return sizes

    def _motion(self, motion: Motion) -> Motion:
        return replace(motion, offset=self.vector(motion.offset), phase=self._phase(motion.phase))

    def _path(self, path: Path) -> Path:
        """A larger copy of a path takes as long, so that it keeps time with what is round it."""
        moved = replace(path, points=tuple(map(self.vector, path.points)), phase=self._phase(path.phase))
        return replace(moved, speed=_rounded(path.speed * self.scale[0])) if self._is_even else moved

    def _turn(self, turn: Turn) -> Turn:
        return replace(turn, axis=self._direction(turn.axis), phase=self._phase(turn.phase))

    def _repeat(self, repeat: Repeat, entry: Piece) -> Repeat:
        factors = self._factors(entry)
        places = (
            replace(place, offset=self.vector(place.offset), size=place.size and _times(place.size, factors))
            for place in repeat.places
        )
        return replace(repeat, offset=self.vector(repeat.offset), places=tuple(places))


class _Shrink(Move):
    """Undoes the opposite scale. The sides of a turned box lose just what that would add to them."""

    def _factors(self, entry: Piece) -> Vec3:
        return _reciprocal(Move(scale=_reciprocal(self.scale))._factors(entry))


def steps(entry: Piece) -> Iterator[Piece]:
    """The single entries that a repeat stands for. Only the first has the entry's id."""
    repeat = repeat_of(entry)
    if not repeat:
        yield entry
        return
    first = with_repeat(entry, None)
    yield first
    no_id: dict[str, Any] = {"id": ""} if first.id else {}
    for move, place in zip_longest(_moves(repeat), repeat.places):
        changes = move.changes(first) | no_id
        if place and place.size:
            changes["size"] = _times(place.size, move.scale)
        yield replace(first, position=_tidy(add(first.position, move.offset)), **changes)


def _moves(repeat: Repeat) -> Iterator[Move]:
    """How each copy after the first differs from that. It turns and grows about its own position."""
    for place in repeat.places:
        yield Move(place.offset, place.yaw, scaled(ONE, place.scale), place.phase)
    offset = ZERO
    for number in range(1, repeat.count or 0):
        offset = add(offset, Move(yaw=(number - 1) * repeat.bend)._exact(repeat.offset))
        yield Move(offset, number * repeat.yaw, ONE, number * repeat.phase)


def inheriting(entry: Piece, copy: PrefabCopy) -> Piece:
    """An entry of a prefab, with the parent, signals and movement of a copy. Raises CourseError.

    The copy's signals join the entry's own, so it is there only while both would be.
    """
    changes: dict[str, Any] = {}
    if copy.parent and not entry.parent:
        changes["parent"] = copy.parent
    for name in "when", "unless":
        if signals := listed(getattr(copy, name)):
            changes[name] = unlisted((*listed(getattr(entry, name)), *signals))
    for name in () if entry.parent else ("motion", "path"):
        if value := getattr(copy, name):
            if getattr(entry, name) not in (None, value):
                raise invalid("prefab_has_own", name, name=name, prefab=copy.use)
            changes[name] = value
    return replace(entry, **changes) if changes else entry


def recolored(entry: Piece, colors: Mapping[str, str]) -> Piece:
    """An entry with its colour swapped, if that is one of these. A model's usual colour has no name."""
    if isinstance(entry, PrefabCopy):
        own = {old: colors.get(new, new) for old, new in entry.colors.items()}
        return replace(entry, colors=NameTable({**colors, **own})) if colors else entry
    if entry.color in colors and not isinstance(entry.color, DefaultColor):
        return replace(entry, color=colors[entry.color])
    return entry


def _rounded(number: float) -> float:
    return round(number, DECIMALS) + 0.0


def _tidy(vector: Vec3) -> Vec3:
    x, y, z = vector
    return round(x, DECIMALS) + 0.0, round(y, DECIMALS) + 0.0, round(z, DECIMALS) + 0.0


def _reciprocal(factors: Vec3) -> Vec3:
    x, y, z = factors
    return 1 / x, 1 / y, 1 / z


def _times(vector: Vec3, factors: Vec3) -> Vec3:
    x, y, z = map(mul, vector, factors)
    return _tidy((x, y, z))
