"""The endless course. Each stretch follows from the seed and its number, so none needs keeping."""

from collections.abc import Sequence
from functools import lru_cache
from math import floor, sqrt
from typing import NamedTuple

from engine.geometry import Bounds, Vec3, clamp, sine
from game.courses.course import Pieces
from game.courses.plan import CameraPlan, Plan
from game.courses.rng import Rng
from game.pieces.piece import Piece
from game.pieces.platform import Platform
from game.sim.movement_mode import MovementMode
from game.sim.physics import BODY_RADIUS, Physics
from game.sim.respawn import on_nearest_platform
from game.sim.rules import FIRST
from game.sim.state import Body, State
from game.sim.world import NEAR_METRES, NameIndex

STRETCH_METRES = 64.0
STRETCH_TICKS = 240  # no one crosses a stretch this quickly
SLOTS = 16  # piece indices set aside for each stretch; index 0 is the start
START = Platform(position=(0.0, -0.75, 0.0), size=(10.0, 1.5, 10.0), color="green")
FIRST_Z = 5.0  # the start's far edge
COLORS = ("red", "orange", "purple", "cyan", "pink", "yellow")
CORRIDOR_METRES = 7.0  # no platform's centre is further to either side
MOST_RISE = 1.1
MOST_SIDESTEP = 1.2  # the widest sideways gap between two platforms
PHYSICS = Physics()


class Pattern(NamedTuple):
    """The shape of one stretch."""

    platforms: int  # fewer make longer ones
    widths: tuple[float, float]
    sway: float  # metres to either side
    sway_turns: float  # of the side-to-side wave, for each platform
    hill: float  # metres that the middle of the stretch stands above its ends
    bumps: float  # metres that every other platform is raised


PATTERNS = (
    Pattern(8, (4.0, 5.5), 2.2, 0.37, 1.2, 0.2),  # a ramble
    Pattern(9, (3.2, 4.2), 2.4, 0.5, 0.0, 0.15),  # a zigzag
    Pattern(10, (2.6, 3.2), 1.5, 0.29, 0.6, 0.0),  # stepping stones
    Pattern(6, (1.8, 2.4), 1.4, 0.5, 0.0, 0.25),  # beams
    Pattern(9, (3.6, 5.0), 0.8, 0.21, 2.6, 0.0),  # a hill
    Pattern(9, (3.4, 4.6), 1.2, 0.42, -2.4, 0.0),  # a valley
    Pattern(9, (3.0, 4.2), 4.5, 0.125, 0.8, 0.1),  # a slalom
    Pattern(10, (5.5, 7.5), 1.8, 0.4, 0.0, 0.7),  # hurdles
)


class EndlessCourse:
    """A `Course` with no end."""

    plan = Plan(name="Blockbound Endless", forward=180.0, camera=CameraPlan(distance=8.5, pitch=30.0))
    physics = PHYSICS
    spawn = plan.spawn
    forward = plan.forward
    ordered = plan.ordered
    hud = "endless"
    has_finish = False
    coins = 0
    keeps_time = False
    fall_height = -13.0
    checkpoints: tuple[int | None, ...] = (None,)
    names = NameIndex({}, {}, {})
    abilities: tuple[str, ...] = ()
    powers = frozenset[str]()
    modes: tuple[MovementMode, ...] = ()
    laps = plan.laps
    counts_stages = False

    def __init__(self, seed: int) -> None:
        self.seed = seed

    @property
    def solids(self) -> "EndlessCourse":
        return self  # nearly all of its pieces are solid

    def piece(self, index: int) -> Piece:
        return _stretch(self.seed, (index - 1) // SLOTS)[(index - 1) % SLOTS][1] if index else START

    def under(self, state: State | None) -> "EndlessCourse":
        return self

    def is_there(self, index: int) -> bool:
        return True

    def most_pieces(self, ticks: int) -> int:
        return SLOTS * (2 + ticks // STRETCH_TICKS)

    def loaded(self, position: Vec3) -> Pieces:
        z = floor(position[2] / 16) * 16
        return _between(self.seed, z - 32, z + 16 + self.plan.sky.fog)

    def within(self, bounds: Bounds) -> Pieces:
        return _between(self.seed, floor(bounds[2] / 4) * 4, floor(bounds[5] / 4) * 4 + 4)

    def near(self, position: Vec3) -> Pieces:
        z = floor(position[2] / 4) * 4
        return _between(self.seed, z - NEAR_METRES, z + 4 + NEAR_METRES)

    def respawn(self, state: State) -> Body:
        return on_nearest_platform(self, state, self.loaded(state.body.position))


@lru_cache(maxsize=32)
def _between(seed: int, low_z: float, high_z: float) -> Pieces:
    """The pieces that reach into a range of Z."""
    first, last = (floor((z - FIRST_Z) / STRETCH_METRES) for z in (low_z, high_z))
    pieces = [(0, START), *(entry for n in range(max(first, 0), last + 1) for entry in _stretch(seed, n))]
    return tuple(entry for entry in pieces if entry[1].bounds[5] >= low_z and entry[1].bounds[2] <= high_z)


def _landing(seed: int, stretch: int) -> Vec3:
    """The x, top and width of the broad platform that ends a stretch and so begins the next."""
    if stretch < 0:
        return 0.0, 0.0, START.size[0]
    rng = Rng(seed, "landing", stretch)
    return rng.between(-2.5, 2.5), rng.between(0.0, 2.4), rng.between(6.0, 7.5)


def _pattern(seed: int, stretch: int) -> Pattern:
    """A stretch's pattern. The ramble comes first, and then each is used once before any is used again."""
    if stretch == 0:
        return PATTERNS[0]
    cycle, place = divmod(stretch - 1, len(PATTERNS))
    return Rng(seed, "patterns", cycle).shuffled(PATTERNS)[place]


def _tops(rng: Rng, pattern: Pattern, first: Vec3, last: Vec3) -> Sequence[Vec3]:
    """Each platform's x, top and width, from one landing to the next and within a jump of each other."""
    phase = rng.pick((0.25, 0.75))
    count = pattern.platforms
    tops = [first]
    for i in range(1, count):
        along = i / count
        x = first[0] + (last[0] - first[0]) * along + rng.between(-0.6, 0.6)
        x += pattern.sway * sine(phase + i * pattern.sway_turns)
        y = first[1] + (last[1] - first[1]) * along + rng.between(-0.15, 0.15)
        y += pattern.hill * sine(along / 2) + pattern.bumps * (i % 2)
        tops.append((clamp(x, -CORRIDOR_METRES, CORRIDOR_METRES), y, rng.between(*pattern.widths)))
    tops.append(last)
    # Pull each within reach of the next, then of the one before. The ends stay where they are.
    for order, side in ((range(count - 1, 0, -1), 1), (range(1, count), -1)):
        for i in order:
            x, y, width = tops[i]
            other_x, other_y, other_width = tops[i + side]
            room = (width + other_width) / 2 + MOST_SIDESTEP
            x = clamp(x, other_x - room, other_x + room)
            y = clamp(y, other_y - MOST_RISE, other_y + MOST_RISE)
            tops[i] = x, y, width
    return tops


def _gap(rng: Rng, before: Vec3, after: Vec3, stretch: int) -> float:
    """A gap along Z: too wide to walk over, and at most 72% of a jump."""
    rise = after[1] - before[1]
    tightness = 0.14 * stretch / (stretch + 8)
    jump = PHYSICS.reach(rise) * rng.between(0.42 + tightness, 0.58 + tightness)
    sideways = max(0.0, abs(after[0] - before[0]) - (after[2] + before[2]) / 2)
    walkable = (
        PHYSICS.speed * sqrt(2 * max(0.0, FIRST.ledge_metres - rise) / -PHYSICS.gravity) + 2 * BODY_RADIUS
    )
    return max(sqrt(jump * jump - sideways * sideways), walkable + 0.3)


@lru_cache(maxsize=16)
def _stretch(seed: int, stretch: int) -> Pieces:
    """The platforms of one stretch, with their indices."""
    rng = Rng(seed, "stretch", stretch)
    pattern = _pattern(seed, stretch)
    tops = _tops(rng, pattern, _landing(seed, stretch - 1), _landing(seed, stretch))
    gaps = [_gap(rng, tops[i], tops[i + 1], stretch) for i in range(pattern.platforms)]
    weights = [rng.between(0.9, 1.25) for _ in gaps[1:]] + [pattern.platforms / 5]
    spare = STRETCH_METRES
    total = 0.0
    for gap, weight in zip(gaps, weights, strict=True):  # `sum` rounds differently from Python 3.12 on
        spare -= gap
        total += weight

    colors = rng.shuffled(COLORS)
    z = FIRST_Z + stretch * STRETCH_METRES
    pieces = []
    for i, ((x, top, width), gap, weight) in enumerate(zip(tops[1:], gaps, weights, strict=True)):
        depth = spare * weight / total
        height = rng.between(0.9, 1.3)
        position = x, top - height / 2, z + gap + depth / 2
        # The landing's colour is its own, so it never matches a neighbour in either stretch.
        color = "blue" if i == pattern.platforms - 1 else colors[i % len(colors)]
        pieces.append(
            (1 + stretch * SLOTS + i, Platform(position=position, size=(width, height, depth), color=color))
        )
        z += gap + depth
    return tuple(pieces)
