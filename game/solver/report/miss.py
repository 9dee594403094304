"""Finds why a search stuck where it did: the move that it could not make, and what got in the way."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from game.sim.abilities import loans
from game.sim.collision import overlaps
from game.sim.command import IDLE, Command
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS
from game.sim.rules import LATEST
from game.sim.state import EventKind, State
from game.solver.graph.goals import NavCache
from game.solver.graph.places import Spot
from game.solver.report.checked_run import powers_in
from game.solver.report.measures import jump_between
from game.solver.report.records import Cause, Miss
from game.solver.search.moves import Dash, is_fatal, play
from game.solver.search.node import Node
from game.solver.search.tree_search import TreeSearch
from game.solver.work import Work

MOST_STARTS = 12
PROBE_TICKS = 100
BRUSH_METRES = 0.03
RARE = 8  # a piece that is met this many times less often than the commonest is not to blame


class Probe(NamedTuple):
    """A straight try at a spot, and the pieces that it met."""

    commands: list[Command]
    bumped: set[int]
    killers: set[int]
    roofs: set[int]  # what it hit its head on


def explain(search: TreeSearch) -> Work[tuple[Node, Miss | None, list[Command]]]:
    """The furthest node, the miss, and the commands of one more try at it from there."""
    node = search.best
    archive = search.archive
    if node.piece is None:
        return node, None, [IDLE] * PROBE_TICKS
    reached = [archive.pick(cell, newest=False) for cell in archive.cells.values()]
    reached.sort(key=lambda each: each.seconds)
    in_leg = [each for each in reached if each.leg == node.leg]
    graph = search.nav.graph(node.state)
    source = graph.place(node.piece)
    target = graph.trigger(search.goals[node.leg].pieces[0])
    spot = node.ahead() or Spot(target, (0.0, 0.0))
    hop = node.heading and node.heading.hop
    while hop:
        target = hop.spot.place
        if target is not source:
            # Nobody stays on a place that bounces, so the search does not count it as progress.
            thrown = [each for each in in_leg if each.piece == target.index]
            if not (target.bounces and hop.next and thrown):
                break
            node = thrown[0]
            source = target
            spot = hop.next.spot
        hop = hop.next
    beneath = (yield from graph.supports(target)) if target.is_trigger else []
    if beneath and source not in beneath:
        target = beneath[0]
    beside = [each for each in in_leg if each.state.supported and each.piece == node.piece]
    powers = powers_in(search.nav.course, [each.state for each in (node, *beside)])
    jump = jump_between(source, target, graph.boost_near(source).factor, powers)

    too_far = jump.share is None or jump.share > 1
    is_aided = bool(jump.powers or source.mode.number or target.mode.number)
    is_near = source is spot.place or (not too_far if is_aided else graph.crossing(source, target))
    met = Counter[int]()
    for start, at_once in product([node, *beside[:MOST_STARTS]] if is_near else [], (False, True)):
        _, bumped, killers, roofs = yield from _probe(search.nav, start.state, spot, at_once)
        # What lies at the bottom of a long jump is not what stopped it.
        culprits = bumped if too_far and source is not spot.place else bumped | killers
        met.update(sorted((culprits - {source.index, target.index}) | (roofs & {target.index})))
    blockers = tuple(index + 1 for index, times in met.most_common() if times * RARE >= max(met.values()))

    is_brief = any(graph.course.piece(button).timer_ticks for button in node.state.progress.pressed)
    is_timed = any(
        p.moves
        or p.blinks
        or (p.piece.timer_ticks and not (p.bounces or p.mode.number))
        or (p.piece.switched and is_brief)
        for p in (source, target)
    )
    if not graph.course.is_there(target.index):
        cause = Cause.SWITCHED_OFF
    elif blockers:
        cause = Cause.PIECES
    elif too_far or not is_near:
        cause = Cause.REACH
    else:
        cause = Cause.TIMING if is_timed else Cause.UNKNOWN
    pressed = {index for each in reached for index in each.state.progress.pressed}
    pressed |= {loan.piece for each in reached for loan in loans(search.nav.course, each.state)}
    last_try = yield from _probe(search.nav, node.state, spot, at_once=False)
    return node, Miss(jump, cause, blockers, frozenset(index + 1 for index in pressed)), last_try.commands


def _probe(nav: NavCache, state: State, spot: Spot, at_once: bool) -> Work[Probe]:
    """Run straight at a spot, and jump at once or else at the edge."""
    probe = Probe([], set(), set(), set())
    tick = state.tick
    lowest = min(state.body.position[1], spot.point(tick)[1] - spot.place.hang) - 1.0
    dash = Dash(spot.xz, nav.speed, tick + PROBE_TICKS, tick if at_once else -1, LATEST.coyote_ticks)
    for command, now, events in play(nav.course, state, dash):
        for kind, _, killer in events:
            if kind in (EventKind.HURT, EventKind.FINISH) and killer is not None:
                probe.killers.add(killer)
        x, y, z = now.body.position
        for index, piece in nav.course.under(now).solids.near(now.body.position):
            shape = index != now.body.ground and piece.solid_at(now.tick, now.timer(index))
            if shape and overlaps(shape, (x, y + BRUSH_METRES, z), BODY_RADIUS + BRUSH_METRES):
                probe.bumped.add(index)
                if shape.y > y + BODY_HEIGHT and shape.clearance(x, z)[0] <= 0.0:
                    probe.roofs.add(index)
        if is_fatal(events) or now.finished or y < lowest:
            break
        probe.commands.append(command)
        yield
    return probe
