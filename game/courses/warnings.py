"""Warnings about a course that can be played, but can hardly be what its maker meant."""

from collections.abc import Iterator
from itertools import islice

from game.courses.checks import MOST_WORK, SEARCH_WORK, pad_dangers, spawn_dangers, work_for
from game.courses.course import Course
from game.courses.locate import Locator
from game.courses.messages import describe
from game.courses.move_warnings import move_warnings
from game.courses.problems import PieceRef, Problem
from game.sim.limits import listed
from game.sim.piece_movement import corners
from game.sim.respawn import feet_on_pad, stand
from game.sim.state import Body, State
from game.sim.step import start

MOST_WARNINGS = 12


def find_warnings(course: Course) -> list[Problem]:
    """The first MOST_WARNINGS things that look wrong with a course."""
    return list(islice(_all_warnings(course), MOST_WARNINGS))


def warnings(course: Course, locator: Locator | None = None) -> list[str]:
    """The warnings in words, for a terminal. With the locator of the course's file, they name its lines."""
    if not locator:
        return list(map(describe, find_warnings(course)))
    return list(map(locator.warning, islice(locator.distinct(_all_warnings(course)), MOST_WARNINGS)))


def _all_warnings(course: Course) -> Iterator[Problem]:
    for check in _idle_buttons, _ovals, _buried, _unsafe_respawns, _timed_floors, move_warnings, _fog:
        yield from check(course)


def _idle_buttons(course: Course) -> Iterator[Problem]:
    used = {signal for piece in course.plan.pieces for signal in piece.signals}
    for index, name in sorted((index, name) for name, index in course.names.signals.items()):
        if name not in used:
            yield Problem("idle_button", piece=PieceRef(index, "button"), name=name)


def _ovals(course: Course) -> Iterator[Problem]:
    for index, piece in enumerate(course.plan.pieces):
        if getattr(piece, "shape", "") == "round" and piece.size[0] != piece.size[2]:
            yield Problem("oval", "size", piece=PieceRef(index, piece.kind))


def _buried(course: Course) -> Iterator[Problem]:
    work = 0
    for index, piece in enumerate(course.plan.pieces):
        if (piece.turns_on or piece.leads_to) and not course.piece(index).pace and work < MOST_WORK:
            nearby = course.solids.within(piece.bounds)
            work += SEARCH_WORK + work_for(nearby)
            for other, solid in nearby:
                is_permanent = not (solid.switched or solid.cycle_ticks or solid.timer_ticks)
                shape = solid.solid_at(0, None) if is_permanent and not solid.is_one_way else None
                if shape and all(shape.crosses(corner, corner) for corner in corners(piece.bounds)):
                    yield Problem(
                        "buried",
                        piece=PieceRef(index, piece.kind),
                        other=PieceRef(other, course.piece(other).kind),
                    )


def _unsafe_respawns(course: Course) -> Iterator[Problem]:
    # A spawn on a moving floor moves with it, so where the floor has gone is no danger.
    ground = start(course).body.ground
    if ground is None or not course.piece(ground).pace:
        for danger in islice(filter(None, spawn_dangers(course)), 1):
            yield Problem("sometimes_unsafe", "spawn", detail=danger)
    for pad, dangers in pad_dangers(course):
        for danger in islice(filter(None, dangers), 1):
            yield Problem("sometimes_unsafe", piece=pad, detail=danger)


def _timed_floors(course: Course) -> Iterator[Problem]:
    buttons = [piece for piece in course.plan.pieces if piece.turns_on]
    timed = course.names.signals.keys() - {piece.turns_on for piece in buttons if not piece.timer_ticks}
    work = 0
    state = State(0, Body(course.spawn))
    for index in course.names.stages if timed else ():
        pad = course.piece(index)
        work += SEARCH_WORK + work_for(course.near(pad.position))
        if work > MOST_WORK:
            return
        ground = stand(course, feet_on_pad(course, pad.shape_at(0), state), state).ground
        if ground is not None and not timed.isdisjoint(listed(course.piece(ground).when)):
            yield Problem("timed_floor", piece=PieceRef(index, pad.kind))


def _fog(course: Course) -> Iterator[Problem]:
    if course.plan.sky.fog < 2 * course.plan.camera.distance:
        yield Problem("thick_fog", "sky", "fog")
