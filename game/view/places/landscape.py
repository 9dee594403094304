"""Lays a place out round a course: the ground and hills once, and whatever moves in each frame."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import product
from math import ceil, dist, hypot, sin

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.color import WHITE
from engine.geometry import Vec3, add, clamp, facing, mix, scaled
from engine.model import Model
from engine.rotation import turn
from engine.scene import GROUND_SIGHT_METRES, Instance
from game.courses.plan import Plan, Sky
from game.courses.rng import Rng
from game.palette import rgb
from game.pieces.shapes import ORIGIN
from game.view.places import cove, frost, meadow, volcano
from game.view.places.biome import LANDMARK_METRES, PLOT_METRES, Site, Variants
from game.view.places.models import WEATHER_METRES, orbit, stars
from game.view.yaw_frame import shifted

PLACES = {"meadow": meadow.PLACE, "cove": cove.PLACE, "frost": frost.PLACE, "volcano": volcano.PLACE}
DROP_METRES = 26.0  # from the lowest top of any piece to the ground
BEYOND_METRES = 250.0  # from the course's far end to the landmark, ahead
ASIDE_METRES = 90.0  # and to the right
NEAREST_METRES = 420.0  # from the start to the landmark, however short the course
ABOVE_METRES = 50.0  # from the course's highest piece to the landmark's top
TOP_SLOPE = 0.16  # the camera sees little more than this above the horizon
ASKEW_DEGREES = 28.0  # between the plots and the course, so that they do not read as lanes
MOST_PLOTS_UNDER = 30  # a course that covers more has land only round those nearest its start
WILDLIFE_METRES = 170.0  # the furthest that it is drawn
WILDLIFE_SHRINK_METRES = 25.0  # it shrinks away over this last part of that distance
NIGHT = 0.85  # stars are out if the red, green and blue overhead add up to less

Plot = tuple[int, int]  # counted to the right and ahead


class Landscape:
    """The place that a course names. `still` holds the instances that never move."""

    def __init__(self, plan: Plan, boxes: Floats) -> None:
        """`boxes` are the bounds of the course's pieces."""
        sky = plan.sky
        self._biome = PLACES[sky.place]
        boxes = np.concatenate([boxes, [(plan.spawn, plan.spawn)]])
        lows, highs = boxes.swapaxes(0, 1)
        spawn_y = plan.spawn[1]
        fall = spawn_y if plan.fall_height is None else plan.fall_height
        self.ground = ground = float(min(highs[:, 1].min() - DROP_METRES, lows[:, 1].min(), fall - 4))
        brightness = min(1.0, 0.52 + (sum(rgb(sky.color)) + sum(rgb(sky.horizon))) / 7.5)
        origin = Site((0, ground, 0), rgb(sky.below), scaled(mix(WHITE, rgb(sky.sunlight), 0.4), brightness))

        middles = boxes.mean(axis=1)
        ahead_x, ahead_z = facing(plan.forward)
        along = (middles - plan.spawn) @ (ahead_x, 0, ahead_z)
        top = float(middles[:, 1].max())
        beyond = max(BEYOND_METRES, NEAREST_METRES - float(along.max()))
        x, _, z = shifted(middles[along.argmax()].tolist(), plan.forward, (ASIDE_METRES, 0, -beyond))
        scale = clamp((top + ABOVE_METRES - ground) / LANDMARK_METRES, 0.8, 2.0)
        self._landmark = origin._replace(position=(x, ground, z), scale=scale, rotation=turn(plan.forward))
        rise = ground + scale * LANDMARK_METRES - spawn_y
        self._furthest_metres = clamp(rise / TOP_SLOPE, NEAREST_METRES, 620)

        height = ((spawn_y + top) / 2 - ground + 60) / 100
        hazy = origin._replace(ground_color=mix(rgb(sky.below), rgb(sky.color), 0.5))
        self._skyline = [hazy.draw(self._biome.skyline, rotation=turn(plan.forward), stretch=(1, height, 1))]
        if sum(rgb(sky.color)) < NIGHT:
            self._skyline.append(hazy.draw(stars, (0, top - ground, 0)))

        yaw = plan.forward + ASKEW_DEGREES
        corners = np.concatenate([lows, highs])
        plots = _plots_of(corners, yaw)
        nearest = np.argsort(np.linalg.norm(corners - plan.spawn, axis=1))
        numbers = plots @ (1 << 20, 1)  # one for each plot
        _, firsts = np.unique(numbers[nearest], return_index=True)
        chosen = nearest[np.sort(firsts)[:MOST_PLOTS_UNDER]]  # a corner in each of the nearest plots
        under = list(map(tuple, plots[chosen].tolist()))
        self._wildlife_sites = [  # each with the height of the course's top above it
            (_plot_site(origin, plot, yaw), float(corners[numbers == number, 1].max()) - ground)
            for plot, number in zip(under, numbers[chosen], strict=True)
        ]
        round_landmark = [(x + a, 0, z + b) for a, b in product((-100, 0, 100), repeat=2)]
        vista = _plots_of(np.concatenate([np.linspace((x, 0, z), plan.spawn, 12), round_landmark]), yaw)
        self.still = _terrain(sky, origin, yaw, frozenset(under), frozenset(map(tuple, vista.tolist())))

    def moving(self, eye: Vec3, seconds: float, reduced_motion: bool) -> list[Instance]:
        """The instances for one frame: the skyline, which follows the eye, landmark, wildlife and weather."""
        eye_x, _, eye_z = eye
        seconds = 0.0 if reduced_motion else seconds
        landmark = self._landmark
        below_eye = eye_x, self.ground, eye_z
        share = self._furthest_metres / (dist(landmark.position, below_eye) + 1e-6)
        if share < 1:
            landmark = landmark._replace(position=mix(below_eye, landmark.position, share))
        instances = [part.moved((eye_x, 0.0, eye_z)) for part in self._skyline]
        instances += self._biome.landmark(landmark, seconds)
        for number, (site, top) in enumerate(self._wildlife_sites):
            size = (WILDLIFE_METRES - dist(site.position, below_eye)) / WILDLIFE_SHRINK_METRES
            if size > 0:
                for part in self._wildlife(site, seconds + number * 37.3, top):
                    instances.append(part._replace(size=scaled(part.size, size)) if size < 1 else part)
        if weather := self._biome.weather:
            x, y, z = (round(along / WEATHER_METRES) * WEATHER_METRES for along in eye)
            instances.append(weather._replace(position=(x, y, z), flow=0.0 if reduced_motion else 1.0))
        return instances

    def _wildlife(self, site: Site, seconds: float, top: float) -> Iterator[Instance]:
        biome = self._biome
        flap = 0.3 + 0.9 * sin(seconds * 6.5)
        radius = biome.flight_radius
        yield site.draw(biome.birds, *orbit(seconds * 7 / radius, radius, top + 3, 12), (1, flap or 1, 1))
        if biome.animals:
            yield from biome.animals(site, seconds)


def _plots_of(points: Floats, yaw: float) -> NDArray[np.int64]:
    """The plot that holds each point, in a grid that faces this yaw."""
    x, z = facing(yaw)
    plots: NDArray[np.int64] = np.rint(points @ ((-z, x), (0, 0), (x, z)) / PLOT_METRES).astype(np.int64)
    return plots


def _plot_site(origin: Site, plot: Plot, yaw: float) -> Site:
    right, ahead = plot
    offset = scaled(shifted(ORIGIN, yaw, (right, 0, -ahead)), PLOT_METRES)
    return origin._replace(position=add(origin.position, offset))


@cache
def _variant(shapes: Variants, number: int) -> Model:
    return Model(partial(shapes, Rng("variant", number), number))


@lru_cache(maxsize=4)
def _terrain(
    sky: Sky, origin: Site, yaw: float, under: frozenset[Plot], vista: frozenset[Plot]
) -> list[Instance]:
    """The plots in sight of those `under` the course. No hill stands on those, or on the `vista`, which is
    the line of sight to the landmark."""
    biome = PLACES[sky.place]
    reach = ceil(GROUND_SIGHT_METRES / PLOT_METRES)
    steps = [step for step in product(range(-reach, reach + 1), repeat=2) if hypot(*step) <= reach]
    terrain = []
    for plot in sorted({(right + a, ahead + b) for right, ahead in under for a, b in steps}):
        rng = Rng("plot", sky.horizon, *plot)
        site = _plot_site(origin, plot, yaw)
        ground = _variant(biome.plot, rng.integer(0, 3))
        terrain.append(site.draw(ground, rotation=turn(yaw + 90 * rng.integer(0, 3))))
        if plot not in under and plot not in vista and rng.chance(0.38):
            gap = min(dist(plot, other) for other in under)
            wide = rng.between(0.75, 1.0) * min(1.25, 0.45 + 0.25 * gap)
            stretch = wide, wide * rng.between(0.85, 1.2), wide
            hill = _variant(biome.hill, rng.integer(0, 2))
            terrain.append(site.draw(hill, ORIGIN, turn(rng.between(0, 360)), stretch))
    return terrain
