"""The buttons and power-ups with which a stage begins, for a player who is put there without playing."""

from functools import lru_cache
from itertools import pairwise
from math import dist

from engine.geometry import Vec3
from game.courses.course import Course
from game.play.campaign import level_with
from game.play.games import Game
from game.play.resume import ResumePoint
from game.sim.diving import DIVE_SPEED
from game.sim.physics import TICK_SECONDS
from game.sim.safe_respawn import respawned
from game.sim.state import State
from game.solver.work import Work


def stage_start(game: Game, state: State, stage: int) -> Work[ResumePoint]:
    """How a real run from this state's checkpoint begins a later stage of a lap, or else its finish.

    The run is the author's on a built-in course, and otherwise the solver's. The Tower needs neither.
    """
    course = game.course
    if not course.names.signals:
        return ResumePoint(stage)
    if game.is_tower:
        pad = next(iter(course.checkpoints[stage - 1 :]), None)
        goal = course.piece(finish_piece(course) if pad is None else pad)
        return ResumePoint(stage, None, buttons_below(course, goal.position[1]))
    there = _authors_state(game, stage) or (yield from _solvers_state(course, state, stage))
    if there is None:
        return ResumePoint(
            stage, None, _likely_buttons(course, stage) | _lasting(course, state.progress.kept)
        )
    progress = there.progress
    if there.finished:
        return ResumePoint(stage, progress.pad, progress.pressed)
    return ResumePoint(stage, progress.pad, progress.kept, progress.kept_delays)


def with_likely_loans(course: Course, state: State) -> State:
    """A state at a checkpoint, with the time that a quick player could have left from earlier power-ups."""
    stride = course.physics.speed * DIVE_SPEED * TICK_SECONDS
    timers = []
    for index, piece in enumerate(course.plan.pieces if course.powers else ()):
        if piece.lends and _stage_by_place(course, piece.position) < state.progress.checkpoint:
            ticks = round(dist(piece.position, state.body.position) / stride)
            if ticks < piece.timer_ticks:
                timers.append((index, state.tick - ticks))
    return state.with_progress(timers=(*state.progress.timers, *timers))


def buttons_below(course: Course, height: float) -> frozenset[int]:
    """The buttons that a climb to this height leaves down for good."""
    return _lasting(course, frozenset(i for i in _buttons(course) if course.piece(i).position[1] < height))


def finish_piece(course: Course) -> int:
    """The finish that a skip leads to: the nearest to the last checkpoint, of those that are there."""
    pad = course.checkpoints[-1]
    origin = course.spawn if pad is None else course.piece(pad).position
    finishes = [index for index, piece in enumerate(course.plan.pieces) if piece.wins]
    return min(finishes, key=lambda i: (not course.is_there(i), dist(course.piece(i).position, origin)))


def _authors_state(game: Game, stage: int) -> State | None:
    level = level_with(game.fingerprint)
    if (
        not level or level.fingerprint != game.fingerprint
    ):  # with other scenery, its pieces have other numbers
        return None
    run = level.author_run()
    if stage not in run.splits:
        return run.end if stage > len(game.course.checkpoints) else None
    return run.state_at((run.end.progress.start_tick or 0) + run.splits[stage])


def _solvers_state(course: Course, state: State, stage: int) -> Work[State | None]:
    """What the player has pressed since the checkpoint stays down, unless that leaves no way on."""
    yield  # so that the wait is announced before any of it
    from game.solver.look_ahead import look_ahead  # late, so that playing does not wait for the solver

    def ahead(state: State, stage: int) -> Work[list[State]]:
        """The search is of this lap alone, and does not go back for stages that were missed."""
        state = respawned(course, state.with_progress(lap=course.laps, missed=frozenset()))
        return look_ahead(course, with_likely_loans(course, state), stage)

    kept = state.progress.kept
    for buttons in dict.fromkeys((kept | _lasting(course, state.progress.pressed), kept)):
        passage = yield from ahead(state.with_progress(kept=buttons), stage)
        if not passage:
            continue
        there = passage[0]
        # The solver may pass the checkpoint and come back for a key. A player who skips is spared that.
        pressed = frozenset[int]().union(*(each.progress.pressed for each in passage))
        if fetched := (pressed - there.progress.pressed) & _likely_buttons(course, stage):
            spared = there.with_progress(kept=there.progress.kept | fetched)
            if (yield from ahead(spared, stage + 1)):
                return spared
        return there
    return None


def _likely_buttons(course: Course, stage: int) -> frozenset[int]:
    """A guess by place: the lasting buttons of every earlier stage, and the timed ones of the latest."""

    def is_down(index: int) -> bool:
        button = course.piece(index)
        its_stage = _stage_by_place(course, button.position)
        return its_stage == stage - 1 if button.timer_ticks else its_stage < stage

    return frozenset(filter(is_down, _buttons(course)))


def _stage_by_place(course: Course, point: Vec3) -> int:
    """The stage that a point is the least detour from."""
    detours = [dist(a, point) + dist(point, b) - dist(a, b) for a, b in pairwise(_stops(course))]
    return 1 + detours.index(min(detours)) if detours else 1


@lru_cache(maxsize=1)
def _stops(course: Course) -> list[Vec3]:
    """Where each stage begins, and where the last ends."""
    pads = [course.piece(pad).position for pad in course.checkpoints[1:] if pad is not None]
    ends = [course.piece(finish_piece(course)).position] if course.has_finish else []
    return [course.spawn, *pads, *ends]


def _buttons(course: Course) -> list[int]:
    return [index for index, piece in enumerate(course.plan.pieces) if piece.turns_on]


def _lasting(course: Course, buttons: frozenset[int]) -> frozenset[int]:
    """Those of these buttons that have no timer."""
    return frozenset(index for index in buttons if not course.piece(index).timer_ticks)
