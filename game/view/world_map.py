"""A world's map: a course file with an island for each course, marked with how far the player has got."""

from collections.abc import Mapping
from dataclasses import replace
from math import radians, tan
from typing import Literal

from engine.camera import Camera
from engine.geometry import Vec3, above, mix_along_arc, scaled, subtract
from engine.scene import Instance, Scene
from game.courses.fixed import FixedCourse
from game.courses.reader import built_in_text, parse_linked
from game.pieces.checkpoint import Checkpoint
from game.pieces.piece import DrawState, Piece
from game.sim.state import Body
from game.view.showcase import still_picture

LevelStatus = Literal["finished", "next", "open", "locked"]

HALF_WIDTH_METRES = 20.5
FOV_DEGREES = 36.0
HOP_METRES = 1.6


class MapMarker(Checkpoint):
    """A raised flag on the island of a finished course, or a tall beam on that of the next one."""

    def draw(self, now: DrawState) -> list[Instance]:
        return super().draw(DrawState(now.tick, done=self.marker == "flag"))


class IslandMap:
    """A world's map as a course. The island of each level is the piece that has the level's id."""

    def __init__(self, world: int, marks: Mapping[str, LevelStatus]) -> None:
        name = f"campaign/map-{world}"
        plan = parse_linked(built_in_text(name), name)
        self._indices = [index for index, piece in enumerate(plan.pieces) if piece.id in marks]
        self._tops = [_top(plan.pieces[index]) for index in self._indices]
        pieces = [
            replace(piece, color="gray") if marks.get(piece.id) == "locked" else piece
            for piece in plan.pieces
        ]
        for top, mark in zip(self._tops, marks.values(), strict=True):
            pad = MapMarker(position=above(top, 0.05), size=(2.4, 0.1, 2.4))
            if mark == "next":
                pieces.append(pad)
            elif mark == "finished":
                pieces.append(replace(pad, marker="flag"))
        self.course = FixedCourse(replace(plan, pieces=tuple(pieces)))

    def body_at(self, place: float, speed: float = 0.0) -> Body:
        """A body on the island of that number or, if `place` has a fraction, hopping towards the next."""
        number = int(place)
        share = place % 1
        if not share:
            return Body(self._tops[number], ground=self._indices[number])
        here, there = self._tops[number : number + 2]
        return Body(mix_along_arc(here, there, HOP_METRES, share), scaled(subtract(there, here), speed))


def map_camera(aspect: float) -> Camera:
    """A camera that is far enough back to show every island above the cards."""
    metres = max(HALF_WIDTH_METRES / tan(radians(FOV_DEGREES / 2)) / max(aspect, 1.0), 30.0)
    return Camera((0.0, 0.19 * metres, 0.98 * metres), 0.0, 9.0 if aspect > 1 else 12.0, FOV_DEGREES)


def map_thumbnail(world: int) -> Scene:
    """The picker's picture of a world: a view along its islands."""
    return still_picture(IslandMap(world, {}).course, Camera((-7.0, 8.0, 19.0), -32, 13, 40))


def _top(piece: Piece) -> Vec3:
    return above(piece.position, piece.size[1] / 2)
