"""A box of moving air. The fan itself is drawn at its upwind end, and is not solid."""

from collections.abc import Iterator
from typing import Annotated, Any

from engine.geometry import Vec3, scaled
from engine.meshes import Mesh, box, cylinder
from engine.rotation import combine, place, pointing, turn
from engine.scene import Instance, Layer
from engine.sound import Sound, Tone
from engine.tilted import norm
from game.palette import Color, rgb
from game.pieces.patterns import rings, stripes
from game.pieces.piece import DrawState, Trigger
from game.sim.limits import BrokenRule, Size, Within
from game.sim.physics import TICK_SECONDS

LEVEL_SHARE = 0.35  # a level wind stays level until its fan has tipped by about 20 degrees
GUST = (Tone("noise", 420, 620, 0.9, 0.1), Tone("sine", 96, 92, 0.8, 0.06))


class Fan(Trigger):
    """Blows whoever is in its box along `push`, in metres a second."""

    kind = "fan"
    animated = True

    size: Size = (3.0, 6.0, 3.0)
    color: Color = "sky"
    push: Annotated[Vec3, Within(-40, 40)] = (0.0, 8.0, 0.0)

    def problem(self) -> BrokenRule | None:
        if norm(self.push) < 0.01:
            return BrokenRule(
                "push", "zero", "it is zero; give the air's speed along each axis, such as push = [0, 8, 0]"
            )
        return super().problem()

    def wind(self, tick: float) -> Vec3:
        if not self.movement:
            return self.push
        x, y, z = self.movement.at(tick).vector(self.push)
        # Any upward part holds a player up, and a side wind on a rocking ship should not.
        return x, y if self.push[1] or abs(y) > LEVEL_SHARE * norm(self.push) else 0.0, z

    def ambient_sound(self, now: DrawState) -> Sound:
        return GUST if now.tick % 24 == 0 else ()

    def draw(self, now: DrawState) -> list[Instance]:
        air = self.frame(now.tick).local_vector(self.wind(now.tick))
        axis = max(range(3), key=lambda axis: abs(air[axis]))
        sign = 1 if air[axis] > 0 else -1
        x, y, z = (sign * float(each == axis) for each in range(3))
        facing = pointing((x, y, z))
        length = self.size[axis]
        diameter = min(side for each, side in enumerate(self.size) if each != axis)

        def rotor_part(
            mesh: Mesh, out: float, size: Vec3, color: Color, spin: float = 0.0, **style: Any
        ) -> Instance:
            """A part that faces downwind, `out` metres from the upwind end."""
            middle = scaled((x, y, z), out - length / 2)
            return self.part(now, mesh, middle, size, rgb(color), combine(facing, turn(spin)), **style)

        blade = diameter * 0.82, 0.03, diameter * 0.13
        return [
            rotor_part(cylinder, 0.05, (diameter, 0.1, diameter), self.color, side=stripes),
            rotor_part(cylinder, 0.06, (diameter * 0.88, 0.11, diameter * 0.88), "dark"),
            rotor_part(
                cylinder, 0.14, (diameter * 0.2, 0.2, diameter * 0.2), self.color, top=rings, glow=0.4
            ),
            *(
                rotor_part(box, 0.15 + n / 100, blade, "white", now.tick * 11 + n * 60, glow=0.4)
                for n in range(3)
            ),
            *self._streaks(now, air, axis, min(10 + int(diameter * length / 2), 36)),
        ]

    def _streaks(self, now: DrawState, air: Vec3, axis: int, count: int) -> Iterator[Instance]:
        """Thin lines that drift with the air, and fade out at both ends of the box."""
        width, height, depth = self.size
        position, rotation = self.transform_at(now.tick)
        size = (0.06, min(0.3 + norm(air) / 10, self.size[axis] / 3), 0.06)
        color = self.tint(0.85)
        along = combine(rotation, pointing(air))
        drift_x, drift_y, drift_z = scaled(air, now.tick * TICK_SECONDS)
        for number in range(count):
            x, y, z = share = (  # these three numbers scatter any count of streaks evenly
                (number * 0.819 + drift_x / width) % 1 - 0.5,
                (number * 0.671 + drift_y / height) % 1 - 0.5,
                (number * 0.55 + drift_z / depth) % 1 - 0.5,
            )
            middle = place(position, rotation, (x * width, y * height, z * depth))
            alpha = min(0.85, 6 * (0.5 - abs(share[axis])))
            yield Instance(box, middle, size, color, along, glow=1.0, alpha=alpha, layer=Layer.GLASS)
