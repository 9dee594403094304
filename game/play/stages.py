"""A run's stages: which it is in, what counts as a fall there, and where a skip or a step back leads."""

from typing import Protocol

from game.courses.course import Course
from game.courses.tower.building import is_landing
from game.play.games import Game
from game.play.resume import ResumePoint
from game.play.stage_starts import buttons_below, finish_piece, stage_start, with_likely_loans
from game.play.trail import Trail, resumed
from game.sim.laps import crossed, reset_for_lap
from game.sim.respawn import feet_on_pad, stand
from game.sim.safe_respawn import respawned
from game.sim.signals import with_pressed
from game.sim.state import DEATHS, Event, EventKind, State
from game.sim.step import start
from game.solver.work import Work

DROP_METRES = 2.5  # in a tower, losing this much height is a fall
LANDING_SLACK_METRES = 0.5  # a player so near to a landing's height is on it


class Stages(Protocol):
    """Follows one run from stage to stage. A skip or a step back is a job, since it may need the solver."""

    @property
    def number(self) -> int:
        """The stage that the player is trying to pass, from 1 and on through the laps."""

    def follow(self, state: State, events: list[Event]) -> bool:
        """Call this after each tick, skip or step back. Returns whether the player has just fallen."""

    def skipped(self, state: State) -> Work[State]:
        """The state at the start of the next stage, or finished if there is none."""

    def gone_back(self, state: State) -> Work[State | None]:
        """The state at the start of the stage before, or None if a respawn does as much."""


def stages_of(game: Game, state: State) -> Stages:
    """The stages of a run that begins in this state."""
    plan = game.course.plan
    landings = [index for index, piece in enumerate(plan.pieces) if plan.is_climb and is_landing(piece)]
    if len(landings) > 1 and len(game.course.checkpoints) == 1:
        return Sections(game.course, landings, state)
    return Checkpoints(game, state)


class Checkpoints:
    """Stages that begin at checkpoints. It remembers the buttons that were down at each."""

    def __init__(self, game: Game, state: State) -> None:
        self._game = game
        self._trail = Trail().after(state)
        self._first = self.number  # later than 1 in a run that was continued, or whose course was edited
        # In the Tower's practice, a teleporter catches whoever falls.
        self._falls = (*DEATHS, EventKind.TELEPORT) if game.is_tower else DEATHS

    @property
    def number(self) -> int:
        lap, stage = self._trail.points[-1].order
        return (lap - 1) * len(self._game.course.checkpoints) + stage

    def follow(self, state: State, events: list[Event]) -> bool:
        self._trail = self._trail.after(state)
        self._first = min(self._first, self.number)
        return any(event.kind in self._falls for event in events)

    def skipped(self, state: State) -> Work[State]:
        course = self._game.course
        here = ResumePoint.of(state.progress)
        is_last = here.number == len(course.checkpoints)
        if is_last and here.missed:  # the finish may be waiting for these
            stage = min(here.missed)
            return self._at(
                state, here._replace(pad=course.checkpoints[stage - 1], missed=here.missed - {stage})
            )
        if is_last and here.lap < course.laps:
            state, _ = crossed(course, state, course.piece(finish_piece(course)))
            return respawned(course, reset_for_lap(course, state, []))
        point = yield from stage_start(self._game, state, here.number + 1)
        if is_last:
            return _finished(course, state, point.buttons)
        return self._at(state, point._replace(lap=here.lap, missed=here.missed))

    def gone_back(self, state: State) -> Work[State | None]:
        course = self._game.course
        point = self._trail.previous
        if self.number == self._first > 2:  # the run never had the checkpoint before
            laps_run, stages_run = divmod(self.number - 2, len(course.checkpoints))
            point = ResumePoint()
            if stages_run:
                point = yield from stage_start(self._game, start(course), stages_run + 1)
            point = point._replace(lap=laps_run + 1)
        return self._at(state, point) if point else None

    def _at(self, state: State, point: ResumePoint) -> State:
        course = self._game.course
        return with_likely_loans(course, resumed(course, state, point))


class Sections:
    """The Tower's stages, which begin at its landings. A player is in the highest that they have reached."""

    def __init__(self, course: Course, landings: list[int], state: State) -> None:
        self._course = course
        self._landings = landings[:-1]  # the last is a step from the finish
        self._ground_height = state.body.position[1]
        self._is_falling = False
        self.number = self._section_at(self._ground_height + LANDING_SLACK_METRES)

    def follow(self, state: State, events: list[Event]) -> bool:
        height = state.body.position[1]
        was_falling = self._is_falling
        died = any(event.kind in DEATHS for event in events)
        self._is_falling = height < self._ground_height - DROP_METRES and not state.supported
        if state.supported:
            self._ground_height = height
            self.number = max(self.number, self._section_at(height + LANDING_SLACK_METRES))
        return (died or self._is_falling) and not was_falling

    def skipped(self, state: State) -> Work[State]:
        yield from ()
        course = self._course
        if self.number < len(self._landings):
            return self._on_landing(state, self.number + 1)
        return _finished(course, state, buttons_below(course, course.piece(finish_piece(course)).position[1]))

    def gone_back(self, state: State) -> Work[State | None]:
        """At the nearest landing below the player."""
        yield from ()
        section = self._section_at(state.body.position[1] - LANDING_SLACK_METRES)
        if section == 1:
            return None
        self.number = section
        return self._on_landing(state, section)

    def _section_at(self, height: float) -> int:
        return 1 + sum(self._course.piece(index).bounds[4] < height for index in self._landings[1:])

    def _on_landing(self, state: State, section: int) -> State:
        course = self._course
        landing = course.piece(self._landings[section - 1])
        x, _, z = landing.position
        top = landing.bounds[4]
        state = respawned(course, state.with_progress(finish_tick=None))
        state = with_pressed(course, state, buttons_below(course, top))
        return state._replace(body=stand(course.under(state), (x, top, z), state))


def arrival(course: Course, state: State) -> Event:
    """The event that a run would have had, on reaching the state that a skip has led to."""
    if state.finished:
        return Event(EventKind.FINISH, state.body.position, finish_piece(course.under(state)))
    is_new_lap = state.progress.lap > 1 and state.progress.checkpoint == 1
    return Event(EventKind.LAP if is_new_lap else EventKind.CHECKPOINT, state.body.position)


def _finished(course: Course, state: State, buttons: frozenset[int]) -> State:
    """The state on the finish, with these buttons down."""
    kept = state.progress.kept
    state = respawned(course, state.with_progress(kept=buttons, kept_delays=frozenset())).with_progress(
        kept=kept
    )
    course = course.under(state)
    feet = feet_on_pad(course, course.piece(finish_piece(course)).shape_at(state.tick), state)
    return state._replace(body=stand(course, feet, state)).with_progress(finish_tick=state.tick)
