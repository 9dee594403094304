"""What every kind of piece shares. A kind's dataclass fields are its schema in course files."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, ClassVar, NamedTuple, dataclass_transform

from engine import meshes
from engine.color import WHITE, Rgb, lightness
from engine.geometry import Bounds, Shape, Vec3, mix
from engine.meshes import Mesh
from engine.rotation import UPRIGHT, Quat, combine, from_axes, place, turn
from engine.scene import Instance, Label, Layer, Mover, Tour, Wave
from engine.sound import Sound
from engine.tiles import Tile
from game.palette import Color, rgb
from game.sim.fixture import Fixture
from game.sim.piece_movement import PieceMovement

PROUD_METRES = 0.02  # a trigger that is set flush into a floor stands this far out of it, to be touched
LIGHT_LIFT_METRES = 0.03  # light on a floor is drawn this far above it

_rotation = lru_cache(maxsize=16)(from_axes)


class Grip(NamedTuple):
    """The hands on a zip line or a rope, as they are now or as they were when they let go."""

    hands: Vec3  # from the start of the line, in the world's axes
    velocity: Vec3
    since: int  # the tick at which they caught it, or let go
    is_held: bool = True


class Gate(NamedTuple):
    """How far a run has got towards opening a finish that counts stages."""

    is_shut: bool
    reached: int = 0  # of the stages that it needs
    needed: int = 0
    is_last_lap: bool = True
    is_touched: bool = False
    eye: Vec3 | None = None  # which its sign faces
    opened: int | None = None  # the tick at which it opened, if that was seen
    sign_opacity: float = 1.0


class DrawState(NamedTuple):
    """What a piece's look may depend on."""

    tick: float = 0.0
    timer: int | None = None  # the tick at which it was stood on, while its timer runs, or the finish's
    done: bool = False  # a coin that was taken, a checkpoint that was reached, or a button that is down
    nearness: float = 0.0  # of the player to a checkpoint or a finish: from 0, far off, to 1
    grip: Grip | None = None  # on a line that is held, or has not yet gone back to rest
    gate: Gate | None = None
    pressed_at: int | None = None  # the tick of the press, while a button's signal is yet to come

    @property
    def age(self) -> float:
        """The ticks since the timer started, or 0 if it is not running."""
        return 0.0 if self.timer is None else max(0.0, self.tick - self.timer)


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclass(frozen=True, kw_only=True)
class Piece(Fixture):
    """A fixture that also has a look, sounds, and defaults for the editor.

    Every subclass is made a frozen dataclass, so a kind lists its fields and takes no decorator.
    """

    color: Color = "blue"

    animated: ClassVar[bool] = False  # whether `draw` depends on the DrawState even if the piece stays put
    reacts: ClassVar[bool] = False  # whether it leaves its usual look only while it has a timer or a grip
    floor_parts: ClassVar[int] = 0  # how many of its first parts lie on the floor, and so never fade
    fills_shape: ClassVar[bool] = False  # whether a symbol goes on its faces, rather than floating over it
    has_line: ClassVar[bool] = False  # whether it has a `line_at`, and so may be drawn with a grip
    placeholders: ClassVar[tuple[tuple[str, str], ...]] = ()  # the editor's values for its required fields

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    @property
    def rest_height(self) -> float:
        """How far above a floor its centre goes, when it is put on one."""
        return self.size[1] / 2

    @property
    def sound(self) -> Sound:
        """The sound that plays when it is stepped on, grabbed or pressed."""
        return ()

    @property
    def explicit_fields(self) -> tuple[str, ...]:
        """Fields that a file must give although they equal their defaults."""
        return ()

    def draw(self, now: DrawState) -> list[Instance]:
        """The instances that show the piece."""
        return []

    def draw_held(self, now: DrawState) -> list[Instance]:
        """Those of its instances that go with the hands, if it `has_line`."""
        return []

    @property
    def seen_bounds(self) -> Bounds:
        """A box round all that it draws, but for flags and beams."""
        return self.bounds

    def looks_still(self, now: DrawState) -> bool:
        """Whether its look stays the same from tick to tick, while the rest of `now` does not change."""
        return not (self.animated or (self.reacts and (now.grip or now.timer is not None)))

    @property
    def mover(self) -> Mover | None:
        """Its movement for the renderer to apply, or None unless it is rigid and depends only on time."""
        movement = self._carrier
        if self.reacts and not movement:
            return Mover()  # since its shadow must go too, while it is drawn afresh
        if self.animated or not movement or movement.parent or len(movement.turns) > 1:
            return None
        path = movement.path
        if path and path.repeat == "once":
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
        """The text that is drawn on it. Only an `animated` piece is asked."""
        return []

    def draw_faded(self, now: DrawState, opacity: float) -> list[Instance]:
        """Its instances made see-through, apart from its `floor_parts`."""
        parts = self.draw(now)
        return [*parts[: self.floor_parts], *(part.faded(opacity) for part in parts[self.floor_parts :])]

    def ambient_sound(self, now: DrawState) -> Sound:
        """The sound that it starts at this whole tick, for a player who is close by."""
        return ()

    def obstruction(self, tick: float) -> Shape | None:
        """The part of it that could hide the player from the camera. If it does, the piece fades."""
        return self.shape_at(tick)

    def mat(self, tick: float) -> Shape | None:
        """A part that lies on the floor and is not solid. The character is drawn standing on it."""
        return None

    def cap(self, now: DrawState) -> Instance | None:
        """The level part of a button or a teleporter on which its own symbol lies."""
        return None

    def signal_box(self, tick: float) -> Instance:
        """The box whose edges are framed, in the colour of each signal that changes it."""
        return self.part(DrawState(tick), meshes.box, size=self.size)

    def tint(self, white: float = 0.0) -> Rgb:
        """Its colour, mixed with white, or with black for a negative amount."""
        return mix(rgb(self.color), WHITE if white > 0 else (0.0, 0.0, 0.0), abs(white))

    @cached_property
    def is_pale(self) -> bool:
        """Whether its colour is too light for white to show on it."""
        return lightness(rgb(self.color)) > 0.8

    def contrast(self, amount: float) -> Rgb:
        """Its colour mixed with white, or with black if it is pale."""
        return self.tint(-0.7 * amount if self.is_pale else amount)

    def transform_at(self, tick: float) -> tuple[Vec3, Quat]:
        """Its position and rotation at a tick."""
        carrier = self._carrier
        if not carrier:
            return self.position, self._rotation_at_rest
        if self.simple:
            return self.centre(tick), turn(self.heading(tick)) if self.spin else self._rotation_at_rest
        frame = carrier.at(tick)
        return frame.point(self.position), combine(_rotation(*frame[1:]), self._rotation_at_rest)

    @cached_property
    def _rotation_at_rest(self) -> Quat:
        return turn(self.yaw, self.pitch, self.roll) if self.yaw or self.pitch or self.roll else UPRIGHT

    @cached_property
    def _carrier(self) -> PieceMovement | None:
        """Its movement, or its parent's if it has none of its own, so that riders share cached frames."""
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
        """An instance that moves and turns with the piece. By default it is the piece's whole shape.

        `offset` and `tilt` are measured from the piece, and `style` gives any other fields of the Instance.
        """
        position, rotation = self.transform_at(now.tick)
        width, height, depth = self.size
        return Instance(
            mesh or (meshes.cylinder if self.is_round else meshes.box),
            place(position, rotation, offset) if offset else position,
            size or (width, height, width if self.is_round else depth),
            color or rgb(self.color),
            combine(rotation, tilt) if tilt else rotation,
            **style,
        )

    def standing_part(
        self, now: DrawState, mesh: Mesh | None, size: Vec3, lift: float = 0.0, **style: Any
    ) -> Instance:
        """A part whose underside is `lift` above the middle of the piece's underside."""
        return self.part(now, mesh, (0, lift + (size[1] - self.size[1]) / 2, 0), size, **style)

    def flat_light(
        self,
        now: DrawState,
        tile: Tile,
        width: float,
        depth: float,
        lift: float = LIGHT_LIFT_METRES,
        mesh: Mesh = meshes.round_card,
        **style: Any,
    ) -> Instance:
        """A level patch of light, `lift` above the piece's underside."""
        offset = 0, lift - self.size[1] / 2, 0
        return self.part(now, mesh, offset, (width, 1, depth), top=tile, layer=Layer.LIGHT, **style)


class Block(Piece):
    """A piece that is solid throughout."""

    fills_shape = True

    def solid_at(self, tick: float, timer: int | None) -> Shape | None:
        return self.shape_at(tick)


class Trigger(Piece):
    """A piece that acts when the player enters its box. Unless a kind says so, it never hides the player."""

    def trigger_at(self, tick: float) -> Shape:
        return self.raised(tick) if self.headroom else self.shape_at(tick)

    def obstruction(self, tick: float) -> Shape | None:
        return None
