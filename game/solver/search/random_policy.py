"""A search's random choices: a style for the pilot, or a wait, a held direction or a dash at some piece."""

from collections import Counter
from collections.abc import Hashable
from math import dist, hypot

from engine.geometry import Vec3, around, facing, grown
from game.courses.rng import Rng
from game.sim.physics import BODY_RADIUS
from game.sim.rules import LATEST
from game.sim.state import State
from game.solver.graph.goals import Atlas
from game.solver.graph.places import Place
from game.solver.search.moves import Dash, Mark
from game.solver.search.node import Node
from game.solver.search.pilot import Style

LONGEST_WAIT_TICKS = 900
NEAR_SECONDS = 1.6  # pieces within this much running are aimed at


class RandomPolicy:
    def __init__(self, atlas: Atlas, rng: Rng) -> None:
        self.atlas = atlas
        self.rng = rng
        self.speed = atlas.course.physics.speed
        self.visits: Counter[int | None] = Counter()  # a piece with few is aimed at more often
        self._near: dict[Hashable, list[Place]] = {}

    def style(self, number: int, node: Node) -> Style:
        """The `number`th way to try from a node."""
        rng = self.rng
        cycle = self.atlas.survey(node.state).longest_cycle(node.piece)
        flat_out = Style(lead=0.0, overshoot=0.0, rush=True)
        fourth = Style(wait_ticks=rng.integer(10, 40)) if cycle else flat_out._replace(late=True)
        if number < 4:
            return (Style(), flat_out, Style(hop=True), fourth)[number]
        longest = rng.pick((0, 0, 30, LONGEST_WAIT_TICKS))
        return Style(
            wait_ticks=rng.integer(0, min(cycle, longest)),
            hop=rng.chance(0.3),
            lead=rng.pick((0.0, rng.between(0.3, 1.05), rng.between(0.7, 1.05))),
            overshoot=rng.pick((0.0, 0.7, 1.5, 4.0)),
            rush=rng.chance(0.4),
            late=rng.chance(0.15),
            nerve=rng.between(0.5, 1.4),
        )

    def dash(self, state: State, piece: int | None, beacon: Vec3) -> Dash:
        rng = self.rng
        tick = state.tick
        (x, _, z) = state.body.position
        cycle = self.atlas.survey(state).longest_cycle(piece)
        self.visits[piece] += 1
        if not state.supported and hypot(*state.body.drift) > self.speed and rng.chance(0.3):
            return Dash(None, self.speed, tick + rng.integer(10, 150), -1)  # to steer would lose the drift
        if rng.chance(0.3 if cycle and state.supported else 0.04):
            ticks = rng.pick((20, 60, min(cycle, LONGEST_WAIT_TICKS))) if state.supported else 20
            return Dash(None, self.speed, tick + rng.integer(2, ticks + 2), tick if rng.chance(0.1) else -1)
        ticks = rng.integer(4, rng.pick((15, 40, 100)))
        choice = rng.between(0, 1)
        if choice < 0.6 and (near := self._places_near(state)):
            mark = self._mark(
                min(rng.pick(near), rng.pick(near), key=lambda place: self.visits[place.index]), state
            )
            ticks = rng.integer(20, 120)
        else:
            dx, dz = facing(rng.between(0, 360))
            point = beacon[::2] if choice < 0.72 else (x + 100 * dx, z + 100 * dz)
            mark = lambda _: point  # noqa: E731
        jump_tick = rng.pick((-1, -1, tick, tick + rng.integer(0, min(ticks, 30))))
        edge_ticks = rng.pick((0, 1, 1, rng.integer(2, LATEST.coyote_ticks), LATEST.coyote_ticks))
        return Dash(mark, self.speed, tick + ticks, jump_tick, edge_ticks, stops=rng.chance(0.4))

    def _mark(self, place: Place, state: State) -> Mark:
        """A point that moves with a piece: on it, or just clear of one of its corners."""
        rng = self.rng
        shape = place.at(state.tick)
        wide = shape.half_x + shape.radius
        deep = shape.half_z + shape.radius
        here = shape.to_local(*state.body.position[::2])
        if rng.chance(0.35):
            berth = BODY_RADIUS + rng.between(0, 0.3)
            corners = [(u * (wide + berth), v * (deep + berth)) for u in (-1, 1) for v in (-1, 1)]
            u, v = min(rng.pick(corners), rng.pick(corners), key=lambda corner: dist(corner, here))
        else:
            u, v = rng.pick(((0.0, 0.0), here, (rng.between(-wide, wide), rng.between(-deep, deep))))
            u, v = shape.to_local(*shape.nearest(*shape.to_world(u, v), rng.between(0, 1)))
        due = state.tick + rng.pick((0, rng.integer(20, 70)))  # it aims where the piece will be then
        return lambda tick: place.at(max(tick + 4, due)).to_world(u, v)

    def _places_near(self, state: State) -> list[Place]:
        survey = self.atlas.survey(state)
        size = self.speed * NEAR_SECONDS
        x, y, z = (round(part / 3) * 3 for part in state.body.position)
        if (key := (survey, x, y, z)) not in self._near:
            pieces = survey.course.within(grown(around((x, y, z)), size, 3 * size, 8.0))
            useful = (i for i, piece in pieces if piece.can_be_solid() or piece.trigger_at(state.tick))
            self._near[key] = [survey.place(index) for index in useful]
        return self._near[key]
