"""Endless's light and skyline, which change with the distance. The sky stays a bright blue throughout."""

from math import floor
from typing import NamedTuple

from engine.color import WHITE, Rgb, from_hex
from engine.geometry import Vec3, mix
from engine.rotation import turn
from engine.scene import Atmosphere, Instance
from game.view.places import cove, frost, meadow, volcano
from game.view.places.biome import Site

HOUR_METRES = 260.0  # from one light to the next
LAND_METRES, CHANGE_METRES = 330.0, 160.0  # of each land, and of the rise of one as the last sinks
GROUND_METRES = -72.0  # where mist hides the feet of the hills
SKYLINE_HEIGHT = 1.15
LANDMARK_AHEAD_METRES = 560.0
LANDMARK_ASIDE_METRES = 210.0
LANDMARK_SCALE = 1.35


class Hour(NamedTuple):
    zenith: Rgb
    horizon: Rgb
    nadir: Rgb
    sunlight: Rgb


def _hour(colors: str) -> Hour:
    return Hour(*map(from_hex, colors.split()))


# There are seven, and four lands, so the same two meet again only after many kilometres.
HOURS = (
    _hour("#3f9ff5 #bfe6ff #62b8fa #ffffff"),  # morning
    _hour("#2490f5 #dcfaff #58b4fc #ffffff"),  # noon
    _hour("#45a4f0 #fff6cf #66baf8 #fff4d2"),  # afternoon
    _hour("#4f9cec #ffe6b0 #6cb8f6 #ffe2a6"),  # golden
    _hour("#568ff0 #ffc6b8 #72b4fa #ffd4b8"),  # sunset
    _hour("#4a88f2 #e2d0ff #6cb0fc #e6e0ff"),  # lilac
    _hour("#52a2f7 #ffdcec #70bafc #ffe8ee"),  # dawn
)
LANDS = meadow.PLACE, cove.PLACE, frost.PLACE, volcano.PLACE


class Journey:
    """The course runs along +Z."""

    def __init__(self, morning: Atmosphere) -> None:
        self._morning = morning._replace(land=GROUND_METRES)
        self.samples = [
            part
            for number in range(len(LANDS))
            for part in _land(number, 1.0, HOURS[0], (0.0, 0.0, 0.0), 0.0)
        ]

    def atmosphere(self, eye: Vec3) -> Atmosphere:
        hour = _hour_at(eye[2])
        morning = self._morning
        return morning._replace(
            zenith=hour.zenith,
            horizon=hour.horizon,
            nadir=hour.nadir,
            sun_color=_tinted(morning.sun_color, hour.sunlight),
            sky_light=_tinted(morning.sky_light, mix(WHITE, hour.sunlight, 0.25)),
        )

    def sky(self, clouds: list[Instance], eye: Vec3, seconds: float) -> list[Instance]:
        """The clouds in the hour's light, and the land on the horizon."""
        hour = _hour_at(eye[2])
        light = mix(WHITE, hour.sunlight, 0.35)
        shade = mix(hour.horizon, WHITE, 0.3)
        parts = [cloud._replace(color=light, accent=shade) for cloud in clouds]
        number, into = divmod(max(eye[2], 0.0) + CHANGE_METRES, LAND_METRES)
        risen = min(into / CHANGE_METRES, 1.0)
        parts += _land(int(number), risen, hour, eye, seconds)
        if risen < 1:
            parts += _land(int(number) - 1, 1 - risen, hour, eye, seconds)
        return parts


def _hour_at(metres: float) -> Hour:
    hours = max(metres, 0.0) / HOUR_METRES
    last, coming = (HOURS[(floor(hours) + step) % len(HOURS)] for step in (0, 1))
    return Hour(*(mix(a, b, hours % 1) for a, b in zip(last, coming, strict=True)))


def _land(number: int, risen: float, hour: Hour, eye: Vec3, seconds: float) -> list[Instance]:
    """A skyline and a landmark, which keep their distance. They grow out of the mist as they rise."""
    place = LANDS[number % len(LANDS)]
    share = max(risen * (2 - risen), 0.001)
    x, _, z = eye
    light = mix(WHITE, hour.sunlight, 0.3)
    spot = Site((x, GROUND_METRES, z), mix(hour.nadir, hour.zenith, 0.5), light)
    skyline = spot.show(place.skyline, rotation=turn(180), stretch=(1, SKYLINE_HEIGHT * share, 1))
    side = 1 if number % 2 else -1
    position = x + side * LANDMARK_ASIDE_METRES, GROUND_METRES, z + LANDMARK_AHEAD_METRES
    landmark = spot._replace(position=position, scale=LANDMARK_SCALE * share, rotation=turn(180))
    return [skyline, *place.landmark(landmark, seconds)]


def _tinted(color: Rgb, light: Rgb) -> Rgb:
    return color[0] * light[0], color[1] * light[1], color[2] * light[2]
