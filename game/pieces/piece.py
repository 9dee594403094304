"""What every kind of piece shares. A kind's dataclass fields are its schema in course files."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, ClassVar, NamedTuple

from engine import meshes
from engine.color import WHITE, Rgb
from engine.geometry import Shape, Vec3, mix
from engine.meshes import Mesh
from engine.rotation import UPRIGHT, Quat, combine, from_axes, place, turn
from engine.scene import Instance, Label, Mover, Tour, Wave
from engine.sound import Sound
from game.palette import Color, rgb
from game.sim.fixture import Fixture
from game.sim.movement import Movement

PROUD_METRES = 0.02  # a trigger that is set flush into a floor stands this far out of it, to be touched

_rotation = lru_cache(maxsize=16)(from_axes)


class DrawState(NamedTuple):
    """What a piece's look may depend on."""

    tick: float = 0.0
    timer: int | None = None  # the tick at which it was stood on, while its timer runs, or the finish's
    done: bool = False  # a coin that was taken, a checkpoint that was reached, or a button that is down
    nearness: float = 0.0  # of the player to a checkpoint or a finish: from 0, far off, to 1


@dataclass(frozen=True, kw_only=True)
class Piece(Fixture):
    color: Color = "blue"

    animated: ClassVar[bool] = False  # whether `draw` changes with the moment even if it stays put
    floor_parts: ClassVar[int] = 0  # so many of the first parts that it draws lie flat, and never fade
    starter: ClassVar[tuple[tuple[str, str], ...]] = ()  # for a new one's fields that cannot be left empty

    @property
    def rests_at(self) -> float:
        """How far above a floor its centre goes, when it is put on one."""
        return self.size[1] / 2

    @property
    def sound(self) -> Sound:
        """Played when it is stepped on, grabbed or pressed."""
        return ()

    @property
    def spelled_out(self) -> tuple[str, ...]:
        """Fields that a file must give although they equal their defaults."""
        return ()

    def draw(self, now: DrawState) -> list[Instance]:
        return []

    def at_rest(self, now: DrawState) -> bool:
        """Whether its look stays the same from tick to tick, for as long as the rest of the moment does."""
        return not self.animated

    @property
    def mover(self) -> Mover | None:
        """How the renderer can move it, if it keeps its look and goes by the clock alone."""
        movement = self._carrier
        if self.animated or not movement or movement.parent or len(movement.turns) > 1:
            return None
        if (path := movement.path) and path.repeat == "once":
            return None
        mover = Mover()
        for turning, about in movement.turns:
            swing = Wave(turning.swing, turning.period, turning.phase)
            mover = Mover(turning.direction, about, turning.speed, swing)
        if motion := movement.motion:
            mover = mover._replace(offset=motion.offset, slide=Wave(1.0, motion.period, motion.phase))
        if path:
            mover = mover._replace(tour=Tour(path.timetable, path.period, path.phase))
        return mover

    def labels(self, now: DrawState) -> list[Label]:
        """Its words, if it is `animated`."""
        return []

    def draw_faded(self, now: DrawState, opacity: float) -> list[Instance]:
        parts = self.draw(now)
        return [*parts[: self.floor_parts], *(part.faded(opacity) for part in parts[self.floor_parts :])]

    def cue(self, now: DrawState) -> Sound:
        """What it sounds at this whole tick, to a player who is close by."""
        return ()

    def obstruction(self, tick: float) -> Shape | None:
        """The part of it that could hide the player from the camera. If it does, the piece fades."""
        return self.shape_at(tick)

    def mat(self, tick: float) -> Shape | None:
        """A part that lies on the floor and is not solid. The character is drawn standing on it."""
        return None

    def tint(self, white: float = 0.0) -> Rgb:
        """Its colour, mixed with white, or with black for a negative amount."""
        return mix(rgb(self.color), WHITE if white > 0 else (0.0, 0.0, 0.0), abs(white))

    def placing(self, tick: float) -> tuple[Vec3, Quat]:
        if not (carrier := self._carrier):
            return self.position, self._rotation_at_rest
        if self.simple:
            return self.centre(tick), turn(self.heading(tick)) if self.spin else self._rotation_at_rest
        frame = carrier.at(tick)
        return frame.point(self.position), combine(_rotation(*frame[1:]), self._rotation_at_rest)

    @cached_property
    def _rotation_at_rest(self) -> Quat:
        return turn(self.yaw, self.pitch, self.roll) if self.yaw or self.pitch or self.roll else UPRIGHT

    @cached_property
    def _carrier(self) -> Movement | None:
        """Its movement, or its parent's if it only rides that. All who ride one share its arithmetic."""
        movement = self.movement
        while movement and not (movement.turns or movement.motion or movement.path):
            movement = movement.parent
        return movement

    def part(
        self,
        now: DrawState,
        mesh: Mesh | None = None,
        offset: Vec3 | None = None,
        size: Vec3 | None = None,
        color: Rgb | None = None,
        tilt: Quat | None = None,
        **style: Any,
    ) -> Instance:
        """An instance that moves and turns with the piece. By default it is the piece's whole shape."""
        position, rotation = self.placing(now.tick)
        width, height, depth = self.size
        return Instance(
            mesh or (meshes.cylinder if self.is_round else meshes.box),
            place(position, rotation, offset) if offset else position,
            size or (width, height, width if self.is_round else depth),
            color or rgb(self.color),
            combine(rotation, tilt) if tilt else rotation,
            **style,
        )


@dataclass(frozen=True, kw_only=True)
class Block(Piece):
    """A piece that is solid throughout."""

    def solid_at(self, tick: float, timer: int | None) -> Shape | None:
        return self.shape_at(tick)
