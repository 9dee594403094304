"""Turns pieces into a scene, for play and for the editor.

What keeps its look is packed once as scenery, and the rest is drawn again as it changes.
"""

from collections.abc import Callable, Iterable, Mapping
from math import dist

import numpy as np

from engine.arrays import Floats
from engine.camera import Camera
from engine.scene import Instance, Label, Scene, Scenery
from game.courses.course import Pieces
from game.courses.plan import Plan
from game.pieces.piece import DrawState, Piece
from game.sim.physics import TICK_SECONDS
from game.view.landing import RING
from game.view.motion_guides import hangs_from_rope, path_beads, rope
from game.view.scenery_walls import Repaint
from game.view.sky import SKY_SAMPLES, atmosphere, landscape, sky_objects
from game.view.wiring import switched_off_look

SHADOW_METRES = 14.0  # a piece this near is drawn even when out of sight, for its shadow
FLAG_METRES = 4.0  # flags and beams stand this far outside their piece's bounds
MOST_LABELS = 48  # the nearest are drawn; a sign has two
LAND = -(1 << 40)  # the group of the scenery that holds it: no piece or track has this number
STILL = DrawState()
FAR_METRES = 36.0
FAR_TICKS = 4  # a piece that stays put beyond FAR_METRES is animated once in this many ticks

# A piece as it is to be drawn: with its state, whether it is switched on, and its opacity if it is faded.
Appearance = tuple[Piece, DrawState, bool, float | None]


class CourseRenderer:
    """Draws a plan's sky and land, and the pieces that were last given to `load`."""

    def __init__(self, plan: Plan, boxes: Callable[[], Floats], heights: tuple[float, float]) -> None:
        """`boxes` gives the bounds of all the plan's pieces. The clouds keep clear of the `heights`."""
        self._plan = plan
        self._heights = heights
        self._land = landscape(plan, boxes)
        self.atmosphere = atmosphere(plan, self._land)
        # The pieces that the last scene drew one by one: what each look depends on, and the look.
        self.drawn: dict[int, tuple[object, list[Instance], list[Label]]] = {}

    def draw(self, piece: Piece, now: DrawState) -> list[Instance]:
        """The instances that show a piece. The editor overrides it, to show what play leaves unseen."""
        return piece.draw(now)

    def load(
        self,
        pieces: Pieces,
        floor_offsets: Mapping[int, float],
        repaints: Mapping[int, Repaint],
        expected: Iterable[Instance] = (),
    ) -> None:
        """Make the `scenery`. A piece's group has its index, and the beads along its path have ~index."""
        self._floor_offsets = floor_offsets
        self._repaints = repaints
        changing = {
            index: piece
            for index, piece in pieces
            if piece.animated or piece.reacts or piece.pace or piece.switched
        }
        self.reacting = {index for index, piece in changing.items() if piece.reacts}
        movers = {
            index: mover
            for index, piece in changing.items()
            if not (piece.switched or hangs_from_rope(piece)) and (mover := piece.mover)
        }
        tracks = {~index: path_beads(piece) for index, piece in changing.items() if piece.path}
        changing = {index: piece for index, piece in changing.items() if index not in movers}
        groups = {index: self.draw(piece, STILL) for index, piece in pieces if index not in changing}
        for index in groups.keys() & {*floor_offsets, *repaints}:
            groups[index] = self._adjusted(index, groups[index])
        one_of_each = {piece.kind: piece for piece in changing.values()}.values()
        self.scenery = Scenery(
            groups | tracks | {LAND: self._land.still if self._land else []},
            [
                *SKY_SAMPLES,
                RING,
                *(part for piece in one_of_each for part in self.draw(piece, STILL)),
                *expected,
            ],
            movers,
        )
        bounds = np.array([piece.seen_bounds for piece in changing.values()]).reshape(-1, 2, 3)
        self._changing = np.array(list(changing), int)
        self._centres = bounds.mean(axis=1)
        self._radii = np.linalg.norm(bounds[:, 1] - bounds[:, 0], axis=1) / 2 + FLAG_METRES

    def sky(self, camera: Camera, aspect: float, seconds: float, reduced_motion: bool) -> list[Instance]:
        """The sun, the clouds and the moving parts of the land."""
        instances = sky_objects(self._plan, self._heights, camera, aspect, 0.0 if reduced_motion else seconds)
        return instances + self._land.moving(camera.eye, seconds, reduced_motion) if self._land else instances

    def scene(
        self,
        camera: Camera,
        aspect: float,
        tick: float,
        instances: list[Instance],
        appearance: Callable[[int], Appearance],
        redrawn: Iterable[int],
    ) -> Scene:
        """A scene of the scenery and the `instances`, to which it adds the changing pieces in sight.

        It adds the `redrawn` pieces too. The caller must hide any copy of those in the scenery.
        """
        labels = list[Label]()
        in_sight = self._in_sight(camera, aspect)
        before = self.drawn
        self.drawn = {}
        for index in {*in_sight, *redrawn}:
            piece, now, is_on, opacity = appearance(index)
            if not piece.movement:
                now = _slowed(now, index, piece.looks_still(now), in_sight.get(index, 0.0))
            key = now, is_on, opacity, piece.movement, piece
            look = before.get(index)
            if not look or look[0] != key:  # most look as they did a frame ago
                look = key, *self._look(index, piece, now, is_on, opacity)
            _, parts, words = self.drawn[index] = look
            instances += parts
            labels += words
            if is_on and piece.turn:
                instances += rope(piece, tick, camera.eye)
        labels = sorted(labels, key=lambda label: dist(label.position, camera.eye))[:MOST_LABELS]
        return Scene(
            camera, self.atmosphere, self.scenery, instances, seconds=tick * TICK_SECONDS, labels=labels
        )

    def lowered(self, index: int, parts: list[Instance]) -> list[Instance]:
        """The parts, moved down by a piece's floor offset if it has one."""
        depth = self._floor_offsets.get(index)
        return [part.moved((0.0, -depth, 0.0)) for part in parts] if depth else parts

    def _adjusted(self, index: int, parts: list[Instance]) -> list[Instance]:
        """A piece's parts, repainted and lowered so that they can be told from the pieces round them."""
        repaint = self._repaints.get(index)
        return self.lowered(index, list(map(repaint, parts)) if repaint else parts)

    def _look(
        self, index: int, piece: Piece, now: DrawState, is_on: bool, opacity: float | None
    ) -> tuple[list[Instance], list[Label]]:
        labels = piece.labels(now) if is_on else []
        if opacity is None:
            parts = self.draw(piece, now)
        else:
            parts = piece.draw_faded(now, opacity)
            labels = [label._replace(alpha=opacity) for label in labels]
        return self._adjusted(index, parts if is_on else switched_off_look(parts)), labels

    def _in_sight(self, camera: Camera, aspect: float) -> dict[int, float]:
        """The changing pieces that may be seen, each with about how far off it is."""
        if not len(self._changing):
            return {}
        from_eye = self._centres - camera.eye
        gap = np.sqrt(np.einsum("ij,ij->i", from_eye, from_eye)) - self._radii
        seen = camera.sees(from_eye, self._radii, aspect) & (gap < self.atmosphere.fog_end)
        seen |= gap < SHADOW_METRES
        return dict(zip(self._changing[seen].tolist(), gap[seen].tolist(), strict=True))


def boxes_of(pieces: Iterable[Piece]) -> Floats:
    """The lowest and the highest corner of each piece."""
    return np.array([piece.bounds for piece in pieces]).reshape(-1, 2, 3)


def _slowed(now: DrawState, index: int, looks_still: bool, metres: float) -> DrawState:
    """A state that looks the same but changes less often. Far pieces take turns to move on."""
    if looks_still:
        return DrawState(0.0, *now[1:])
    if metres > FAR_METRES and not now.grip:
        return DrawState(max((now.tick + index) // FAR_TICKS * FAR_TICKS - index, 0), *now[1:])
    return now
