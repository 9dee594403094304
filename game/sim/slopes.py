"""Tilted solids in a stride. A gentle face is a floor or a ceiling, and a steep one is a wall."""

from math import inf
from typing import NamedTuple

from engine.geometry import Vec2, Vec3, above
from engine.tilted import ZERO, Tilted
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, SKIN_METRES, STEP_METRES
from game.sim.planes import Column, column, is_near, push_out


class FreeSpace(NamedTuple):
    """What the solids round a body leave it: a floor, a ceiling, and the way out of the deepest wall."""

    floor: float
    ground: int | None
    ceiling: float
    depth: float
    out_x: float
    out_z: float


class Slopes(NamedTuple):
    """The tilted solids near one stride."""

    solids: list[tuple[int, Tilted, float]]  # the piece, its shape, and how far it may have risen or sunk
    wedged: bool = False  # whether the body has nowhere to slide, so that even a steep face holds it

    def narrow(
        self, space: FreeSpace, feet: Vec3, rise: float, kerb: float, snap: float, escape: float
    ) -> FreeSpace:
        """What they leave of a space, for a body about to move by `rise` or sink to a floor within `snap`."""
        floor, ground, ceiling = space[:3]
        x, y, z = feet
        others = list[tuple[Tilted, Column | None, float]]()
        for index, shape, lift in self.solids:
            found = column(shape, x, z) if is_near(shape, feet, STEP_METRES + lift) else None
            if found is None:
                others.append((shape, None, lift))
                continue
            climb = found.high - y
            if found.tread == found.high:
                is_floor = climb <= STEP_METRES + lift
            else:  # a steep face is walked up only as the side of a kerb
                is_kerb = climb > SKIN_METRES and found.tread <= y + kerb + lift
                is_floor = is_kerb or (self.wedged and climb <= SKIN_METRES + lift)
            # No stride carries the body's axis into a solid, so one that holds it has appeared there.
            if is_floor or (0.0 < climb <= escape and push_out(shape, feet)[0] > BODY_RADIUS):
                if found.high > floor:
                    floor = found.high
                    ground = index
            else:
                others.append((shape, found, lift))

        walls = []
        for shape, known, lift in others:
            # A floor that has appeared may lift the body towards what was well clear of it.
            found = known or (column(shape, x, z) if floor > y + STEP_METRES else None)
            if found is None or found.high < y - STEP_METRES:
                continue
            duck = STEP_METRES if found.roof else SKIN_METRES if self.wedged else -inf
            if found.low >= max(floor - SKIN_METRES / 2, y - duck - lift):
                ceiling = min(ceiling, found.low + BODY_HEIGHT)
            else:
                walls.append(shape)

        # Walls are met at the height where the stride will end. That is what sheds a falling body.
        end = min(y + rise, ceiling - BODY_HEIGHT)
        end = floor if end <= floor + snap else end
        deepest = max([space[3:], *(push_out(shape, (x, end, z)) for shape in walls)])
        wall = deepest if deepest[0] > SKIN_METRES / 2 else ZERO
        return FreeSpace(floor, ground, ceiling, *wall)

    def underneath(self, x: float, y: float, z: float) -> float:
        """The height of the highest gentle top that the feet are over or on."""
        columns = (column(shape, x, z) for _, shape, _ in self.solids if is_near(shape, (x, y, z), 1.0))
        return max((c.high for c in columns if c and c.tread == c.high <= y + STEP_METRES), default=-inf)

    def downhill(self, feet: Vec3) -> list[Vec2]:
        """The [x, z] directions off the faces that the body is on or against."""
        sunk = above(feet, -0.01)
        return [push_out(shape, sunk)[1:] for _, shape, _ in self.solids if is_near(shape, feet, STEP_METRES)]
