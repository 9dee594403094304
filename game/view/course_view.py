"""A course as instances: what never changes becomes scenery, and the rest is drawn anew each frame."""

from collections.abc import Mapping
from math import dist

import numpy as np

from engine.camera import Camera
from engine.scene import Instance, Label, Scene, Scenery
from game.courses.course import Course, Pieces
from game.pieces.checkpoint import Checkpoint
from game.pieces.finish import Finish
from game.pieces.piece import Moment
from game.sim.physics import TICK_SECONDS
from game.sim.signals import countdowns
from game.sim.state import State
from game.sim.world import current_pad
from game.view.inlays import sunk
from game.view.landing import RING
from game.view.rigging import rope, track
from game.view.sky import SKY_SAMPLES, atmosphere, landscape, sky_objects
from game.view.walls import Walls
from game.view.wiring import Wiring, faint

SHADOW_METRES = 14.0  # a piece this near is drawn even when out of sight, for its shadow
FIRST_FLAG_TICKS = 20  # a flag at the spawn changes colour this long after the player sets off
MOST_LABELS = 48  # the nearest are drawn; a sign has two
LAND = -(1 << 40)  # the group of the scenery that holds it: no piece or track has this number
STILL = Moment()


class CourseView:
    def __init__(self, course: Course) -> None:
        self.course, self.walls = course, Walls(course)
        pieces = course.plan.pieces
        self._land = landscape(course.plan, lambda: np.array([p.bounds for p in pieces]).reshape(-1, 2, 3))
        self._atmosphere = atmosphere(course.plan, self._land)
        self._wiring = Wiring(course)
        self._load(course.loaded(course.spawn))
        heights = [piece.position[1] for _, piece in self._loaded]
        self._heights = min(heights, default=0.0), max(heights, default=0.0)

    def moment(self, index: int, state: State, tick: float) -> Moment:
        piece, progress = self.course.piece(index), state.progress
        if isinstance(piece, Finish):
            return Moment(tick, progress.finish_tick)
        if isinstance(piece, Checkpoint):
            waiting = (
                piece.marker == "flag" and progress.checkpoint == 1 and state.race_ticks < FIRST_FLAG_TICKS
            )
            passed = self.course.names.stages[index] < progress.checkpoint
            return Moment(tick, None, (passed or index == current_pad(self.course, state)) and not waiting)
        return Moment(tick, state.timer(index), index in progress.coins or index in progress.pressed)

    def scene(
        self,
        camera: Camera,
        aspect: float,
        state: State,
        tick: float,
        faded: Mapping[int, float],
        reduced_motion: bool = False,
    ) -> Scene:
        """The course and its sky. `faded` gives the opacity of pieces that are in the camera's way."""
        focus = state.body.position
        if (loaded := self.course.loaded(focus)) is not self._loaded:
            self._load(loaded)
        seconds = tick * TICK_SECONDS
        instances = sky_objects(
            self.course.plan, self._heights, camera, aspect, 0.0 if reduced_motion else seconds
        )
        if self._land:
            instances += self._land.moving(camera.eye, seconds, reduced_motion)
        course, labels = self.course.under(state), list[Label]()
        left = {countdown.signal: countdown for countdown in countdowns(course, state)}
        instances += self._wiring.trails(course, state, tick, not reduced_motion)
        for index in {*self._in_sight(camera, aspect), *faded}:
            piece, now = course.piece(index), self.moment(index, state, tick)
            parts = piece.draw_faded(now, faded[index]) if index in faded else piece.draw(now)
            there = course.is_there(index)
            parts = parts if there else faint(parts)
            if index in self._wiring.signals:
                parts = [*parts, *self._wiring.frames(index, state, tick, faded.get(index, 1.0), left)]
            if there and piece.turn:
                parts = [*parts, *rope(piece, tick, camera.eye)]
            if there and piece.animated:
                labels += [label._replace(alpha=faded.get(index, 1.0)) for label in piece.labels(now)]
            instances += self._inlaid(index, parts)
        labels = sorted(labels, key=lambda label: dist(label.position, camera.eye))[:MOST_LABELS]
        hidden = frozenset(faded)
        return Scene(camera, self._atmosphere, self._scenery, instances, hidden, focus, None, seconds, labels)

    def _load(self, pieces: Pieces) -> None:
        self._loaded, self._sunk = pieces, sunk(pieces)
        changing = {index: piece for index, piece in pieces if piece.animated or piece.pace or piece.switched}
        samples = {piece.kind: piece for piece in changing.values()}.values()
        self._scenery = Scenery(
            {
                index: self._inlaid(index, piece.draw(STILL))
                for index, piece in pieces
                if index not in changing
            }
            | {~index: track(piece) for index, piece in changing.items() if piece.path}
            | {LAND: self._land.still if self._land else ()},
            expected=[*SKY_SAMPLES, RING, *(part for piece in samples for part in piece.draw(STILL))],
        )
        bounds = np.array([piece.bounds for piece in changing.values()]).reshape(-1, 2, 3)
        self._changing = np.array(list(changing), int)
        # The margin is for flags and beams, which stand outside their piece's bounds.
        self._centres, self._radii = (
            bounds.mean(axis=1),
            np.linalg.norm(bounds[:, 1] - bounds[:, 0], axis=1) / 2 + 4,
        )

    def _inlaid(self, index: int, parts: list[Instance]) -> list[Instance]:
        return (
            [part.moved((0.0, -self._sunk[index], 0.0)) for part in parts] if index in self._sunk else parts
        )

    def _in_sight(self, camera: Camera, aspect: float) -> list[int]:
        if not len(self._changing):
            return []
        from_eye = self._centres - camera.eye
        gap = np.sqrt(np.einsum("ij,ij->i", from_eye, from_eye)) - self._radii
        seen = camera.sees(from_eye, self._radii, aspect) & (gap < self._atmosphere.fog_end)
        indices: list[int] = self._changing[seen | (gap < SHADOW_METRES)].tolist()
        return indices
