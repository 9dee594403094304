"""Random heaps with every ability, piece and rule of logic. Each is built round a run that wins it.

A few random legs are played, and a platform goes where each comes down. Clutter is then thrown round
the run. Some heaps are rings, and some end in random play among the clutter.
"""

from dataclasses import replace
from itertools import pairwise
from math import dist

from engine.geometry import add, facing, grown, subtract
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.rng import Rng
from game.pieces import KINDS
from game.sim.abilities import has_power
from game.sim.command import IDLE, steer
from game.sim.piece_movement import Motion, Path
from game.sim.step import step
from tests.game.sim.moves import Play
from tests.game.solver.awkward import ROLES, random_piece, roam
from tests.game.solver.heap_legs import LEGS

ABILITIES = "double_jump", "wall_jump", "dive"
NEW_KINDS = "zipline", "rope", "launcher", "powerup", "critter"
CLUTTER = *(role for role in ROLES if role not in ("door", "teleporter")), *NEW_KINDS * 2, "one-way"
CYCLE_TICKS = 720  # every motion repeats in this time, so that a lap can be run again


class Spoilt(Exception):
    """A leg did not go as planned."""


def heap(seed):
    """The course, the commands that win it, and the names of its legs."""
    rng = Rng("heap", seed)
    while True:
        try:
            return Heap(rng).build()
        except Spoilt:
            continue


def without_new_moves(course):
    """The course with no abilities and none of the five new kinds of piece."""
    pieces = tuple(piece for piece in course.plan.pieces if piece.kind not in NEW_KINDS)
    return FixedCourse(replace(course.plan, pieces=pieces, abilities=()))


class Heap(Play):
    """A course and its run, which grow together."""

    def __init__(self, rng):
        self.rng = rng
        self.abilities = tuple(ability for ability in ABILITIES if rng.chance(0.35))
        self.pieces = [KINDS["platform"](position=(0, -0.5, 0), size=(4, 1, 4), id="home")]
        self.commands = []
        self.laps = 1
        self.yaw = rng.between(0, 360)
        self.replay()

    def build(self):
        rng = self.rng
        legs, stops = [], []
        for name in [rng.pick(list(LEGS)) for _ in range(rng.integer(2, 4))]:
            self._insist(LEGS[name])
            legs.append(name)
            stops.append(self.position)
        ending = rng.pick(("finish", "finish", "random play", "random play", "shut finish", "laps"))
        is_ring = ending in ("shut finish", "laps")
        for x, y, z in (stop for stop in stops[:-1] if rng.chance(0.3)):
            self.add("checkpoint", (x, y + 0.05, z), size=(1, 0.1, 1))
        if is_ring:
            self._close_ring(laps=rng.integer(2, 3) if ending == "laps" else 1)
        under_way = [state for state in self.states if any(state.body.velocity[::2])]
        self._clutter(under_way or self.states, rng.integer(5, 10))
        if ending == "random play":
            self._clutter([self.state], rng.integer(5, 8))
            for command in roam(self.course, self.state, rng, moves=80)[0]:
                self.press(command)
        if not is_ring:
            self.add("finish", add(self.position, (0, 0.5, 0)), size=(0.6, 0.6, 0.6))
        self.commands.append(IDLE)
        self.replay()
        self.require(self.state.finished and self.state.progress.checkpoint == len(self.course.checkpoints))
        return self.course, self.commands, (*legs, ending)

    def _insist(self, leg):
        """Play a leg, with new random choices until it works."""
        before, yaw = (self.pieces, self.commands, self.states), self.yaw
        for _ in range(12):
            self.pieces, self.commands, self.states = map(list, before)
            self.yaw = yaw
            self._rebuild()
            try:
                self.turn(70)
                leg(self)
                ground = self.state.body.ground
                self.replay()
                return self.require(ground is not None and self.state.body.ground == ground)
            except Spoilt:
                continue
        raise Spoilt

    def _close_ring(self, laps):
        """A last checkpoint, a teleporter home, and a finish there. Each lap repeats the commands."""
        self.add("checkpoint", add(self.position, (0, 0.05, 0)), size=(1, 0.1, 1))
        x, y, z = self.at(1, 0, 0.1)
        self.add("teleporter", (x, y, z), size=(0.4, 0.2, 0.4), to="home")
        self.add("finish", (0, 0.5, 0), size=(0.6, 0.6, 0.6), needs="checkpoints")
        self.laps = 9
        self.replay()
        self.play(self.ahead, lambda state: state.body.ground == 0, 40)
        self.play(IDLE, lambda state: not (state.progress.timers or state.tick % CYCLE_TICKS), 3000)
        self.commands *= laps
        self.laps = laps
        self.replay()
        self.require(self.state.finished)

    def _clutter(self, states, count):
        """Throw pieces down near some states. One that the run would touch is taken back."""
        rng = self.rng
        for _ in range(count):
            x, y, z = rng.pick(states).body.position
            dx, dz = facing(rng.between(0, 360))
            away = rng.between(1.5, 6)
            self.pieces.append(self._random_piece(rng.pick(CLUTTER), x + dx * away, y, z + dz * away))
            self._rebuild()
            if self._touches(grown(self.pieces[-1].bounds, 1.5, 3, 1)):
                self.pieces.pop()
        self._rebuild()

    def _touches(self, box):
        """Whether any tick of the run that begins in a box now goes differently."""
        return any(
            step(self.course, before, command)[0] != after
            for (before, after), command in zip(pairwise(self.states), self.commands, strict=True)
            if all(box[axis] < before.body.position[axis] < box[axis + 3] for axis in range(3))
        )

    def _random_piece(self, role, x, y, z):
        rng = self.rng
        offset = rng.between(-14, 14), rng.between(-4, 3), rng.between(-14, 14)
        if role not in (*NEW_KINDS, "one-way"):
            return random_piece(rng, role, x, y, z, f"p{len(self.pieces)}")
        kind, rise, fields = {
            "zipline": (role, 3, {"end": add(offset, (0, -5, 0))}),
            "rope": (role, 5, {}),
            "launcher": (role, -1, {"target": offset}),
            "powerup": (
                role,
                1,
                {"gives": rng.pick((*ABILITIES, "low_gravity")), "lasts": rng.between(2, 8)},
            ),
            "critter": (role, 0.55, {"path": Path(((offset[0] / 3, 0, offset[2] / 3),), rng.between(1, 3))}),
            "one-way": ("platform", 1.5, {"size": (4, 0.3, 4), "one_way": True}),
        }[role]
        return KINDS[kind](position=(x, y + rise, z), **fields)

    # Where the run is.

    @property
    def ahead(self):
        return steer(*facing(self.yaw))

    @property
    def edge(self):
        """The metres to the edge of the floor, straight ahead."""
        shape = self._floor()
        return next(n / 10 for n in range(200) if shape.clearance(*self.at(n / 10, 0, 0)[::2])[0] > 0)

    def _floor(self):
        self.require(self.state.body.ground is not None)
        return self.course.piece(self.state.body.ground).shape_at(self.state.tick)

    def at(self, ahead, right, up):
        x, z = facing(self.yaw)
        return add(self.position, (x * ahead - z * right, up, z * ahead + x * right))

    def turn(self, most):
        self.yaw += self.rng.between(-most, most)
        return self.yaw

    def require(self, condition):
        if not condition:
            raise Spoilt

    # Adding pieces.

    def add(self, kind, position, **fields):
        self.pieces.append(KINDS[kind](position=position, **fields))
        self._rebuild()

    def put(self, kind, position, **fields):
        """Add a piece so that it is at a position just now, however it moves."""
        self.add(kind, position, **fields)
        moved = subtract(self.course.piece(len(self.pieces) - 1).centre(self.state.tick), position)
        self.pieces[-1] = replace(self.pieces[-1], position=subtract(position, moved))
        self._rebuild()

    def put_under(self, kind, size, **fields):
        if kind != "platform":
            fields["parent"] = self.carrier(2)
        self.put(
            kind, self.at(self.rng.between(0.2, 0.3 * size[2]), 0, -0.3 - size[1] / 2), size=size, **fields
        )

    def carrier(self, metres):
        """The id of a new unseen parent that sways so far, or two times in three none."""
        if self.rng.chance(0.67):
            return ""
        self.add("zone", (0, 200, 0), id=f"p{len(self.pieces)}", motion=self._motion(metres))
        return self.pieces[-1].id

    def _motion(self, metres):
        rng = self.rng
        offset = rng.between(-metres, metres), rng.between(-metres, metres) / 3, rng.between(-metres, metres)
        return Motion(offset, rng.pick((4, 6, 12)), rng.between(0, 1))

    def _rebuild(self):
        plan = Plan(pieces=tuple(self.pieces), fall_height=-40, abilities=self.abilities, laps=self.laps)
        self.course = FixedCourse(plan)

    # Playing.

    def replay(self):
        """Play the run again from the start, on the course as it now is."""
        self._rebuild()
        commands = self.commands
        super().__init__(self.course)
        for command in commands:
            self.press(command)

    def press(self, command):
        self.hold(command)
        self.require(not self.state.progress.respawns)

    def play(self, command, until=None, ticks=200):
        """Hold a command, which may be a function of the state, `until` something or else for some ticks."""
        for _ in range(ticks):
            self.press(command)
            if until and until(self.state):
                return
        self.require(not until)

    def towards(self, point):
        return lambda state: steer(*(3 * part for part in subtract(point, state.body.position)[::2]))

    def walk_to(self, point):
        self.play(self.towards(point), lambda state: dist(state.body.position[::2], point[::2]) < 0.25)

    def visit(self, kind, rise, **fields):
        """Put a piece somewhere on the floor, and walk to it."""
        x, z = self._floor().nearest(*self.at(self.rng.between(-3, 3), self.rng.between(-3, 3), 0)[::2], 0.5)
        self.add(kind, (x, self.position[1] + rise, z), **fields)
        self.walk_to((x, 0, z))

    def have(self, power):
        """Take a power-up, unless the course grants the power. It may be a jump away, to one side."""
        rng = self.rng
        if power in self.abilities:
            return
        home, yaw = self.position, self.yaw
        is_detour = power != "low_gravity" and rng.chance(0.4)
        if is_detour:
            self.yaw += rng.pick((-1, 1)) * rng.between(90, 150)
            self.add("platform", self.at(self.edge + 3.5, 0, -0.5), size=(3, 1, 3), yaw=self.yaw)
            self._hop_to(self.pieces[-1].position)
        self.visit("powerup", 1.1, gives=power, lasts=rng.between(3, 9))
        if is_detour:
            self._hop_to(home)
        self.walk_to(home)
        self.yaw = yaw
        self.require(has_power(self.course, self.state, power))

    def _hop_to(self, point):
        self.play(self.towards(point), lambda state: not state.supported)
        self.press(self.towards(point)(self.state)._replace(jump=True))
        self.play(self.towards(point), lambda state: state.supported)

    def run_and_jump(self):
        """Run ahead, and jump a little before the edge."""
        self.play(self.ahead, ticks=1)
        early = self.rng.between(0.2, 0.8)
        self.play(self.ahead, lambda _: self.edge < early)
        self.press(self.ahead._replace(jump=True))

    def fall(self, command, metres):
        """Fly on until the feet are so far below the top of the flight."""
        self.play(command, lambda state: state.body.velocity[1] <= 0, 300)
        level = self.position[1] - metres
        self.play(command, lambda state: state.supported or state.body.position[1] < level, 300)
        self.require(not self.state.supported)

    def come_down(self, command, metres, moves=True):
        """Fall so far, and land on a new platform."""
        rng = self.rng
        self.fall(command, metres)
        size = rng.between(1.8, 4.5), rng.between(0.3, 2), rng.between(1.8, 4.5)
        motion = self._motion(2) if moves and rng.chance(0.15) else None
        self.put_under("platform", size, yaw=self.yaw + rng.between(-30, 30), motion=motion)
        self.play(command, lambda state: state.body.ground == len(self.pieces) - 1, 30)
        self.play(self.towards(self._floor()[:3]), ticks=25)
        self.play(IDLE, ticks=8)
