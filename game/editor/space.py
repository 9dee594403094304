"""The course as it is shown at one tick, measured from a deck that may be moving."""

from typing import NamedTuple

from engine.geometry import Bounds, around
from engine.tilted import Frame
from game.editor.layout import Hit, Layout, Ray
from game.editor.shaping import as_shown
from game.pieces.piece import Piece
from game.sim.piece_movement import corners


class Space(NamedTuple):
    """Points in it are as a rider of that deck is written, so the grid and the level go with the deck."""

    layout: Layout
    tick: float
    frame: Frame = Frame()  # from this space to the world

    def piece(self, index: int) -> Piece:
        return as_shown(self.layout.pieces[index], self.tick, self.frame)

    def ray(self, world_ray: Ray) -> Ray:
        return Ray(
            self.frame.local_point(world_ray.start), self.frame.local_way(world_ray.way), world_ray.metres
        )

    def surface(self, ray: Ray) -> Hit | None:
        frame = self.frame
        hit = self.layout.surface(Ray(frame.point(ray.start), frame.way(ray.way), ray.metres), self.tick)
        return hit and Hit(hit.piece, frame.local_point(hit.point), frame.local_way(hit.normal))

    def near(self, box: Bounds, metres: float) -> list[int]:
        return self.layout.near(around(*map(self.frame.point, corners(box))), metres)
