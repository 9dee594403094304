"""A course as instances: what keeps its look becomes scenery, and the rest is drawn anew as it changes."""

from collections.abc import Mapping
from math import dist
from typing import NamedTuple

import numpy as np

from engine.camera import Camera
from engine.geometry import Vec3, clamp
from engine.scene import Instance, Label, Scene, Scenery
from game.courses.course import Course, Pieces
from game.pieces.checkpoint import Checkpoint
from game.pieces.finish import Finish
from game.pieces.piece import DrawState, Piece
from game.sim.physics import TICK_SECONDS
from game.sim.signals import countdowns
from game.sim.state import State
from game.sim.world import current_pad
from game.view.coplanar_floors import floor_offsets
from game.view.landing import RING
from game.view.motion_guides import hangs_from_rope, path_beads, rope
from game.view.scenery_walls import repaints
from game.view.sky import SKY_SAMPLES, atmosphere, endless_backdrop, landscape, sky_objects
from game.view.walls import Walls
from game.view.wiring import Wiring, switched_off_look

SHADOW_METRES = 14.0  # a piece this near is drawn even when out of sight, for its shadow
FIRST_FLAG_TICKS = 20  # Lava Climb's first flag changes colour this long after the player sets off
MOST_LABELS = 48  # the nearest are drawn; a sign has two
LAND = -(1 << 40)  # the group of the scenery that holds it: no piece or track has this number
STILL = DrawState()
FAR_METRES, FAR_TICKS = 36.0, 4  # a piece that stays put so far off is animated once in this many ticks
BEAM_SUNK_METRES, BEAM_WHOLE_METRES = 9.0, 20.0  # from the player
CAMERA_METRES = 9.0  # about how far it is behind whoever it follows

LookKey = tuple[DrawState, bool, float | None, object]  # whether it is there, its opacity and its movement


class CachedLook(NamedTuple):
    key: LookKey
    parts: list[Instance]
    labels: list[Label]


class CourseView:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.walls = Walls(course)
        pieces = course.plan.pieces
        self._land = landscape(course.plan, lambda: np.array([p.bounds for p in pieces]).reshape(-1, 2, 3))
        self._atmosphere = atmosphere(course.plan, self._land)
        self._backdrop = endless_backdrop(course)
        self._wiring = Wiring(course)
        self._drawn: dict[int, CachedLook] = {}
        self._load(course.loaded(course.spawn))
        heights = [piece.position[1] for _, piece in self._loaded]
        self._heights = min(heights, default=0.0), max(heights, default=0.0)

    def moment(self, index: int, state: State, tick: float, eye: Vec3 | None = None) -> DrawState:
        piece = self.course.piece(index)
        progress = state.progress
        if isinstance(piece, Finish):
            return DrawState(tick, progress.finish_tick, nearness=_nearness(piece.centre(tick), state, eye))
        if isinstance(piece, Checkpoint):
            waiting = (
                piece.is_green_flag_pad and progress.checkpoint == 1 and state.race_ticks < FIRST_FLAG_TICKS
            )
            passed = self.course.names.stages[index] < progress.checkpoint
            done = (passed or index == current_pad(self.course, state)) and not waiting
            return DrawState(tick, None, done, _nearness(piece.centre(tick), state, eye))
        return DrawState(tick, state.timer(index), index in progress.coins or index in progress.pressed)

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
        air = self._atmosphere
        if self._backdrop:
            air = self._backdrop.atmosphere(camera.eye)
            instances = self._backdrop.sky(instances, camera.eye, 0.0 if reduced_motion else seconds)
        if self._land:
            instances += self._land.moving(camera.eye, seconds, reduced_motion)
        course = self.course.under(state)
        labels = list[Label]()
        left = {countdown.signal: countdown for countdown in countdowns(course, state)}
        instances += self._wiring.trails(course, state, tick, not reduced_motion)
        in_sight = self._in_sight(camera, aspect)
        drawn = self._drawn
        self._drawn = {}
        for index in {*in_sight, *faded}:
            piece = course.piece(index)
            there = course.is_there(index)
            now = self.moment(index, state, tick, camera.eye)
            if not piece.movement:
                now = _held(now, index, piece.looks_still(now), in_sight.get(index, 0.0))
            key = now, there, faded.get(index), piece.movement
            if not (look := drawn.get(index)) or look.key != key:  # most look as they did a frame ago
                look = self._look(index, piece, key)
            self._drawn[index] = look
            instances += look.parts
            labels += look.labels
            if index in self._wiring.signals:
                frames = self._wiring.frames(index, state, tick, faded.get(index, 1.0), left)
                instances += self._inlaid(index, frames)
            if there and piece.turn:
                instances += rope(piece, tick, camera.eye)
        labels = sorted(labels, key=lambda label: dist(label.position, camera.eye))[:MOST_LABELS]
        hidden = state.progress.coins.union(faded) if faded else state.progress.coins
        return Scene(camera, air, self._scenery, instances, hidden, focus, None, seconds, labels)

    def _look(self, index: int, piece: Piece, key: LookKey) -> CachedLook:
        now, there, opacity, _ = key
        parts = piece.draw(now) if opacity is None else piece.draw_faded(now, opacity)
        labels = piece.labels(now) if there else []
        if opacity is not None:
            labels = [label._replace(alpha=opacity) for label in labels]
        return CachedLook(key, self._in_context(index, parts if there else switched_off_look(parts)), labels)

    def _load(self, pieces: Pieces) -> None:
        self._loaded = pieces
        self._floor_offsets = floor_offsets(pieces)
        self._repaints = repaints(pieces)
        changing = {index: piece for index, piece in pieces if piece.animated or piece.pace or piece.switched}
        movers = {
            index: mover
            for index, piece in changing.items()
            if not (piece.switched or hangs_from_rope(piece)) and (mover := piece.mover)
        }
        tracks = {~index: path_beads(piece) for index, piece in changing.items() if piece.path}
        changing = {index: piece for index, piece in changing.items() if index not in movers}
        samples = {piece.kind: piece for piece in changing.values()}.values()
        self._scenery: Scenery = Scenery(
            {
                index: self._in_context(index, piece.draw(STILL))
                for index, piece in pieces
                if index not in changing
            }
            | tracks
            | {LAND: self._land.still if self._land else ()},
            expected=[
                *SKY_SAMPLES,
                RING,
                *(part for piece in samples for part in piece.draw(STILL)),
                *(self._backdrop.samples if self._backdrop else ()),
            ],
            movers=movers,
        )
        bounds = np.array([piece.bounds for piece in changing.values()]).reshape(-1, 2, 3)
        self._changing = np.array(list(changing), int)
        # The margin is for flags and beams, which stand outside their piece's bounds.
        self._centres = bounds.mean(axis=1)
        self._radii = np.linalg.norm(bounds[:, 1] - bounds[:, 0], axis=1) / 2 + 4

    def _in_context(self, index: int, parts: list[Instance]) -> list[Instance]:
        """A piece's parts, changed so that they can be told from the pieces round them."""
        if repaint := self._repaints.get(index):
            parts = [repaint(part) for part in parts]
        return self._inlaid(index, parts)

    def _inlaid(self, index: int, parts: list[Instance]) -> list[Instance]:
        return (
            [part.moved((0.0, -self._floor_offsets[index], 0.0)) for part in parts]
            if index in self._floor_offsets
            else parts
        )

    def _in_sight(self, camera: Camera, aspect: float) -> dict[int, float]:
        """The pieces that change, each with about how far off it is."""
        if not len(self._changing):
            return {}
        from_eye = self._centres - camera.eye
        gap = np.sqrt(np.einsum("ij,ij->i", from_eye, from_eye)) - self._radii
        seen = camera.sees(from_eye, self._radii, aspect) & (gap < self._atmosphere.fog_end)
        seen |= gap < SHADOW_METRES
        return dict(zip(self._changing[seen].tolist(), gap[seen].tolist(), strict=True))


def _nearness(point: Vec3, state: State, eye: Vec3 | None) -> float:
    """The eye counts too, since it may be following a ghost."""
    metres = dist(point, state.body.position)
    if eye:
        metres = min(metres, dist(point, eye) - CAMERA_METRES)
    return clamp((BEAM_WHOLE_METRES - metres) / (BEAM_WHOLE_METRES - BEAM_SUNK_METRES), 0.0, 1.0)


def _held(now: DrawState, index: int, looks_still: bool, metres: float) -> DrawState:
    """A moment that looks the same, and lasts for longer. Far pieces take turns to move on."""
    if looks_still:
        return DrawState(0.0, *now[1:])
    if metres > FAR_METRES:
        return DrawState(max((now.tick + index) // FAR_TICKS * FAR_TICKS - index, 0), *now[1:])
    return now
