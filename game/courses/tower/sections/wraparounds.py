"""Sections in which a jump has to curve round something. They are blue."""

from game.courses.tower.storey import Storey, section
from game.pieces.platform import Platform


@section("Wraparounds", "#3583f7", "Jump out past the end of the wall, then steer back in.")
def wraparounds(storey: Storey) -> None:
    width, length = storey.graded((2.6, 4.6), (2.2, 4.3), (1.8, 4.0))
    lip = storey.graded(0.0, 0.4, 0.8)  # how far the wall stands out from its ledges
    for number in range(5):
        foot, side = storey.ring(42 + 54 * number, 1.2 + 2.3 * number), 1 if number % 2 else -1
        storey.step(foot.moved(ahead=-length / 2 - 0.25), width, length)
        storey.step(foot.moved(up=0.6, ahead=length / 2 + 0.25), width, length)
        middle = foot.moved(side * (width / 2 + lip - 2.3), -0.6)
        storey.stand(middle, Platform, (4.6, 4.2, 0.5), surface="bricks")


@section("The Keep", "#22c8ee", "Go round each corner of the keep, to the ledge behind it.")
def the_keep(storey: Storey) -> None:
    storey.step(storey.ring(26, 1.1, 12.0))
    storey.step(storey.ring(49, 2.3, 10.2))
    for ledge in range(5):
        spot = storey.ring(82.5 + 45 * ledge, 3.5 + 1.45 * ledge, storey.graded(6.6, 6.4, 6.2))
        storey.step(spot, storey.graded(3.2, 2.7, 2.3), shape="round", color="white")
    for degrees, top in (15, 10.8), (60, 10.7):
        storey.add(storey.ring(degrees, top, 0.0), Platform, (9.6, top - 2.9, 9.6), surface="bricks")
    storey.visit(storey.ring(300, 10.8, 5.0))


@section("Pillar Hugs", "#5aa8ff", "Curl round each pillar, on either side.")
def pillar_hugs(storey: Storey) -> None:
    pillar, step = storey.graded((2.2, 3.0), (2.6, 2.6), (2.9, 2.2))
    for number in range(6):
        foot = storey.ring(37.5 + 45 * number, 1.3 + 1.8 * number)
        for side in -1, 1:
            spot = foot.moved(-0.3, 0.25 * side, side * (pillar + step - 0.8) / 2)
            storey.step(spot, step, shape="round")
        storey.stand(foot.moved(up=-1.2), Platform, (pillar, 5.2, pillar), shape="round", surface="bricks")
