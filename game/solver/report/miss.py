"""Why a search stuck where it did: the move that it could not make, and what got in the way."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from game.sim.collision import overlaps
from game.sim.command import IDLE, Command
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS
from game.sim.rules import LATEST
from game.sim.state import EventKind, State
from game.solver.graph.places import Spot
from game.solver.graph.survey import Survey, Work
from game.solver.report.checked_run import describe
from game.solver.report.records import Cause, Miss
from game.solver.search.moves import Dash, is_fatal, play
from game.solver.search.node import Node
from game.solver.search.tree_search import Search

MOST_STARTS = 12
PROBE_TICKS = 100
BRUSH_METRES = 0.03
RARE = 8  # a piece that is met this many times less often than the commonest is not to blame


class Probe(NamedTuple):
    commands: list[Command]
    bumped: set[int]
    killers: set[int]
    roofs: set[int]  # what it hit its head on


def explain(search: Search) -> Work[tuple[Node, Miss | None, list[Command]]]:
    """The furthest node, the miss, and the commands of one more try at it from there."""
    node = search.best
    archive = search.archive
    if node.piece is None:
        return node, None, [IDLE] * PROBE_TICKS
    reached = sorted(
        (archive.pick(cell, newest=False) for cell in archive.cells.values()), key=lambda n: n.seconds
    )
    network = search.atlas.network(node.state)
    survey = network.survey
    source = network.survey.place(node.piece)
    target = survey.trigger(search.itinerary.goals[node.leg].pieces[0])
    mark = node.ahead() or Spot(target, 0.0, 0.0)
    sign = node.bearing and node.bearing.sign
    while sign:
        if (target := sign.spot.place) is not source:
            # Nobody stays on a place that bounces, so the search does not count it as progress.
            thrown = (each for each in reached if (each.leg, each.piece) == (node.leg, target.index))
            if not (target.bounces and sign.next and (further := next(thrown, None))):
                break
            node = further
            source = target
            mark = sign.next.spot
        sign = sign.next
    if target.is_trigger and source not in (ends := (yield from network.supports(target))):
        target = ends[0] if ends else target
    pad = survey.pad_near(source)
    jump = describe(survey, source, target, pad.boost if pad else 1.0)

    is_near = source is mark.place or survey.crossing(source, target) is not None
    too_far = jump.share is None or jump.share > 1
    beside = [n for n in reached if n.state.supported and (n.leg, n.piece) == (node.leg, node.piece)]
    met = Counter[int]()
    for start, at_once in product([node, *beside[:MOST_STARTS]] * is_near, (False, True)):
        _, bumped, killers, roofs = yield from _probe(survey, start.state, mark, at_once)
        # What lies at the bottom of a long jump is not what stopped it.
        culprits = bumped if too_far and source is not mark.place else bumped | killers
        met.update(sorted((culprits - {source.index, target.index}) | (roofs & {target.index})))
    blockers = tuple(index + 1 for index, times in met.most_common() if times * RARE >= max(met.values()))

    is_brief = any(survey.course.piece(button).timer_ticks for button in node.state.progress.pressed)
    is_timed = any(
        p.moves or p.blinks or (p.piece.timer_ticks and not p.bounces) or (p.piece.switched and is_brief)
        for p in (source, target)
    )
    if not survey.course.is_there(target.index):
        cause = Cause.SWITCHED_OFF
    elif blockers:
        cause = Cause.PIECES
    elif too_far or not is_near:
        cause = Cause.REACH
    else:
        cause = Cause.TIMING if is_timed else Cause.UNKNOWN
    pressed = frozenset(index + 1 for each in reached for index in each.state.progress.pressed)
    return (
        node,
        Miss(jump, cause, blockers, pressed),
        (yield from _probe(survey, node.state, mark, False)).commands,
    )


def _probe(survey: Survey, state: State, mark: Spot, at_once: bool) -> Work[Probe]:
    """Run straight at a spot, and jump at once or else at the edge."""
    probe = Probe([], set(), set(), set())
    tick = state.tick
    course = survey.stock.course
    lowest = min(state.body.position[1], mark.point(tick)[1] - mark.place.hang) - 1.0
    dash = Dash(
        mark.over,
        survey.physics.speed,
        tick + PROBE_TICKS,
        tick if at_once else -1,
        LATEST.coyote_ticks,
        True,
    )
    for command, now, events in play(course, state, dash):
        probe.killers.update(
            e.piece for e in events if e.kind in (EventKind.HURT, EventKind.FINISH) and e.piece is not None
        )
        x, y, z = now.body.position
        for index, piece in course.under(now).solids.near(now.body.position):
            shape = piece.solid_at(now.tick, now.timer(index)) if index != now.body.ground else None
            if shape and overlaps(shape, (x, y + BRUSH_METRES, z), BODY_RADIUS + BRUSH_METRES):
                probe.bumped.add(index)
                if shape.y > y + BODY_HEIGHT and shape.clearance(x, z)[0] <= 0.0:
                    probe.roofs.add(index)
        if is_fatal(events) or now.finished or y < lowest:
            break
        probe.commands.append(command)
        yield
    return probe
