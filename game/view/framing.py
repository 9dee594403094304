"""How far back the camera stands, and where it looks, for a goal to be in the picture with the player."""

from math import atan2, cos, degrees, radians, sin

from engine.geometry import Vec3, above, clamp
from game.sim.physics import BODY_HEIGHT

HALF_HEIGHT_DEGREES = 21.0  # of the part of the picture that is well clear of its edges
HALF_WIDTH = 0.7  # of that part, one metre ahead
FURTHEST = 1.8  # times its own distance
PITCHES = 8.0, 68.0  # the least and the most that it takes up by itself
# A goal may be so many degrees below the camera's pitch, or above it, before the pitch follows.
BELOW_DEGREES = 10.0
ABOVE_DEGREES = 40.0
NEAREST_METRES = 6.0  # a goal is taken to be this much further ahead, or the pitch would whip round at it


def framing_for(feet: Vec3, goal: Vec3, usual: Vec3) -> Vec3:
    """A distance, a pitch, and degrees of gaze above what it looks at, as near to the usual as will do.

    The player's feet and the goal are measured to the right, up and back from that point.
    """
    distance, pitch, gaze = usual
    slope = degrees(atan2(-goal[1], max(-goal[2], 0.0) + NEAREST_METRES))
    least, most = PITCHES
    pitch = clamp(pitch, min(slope - BELOW_DEGREES, most), max(slope + ABOVE_DEGREES, least))
    points = feet, above(feet, BODY_HEIGHT), goal
    sideways, ups = zip(*(_bearing(point, distance, pitch) for point in points), strict=True)
    crowding = max((max(ups) - min(ups)) / (2 * HALF_HEIGHT_DEGREES), max(sideways) / HALF_WIDTH)
    distance *= clamp(crowding, 1.0, FURTHEST)
    feet_up, head_up, goal_up = (_bearing(point, distance, pitch)[1] for point in points)
    gaze = clamp(gaze, goal_up - HALF_HEIGHT_DEGREES, goal_up + HALF_HEIGHT_DEGREES)
    return distance, pitch, clamp(gaze, head_up - HALF_HEIGHT_DEGREES, feet_up + HALF_HEIGHT_DEGREES)


def _bearing(point: Vec3, distance: float, pitch: float) -> tuple[float, float]:
    """How far to one side of the camera's arm a point is, one metre ahead, and how many degrees above it."""
    right, up, back = point
    sine = sin(radians(pitch))
    cosine = cos(radians(pitch))
    ahead = max(distance - back * cosine - up * sine, 1.0)
    return abs(right) / ahead, degrees(atan2(up * cosine - back * sine, ahead))
