"""Sections that swing. They are purple. A pendulum shoves, and does no other harm."""

from typing import Any

from engine.geometry import Vec3
from game.courses.tower.storey import Storey, TowerPoint, section
from game.pieces.platform import Platform
from game.sim.movement import Turn

ROPE_METRES = 7.0


def _hang(storey: Storey, top: TowerPoint, size: Vec3, turn: Turn, **fields: Any) -> None:
    storey.add(top, Platform, size, turn=turn, pivot=(0.0, ROPE_METRES, 0.0), **fields)
    hook = top.moved(up=ROPE_METRES - size[1] / 2 + 0.3)
    storey.add(hook, Platform, (0.9, 0.6, 0.9), shape="round", solid=False)


@section("Hammer Walk", "#a557f5", "Wait for a hammer to pass, or it will knock you off.")
def hammer_walk(storey: Storey) -> None:
    for leg in range(4):
        beam = storey.chord(75 * leg, 75 * leg + 75, 3.0 * leg + 1.5).moved(out=0.8)
        storey.step(beam, storey.beam + 0.5, 9.0, surface="planks")
        for number, ahead in enumerate((-2.0, 2.0) if leg >= storey.graded(3, 1, 0) else (0.0,)):
            turn = Turn(beam.way(ahead=1), swing=32.0, period=storey.seconds(3.2), phase=(leg + number) / 5)
            _hang(storey, beam.moved(0, 1.9, ahead), (2.2, 1.6, 1.4), turn, color="gold", surface="chequers")
        if leg < 3:
            storey.island(storey.ring(75 * leg + 75, 3.0 * leg + 3.0))


@section("Swings", "#8a6bff", "Board each swing as it comes near, and jump off at the far end.")
def swings(storey: Storey) -> None:
    for leg in range(4):
        seat = storey.chord(75 * leg, 75 * leg + 75, 3.0 * leg + 1.0)
        turn = Turn(seat.way(out=1), swing=20.0, period=storey.seconds(4.0), phase=leg % 2 / 2)
        _hang(storey, seat, (storey.block + 0.4, 0.4, storey.block - 0.2), turn, surface="planks")
        storey.visit(seat)
        if leg < 3:
            storey.island(storey.ring(75 * leg + 75, 3.0 * leg + 3.0), storey.block + 1.2)


@section("Wrecking Balls", "#b866f0", "Jump just after the weight has swung by.")
def wrecking_balls(storey: Storey) -> None:
    for spot in storey.stairs(9):
        storey.step(spot, storey.block + 0.4, storey.block + 0.6)
    for number, gap in enumerate(storey.stairs(19)[2:18:4]):
        turn = Turn(gap.way(ahead=1), swing=32.0, period=storey.seconds(2.8), phase=number / 4)
        _hang(storey, gap.moved(up=3.6), (1.9, 2.4, 1.9), turn, color="gold", shape="round")
