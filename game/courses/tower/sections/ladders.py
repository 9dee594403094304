"""Sections that are climbed. They are yellow."""

from game.courses.tower.storey import LANDING_METRES, Storey, section
from game.pieces.ladder import Ladder
from game.sim.piece_movement import Path

STEEL = "#4650a8"  # thin yellow bars would be lost against the wall


@section("Ladder Leaps", "#ffd52b", "Jump at a ladder, and keep pushing to climb it.")
def ladder_leaps(storey: Storey) -> None:
    for flight in range(4):
        plank = storey.ring(75 * flight + 37.5, 3.0 * flight)
        plank.add_step(storey.beam_width + 0.7, storey.by_difficulty(7.0, 6.2, 5.2), surface="planks")
        top = storey.ring(75 * flight + 75, 3.0 * flight + 3.0)
        depth = LANDING_METRES
        if flight < 3:
            depth = 3.6
            top.add_step(storey.block_width, depth, thickness=3.0)
        size = storey.by_difficulty(2.2, 1.6, 1.1), 3.8, 0.3
        top.moved(ahead=-depth / 2 - 0.15).add_below(size, Ladder, color=STEEL)


@section("Truss Tops", "#ffe42e", "Hop from top to top. If you fall short, catch the side.")
def truss_tops(storey: Storey) -> None:
    heights = 3.0, 3.2, 3.0, 6.0, 6.2, 6.0, 9.0, 9.2, 9.0, 12.0, 11.6
    for number, height in enumerate(heights):
        top = storey.ring(29 + 24.2 * number, height).moved(out=0.6 if number % 2 else -0.6)
        top.add_step(storey.by_difficulty(2.4, 1.9, 1.4), kind=Ladder, thickness=3.2, color=STEEL)


@section("Flying Trusses", "#ffdb1f", "Catch the truss as it comes, climb it, and ride it across.")
def flying_trusses(storey: Storey) -> None:
    travel = storey.by_difficulty(8.4, 8.0, 7.2)
    speed = storey.by_difficulty(4.0, 4.5, 5.0)
    width = storey.by_difficulty(2.2, 1.8, 1.4)
    for leg, middle in storey.legs(3, 5.6):
        path = Path((middle.vector(ahead=travel),), speed=speed, pause=0.7, phase=leg % 2 / 2)
        start = middle.moved(up=3.4, ahead=-travel / 2)
        start.add_step(width, kind=Ladder, thickness=3.3, color=STEEL, path=path)


SECTIONS = ladder_leaps, truss_tops, flying_trusses
