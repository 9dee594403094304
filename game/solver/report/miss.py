"""Finds why a search stuck where it did: the move that it could not make, and what got in the way."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from engine.geometry import bounds_of
from game.sim.abilities import has_power, loans
from game.sim.collision import overlaps
from game.sim.command import IDLE, Command
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS
from game.sim.rules import LATEST
from game.sim.state import EventKind, State
from game.solver.graph.footprints import box_gap
from game.solver.graph.goals import NavCache
from game.solver.graph.places import Perch, Place, Spot
from game.solver.report.checked_run import powers_in
from game.solver.report.measures import jump_between
from game.solver.report.records import Cause, Miss
from game.solver.search.moves import Dash, Move, is_fatal, play
from game.solver.search.node import Node
from game.solver.search.tree_search import TreeSearch
from game.solver.work import Work

MOST_STARTS = 12
PROBE_TICKS = 100
CLIMB_TICKS = 600
EDGE_METRES = 1.0
BRUSH_METRES = 0.03
RARE = 8  # a piece that is met this many times less often than the commonest is not to blame


class Probe(NamedTuple):
    """A straight try at a spot, and the pieces that it met."""

    commands: list[Command]
    bumped: set[int]
    killers: set[int]
    roofs: set[int]  # what it hit its head on
    height: float  # the most that it gained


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
        place = hop.spot.place
        if not (isinstance(place, Perch) and place.piece.is_wall):  # a kick is part of a flight
            target = graph.place(place.index) if isinstance(place, Perch) else place
        if place.index == target.index != source.index:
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
    powers = _powers_at_edge(search.nav, [each.state for each in (node, *beside)], target)
    jump = jump_between(source, target, graph.boost_near(source).factor, powers)

    too_far = jump.share is None or jump.share > 1
    is_aided = bool(jump.powers or source.mode.number or target.mode.number)
    is_near = source is spot.place or (not too_far if is_aided else graph.crossing(source, target))
    met = Counter[int]()
    for start, at_once in product([node, *beside[:MOST_STARTS]] if is_near else [], (False, True)):
        _, bumped, killers, roofs, _ = yield from _probe(search.nav, start.state, spot, at_once)
        # What lies at the bottom of a long jump is not what stopped it.
        culprits = bumped if too_far and source is not spot.place else bumped | killers
        met.update(sorted((culprits - {source.index, target.index}) | (roofs & {target.index})))
    if too_far and "wall_jump" in powers:
        met.update((yield from _stops_climb(search.nav, node.state, spot)))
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


def _powers_at_edge(nav: NavCache, states: list[State], target: Place) -> set[str]:
    """The powers that last until the states which are about the nearest to a place."""
    metres = [box_gap(bounds_of(state.body.position), target.bounds) for state in states]
    most = min(metres) + EDGE_METRES
    return powers_in(nav.course, [state for state, gap in zip(states, metres, strict=True) if gap < most])


def _stops_climb(nav: NavCache, state: State, spot: Spot) -> Work[list[int]]:
    """What kills or roofs in someone who jumps at a spot, and then kicks from wall to wall."""
    end = state.tick + CLIMB_TICKS
    dash = Dash(spot.xz, nav.speed, end, state.tick, kicks=True)
    kicks = Dash(None, nav.speed, end, kicks=True)
    probe = yield from _played(nav, state, spot, lambda now: (kicks if now.body.air.kick else dash)(now))
    return sorted(probe.killers | probe.roofs) if probe.height > 2 * nav.course.physics.jump_height else []


def _probe(nav: NavCache, state: State, spot: Spot, at_once: bool) -> Work[Probe]:
    """Run straight at a spot, and jump at once or else at the edge. Any air moves are made as it falls."""
    tick = state.tick
    end = tick + PROBE_TICKS * (1 + len(nav.course.powers))
    dash = Dash(spot.xz, nav.speed, end, tick if at_once else -1, LATEST.coyote_ticks)

    def move(state: State) -> Command | None:
        command = dash(state)
        body = state.body
        if command is None or body.coyote_ticks or body.velocity[1] > -nav.course.physics.jump / 2:
            return command
        if has_power(nav.course, state, "double_jump") and not body.air.double_jumped:
            return command._replace(jump=not body.jump_held)
        return command._replace(dive=has_power(nav.course, state, "dive"))

    return _played(nav, state, spot, move)


def _played(nav: NavCache, state: State, spot: Spot, move: Move) -> Work[Probe]:
    """What a move towards a spot meets, until it ends or has fallen below both."""
    probe = Probe([], set(), set(), set(), 0.0)
    level = state.body.position[1]
    lowest = min(level, spot.point(state.tick)[1] - spot.place.hang) - 1.0
    for command, now, events in play(nav.course, state, move):
        for kind, _, killer in events:
            if kind in (EventKind.HURT, EventKind.FINISH) and killer is not None:
                probe.killers.add(killer)
        x, y, z = now.body.position
        probe = probe._replace(height=max(probe.height, y - level))
        for index, piece in nav.course.under(now).solids.near(now.body.position):
            shape = (
                index != now.body.ground
                and not piece.is_one_way
                and piece.solid_at(now.tick, now.timer(index))
            )
            if shape and overlaps(shape, (x, y + BRUSH_METRES, z), BODY_RADIUS + BRUSH_METRES):
                probe.bumped.add(index)
                if shape.y > y + BODY_HEIGHT and shape.clearance(x, z)[0] <= 0.0:
                    probe.roofs.add(index)
        if is_fatal(events) or now.finished or y < lowest:
            break
        probe.commands.append(command)
        yield
    return probe
