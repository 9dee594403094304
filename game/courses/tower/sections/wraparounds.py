"""Sections in which a jump has to curve round something. They are blue."""

from game.courses.tower.storey import SLAB_METRES, Storey, section
from game.pieces.ladder import Ladder


@section("Wraparounds", "#3f92ff", "Jump out past the end of the wall, then steer back in.")
def wraparounds(storey: Storey) -> None:
    width, length = storey.by_difficulty((2.4, 4.4), (2.0, 4.1), (1.6, 3.8))
    for number in range(5):
        tip = storey.ring(42 + 54 * number, 1.3 + 2.25 * number, 12.6)
        side = 1 if number % 2 else -1
        tip = tip.moved(0.6 * side)
        tip.moved(-2.5 * side, -0.6).add_above((5.0, 4.6, 0.6), surface="bricks")
        # The ledges lean in behind the wall, so there is no way past it at their near ends.
        root = tip.moved(-side * (width / 2 + 0.45))
        for end in -1, 1:
            ledge = root.turned(-side * end * 24).moved(up=0.25 + 0.25 * end, ahead=end * length / 2)
            ledge.add_step(width, length, color="white")


@section("The Keep", "#22c8ee", "Go round each corner of the keep, to the ledge behind it.")
def the_keep(storey: Storey) -> None:
    storey.ring(27, 1.1, 11.0).add_step()
    for ledge in range(5):
        degrees = 52.5 + 45 * ledge
        height = 2.2 + 1.1 * ledge
        radius, width = storey.by_difficulty((6.6, 3.2), (6.4, 2.7), (6.3, 2.4))
        size = width, SLAB_METRES, width
        storey.ring(degrees, height, radius).add_below(size, shape="round", color="white")
        # A tighter turn swings the camera clear of the keep.
        storey.ring(degrees, height, 4.5).add_waypoint()
    # From a roof any higher, the middle of the next section would be in reach.
    for degrees, top in (30, 8.0), (75, 7.9):
        storey.ring(degrees, top, 0.0).add_below((9.6, top - 1.4, 9.6), surface="bricks")
    ladder = storey.ring(300, 12.0).turned(-60).moved(ahead=-3.1)
    ladder.moved(up=-3.9, ahead=-2.6).add_step(storey.beam_width + 0.6, 5.6, color="white")
    ladder.add_step(1.6, 0.3, Ladder, thickness=3.9, color="white")


@section("Pillar Hugs", "#5aa8ff", "Curl round each pillar, on either side.")
def pillar_hugs(storey: Storey) -> None:
    pillar, step = storey.by_difficulty((2.2, 3.0), (2.6, 2.6), (2.9, 2.2))
    for number in range(6):
        foot = storey.ring(37.5 + 45 * number, 1.3 + 1.8 * number)
        for side in -1, 1:
            spot = foot.moved(-0.3, 0.25 * side, side * (pillar + step - 0.8) / 2)
            spot.add_step(step, shape="round")
        foot.moved(up=-1.2).add_above((pillar, 5.2, pillar), shape="round", surface="bricks")


SECTIONS = wraparounds, the_keep, pillar_hugs
