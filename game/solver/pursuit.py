"""Sees an itinerary through. Where a search sticks, it makes that way dearer, backs up and searches again."""

from math import hypot, inf

from game.courses.dice import Dice
from game.solver.bearings import bearing
from game.solver.goals import Aim, Itinerary
from game.solver.node import Node
from game.solver.places import Place
from game.solver.search import Search
from game.solver.survey import Work

# Effort is counted in simulated ticks, not seconds, so that a busy machine finds the same run.
FIRST_EFFORT_TICKS = 6000
COIN_PATIENCE_TICKS = 24_000  # halved, thirded and so on as coins are given up
BACK_UP_TICKS = 400
TOLL_SECONDS = 4.0
TOLL_METRES = 3.0


class Pursuit:
    def __init__(self, itinerary: Itinerary, root: Node, patience_ticks: int) -> None:
        self.itinerary, self.patience_ticks = itinerary, patience_ticks
        self._dice = Dice("solver")
        self._search = Search(itinerary, root, self._dice)

    @property
    def best(self) -> Node:
        """The furthest that the current search has got."""
        return self._search.best

    def run(self) -> Work[Node]:
        """The node that meets the last goal, or else the one that came closest."""
        itinerary, stuck, spent = self.itinerary, [], 0
        stood: set[tuple[int, Place | None]] = set()
        while True:
            search = self._search
            yield from search.run(FIRST_EFFORT_TICKS // (1 + len(itinerary.skipped) // 4) + spent // 3)
            node = search.best
            if search.won:
                return node
            if not search.stood <= stood:
                stood |= search.stood
                spent = 0
            spent += max(search.idle_ticks, FIRST_EFFORT_TICKS // 4)
            stuck.append(node)

            is_coin = itinerary.goals[node.leg].aim is Aim.COIN
            patience = COIN_PATIENCE_TICKS // (1 + len(itinerary.skipped)) if is_coin else self.patience_ticks
            if node.bearing and spent < patience * node.promise:
                yield from self._charge(node, TOLL_SECONDS * (1 + spent / FIRST_EFFORT_TICKS))
                tick = node.state.tick - BACK_UP_TICKS * (1 + spent // FIRST_EFFORT_TICKS)
                lineage = node.lineage()
                root = next((n for n in reversed(lineage) if n.state.tick <= tick), lineage[0])
            elif (coin := self._coin_to_skip(node.leg)) is not None:
                itinerary.skipped.add(coin)
                root, spent = next(n for n in node.lineage() if n.leg >= coin), 0
                root = root.parent or root
            else:
                return (yield from self._closest(stuck))
            self._search = Search(itinerary, root, self._dice)

    def _coin_to_skip(self, leg: int) -> int | None:
        """The coin that is due, or else the last one taken in this stage, which may have led astray."""
        goals = self.itinerary.goals
        for earlier in range(leg, -1, -1):
            if goals[earlier].aim is Aim.COIN:
                if earlier not in self.itinerary.skipped:
                    return earlier
            elif earlier < leg:
                break
        return None

    def _charge(self, node: Node, seconds: float) -> Work[None]:
        """Put a toll on the way that a node failed to go, so that another is preferred if there is one."""
        assert node.bearing is not None
        sign, tolls = node.bearing.sign, self.itinerary.guide(node.leg).tolls
        x, _, z = sign.spot.point(node.state.tick)
        here = node.state.body.position
        source = node.place or sign.spot.place
        end = sign.next.spot if sign.next and hypot(x - here[0], z - here[2]) < TOLL_METRES else sign.spot
        for spot in (yield from self.itinerary.guides.network.spots(end.place)):
            if end.place is not source or hypot(spot.u - end.u, spot.v - end.v) < TOLL_METRES:
                tolls[source, spot] = tolls.get((source, spot), 0.0) + seconds
        self.itinerary.guides.redraw(self.itinerary.goals[node.leg], tolls)

    def _closest(self, stuck: list[Node]) -> Work[Node]:
        """The node that is nearest to the goal once the tolls are lifted."""
        leg = max(node.leg for node in stuck)
        rivals = [node for node in stuck if node.leg == leg]
        if self.itinerary.guide(leg).tolls:
            self.itinerary.guides.redraw(self.itinerary.goals[leg], {})
            for node in rivals:
                node.bearing = yield from bearing(self.itinerary.guide(leg), node.state)
        return min(rivals, key=lambda node: node.bearing.seconds if node.bearing else inf)
