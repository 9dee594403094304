"""Sections that swing. They are purple. A pendulum shoves, and does no other harm."""

from typing import Any

from engine.geometry import Vec3
from game.courses.tower.storey import Storey, TowerPoint, section
from game.sim.piece_movement import Turn

ROPE_METRES = 7.0


def _hang(top: TowerPoint, size: Vec3, turn: Turn, **fields: Any) -> None:
    """Add a pendulum, and the hook that it hangs from."""
    top.add_below(size, turn=turn, pivot=(0.0, ROPE_METRES, 0.0), **fields)
    hook = top.moved(up=ROPE_METRES - size[1] / 2 + 0.3)
    hook.add_below((0.9, 0.6, 0.9), shape="round", solid=False)


@section("Hammer Walk", "#a557f5", "Wait for a hammer to pass, or it will knock you off.")
def hammer_walk(storey: Storey) -> None:
    for leg, middle in storey.legs(4):
        beam = middle.moved(out=0.8, up=1.5)
        beam.add_step(storey.beam_width + 0.5, 9.0, surface="planks")
        for number, ahead in enumerate((-2.0, 2.0) if leg >= storey.by_difficulty(3, 1, 0) else (0.0,)):
            turn = Turn(
                beam.vector(ahead=1), swing=32.0, period=storey.seconds(3.2), phase=(leg + number) / 5
            )
            _hang(beam.moved(0, 1.9, ahead), (2.2, 1.6, 1.4), turn, color="gold", surface="chequers")


@section("Swings", "#8a6bff", "Board each swing as it comes near, and jump off at the far end.")
def swings(storey: Storey) -> None:
    for leg, middle in storey.legs(4, storey.block_width + 1.2):
        seat = middle.moved(up=1.0)
        turn = Turn(seat.vector(out=1), swing=20.0, period=storey.seconds(4.0), phase=leg % 2 / 2)
        _hang(seat, (storey.block_width + 0.4, 0.4, storey.block_width - 0.2), turn, surface="planks")
        seat.add_waypoint()


@section("Wrecking Balls", "#b866f0", "Jump just after the weight has swung by.")
def wrecking_balls(storey: Storey) -> None:
    for spot in storey.stairs(9):
        spot.add_step(storey.block_width + 0.4, storey.block_width + 0.6)
    for number, gap in enumerate(storey.stairs(19)[2:18:4]):
        turn = Turn(gap.vector(ahead=1), swing=32.0, period=storey.seconds(2.8), phase=number / 4)
        _hang(gap.moved(up=3.6), (1.9, 2.4, 1.9), turn, color="gold", shape="round")


SECTIONS = hammer_walk, swings, wrecking_balls
