"""Moves the camera's eye, smoothly, to wherever the walls leave room for it.

Where they leave too little, it would end up overhead or inside the character. So it goes through them
instead, unless that would take it out of a room or a tower.
"""

from dataclasses import replace
from math import dist

from engine.geometry import Vec3, clamp, mix, scaled
from game.view.walls import CLOSEST_METRES, Walls
from game.view.yaw_frame import axes, shift_between, shifted

PULL_IN_METRES = 0.15, 0.5  # the least and most in a tick, while a wall is in the way
EASE_OUT = 0.06  # the share of the gap that it closes in a tick otherwise
SHOULDER = 0.26  # how far to the right it moves when it ducks, as a share of its distance back
DUCKED_BACK_METRES = 4.5  # at the least, however steeply the player looks down
DUCKED_METRES = 2.0  # above the chest: any lower, and the head is in line with the ground ahead
# Of its usual distance back, or of FAR_BACK_METRES if that is less: the share below which it goes through a
# wall, and the share above which it comes in again.
CRAMPED = 0.45
ROOMY = 0.6
FAR_BACK_METRES = 8.0
NEAR_WALL = 1.5  # a room's wall is what cramps it, if within this many times the room that it needs


class Clearance:
    """Keeps the camera's eye out of walls, as a shift to the right, up and back from its usual place."""

    def __init__(self) -> None:
        self.shift = self.last_shift = 0.0, 0.0, 0.0
        self._eye: Vec3 | None = None  # until the first update, which goes straight there
        self._is_through = False

    def update(self, walls: Walls | None, usual: Vec3, yaw: float, lean: float, chests: list[Vec3]) -> None:
        """Advance by one tick. `lean` is how far to the right of its usual place the eye should be.

        `chests` has the player's chest at three heights, which differ only in the air: where it is, as level
        through a jump as the picture has room for, and where the jump began.
        """
        actual, smoothed, takeoff = chests
        eye = shifted(usual, yaw, self.shift)
        last = self._eye
        wanted = shifted(usual, yaw, (lean, 0.0, 0.0))
        walls = walls if walls and walls.might_block(*chests, wanted, eye) else None
        chest = actual if walls and walls.hit(actual, smoothed) else smoothed  # as when leaping onto a roof
        self._is_through = walls is not None and self._goes_through(walls, chest, takeoff, wanted, yaw)
        if walls:
            walls = replace(walls, only_roofs=self._is_through)
            wanted = _fitted(walls, chest, wanted, yaw)
        metres = dist(eye, wanted)
        if last is None or metres < 0.005:
            eye = wanted
        elif walls and walls.hit(chest, eye, CLOSEST_METRES):
            eye = mix(eye, wanted, min(clamp(metres / 4, *PULL_IN_METRES) / metres, 1.0))
            # A wall that comes between them is passed through smoothly. One that it backs into stops it dead.
            eye = eye if walls.hit(chest, last, 0.0) else walls.stop(last, eye)
        else:
            eye = mix(eye, wanted, EASE_OUT)
        self._eye = eye
        shift = shift_between(usual, eye, yaw)
        self.last_shift = shift if last is None else self.shift
        self.shift = shift

    def _goes_through(self, walls: Walls, chest: Vec3, takeoff: Vec3, eye: Vec3, yaw: float) -> bool:
        """Whether to stay behind the walls and let them fade, as it does if they are low or leave no room."""
        if walls.only_roofs:
            return True
        if not walls.hit(chest, eye):
            return False
        if walls.is_eye_above(chest, eye):
            return True
        share = ROOMY if self._is_through else CRAMPED
        needed = share * min(shift_between(chest, eye, yaw)[2], FAR_BACK_METRES)
        is_cramped = shift_between(chest, _fitted(walls, chest, eye, yaw), yaw)[2] < needed
        return is_cramped and not walls.enclose(takeoff, eye, NEAR_WALL * needed)


def _fitted(walls: Walls, chest: Vec3, eye: Vec3, yaw: float) -> Vec3:
    """Where these walls leave room for the eye. If it has to duck, it moves back and over the shoulder."""
    fitted = walls.fit_eye(chest, eye, *axes(yaw))
    ducked = clamp(min(eye[1], chest[1] + DUCKED_METRES) - fitted[1], 0.0, 1.0)
    if not ducked:
        return fitted
    behind = shift_between(chest, fitted, yaw)[2]
    further = max(DUCKED_BACK_METRES - behind, 0.0)
    shift = scaled((SHOULDER * (behind + further), 0.0, further), ducked)
    return walls.stop(fitted, shifted(fitted, yaw, shift))
