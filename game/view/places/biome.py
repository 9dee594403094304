"""The record that describes a place. Its models are measured in metres, and stand on their origin."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.color import Rgb
from engine.geometry import Vec3, scaled
from engine.model import Model
from engine.rotation import UPRIGHT, Quat, combine, place
from engine.scene import Instance, Layer
from game.courses.rng import Rng
from game.pieces.shapes import ORIGIN, Shapes

PLOT_METRES = 100.0
LANDMARK_METRES = 100.0  # the height of every landmark's model


class Site(NamedTuple):
    """A position, scale and rotation at which models are drawn, with the place's light."""

    position: Vec3
    ground_color: Rgb  # for shapes with no colour of their own
    light: Rgb
    scale: float = 1.0
    rotation: Quat = UPRIGHT

    def to_world(self, offset: Vec3) -> Vec3:
        return place(self.position, self.rotation, scaled(offset, self.scale))

    def draw(
        self,
        model: Model,
        offset: Vec3 = ORIGIN,
        rotation: Quat = UPRIGHT,
        stretch: Vec3 = (1, 1, 1),
        scale: float = 1.0,
    ) -> Instance:
        """An instance of a model whose origin is at this offset from the site."""
        rotation = combine(self.rotation, rotation)
        centre, size = (multiply(each, scaled(stretch, self.scale * scale)) for each in model.box)
        position = place(self.to_world(offset), rotation, centre)
        return Instance(
            model, position, size, self.ground_color, rotation, accent=self.light, layer=Layer.DISTANT
        )


Variants = Callable[[Rng, int], Shapes]  # makes the shapes of the variant with that number
Animation = Callable[[Site, float], Iterable[Instance]]  # draws at a site, at a time in seconds


class Biome(NamedTuple):
    """The models, wildlife and weather of one place."""

    plot: Variants  # four squares of ground with only low things on them, which fit together any way round
    hill: Variants  # three tall things about a plot wide, for plots that are well clear of the course
    skyline: Model
    landmark: Animation  # the course is towards its +Z
    birds: Model  # a flock circles above each plot that the course crosses
    flight_radius: float
    weather: Instance | None = None
    animals: Animation | None = None  # on the ground of those same plots


def multiply(a: Vec3, b: Vec3) -> Vec3:
    """The product of two vectors or colours, component by component."""
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]
