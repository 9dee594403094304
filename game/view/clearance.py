"""Moving the camera's eye, smoothly, to wherever the walls leave room for it."""

from math import dist

from engine.geometry import Vec3, add, clamp, dot, facing, less, mix, scaled
from game.view.walls import CLOSEST_METRES, Walls

PULL_IN_METRES = 0.15, 0.5  # the least and most in a tick, while a wall is in the way
EASE_OUT = 0.06  # the share of the way that it goes in a tick otherwise
SHOULDER = 0.26  # how far to the right it moves when it ducks, as a share of the way back
DUCKED_BACK_METRES = 4.5  # at the least, however steeply the player looks down
DUCKED_METRES = 2.0  # above the chest: any lower, and the head is in line with the ground ahead


def axes(yaw: float) -> tuple[Vec3, Vec3]:
    """To the right and back, on the level."""
    x, z = facing(yaw)
    return (-z, 0.0, x), (-x, 0.0, -z)


def shifted(point: Vec3, yaw: float, shift: Vec3) -> Vec3:
    """A point moved to the right, up and back."""
    right, back = axes(yaw)
    return add(add(point, (0.0, shift[1], 0.0)), add(scaled(right, shift[0]), scaled(back, shift[2])))


class Clearance:
    def __init__(self) -> None:
        self.shift = self.last_shift = 0.0, 0.0, 0.0  # from the eye's usual place
        self._eye: Vec3 | None = None  # until the first update, which goes straight there

    def update(
        self, walls: Walls | None, usual: Vec3, yaw: float, lean: float, chests: tuple[Vec3, Vec3]
    ) -> None:
        """Move on by a tick. The first of the `chests` is held level through a jump; the second is not."""
        (right, back), (chest, true_chest) = axes(yaw), chests
        eye, last = shifted(usual, yaw, self.shift), self._eye
        wanted = leaning = add(usual, scaled(right, lean))
        walls = walls if walls and walls.stand_between(*chests, wanted, eye) else None
        if walls:
            chest = true_chest if walls.hit(true_chest, chest) else chest  # as when leaping onto a roof
            wanted = walls.room_for(chest, wanted, right, back)
            if ducked := clamp(min(leaning[1], chest[1] + DUCKED_METRES) - wanted[1], 0.0, 1.0):
                behind = dot(less(wanted, chest), back)
                further = max(DUCKED_BACK_METRES - behind, 0.0)
                wanted = walls.stop(
                    wanted,
                    shifted(wanted, yaw, scaled((SHOULDER * (behind + further), 0.0, further), ducked)),
                )
        metres = dist(eye, wanted)
        if last is None or metres < 0.005:
            eye = wanted
        elif walls and walls.hit(chest, eye, CLOSEST_METRES):
            eye = mix(eye, wanted, min(clamp(metres / 4, *PULL_IN_METRES) / metres, 1.0))
            # A wall that comes between them is passed through smoothly. One that it backs into stops it dead.
            eye = eye if walls.hit(chest, last, 0.0) else walls.stop(last, eye)
        else:
            eye = mix(eye, wanted, EASE_OUT)
        moved, self._eye = less(eye, usual), eye
        shift = dot(moved, right), moved[1], dot(moved, back)
        self.last_shift, self.shift = shift if last is None else self.shift, shift
