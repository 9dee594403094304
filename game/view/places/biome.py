"""What a place is made of. Its models are in metres, and stand on their origin."""

from collections.abc import Callable, Iterable, Sequence
from math import cos, degrees, sin
from typing import NamedTuple

from engine.color import Rgb
from engine.geometry import Vec3, scaled
from engine.model import Model
from engine.rotation import UPRIGHT, Quat, combine, place, turn
from engine.scene import Instance, Layer

PLOT_METRES = 100.0
LANDMARK_METRES = 100.0  # the height of every landmark's model


class Site(NamedTuple):
    """Somewhere to put models, with the place's light."""

    position: Vec3
    ground_color: Rgb  # for shapes with no colour of their own
    light: Rgb
    scale: float = 1.0
    rotation: Quat = UPRIGHT

    def at(self, offset: Vec3) -> Vec3:
        return place(self.position, self.rotation, scaled(offset, self.scale))

    def show(
        self, model: Model, offset: Vec3 = (0, 0, 0), rotation: Quat = UPRIGHT, stretch: Vec3 = (1, 1, 1)
    ) -> Instance:
        ((x, y, z), (width, height, depth)) = model.box
        rotation = combine(self.rotation, rotation)
        wide, high, deep = scaled(stretch, self.scale)
        middle = place(self.at(offset), rotation, (x * wide, y * high, z * deep))
        size = width * wide, height * high, depth * deep
        return Instance(
            model, middle, size, self.ground_color, rotation, accent=self.light, layer=Layer.DISTANT
        )


class Biome(NamedTuple):
    plots: Sequence[Model]  # squares of ground with only low things on them, which fit together any way round
    heights: Sequence[Model]  # about a plot wide, for plots that are well clear of the course
    skyline: Model
    landmark: Callable[[Site, float], Iterable[Instance]]  # at a time in seconds; the course is towards +Z
    # What lives round a spot on the ground, by the time, and the height there of the course's top.
    wildlife: Callable[[Site, float, float], Iterable[Instance]]
    weather: Instance | None = None


def circling(angle: float, radius: float, height: float, bank: float = 0.0) -> tuple[Vec3, Quat]:
    """The offset and rotation of something that flies round a spot. The angle is in radians."""
    return (radius * cos(angle), height, -radius * sin(angle)), turn(degrees(angle), 0, bank)
