"""A picture of any pieces, from a camera that is fitted to their bounds."""

from itertools import product
from math import dist

import numpy as np

from engine.arrays import Floats
from engine.camera import Camera
from engine.scene import Layer, Scene, Scenery
from game.courses.plan import Plan
from game.view.course_renderer import STILL
from game.view.sky import atmosphere

ASKEW_DEGREES = 40.0  # from the plan's `forward`, so that two sides of each piece show
PITCH_DEGREES = 24.0
FOV_DEGREES = 36.0
FILL = 0.9  # of the picture's width or height
FLAG_METRES = 0.4  # from the middle of a piece's highest part to its top
SKY_SPAN = 0.9  # wide enough that the backdrop is a gradient, although the horizon is out of sight
OPENING_METRES = 24.0  # how far from the spawn, along each axis, a course's picture is framed
UNFRAMED = Layer.LIGHT, Layer.FIGURE  # beams, and the darts of a launcher's arc, may run out of a picture
SPAWN_BOXES = [[(-3.0, -1.0, -3.0), (3.0, 1.0, 3.0)]]  # the least that a course's picture shows
TOP_METRES = 3.0  # of a tall piece, that must be in a course's picture


def framed_picture(plan: Plan, aspect: float, boxes: Floats | None = None) -> Scene:
    """A plan's pieces at rest, against its sky's colours. It need not be playable, or have any pieces.

    The pieces fill the picture, or else the `boxes` do, each given by its lowest and its highest corner.
    """
    if boxes is None:
        boxes = _seen_boxes(plan)
    if not len(boxes):
        boxes = np.add(plan.spawn, SPAWN_BOXES)
    corners = np.concatenate([boxes[:, ends, (0, 1, 2)] for ends in product((0, 1), repeat=3)])
    angle = Camera(plan.spawn, plan.forward + ASKEW_DEGREES, PITCH_DEGREES, FOV_DEGREES)
    camera = _fitted(angle, corners, aspect)
    middle = tuple(corners.mean(axis=0).tolist())
    metres = dist(camera.eye, middle)
    air = atmosphere(plan)._replace(fog_start=2 * metres, fog_end=5 * metres, sky_span=SKY_SPAN)
    scenery = Scenery({index: piece.draw(STILL) for index, piece in enumerate(plan.pieces)})
    return Scene(camera, air, scenery, focus=middle)


def opening_picture(plan: Plan, aspect: float) -> Scene:
    """A course's picture, framed on the tops of the pieces near its spawn. Seas and pillars run out of it."""
    boxes = _seen_boxes(plan)
    boxes[:, 0, 1] = np.maximum(boxes[:, 0, 1], boxes[:, 1, 1] - TOP_METRES)
    is_near = (abs(boxes - plan.spawn) <= OPENING_METRES).all(axis=(1, 2))
    return framed_picture(plan, aspect, np.concatenate([boxes[is_near], np.add(plan.spawn, SPAWN_BOXES)]))


def _seen_boxes(plan: Plan) -> Floats:
    """The bounds of each piece that has a look, raised to take in any flag."""
    boxes = []
    for piece in plan.pieces:
        parts = piece.draw(STILL)
        if parts:
            tops = (part.position[1] for part in parts if part.layer not in UNFRAMED)
            box = list(piece.bounds)
            box[4] = max([box[4], *(height + FLAG_METRES for height in tops)])
            boxes.append(box)
    return np.array(boxes, float).reshape(-1, 2, 3)


def _fitted(camera: Camera, points: Floats, aspect: float) -> Camera:
    """The camera, moved without turning to the nearest place from which it sees all the points."""
    axes = np.array(camera.axes())
    seen = points @ axes.T
    across = seen[:, :2]
    spread = FILL * np.array(camera.spread(aspect))
    # How far each edge of the picture must be pushed out: right and top, then left and bottom.
    upper = (across - seen[:, 2:] * spread).max(axis=0)
    lower = (-across - seen[:, 2:] * spread).max(axis=0)
    back = ((upper + lower) / (2 * spread)).max()
    eye = np.append((upper - lower) / 2, -back) @ axes
    return camera._replace(eye=tuple(eye.tolist()))
