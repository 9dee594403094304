"""What is playable, but can hardly be what its maker meant."""

from collections.abc import Iterator
from itertools import islice

from game.courses.checks import MOST_LOOKS, SEARCH_LOOKS, looks_at, pad_dangers, spawn_dangers
from game.courses.course import Course
from game.courses.schema import piece_label, shown
from game.sim.movement import corners
from game.sim.respawn import place_on, stand
from game.sim.state import Body, State
from game.sim.step import start

MOST_WARNINGS = 12


def warnings(course: Course) -> list[str]:
    doubts = _idle_buttons, _ovals, _buried, _unsafe_respawns, _timed_floors, _fog
    return list(islice((warning for doubt in doubts for warning in doubt(course)), MOST_WARNINGS))


def _idle_buttons(course: Course) -> Iterator[str]:
    heeded = {signal for piece in course.plan.pieces for signal in (piece.when, piece.unless)}
    for index, name in sorted((index, name) for name, index in course.names.signals.items()):
        if name not in heeded:
            label = piece_label(index, "button")
            yield f"{label}: it changes nothing; give a piece when or unless = {shown(name)}"


def _ovals(course: Course) -> Iterator[str]:
    for index, piece in enumerate(course.plan.pieces):
        if getattr(piece, "shape", "") == "round" and piece.size[0] != piece.size[2]:
            label = piece_label(index, piece.kind)
            yield f"{label}, size: it is as deep as it is wide; for a log, make it tall and add pitch = 90"


def _buried(course: Course) -> Iterator[str]:
    looks = 0
    for index, piece in enumerate(course.plan.pieces):
        if (piece.turns_on or piece.leads_to) and not course.piece(index).pace and looks < MOST_LOOKS:
            about = course.solids.within(piece.bounds)
            looks += SEARCH_LOOKS + looks_at(about)
            for other, solid in about:
                lasts = not (solid.switched or solid.cycle_ticks or solid.timer_ticks)
                shape = solid.solid_at(0, None) if lasts else None
                if shape and all(shape.crosses(corner, corner) for corner in corners(piece.bounds)):
                    holder = piece_label(other, course.piece(other).kind)
                    yield f"{piece_label(index, piece.kind)}: it is buried in {holder}; raise it"


def _unsafe_respawns(course: Course) -> Iterator[str]:
    # A spawn on a moving floor moves with it, so where the floor has gone is no danger.
    ground = start(course).body.ground
    spawns = [] if ground is not None and course.piece(ground).pace else [("spawn", spawn_dangers(course))]
    for label, dangers in (*spawns, *pad_dangers(course)):
        if problem := next(filter(None, dangers), None):
            yield f"{label}: at times the player would respawn {problem}"


def _timed_floors(course: Course) -> Iterator[str]:
    buttons = [piece for piece in course.plan.pieces if piece.turns_on]
    timed = course.names.signals.keys() - {piece.turns_on for piece in buttons if not piece.timer_ticks}
    looks = 0
    state = State(0, Body(course.spawn))
    for index in course.names.stages if timed else ():
        pad = course.piece(index)
        looks += SEARCH_LOOKS + looks_at(course.near(pad.position))
        if looks > MOST_LOOKS:
            return
        ground = stand(course, place_on(course, pad.shape_at(0), state), state).ground
        if ground is not None and course.piece(ground).when in timed:
            yield f"{piece_label(index, pad.kind)}: its floor goes when a button's time runs out; move it"


def _fog(course: Course) -> Iterator[str]:
    if course.plan.sky.fog < 2 * course.plan.camera.distance:
        yield "sky, fog: it hides the way ahead; make it at least twice the camera's distance"
