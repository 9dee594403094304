"""A place laid out round one course: the ground and its heights once, and what moves for each frame."""

from functools import lru_cache
from math import ceil, hypot

import numpy as np
from numpy.typing import NDArray

from engine.color import WHITE
from engine.geometry import Vec3, clamp, facing, mix, scaled
from engine.rotation import turn
from engine.scene import GROUND_SIGHT_METRES, Instance
from game.courses.plan import Plan, Sky
from game.courses.rng import Rng
from game.palette import rgb
from game.view.places import cove, frost, meadow, volcano
from game.view.places.biome import LANDMARK_METRES, PLOT_METRES, Site
from game.view.places.forms import stars

PLACES = {"meadow": meadow.PLACE, "cove": cove.PLACE, "frost": frost.PLACE, "volcano": volcano.PLACE}
DROP_METRES = 26.0  # from the lowest top of any piece to the ground
BEYOND_METRES, ASIDE_METRES = 250.0, 90.0  # from the course's far end to the landmark
NEAREST_METRES = 420.0  # from the start to the landmark, however short the course
ABOVE_METRES = 50.0  # from the course's highest piece to the landmark's top
TOP_SLOPE = 0.16  # the camera sees little more than this above the horizon
ASKEW_DEGREES = 28.0  # between the plots and the course, so that they do not read as lanes
MOST_PLOTS_UNDER = 30  # a course that covers more has land only round those nearest its start
WILDLIFE_METRES = 170.0
NIGHT = 0.85  # stars are out if the red, green and blue overhead add up to less

Plot = tuple[int, int]


class Landscape:
    def __init__(self, plan: Plan, boxes: NDArray[np.float64]) -> None:
        """`boxes` are the bounds of the course's pieces."""
        self._place = PLACES[plan.sky.place]
        sky = plan.sky
        boxes = np.concatenate([boxes, [(plan.spawn, plan.spawn)]])
        fall = plan.spawn[1] if plan.fall_height is None else plan.fall_height
        self.ground = float(min(boxes[:, 1, 1].min() - DROP_METRES, boxes[:, 0, 1].min(), fall - 4))
        middles = boxes.mean(axis=1)
        (ahead_x, ahead_z) = facing(plan.forward)
        along = (middles - plan.spawn) @ (ahead_x, 0, ahead_z)
        top = float(middles[:, 1].max())
        (x, _, z) = middles[along.argmax()].tolist()
        beyond = max(BEYOND_METRES, NEAREST_METRES - float(along.max()))
        x += ahead_x * beyond - ahead_z * ASIDE_METRES
        z += ahead_z * beyond + ahead_x * ASIDE_METRES
        scale = clamp((top + ABOVE_METRES - self.ground) / LANDMARK_METRES, 0.8, 2.0)
        self._landmark = _spot(sky, (x, self.ground, z))._replace(scale=scale, rotation=turn(plan.forward))
        rise = self.ground + scale * LANDMARK_METRES - plan.spawn[1]
        self._furthest_metres = clamp(rise / TOP_SLOPE, NEAREST_METRES, 620)

        height = ((plan.spawn[1] + top) / 2 - self.ground + 60) / 100
        hazy = _spot(sky, (0, self.ground, 0))._replace(ground_color=mix(rgb(sky.below), rgb(sky.color), 0.5))
        self._skyline = [hazy.show(self._place.skyline, rotation=turn(plan.forward), stretch=(1, height, 1))]
        if sum(rgb(sky.color)) < NIGHT:
            self._skyline.append(hazy.show(stars, (0, top - self.ground, 0)))

        yaw = plan.forward + ASKEW_DEGREES
        corners = np.concatenate([boxes[:, 0], boxes[:, 1]])
        plots = _plots_of(corners, yaw)
        nearest = np.argsort(np.linalg.norm(corners - plan.spawn, axis=1))
        under = list(dict.fromkeys(map(tuple, plots[nearest].tolist())))[:MOST_PLOTS_UNDER]
        self._haunts = [
            (
                _spot(sky, _middle(plot, yaw, self.ground)),
                float(corners[(plots == plot).all(axis=1), 1].max()),
            )
            for plot in under
        ]
        round_it = [(x + a, 0, z + b) for a in (-100, 0, 100) for b in (-100, 0, 100)]
        vista = _plots_of(np.concatenate([np.linspace((x, 0, z), plan.spawn, 12), round_it]), yaw).tolist()
        self.still = _land(sky, yaw, self.ground, frozenset(under), frozenset(map(tuple, vista)))

    def moving(self, eye: Vec3, seconds: float, calm: bool) -> list[Instance]:
        """The skyline, which keeps its distance, the landmark, wildlife and weather. `calm` stills them."""
        place = self._place
        (eye_x, _, eye_z) = eye
        seconds = 0.0 if calm else seconds
        landmark = self._landmark
        x, y, z = landmark.position
        if (share := self._furthest_metres / (hypot(x - eye_x, z - eye_z) + 1e-6)) < 1:
            landmark = landmark._replace(position=mix((eye_x, y, eye_z), landmark.position, share))
        instances = [part.moved((eye_x, 0.0, eye_z)) for part in self._skyline]
        instances += place.landmark(landmark, seconds)
        for number, (spot, top) in enumerate(self._haunts):
            x, y, z = spot.position
            if (spare := WILDLIFE_METRES - hypot(x - eye_x, z - eye_z)) > 0:
                alive = place.wildlife(spot, seconds + number * 37.3, top - y)
                instances += (_shrunk(each, spare / 25) for each in alive) if spare < 25 else alive
        if weather := place.weather:
            x, y, z = (round(along / weather.size[0]) * weather.size[0] for along in eye)
            instances.append(weather._replace(position=(x, y, z), flow=0.0 if calm else 1.0))
        return instances


def _shrunk(instance: Instance, share: float) -> Instance:
    return instance._replace(size=scaled(instance.size, share))


def _spot(sky: Sky, position: Vec3) -> Site:
    brightness = min(1.0, 0.52 + (sum(rgb(sky.color)) + sum(rgb(sky.horizon))) / 7.5)
    return Site(position, rgb(sky.below), scaled(mix(WHITE, rgb(sky.sunlight), 0.4), brightness))


def _plots_of(points: NDArray[np.float64], yaw: float) -> NDArray[np.int64]:
    x, z = facing(yaw)
    plots: NDArray[np.int64] = np.rint(points @ ((-z, x), (0, 0), (x, z)) / PLOT_METRES).astype(np.int64)
    return plots


def _middle(plot: Plot, yaw: float, ground: float) -> Vec3:
    (x, z) = facing(yaw)
    (right, ahead) = plot
    return (ahead * x - right * z) * PLOT_METRES, ground, (ahead * z + right * x) * PLOT_METRES


@lru_cache(maxsize=4)
def _land(
    sky: Sky, yaw: float, ground: float, under: frozenset[Plot], vista: frozenset[Plot]
) -> list[Instance]:
    """The plots in sight of those `under` the course. No heights stand on those, or in the `vista`."""
    place = PLACES[sky.place]
    reach = ceil(GROUND_SIGHT_METRES / PLOT_METRES)
    land = []
    steps = [
        (a, b) for a in range(-reach, reach + 1) for b in range(-reach, reach + 1) if hypot(a, b) <= reach
    ]
    for plot in sorted({(right + a, ahead + b) for right, ahead in under for a, b in steps}):
        rng = Rng("plot", sky.horizon, *plot)
        spot = _spot(sky, _middle(plot, yaw, ground))
        land.append(spot.show(rng.pick(place.plots), rotation=turn(yaw + 90 * rng.whole(0, 3))))
        if plot not in under and plot not in vista and rng.chance(0.38):
            gap = min(hypot(plot[0] - right, plot[1] - ahead) for right, ahead in under)
            wide = rng.between(0.75, 1.0) * min(1.25, 0.45 + 0.25 * gap)
            stretch = wide, wide * rng.between(0.85, 1.2), wide
            land.append(spot.show(rng.pick(place.heights), (0, 0, 0), turn(rng.between(0, 360)), stretch))
    return land
