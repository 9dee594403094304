"""A search's random choices: a style for the pilot, or a wait, a held direction or a dash at some piece."""

from collections import Counter
from math import dist, hypot

from engine.geometry import Vec3, bounds_of, facing, grown
from game.courses.rng import Rng
from game.sim.physics import BODY_RADIUS
from game.sim.rules import LATEST
from game.sim.state import State
from game.solver.graph.footprints import half_size
from game.solver.graph.goals import NavCache
from game.solver.graph.places import Place
from game.solver.search.moves import Dash, Destination
from game.solver.search.node import Node
from game.solver.search.pilot import Style

LONGEST_WAIT_TICKS = 900
NEAR_SECONDS = 1.6  # pieces within this much running are aimed at
FLAT_OUT = Style(jump_share=0.0, overshoot=0.0, rush=True)


class RandomPolicy:
    """Makes those choices, and counts visits so that it can favour the pieces that have had few."""

    def __init__(self, nav: NavCache, rng: Rng) -> None:
        self.nav = nav
        self.rng = rng
        self._visits = Counter[int | None]()
        self._near: dict[object, list[Place]] = {}

    def style(self, number: int, node: Node) -> Style:
        """The pilot's `number`th way to try from a node."""
        rng = self.rng
        cycle = node.longest_cycle(self.nav)
        fourth = Style(wait_ticks=rng.integer(10, 40)) if cycle else FLAT_OUT._replace(late=True)
        if number < 4:
            return (Style(), FLAT_OUT, Style(jump_now=True), fourth)[number]
        longest = rng.pick((0, 0, 30, LONGEST_WAIT_TICKS))
        style = Style(
            wait_ticks=rng.integer(0, min(cycle, longest)),
            jump_now=rng.chance(0.3),
            jump_share=rng.pick((0.0, rng.between(0.3, 1.05), rng.between(0.7, 1.05))),
            overshoot=rng.pick((0.0, 0.7, 1.5, 4.0)),
            rush=rng.chance(0.4),
            late=rng.chance(0.15),
            wait_share=rng.between(0.5, 1.4),
        )
        if self.nav.graph(node.state).is_acrobatic:
            return style._replace(air_share=rng.between(0.4, 1.05), vaults=rng.chance(0.25))
        return style

    def dash(self, node: Node, ahead: Vec3) -> Dash:
        """The explorer's next move. The cost field leads to `ahead`."""
        rng = self.rng
        speed = self.nav.speed
        state = node.state
        tick = state.tick
        x, _, z = node.position
        cycle = node.longest_cycle(self.nav)
        self._visits[node.piece] += 1
        if not state.supported and hypot(*state.body.drift) > speed and rng.chance(0.3):
            return Dash(None, speed, tick + rng.integer(10, 150))  # to steer would lose the drift
        if rng.chance(0.3 if cycle and state.supported else 0.04):
            ticks = rng.pick((20, 60, min(cycle, LONGEST_WAIT_TICKS))) if state.supported else 20
            return Dash(None, speed, tick + rng.integer(2, ticks + 2), tick if rng.chance(0.1) else -1)
        ticks = rng.integer(4, rng.pick((15, 40, 100)))
        choice = rng.between(0, 1)
        near = self._places_near(state) if choice < 0.6 else []
        if near:
            place = min(rng.pick(near), rng.pick(near), key=lambda place: self._visits[place.index])
            destination = self._point_on(place, state)
            ticks = rng.integer(20, 120)
        else:
            dx, dz = facing(rng.between(0, 360))
            point = ahead[::2] if choice < 0.72 else (x + 100 * dx, z + 100 * dz)
            destination = lambda _: point  # noqa: E731
        jump_tick = rng.pick((-1, -1, tick, tick + rng.integer(0, min(ticks, 30))))
        edge_ticks = rng.pick((0, 1, 1, rng.integer(2, LATEST.coyote_ticks), LATEST.coyote_ticks))
        dash = Dash(destination, speed, tick + ticks, jump_tick, edge_ticks, stops=rng.chance(0.4))
        dash.add_random_moves(self.nav.course.powers, tick, rng)
        return dash

    def _point_on(self, place: Place, state: State) -> Destination:
        """A point that moves with a piece: on it, or just clear of one of its corners."""
        rng = self.rng
        shape = place.at(state.tick)
        here = shape.to_local(*state.body.position[::2])
        if rng.chance(0.35):
            wide, deep = half_size(shape, BODY_RADIUS + rng.between(0, 0.3))
            corners = [(u, v) for u in (-wide, wide) for v in (-deep, deep)]
            local = min(rng.pick(corners), rng.pick(corners), key=lambda corner: dist(corner, here))
        else:
            wide, deep = half_size(shape)
            local = rng.pick(((0.0, 0.0), here, (rng.between(-wide, wide), rng.between(-deep, deep))))
            local = shape.to_local(*shape.nearest(*shape.to_world(*local), rng.between(0, 1)))
        due = state.tick + rng.pick((0, rng.integer(20, 70)))  # it aims where the piece will be then
        return lambda tick: place.at(max(tick + 4, due)).to_world(*local)

    def _places_near(self, state: State) -> list[Place]:
        graph = self.nav.graph(state)
        size = self.nav.speed * NEAR_SECONDS
        x, y, z = (round(part / 3) * 3 for part in state.body.position)
        key = graph, x, y, z
        if key not in self._near:
            self._near[key] = [
                graph.place(index)
                for index, piece in graph.course.within(grown(bounds_of((x, y, z)), size, 3 * size, 8.0))
                if piece.can_be_solid() or piece.trigger_at(state.tick) or index in graph.ways
            ]
        return self._near[key]
