"""What the renderer is given: plain data, in world metres."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from engine.camera import Camera
from engine.color import WHITE, Rgb
from engine.geometry import Area, Vec2, Vec3, add
from engine.meshes import Mesh
from engine.rotation import UPRIGHT, Quat
from engine.tiles import Tile, plain
from engine.tilted import UP, ZERO

# Mist hides distant land: on the ground at this distance, and higher up at MIST_THINNING * height² further.
GROUND_SIGHT_METRES = 360.0
MIST_THINNING = 0.45


class Layer(IntEnum):
    """How an instance is drawn, in drawing order."""

    SOLID = 0  # textured and lit; casts and receives shadows
    SHADOWLESS = 1  # like SOLID, but it neither casts nor receives shadows
    DISTANT = 2  # the land round a course: hazy and plain, in light of the `accent` colour, with no shadows
    WEATHER = 3  # specks that repeat round the eye; `flow` is their pace, and `bevel` how much they flutter
    BACKDROP = 4  # a card that faces the camera; its tile gives `accent` to `color`, and opacity
    LIGHT = 5  # unlit, and as opaque as its tile's accent picture; with `glow`, fog does not hide it
    FIGURE = 6  # like GLASS, but it shows through glass
    GLASS = 7  # like SOLID, but see-through and casting no shadow. Of overlapping ones, the nearest shows.


class Instance(NamedTuple):
    """One copy of a mesh, with its place, size and look."""

    mesh: Mesh
    position: Vec3
    size: Vec3
    color: Rgb
    rotation: Quat = UPRIGHT
    top: Tile = plain  # on faces that look up or down
    side: Tile = plain
    accent: Rgb = WHITE
    glow: float = 0.0  # 1 ignores light and shadow
    flow: float = 0.0  # metres a second that the tiles slide towards the instance's -Z
    bevel: float = 1.0  # the strength of the light line along its edges
    alpha: float = 1.0  # at 0 it is not drawn, though a solid still casts its shadow
    layer: Layer = Layer.SOLID

    def moved(self, offset: Vec3) -> "Instance":
        return Instance(self.mesh, add(self.position, offset), *self[2:])

    def faded(self, alpha: float, layer: Layer = Layer.GLASS) -> "Instance":
        """A copy with its opacity multiplied by `alpha`. A solid also moves to `layer`."""
        is_solid = self.layer <= Layer.SHADOWLESS
        return Instance(*self[:-2], self.alpha * alpha, layer if is_solid else self.layer)


class Label(NamedTuple):
    """Words that fill a rectangle, as large as they fit. They are seen from its +Z side."""

    text: str
    position: Vec3
    size: Vec2
    color: Rgb
    rotation: Quat = UPRIGHT
    alpha: float = 1.0


class Wave(NamedTuple):
    """A sine wave in time."""

    height: float = 0.0
    period: float = 1.0  # in seconds
    phase: float = 0.0  # the share of a period that has gone at second 0


class Tour(NamedTuple):
    """A closed path of straight lines, which is travelled again and again."""

    stops: tuple[tuple[float, Vec3], ...] = ((0.0, ZERO), (1.0, ZERO))  # each at a share of the period
    period: float = 1.0
    phase: float = 0.0


class Mover(NamedTuple):
    """How a group moves from its pose at second 0: it turns about an axis, and then slides and tours."""

    axis: Vec3 = UP
    about: Vec3 = ZERO  # a point on the axis, before the slide and the tour
    speed: float = 0.0  # degrees a second
    swing: Wave = Wave()  # in degrees
    offset: Vec3 = ZERO
    slide: Wave = Wave()  # in offsets, and at most 1
    tour: Tour = Tour()


@dataclass(frozen=True, eq=False)
class Scenery:
    """Instances that keep their look, in numbered groups. The renderer packs each Scenery only once."""

    groups: Mapping[int, Sequence[Instance]]
    # Not drawn. Their meshes and tiles are made ready now, or the frame that first needs one would hitch.
    expected: Sequence[Instance] = ()
    movers: Mapping[int, Mover] = field(default_factory=dict)  # by group; the others stand still


class Atmosphere(NamedTuple):
    """The sky, the fog and the light. The defaults make a sunny day."""

    zenith: Rgb = (0.16, 0.55, 1.0)  # the sky's colour overhead
    horizon: Rgb = (0.78, 0.93, 1.0)
    nadir: Rgb = (0.36, 0.74, 1.0)  # and straight down
    fog_start: float = 40.0
    fog_end: float = 200.0
    backdrop_end: float = 250.0  # where backdrop cards have faded away, unless they glow
    sun_direction: Vec3 = (-0.48, 0.8, 0.36)  # a unit vector towards the sun
    sun_color: Rgb = (0.4, 0.39, 0.34)
    sky_light: Rgb = (0.68, 0.7, 0.75)  # on faces that look up
    ground_light: Rgb = (0.52, 0.52, 0.58)  # on faces that look down
    land: float | None = None  # the height of the ground, if the scene has DISTANT land
    sky_span: float = 0.42  # how far above and below the horizon the sky's colour changes, as a slope


class BlobShadow(NamedTuple):
    """A round shadow cast straight down, on surfaces between `position` and `lowest`."""

    position: Vec3
    radius: float
    lowest: float


class Scene(NamedTuple):
    """Everything that one camera shows in one frame."""

    camera: Camera
    atmosphere: Atmosphere = Atmosphere()
    scenery: Scenery = Scenery({})
    instances: Sequence[Instance] = ()  # drawn as well as the scenery, and free to change every frame
    hidden: frozenset[int] = frozenset()  # groups of the scenery not to draw; still ones keep their shadows
    focus: Vec3 = ZERO  # the middle of the area that has shadows
    blob: BlobShadow | None = None
    seconds: float = 0.0  # the clock that tiles flow and movers move by
    labels: Sequence[Label] = ()


SplitScreen = dict[Area, Scene]  # several cameras on one world, each drawn in its own part of the window
