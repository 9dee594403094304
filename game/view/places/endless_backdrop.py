"""Endless's light and skyline, which change with the distance. The sky stays a bright blue throughout."""

from typing import NamedTuple

from engine.color import WHITE, Rgb, from_hex
from engine.geometry import Vec3, mix
from engine.rotation import turn
from engine.scene import Atmosphere, Instance
from game.pieces.shapes import ORIGIN
from game.view.places.biome import Site, multiply
from game.view.places.landscape import PLACES

DAYLIGHT_METRES = 260.0  # from one time of day to the next
LAND_METRES = 330.0  # from one land to the next
CHANGE_METRES = 160.0  # over which one land rises as the last sinks
GROUND_METRES = -72.0  # where mist hides the feet of the hills
SKYLINE_HEIGHT = 1.15
LANDMARK_AHEAD_METRES = 560.0
LANDMARK_ASIDE_METRES = 210.0
LANDMARK_SCALE = 1.35


class Daylight(NamedTuple):
    """The colours of the sky and the sun at one time of day."""

    zenith: Rgb
    horizon: Rgb
    nadir: Rgb
    sunlight: Rgb


# There are seven, and four lands, so the same two meet again only after many kilometres.
DAYLIGHTS = [
    Daylight(*map(from_hex, colors.split()))
    for colors in (
        "#3f9ff5 #bfe6ff #62b8fa #ffffff",  # morning
        "#2490f5 #dcfaff #58b4fc #ffffff",  # noon
        "#45a4f0 #fff6cf #66baf8 #fff4d2",  # afternoon
        "#4f9cec #ffe6b0 #6cb8f6 #ffe2a6",  # golden
        "#568ff0 #ffc6b8 #72b4fa #ffd4b8",  # sunset
        "#4a88f2 #e2d0ff #6cb0fc #e6e0ff",  # lilac
        "#52a2f7 #ffdcec #70bafc #ffe8ee",  # dawn
    )
]
LANDS = list(PLACES.values())


class EndlessBackdrop:
    """The atmosphere and the distant land, by the camera's distance along a course that runs along +Z."""

    def __init__(self, morning: Atmosphere) -> None:
        self._morning = morning._replace(land=GROUND_METRES)
        # One of everything, so that the renderer can make the meshes before they are needed.
        self.samples = [
            part
            for number in range(len(LANDS))
            for part in _draw_land(number, 1.0, DAYLIGHTS[0], ORIGIN, 0.0)
        ]

    def atmosphere(self, eye: Vec3) -> Atmosphere:
        daylight = _daylight_at(eye[2])
        morning = self._morning
        return morning._replace(
            zenith=daylight.zenith,
            horizon=daylight.horizon,
            nadir=daylight.nadir,
            sun_color=multiply(morning.sun_color, daylight.sunlight),
            sky_light=multiply(morning.sky_light, mix(WHITE, daylight.sunlight, 0.25)),
        )

    def sky(self, clouds: list[Instance], eye: Vec3, seconds: float) -> list[Instance]:
        """The clouds tinted for the time of day, and the land on the horizon."""
        daylight = _daylight_at(eye[2])
        light = mix(WHITE, daylight.sunlight, 0.35)
        shade = mix(daylight.horizon, WHITE, 0.3)
        parts = [cloud._replace(color=light, accent=shade) for cloud in clouds]
        number, into = divmod(max(eye[2], 0.0) + CHANGE_METRES, LAND_METRES)
        risen = min(into / CHANGE_METRES, 1.0)
        parts += _draw_land(int(number), risen, daylight, eye, seconds)
        if risen < 1:
            parts += _draw_land(int(number) - 1, 1 - risen, daylight, eye, seconds)
        return parts


def _daylight_at(metres: float) -> Daylight:
    number, share = divmod(max(metres, 0.0) / DAYLIGHT_METRES, 1)
    last, coming = (DAYLIGHTS[(int(number) + step) % len(DAYLIGHTS)] for step in (0, 1))
    return Daylight(*(mix(a, b, share) for a, b in zip(last, coming, strict=True)))


def _draw_land(number: int, risen: float, daylight: Daylight, eye: Vec3, seconds: float) -> list[Instance]:
    """A skyline and a landmark, which keep their distance. They grow out of the mist as they rise."""
    place = LANDS[number % len(LANDS)]
    share = max(risen * (2 - risen), 0.001)
    x, _, z = eye
    light = mix(WHITE, daylight.sunlight, 0.3)
    site = Site((x, GROUND_METRES, z), mix(daylight.nadir, daylight.zenith, 0.5), light, rotation=turn(180))
    skyline = site.draw(place.skyline, stretch=(1, SKYLINE_HEIGHT * share, 1))
    side = 1 if number % 2 else -1
    position = x + side * LANDMARK_ASIDE_METRES, GROUND_METRES, z + LANDMARK_AHEAD_METRES
    landmark = site._replace(position=position, scale=LANDMARK_SCALE * share)
    return [skyline, *place.landmark(landmark, seconds)]
