"""Which way a piece that walks is facing, with smooth turns, and how fast it is going."""

from bisect import bisect_right
from itertools import pairwise
from math import cos, hypot, tau
from typing import NamedTuple

from engine.geometry import Vec3, clamp, eased, subtract
from engine.rotation import shortest_turn, yaw_of
from engine.tilted import cross
from game.pieces.piece import Piece
from game.sim.physics import TICK_SECONDS
from game.sim.piece_movement import Path

TURN_SECONDS = 0.22  # before a stop, and again after it


class Leg(NamedTuple):
    """A straight part of a path. Its times are shares of the path's period."""

    leaves: float
    arrives: float
    yaw: float


class Gait:
    """The heading of a piece that moves by itself. One that only rides a parent keeps its yaw."""

    def __init__(self, piece: Piece) -> None:
        self._piece = piece
        self._legs = _legs(piece.path) if piece.path else []

    def at(self, tick: float) -> tuple[float, float]:
        """Its yaw, measured from the piece's own, and how hard it is walking, from 0 to 1."""
        piece = self._piece
        seconds = tick * TICK_SECONDS
        if self._legs and piece.path and piece.movement:
            yaw, effort = self._on_path(piece.path, max(tick - piece.movement.set_off, 0.0) * TICK_SECONDS)
        elif piece.motion and _is_sideways(piece.motion.offset):
            yaw, effort = _to_and_fro(piece.motion.offset, seconds, piece.motion.period, piece.motion.phase)
        elif (turn := piece.turn) and _is_sideways(way := cross(piece.pivot, turn.direction)):
            if turn.swing:
                yaw, effort = _to_and_fro(way, seconds, turn.period, turn.phase)
            else:
                yaw, effort = yaw_of(way), 1.0
            yaw += 180 * ((turn.swing or turn.speed) < 0)
        else:
            return 0.0, 0.0
        return yaw - piece.yaw, effort

    def _on_path(self, path: Path, seconds: float) -> tuple[float, float]:
        legs = self._legs
        share = seconds / path.period + path.phase
        is_once = path.repeat == "once"
        if is_once and not seconds:  # it is waiting for its signal
            return legs[max(bisect_right(legs, (share,)) - 1, 0)].yaw, 0.0
        share = share if is_once else share % 1
        number = max(bisect_right(legs, (share,)) - 1, 0)
        leg = legs[number]
        effort = clamp((leg.arrives - share) * path.period / TURN_SECONDS + 1, 0.0, 1.0)
        if share < (leg.leaves + leg.arrives) / 2:
            number -= 1
        if is_once and not 0 <= number < len(legs) - 1:
            return leg.yaw, effort
        before, after = (self._leg(n) for n in (number, number + 1))
        margin = TURN_SECONDS / path.period
        begins = max(before.arrives - margin, (before.leaves + before.arrives) / 2, after.leaves - 3 * margin)
        ends = min(after.leaves + margin, (after.leaves + after.arrives) / 2)
        turned = eased((share - begins) / (ends - begins))
        return before.yaw + shortest_turn(before.yaw, after.yaw) * turned, effort

    def _leg(self, number: int) -> Leg:
        """A leg of this cycle, or of the one before or after."""
        cycle, number = divmod(number, len(self._legs))
        leg = self._legs[number]
        return Leg(leg.leaves + cycle, leg.arrives + cycle, leg.yaw)


def _legs(path: Path) -> list[Leg]:
    """The legs that go anywhere but straight up or down."""
    return [
        Leg(leaves, arrives, yaw_of(subtract(there, here)))
        for (leaves, here), (arrives, there) in pairwise(path.timetable)
        if _is_sideways(subtract(there, here)) and arrives > leaves
    ]


def _to_and_fro(way: Vec3, seconds: float, period: float, phase: float) -> tuple[float, float]:
    """The yaw and the effort in a swing, which turns round as it slows at each end."""
    pace = cos(tau * (seconds / period + phase))
    slow = min(tau * TURN_SECONDS * 1.5 / period, 1.0)
    return yaw_of(way) + 180 * eased(0.5 - pace / slow / 2), 0.4 + 0.6 * abs(pace)


def _is_sideways(way: Vec3) -> bool:
    return hypot(way[0], way[2]) > 0.001
