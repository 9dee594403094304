"""A world's map: a course file with an island for each course, marked with how far the player has got."""

from collections.abc import Mapping
from dataclasses import replace
from math import radians, tan
from typing import Literal

from engine.camera import Camera
from engine.geometry import Vec3, add, less, mix, scaled
from engine.scene import Instance, Scene
from game.courses.fixed import FixedCourse
from game.courses.reader import built_in_text, parse_linked
from game.pieces.checkpoint import Checkpoint
from game.pieces.piece import DrawState, Piece
from game.sim.state import Body
from game.sim.step import start
from game.view.course_view import CourseView

Mark = Literal["finished", "next", "open", "locked"]

HALF_WIDTH_METRES = 20.5
FIELD_DEGREES = 36.0
HOP_METRES = 1.6


class Marker(Checkpoint):
    """A reached flag on a course that is finished, or a tall, waiting beam on the next."""

    def draw(self, now: DrawState) -> list[Instance]:
        return super().draw(DrawState(now.tick, done=self.marker == "flag"))


class Islands:
    """Each is the piece whose id is its course's."""

    def __init__(self, world: int, marks: Mapping[str, Mark]) -> None:
        name = f"campaign/map-{world}"
        plan = parse_linked(built_in_text(name), name)
        self._indices = [index for index, piece in enumerate(plan.pieces) if piece.id in marks]
        self._tops = [_top(plan.pieces[index]) for index in self._indices]
        pieces: list[Piece] = [
            replace(piece, color="gray") if marks.get(piece.id) == "locked" else piece
            for piece in plan.pieces
        ]
        for top, mark in zip(self._tops, marks.values(), strict=True):
            pad = Marker(position=add(top, (0, 0.05, 0)), size=(2.4, 0.1, 2.4))
            if mark in ("finished", "next"):
                pieces.append(pad if mark == "next" else replace(pad, marker="flag"))
        self.course = FixedCourse(replace(plan, pieces=tuple(pieces)))

    def body_at(self, place: float, way: float = 0.0) -> Body:
        """On the island of that number, or with a fraction, in the air on the way to the next."""
        number = int(place)
        share = place % 1
        if not share:
            return Body(self._tops[number], ground=self._indices[number])
        here, there = self._tops[number : number + 2]
        position = add(mix(here, there, share), (0, 4 * HOP_METRES * share * (1 - share), 0))
        return Body(position, scaled(less(there, here), way))


def map_camera(aspect: float) -> Camera:
    """It stands back until every island is in the picture, above the cards."""
    metres = max(HALF_WIDTH_METRES / tan(radians(FIELD_DEGREES / 2)) / max(aspect, 1.0), 30.0)
    return Camera((0.0, 0.19 * metres, 0.98 * metres), 0.0, 9.0 if aspect > 1 else 12.0, FIELD_DEGREES)


def map_picture(world: int) -> Scene:
    """Along the islands, for the picker."""
    course = Islands(world, {}).course
    return CourseView(course).scene(Camera((-7.0, 8.0, 19.0), -32, 13, 40), 2.0, start(course), 40, {})


def _top(piece: Piece) -> Vec3:
    return add(piece.position, (0, piece.size[1] / 2, 0))
