"""Warnings about launchers, zip lines, power-ups, one-way platforms and laps."""

from collections.abc import Iterator
from math import inf

from engine.geometry import Vec3, add, bounds_of, grown, subtract
from engine.tilted import norm
from game.courses.checks import MOST_WORK, SEARCH_WORK, work_for
from game.courses.course import Course
from game.courses.problems import PieceRef, Problem
from game.courses.writer import as_toml
from game.pieces.launcher import Launcher
from game.pieces.piece import Piece
from game.pieces.platform import Platform
from game.pieces.zipline import ZipLine
from game.sim.attempt import attempt
from game.sim.command import IDLE
from game.sim.respawn import feet_on_pad, stand
from game.sim.state import Body, ModeId, State

REACH_METRES = 1.0  # a floor or a line that is this near to where the player comes down is no miss
SET_OFF_TICKS = 2  # in which a launcher or a zip line takes someone who stands still


def move_warnings(course: Course) -> Iterator[Problem]:
    for check in _idle_fields, _missed_landings, _restless_starts, _short_ring:
        yield from check(course)


def _idle_fields(course: Course) -> Iterator[Problem]:
    for index, piece in enumerate(course.plan.pieces):
        if piece.lends in course.abilities:
            yield Problem("already_granted", "gives", piece=PieceRef(index, piece.kind), name=piece.lends)
        if isinstance(piece, Platform) and piece.one_way and not piece.solid:
            yield Problem("never_solid", "one_way", piece=PieceRef(index, piece.kind))


def _missed_landings(course: Course) -> Iterator[Problem]:
    """A zip line may well end over nothing, so it counts only if its `end` makes sense as a position."""
    work = 0

    def has_landing(point: Vec3, start: int) -> bool:
        nonlocal work
        nearby = course.within(grown(bounds_of(point), REACH_METRES, inf, REACH_METRES))
        work += SEARCH_WORK + work_for(nearby)
        return any(index != start and _is_landing(piece, point, course) for index, piece in nearby)

    for index, piece in enumerate(course.plan.pieces):
        if not isinstance(piece, Launcher | ZipLine) or course.piece(index).pace or work > MOST_WORK:
            continue
        field, offset = ("end", piece.end) if isinstance(piece, ZipLine) else ("target", piece.target)
        point = add(piece.position, offset)
        if has_landing(point, index):
            continue
        where = PieceRef(index, piece.kind)
        meant = subtract(offset, piece.position)
        if norm(meant) < norm(offset) and has_landing(offset, index):
            yield Problem("not_an_offset", field, piece=where, point=_text(point), meant=_text(meant))
        elif isinstance(piece, Launcher):
            yield Problem("no_floor", field, piece=where, point=_text(point))


def _is_landing(piece: Piece, point: Vec3, course: Course) -> bool:
    """Whether a piece ever offers anything to someone who comes down from a point."""
    x, y, z = point
    low_x, low_y, low_z, high_x, high_y, high_z = grown(piece.bounds, REACH_METRES, REACH_METRES, 0.0)
    if not (low_x <= x <= high_x and low_z <= z <= high_z and low_y <= y and high_y >= course.fall_height):
        return False
    return bool(piece.floor_at(0) or piece.starts_mode or piece.wins or piece.leads_to or piece.wind(0))


def _text(vector: Vec3) -> str:
    return as_toml(tuple(round(number, 2) for number in vector))


def _restless_starts(course: Course) -> Iterator[Problem]:
    if not any(isinstance(piece, Launcher | ZipLine) for piece in course.plan.pieces):
        return
    work = 0
    for index in None, *course.names.stages:
        state = State(0, Body(course.spawn))
        world = course.under(state)
        point = course.spawn if index is None else feet_on_pad(world, world.piece(index).shape_at(0), state)
        nearby = world.near(point)
        work += SEARCH_WORK + work_for(nearby) * SET_OFF_TICKS
        if work > MOST_WORK:
            return
        state = state._replace(body=stand(world, point, state))
        floor = state.body.ground
        for _ in range(SET_OFF_TICKS):
            state, _ = attempt(course, state, IDLE)
        taker = {ModeId.THROWN: floor, ModeId.ZIPLINE: state.held}.get(ModeId(state.progress.mode))
        if taker is not None:
            other = PieceRef(taker, course.piece(taker).kind)
            if index is None:
                yield Problem("carried_off", "spawn", other=other)
            elif index != course.checkpoints[0]:
                yield Problem("carried_off", piece=PieceRef(index, "checkpoint"), other=other)


def _short_ring(course: Course) -> Iterator[Problem]:
    if course.laps > 1 and len(course.checkpoints) == 2:
        yield Problem("there_and_back", "laps")
