"""The pieces round the camera, sorted into those that stay put and those that move.

It is made again after each edit, so it leaves out what is lost in the fog: then a course's size costs little.
"""

from itertools import islice
from math import dist

import numpy as np

from engine.camera import Camera
from engine.geometry import Vec3, around
from engine.scene import Instance, Scenery
from game.editor.layout import Layout
from game.editor.links import wires
from game.pieces.piece import DrawState, Piece
from game.screens.editor import gizmos
from game.view.coplanar_floors import floor_offsets
from game.view.course_view import STILL
from game.view.motion_guides import path_beads
from game.view.sky import SKY_SAMPLES, landscape

SPARE_METRES = 25.0  # the camera may go this far before the pieces are chosen again
MOST_LINKS = 150
MOST_INLAID = 400  # of the nearest pieces
FLAG_METRES = 4.0  # flags and beams stand outside their piece's bounds


class Surroundings:
    def __init__(self, layout: Layout, eye: Vec3, sight: float, before: "Surroundings | None") -> None:
        self._layout = layout
        self._eye = eye
        self._sight = sight
        self._packed: object = None
        self.land = landscape(layout.plan, lambda: layout.boxes)
        known = before._looks if before else {}
        self._looks: dict[int, tuple[Piece, list[Instance]]] = {}  # by the piece's id, which holding it keeps
        self._still: dict[int, list[Instance]] = {}
        self._moving: list[int] = []
        near = [(index, layout.pieces[index]) for index in layout.near(around(eye), sight + SPARE_METRES)]
        for index, piece in near:
            if (look := known.get(id(piece))) is None and piece.cycle_ticks:
                self._moving.append(index)
            else:
                self._looks[id(piece)] = look = look or (piece, look_of(piece, STILL))
                self._still[index] = look[1]
        for index, depth in floor_offsets(near[:MOST_INLAID]).items():
            if index in self._still:
                self._still[index] = [part.moved((0.0, -depth, 0.0)) for part in self._still[index]]
        boxes = layout.boxes[self._moving]
        self._centres = boxes.mean(axis=1)
        self._radii = np.linalg.norm(boxes[:, 1] - boxes[:, 0], axis=1) / 2 + FLAG_METRES
        self.longest_cycle = max((layout.pieces[index].cycle_ticks for index in self._moving), default=0)
        self.signs = [index for index, piece in near if type(piece).labels is not Piece.labels]
        is_tied = any(piece.switched or piece.turns_on or piece.leads_to or piece.id for _, piece in near)
        self.links = list(islice(wires(layout.plan.pieces), MOST_LINKS)) if is_tied else []

    def is_still(self, link: tuple[int, int], held: frozenset[int]) -> bool:
        """Whether a link's line is part of the scenery."""
        return not any(end in held or self._layout.pieces[end].movement for end in link)

    def serves(self, layout: Layout, eye: Vec3, sight: float) -> bool:
        is_whole = len(self._still) + len(self._moving) == len(layout.pieces) <= MOST_INLAID
        near = sight <= self._sight and dist(eye, self._eye) < SPARE_METRES
        return layout is self._layout and (is_whole or near)

    def moving_in_sight(self, camera: Camera, aspect: float) -> list[int]:
        seen = camera.sees(self._centres - camera.eye, self._radii, aspect)
        return [index for index, is_seen in zip(self._moving, seen.tolist(), strict=True) if is_seen]

    def scenery(self, held: frozenset[int], lines: list[Instance]) -> Scenery:
        """All that stays put, less the pieces that are being dragged."""
        if not (isinstance(self._packed, tuple) and self._packed[0] == held and self._packed[1] is lines):
            groups = {index: parts for index, parts in self._still.items() if index not in held}
            links = [
                part
                for ends in self.links
                if self.is_still(ends, held)
                for part in link_between(self._layout, *ends, 0)
            ]
            links += (
                dot
                for index in self._moving
                if index not in held
                for dot in path_beads(self._layout.pieces[index])
            )
            groups |= {-1: lines, -2: links, -3: self.land.still if self.land else []}
            self._packed = (held, lines)
            self._scenery = Scenery(groups, SKY_SAMPLES)
        return self._scenery


def look_of(piece: Piece, now: DrawState) -> list[Instance]:
    """What play leaves unseen is shown as a veil."""
    parts = piece.draw(now) or [gizmos.shell(piece, now.tick, piece.tint(0.5), 0.25)]
    return [part.faded(0.55) for part in parts] if piece.when else parts


def link_between(layout: Layout, source: int, target: int, tick: float) -> list[Instance]:
    start = layout.pieces[source]
    return gizmos.link(start.centre(tick), layout.pieces[target].centre(tick), start.tint())
