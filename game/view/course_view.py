"""A course as it looks in one state of a run."""

from collections.abc import Mapping
from math import dist

from engine.camera import Camera
from engine.geometry import Vec3, clamp
from engine.scene import Scene
from game.courses.course import Course, Pieces
from game.courses.words import course_words
from game.pieces.checkpoint import Checkpoint
from game.pieces.finish import Finish
from game.pieces.piece import DrawState
from game.sim.physics import TICK_SECONDS
from game.sim.state import State
from game.sim.world import current_pad
from game.view.coplanar_floors import floor_offsets
from game.view.course_renderer import Appearance, CourseRenderer, boxes_of
from game.view.scenery_walls import repaints
from game.view.sky import endless_backdrop
from game.view.walls import Walls
from game.view.wiring import Wiring

FIRST_FLAG_TICKS = 20  # Lava Climb's first flag changes colour this long after the player sets off
BEAM_SUNK_METRES = 9.0  # from the player
BEAM_WHOLE_METRES = 20.0
CAMERA_METRES = 9.0  # about how far it is behind whoever it follows


class CourseView:
    """Gives a `CourseRenderer` the pieces round the player and their states, and adds the buttons' wiring."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.walls = Walls(course)
        self._backdrop = endless_backdrop(course)
        self._wiring = Wiring(course)
        pieces = course.loaded(course.spawn)
        heights = [piece.position[1] for _, piece in pieces] or [0.0]
        plan = course.plan
        self._renderer = CourseRenderer(plan, lambda: boxes_of(plan.pieces), (min(heights), max(heights)))
        self._load(pieces)

    def draw_state(self, index: int, state: State, tick: float, eye: Vec3 | None = None) -> DrawState:
        """The `DrawState` that a piece has in this state of a run."""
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
        renderer = self._renderer
        course = self.course.under(state)
        focus = state.body.position
        loaded = self.course.loaded(focus)
        if loaded is not self._loaded:
            self._load(loaded)

        def appearance(index: int) -> Appearance:
            now = self.draw_state(index, state, tick, camera.eye)
            return course.piece(index), now, course.is_there(index), faded.get(index)

        seconds = 0.0 if reduced_motion else tick * TICK_SECONDS
        instances = renderer.sky(camera, aspect, seconds, reduced_motion)
        if self._backdrop:
            renderer.atmosphere = self._backdrop.atmosphere(camera.eye)
            instances = self._backdrop.sky(instances, camera.eye, seconds)
        instances += self._wiring.trails(course, state, tick, not reduced_motion)
        scene = renderer.scene(camera, aspect, tick, instances, appearance, faded)
        for index, frame in self._wiring.frames(renderer.drawn, course, state, tick, faded):
            instances += renderer.lowered(index, frame)
        hidden = state.progress.coins.union(faded) if faded else state.progress.coins
        labels = [label._replace(text=course_words(course.plan, label.text)) for label in scene.labels]
        return scene._replace(instances=instances, labels=labels, hidden=hidden, focus=focus)

    def _load(self, pieces: Pieces) -> None:
        self._loaded = pieces
        expected = self._backdrop.samples if self._backdrop else ()
        self._renderer.load(pieces, floor_offsets(pieces), repaints(pieces), expected)


def _nearness(point: Vec3, state: State, eye: Vec3 | None) -> float:
    """How near the player is, from 0 to 1. The eye counts too, since it may be following a ghost."""
    metres = dist(point, state.body.position)
    if eye:
        metres = min(metres, dist(point, eye) - CAMERA_METRES)
    return clamp((BEAM_WHOLE_METRES - metres) / (BEAM_WHOLE_METRES - BEAM_SUNK_METRES), 0.0, 1.0)
