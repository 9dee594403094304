"""A course's light, clouds and sun."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from math import cos, floor, inf, radians, sin
from typing import TYPE_CHECKING, Any

import numpy as np

from engine import meshes
from engine.arrays import Floats
from engine.camera import Camera
from engine.color import WHITE
from engine.geometry import Vec3, add, facing, mix, subtract
from engine.scene import Atmosphere, Instance, Layer
from engine.tiles import Grid, Painting, decal, inside, saturate
from game.courses.course import Course
from game.courses.plan import Plan, Sky
from game.courses.rng import Rng
from game.palette import rgb
from game.pieces.clouds import CLOUDS, cloud_card

if TYPE_CHECKING:
    from game.view.places.endless_backdrop import EndlessBackdrop
    from game.view.places.landscape import Landscape

CLOUD_CELL_METRES = 56.0  # each square of sky this wide holds one cloud
CLOUD_SIGHT_METRES = 250.0
DRIFT_METRES_A_SECOND = 0.9
SUN_METRES = 600.0
SKYLINE_CLOUDS = 20
SKYLINE_METRES = 500.0
OPEN_SKYLINE_CLOUDS = 38  # with no land, they are all that there is on the horizon
BEHIND_LAND = 1.45  # in a place, the sun is this much further off, and it and those clouds as much larger
CLOUDS_BEHIND_LAND_METRES = 840.0
# Land's ground is the colour below the horizon, and high clouds need blue behind them, so both come sooner.
NARROW_SKY_SPAN = 0.2
# The colours overhead, at the horizon and below that a place has, where a course leaves them out.
PLACE_COLORS = {
    "meadow": {"horizon": "#d4f0ff", "below": "#68c492"},
    "cove": {"horizon": "#d0f6ff", "below": "#17bcd4"},
    "frost": {"color": "#4a4cb0", "horizon": "#ffbfae", "below": "#8593d6"},
    "volcano": {"color": "#4a2258", "horizon": "#ff8a4c", "below": "#3e2a44"},
}


@decal
def sunshine(u: Grid, v: Grid) -> Painting:
    """The sun's disc and its glare."""
    radius = 2 * np.hypot(u - 0.5, v - 0.5)
    disc = inside(radius - 0.38, 0.05)
    return 2 * disc - 1, disc + 1.3 * saturate(1 - radius) ** 1.7


# The renderer makes these ready before they are first drawn.
SKY_SAMPLES = [
    Instance(cloud_card, (0, 0, 0), (1, 1, 1), WHITE, top=picture) for picture in (*CLOUDS, sunshine)
]


class CloudGroup:
    """Clouds that move together, and are culled together."""

    def __init__(self, clouds: list[Instance]) -> None:
        self._clouds = clouds
        self._centres = np.array([cloud.position for cloud in clouds])
        self._radii = np.array([cloud.size[0] / 2 for cloud in clouds])

    def visible(self, camera: Camera, aspect: float, offset: Vec3, sight: float = inf) -> list[Instance]:
        """The clouds, moved by an offset, that are in the picture and within `sight` metres."""
        from_eye = self._centres - subtract(camera.eye, offset)
        near = np.einsum("ij,ij->i", from_eye, from_eye) < sight**2
        seen = np.flatnonzero(near & camera.sees(from_eye, self._radii, aspect))
        return [self._clouds[index].moved(offset) for index in seen]


def _direction(yaw: float, elevation: float, metres: float = 1.0) -> Vec3:
    """A vector of this length towards a yaw, and so many degrees above the horizon."""
    x, z = facing(yaw)
    level = cos(radians(elevation)) * metres
    return x * level, sin(radians(elevation)) * metres, z * level


@lru_cache(maxsize=4)
def _with_place_colors(sky: Sky) -> Sky:
    """The sky, with its place's colours wherever it has the default ones."""
    colors: dict[str, Any] = PLACE_COLORS.get(sky.place, {})
    return replace(sky, **{key: colors[key] for key in colors if getattr(sky, key) == getattr(Sky, key)})


def landscape(plan: Plan, boxes: Callable[[], Floats]) -> "Landscape | None":
    """The course's place, if it has one. `boxes` gives the bounds of its pieces."""
    if plan.sky.place == "none":
        return None
    from game.view.places.landscape import Landscape

    return Landscape(replace(plan, sky=_with_place_colors(plan.sky)), boxes())


def endless_backdrop(course: Course) -> "EndlessBackdrop | None":
    """The changing light and land of an endless course, or None for any other course."""
    if course.seed is None:
        return None
    from game.view.places.endless_backdrop import EndlessBackdrop

    return EndlessBackdrop(atmosphere(course.plan)._replace(sky_span=NARROW_SKY_SPAN))


def atmosphere(plan: Plan, land: "Landscape | None" = None) -> Atmosphere:
    """The sky's colours, the fog and the light of a course."""
    sky = _with_place_colors(plan.sky)
    red, green, blue = rgb(sky.sunlight)
    air = Atmosphere(
        rgb(sky.color),
        rgb(sky.horizon),
        rgb(sky.below),
        fog_start=sky.fog * 0.2,
        fog_end=sky.fog,
        backdrop_end=CLOUD_SIGHT_METRES,
        # From over the left shoulder, which lights the faces that the player sees; or nearer the sun's disc.
        sun_direction=_direction(plan.forward + (100 if sky.sun else 130), 54),
        sun_color=(red * 0.4, green * 0.39, blue * 0.34),
        sky_light=mix((0.71, 0.71, 0.74), rgb(sky.color), 0.06),
        ground_light=mix((0.52, 0.5, 0.56), rgb(sky.below), 0.06),
        land=land.ground if land else None,
    )
    return air._replace(sky_span=NARROW_SKY_SPAN) if land or sky.clouds == "above" else air


def sky_objects(
    plan: Plan, heights: tuple[float, float], camera: Camera, aspect: float, seconds: float
) -> list[Instance]:
    """The sun, and the clouds in sight. `heights` are the course's lowest and highest."""
    sky = _with_place_colors(plan.sky)
    objects = []
    has_land = sky.place != "none"
    if sky.sun:
        far = BEHIND_LAND if has_land else 1
        position = add(camera.eye, _direction(plan.forward + 15, 7 if has_land else 4, SUN_METRES * far))
        sun = Instance(
            meshes.round_card,
            position,
            (160 * far, 160 * far, 1),
            rgb("#fffbe4"),
            top=sunshine,
            accent=rgb("#ffeeb0"),
            glow=1.0,
            layer=Layer.BACKDROP,
        )
        objects.append(sun)
    if sky.clouds == "above" or (has_land and sky.clouds != "none"):
        objects += _horizon_clouds(sky, plan.forward).visible(camera, aspect, camera.eye)
    if sky.clouds != "none" and not has_land:
        drift = seconds * DRIFT_METRES_A_SECOND, 0.0, 0.0
        column, _, row = (floor(metres / CLOUD_CELL_METRES) for metres in subtract(camera.eye, drift))
        clouds = _nearby_clouds(sky, heights, column, row)
        objects += clouds.visible(camera, aspect, drift, CLOUD_SIGHT_METRES)
    return objects


@lru_cache(maxsize=4)
def _horizon_clouds(sky: Sky, forward: float) -> CloudGroup:
    """High clouds that are too far off ever to come nearer. A camera that looks down sees no others whole."""
    clouds = []
    count = OPEN_SKYLINE_CLOUDS if sky.place == "none" else SKYLINE_CLOUDS
    for number in range(count):
        rng = Rng("skyline", number)
        yaw = forward + (number + rng.between(0.3, 0.7)) * 360 / count
        width = rng.between(68, 92)
        if sky.place == "none":
            elevation = rng.between(2.2, 3.0) + 2.0 * (number % 2)
            cloud = _cloud_card(sky, rng, _direction(yaw, elevation, SKYLINE_METRES), width * 0.85)
        else:  # above the hills, and lit by the sky, since the colour below is the ground's
            position = _direction(yaw, rng.between(4, 10), CLOUDS_BEHIND_LAND_METRES)
            cloud = _cloud_card(sky, rng, position, width * BEHIND_LAND)
            horizon = rgb(sky.horizon)
            light = mix(horizon, cloud.color, sum(rgb(sky.color)) / 2.4)
            cloud = cloud._replace(color=light, accent=mix(horizon, rgb(sky.color), 0.35))
        clouds.append(cloud._replace(glow=1.0, alpha=0.9))
    return CloudGroup(clouds)


@lru_cache(maxsize=4)
def _nearby_clouds(sky: Sky, heights: tuple[float, float], column: int, row: int) -> CloudGroup:
    """The clouds that may be in sight from one square of sky."""
    reach = CLOUD_SIGHT_METRES / CLOUD_CELL_METRES + 1
    steps = range(-int(reach), int(reach) + 1)
    clouds = [
        _cloud_in_cell(sky, heights, column + x, row + z)
        for x in steps
        for z in steps
        if x * x + z * z < reach * reach
    ]
    return CloudGroup(clouds)


@lru_cache(maxsize=512)
def _cloud_in_cell(sky: Sky, heights: tuple[float, float], column: int, row: int) -> Instance:
    rng = Rng("cloud", column, row)
    x, z = ((cell + rng.between(0.1, 0.9)) * CLOUD_CELL_METRES for cell in (column, row))
    high = rng.chance({"above": 1.0, "around": 0.3, "below": 0.0}[sky.clouds])
    above = (50, 75) if sky.clouds == "above" else (13, 34)  # well clear of the skyline, where there is one
    y = heights[1] + rng.between(*above) if high else heights[0] - rng.between(20, 48)
    return _cloud_card(sky, rng, (x, y, z), rng.between(20, 34))


def _cloud_card(sky: Sky, rng: Rng, position: Vec3, width: float) -> Instance:
    color = mix(WHITE, rgb(sky.sunlight), 0.12)
    shade = mix(rgb(sky.below), WHITE, 0.55)
    size = width, width * rng.between(0.44, 0.52), 1.0
    return Instance(
        cloud_card, position, size, color, top=rng.pick(CLOUDS), accent=shade, layer=Layer.BACKDROP
    )
