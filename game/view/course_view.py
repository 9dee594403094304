"""A course as it looks in one state of a run."""

from collections.abc import Iterator, Mapping
from math import dist

from engine.camera import Camera
from engine.geometry import Vec3, bounds_of, clamp, grown
from engine.scene import Scene
from game.courses.course import Course, Pieces
from game.courses.grid import Grid
from game.courses.words import course_words
from game.pieces.checkpoint import Checkpoint
from game.pieces.finish import Finish
from game.pieces.piece import DrawState, Gate, Piece
from game.sim.laps import stages_left
from game.sim.limits import listed
from game.sim.physics import TICK_SECONDS
from game.sim.signals import names_on
from game.sim.state import State
from game.sim.world import current_pad
from game.view.badges import SIGHT_METRES, BadgeRenderer
from game.view.coplanar_floors import floor_offsets
from game.view.course_renderer import Appearance, CourseRenderer, boxes_of
from game.view.legend import Legend
from game.view.piece_memory import PieceMemory, lines_near_lens
from game.view.scenery_walls import repaints
from game.view.sky import endless_backdrop
from game.view.walls import Walls
from game.view.wiring import Wiring

FIRST_FLAG_TICKS = 20  # Lava Climb's first flag changes colour this long after the player sets off
BEAM_SUNK_METRES = 9.0  # from the player
BEAM_WHOLE_METRES = 20.0
LAP_SIGN_METRES = 5.0, 8.0  # from the player to a lap's line: where its sign is gone, and whole
AWAY_OPACITY = 0.55  # of the badges on a piece that is yet to come
GONE_OPACITY = 0.3  # and on one that a signal took away, as an open door must not seem to bar the way
CAMERA_METRES = 9.0  # about how far it is behind whoever it follows


class CourseView:
    """Gives a `CourseRenderer` the pieces round the player and their states, and adds wiring and badges."""

    def __init__(self, course: Course, is_backdrop: bool = False) -> None:
        """A backdrop is only looked at, as a map or a card's picture is, so it shows no links."""
        self.course = course
        self.walls = Walls(course)
        self._backdrop = endless_backdrop(course)
        self.legend = Legend(() if is_backdrop else course.plan.pieces)
        self._wiring = Wiring(course, self.legend)
        self._badges = BadgeRenderer(self.legend)
        # The renderer does not draw these one by one, so it cannot say which are in sight.
        badged = ((index, course.piece(index)) for index in self.legend.badges)
        self._exits = [
            (index, piece)
            for index, piece in badged
            if not piece.switched and (piece.mover or not piece.animated)
        ]
        self._exit_grid = Grid(self._exits)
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
            nearness = _nearness(piece.centre(tick), state, eye)
            return DrawState(
                tick, progress.finish_tick, nearness=nearness, gate=self._gate(index, state, eye)
            )
        if isinstance(piece, Checkpoint):
            waiting = (
                piece.is_green_flag_pad and progress.checkpoint == 1 and state.race_ticks < FIRST_FLAG_TICKS
            )
            done = self._is_reached(index, state) and not waiting
            return DrawState(tick, None, done, _nearness(piece.centre(tick), state, eye))
        done = index in progress.coins or index in progress.pressed
        if progress.delays and done:
            return DrawState(tick, state.timer(index), done, pressed_at=dict(progress.delays).get(index))
        return DrawState(tick, state.timer(index), done)

    def _is_reached(self, index: int, state: State) -> bool:
        """Whether a checkpoint is the place to respawn, or is of another stage that this lap has reached."""
        pad = current_pad(self.course, state)
        stages = self.course.names.stages
        progress = state.progress
        if index == pad:
            return True
        if stages[index] == progress.checkpoint:  # the player may have gone back for one that was missed
            return pad is not None and stages[pad] < progress.checkpoint
        return stages[index] < progress.checkpoint and stages[index] not in progress.missed

    def _gate(self, index: int, state: State, eye: Vec3 | None) -> Gate | None:
        course = self.course
        if course.laps == 1 and not course.piece(index).needs_checkpoints:
            return None
        needed = len(course.checkpoints) - 1
        left = stages_left(course, state)
        is_last_lap = state.progress.lap >= course.laps
        gate = Gate(left > 0, needed - left, needed, is_last_lap, index in state.touching, eye)
        if course.laps == 1 or 0 < left < needed:
            return gate
        # Nothing was missed, so the sign keeps clear of a player who is ending a lap or starting one.
        x, y, z = state.body.position
        line = course.piece(index).shape_at(state.tick)
        near_x, near_z = line.nearest(x, z, 0.0)
        metres = dist((x, y, z), (near_x, line.y, near_z))
        gone, whole = LAP_SIGN_METRES
        return gate._replace(sign_opacity=clamp((metres - gone) / (whole - gone), 0.0, 1.0))

    def scene(
        self,
        camera: Camera,
        aspect: float,
        state: State,
        tick: float,
        faded: Mapping[int, float],
        reduced_motion: bool = False,
        memory: PieceMemory | None = None,
        feet: Vec3 | None = None,
    ) -> Scene:
        """The course and its sky. `faded` gives the opacity of pieces that are in the camera's way.

        `feet` is where the player is drawn, between two states, for a line to reach their hands.
        """
        renderer = self._renderer
        course = self.course.under(state)
        focus = state.body.position
        loaded = self.course.loaded(focus)
        if loaded is not self._loaded:
            self._load(loaded)

        memory = memory or PieceMemory()
        grips = memory.grips(course, state, feet or focus, tick)
        if renderer.reacting:
            faded = {**lines_near_lens(course, state, camera.eye, tick), **faded}
        redrawn = {*faded, *grips}
        if renderer.reacting:
            redrawn.update(index for index, _ in state.progress.timers if index in renderer.reacting)

        def appearance(index: int) -> Appearance:
            now = self.draw_state(index, state, tick, camera.eye)
            if index in grips:
                now = now._replace(grip=grips[index])
            elif now.gate:
                now = now._replace(gate=now.gate._replace(opened=memory.opened))
            return course.piece(index), now, course.is_there(index), faded.get(index)

        seconds = 0.0 if reduced_motion else tick * TICK_SECONDS
        instances = renderer.sky(camera, aspect, seconds, reduced_motion)
        if self._backdrop:
            renderer.atmosphere = self._backdrop.atmosphere(camera.eye)
            instances = self._backdrop.sky(instances, camera.eye, seconds)
        instances += self._wiring.trails(course, state, tick, not reduced_motion)
        scene = renderer.scene(camera, aspect, tick, instances, appearance, redrawn)
        for index, frame in self._wiring.frames(renderer.drawn, course, state, tick, faded):
            instances += renderer.lowered(index, frame)
        if self.legend.badges:
            badged = self._badged(course, state, tick, faded)
            instances += self._badges.draw(badged, camera, focus, names_on(course, state))
        hidden = state.progress.coins.union(redrawn) if redrawn else state.progress.coins
        labels = [label._replace(text=course_words(course.plan, label.text)) for label in scene.labels]
        return scene._replace(instances=instances, labels=labels, hidden=hidden, focus=focus)

    def _badged(
        self, course: Course, state: State, tick: float, faded: Mapping[int, float]
    ) -> Iterator[tuple[int, Piece, DrawState, float]]:
        """The pieces in sight that have badges, each with its state and their opacity."""
        indices = self.legend.badges.keys() & self._renderer.drawn.keys()
        if self._exits:
            around = grown(bounds_of(state.body.position), *[SIGHT_METRES] * 3)
            indices.update(index for index, _ in self._exit_grid.within(around))
        for index in indices:
            piece = course.piece(index)
            now = DrawState(tick, state.timer(index), index in state.progress.pressed)
            if course.is_there(index):
                has_vanished = piece.animated and piece.floor_at(tick) and not piece.solid_at(tick, now.timer)
                opacity = AWAY_OPACITY if has_vanished else 1.0
            else:
                is_taken_away = not names_on(course, state).isdisjoint(listed(piece.unless))
                opacity = GONE_OPACITY if is_taken_away else AWAY_OPACITY
            yield index, piece, now, min(opacity, 2 * faded.get(index, 1.0))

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
