"""One check of a whole course: the finish first, then the coins, or else the reason why not."""

from game.courses.course import Course
from game.sim.step import start
from game.solver.breaks import first_break
from game.solver.coins import with_coins
from game.solver.goals import Aim, Goal, Guides, Itinerary, required
from game.solver.network import Network
from game.solver.node import Node
from game.solver.places import Place
from game.solver.proof import Proof, describe, difficulty, prove
from game.solver.pursuit import Pursuit
from game.solver.report import Jump, Report, SearchStatus, caveat, lost_message, won_message
from game.solver.survey import Survey, Work


class Check:
    """`run` can be stopped at any yield, and `report` still says what was found."""

    def __init__(self, course: Course, patience_ticks: int) -> None:
        self.survey, self.patience_ticks = Survey(course), patience_ticks
        self.network = Network(self.survey)
        self.guides = Guides(self.network)
        self.pursuit: Pursuit | None = None
        self.proof: Proof | None = None
        self.goal: Goal | None = None  # the one at which it stuck
        self.furthest: Node | None = None
        self.miss: Jump | None = None

    def run(self) -> Work[None]:
        survey = self.survey
        yield from survey.scan()
        if not survey.finishes:
            return
        goals = required(survey, 1, len(survey.course.checkpoints))
        root = Node.root(survey, start(survey.course))
        end = yield from self._pursue(goals, root)
        if end.leg < len(goals):
            yield from self._explain(end, goals[end.leg])
            return
        self.proof = yield from prove(self.network, end.run())
        if len(end.state.progress.coins) < len(survey.coins):
            self.pursuit = None
            goals = yield from with_coins(self.guides, goals, end.lineage())
            richer = yield from self._pursue(goals, root)
            if richer.leg == len(goals) and len(richer.state.progress.coins) > len(end.state.progress.coins):
                proof = yield from prove(self.network, richer.run())
                if proof and self.proof:
                    # Both runs reach the finish, so the course asks no more than the easier one does.
                    easier = min(proof.hardest_jump, self.proof.hardest_jump, key=difficulty)
                    self.proof = proof._replace(hardest_jump=easier)

    def _pursue(self, goals: list[Goal], root: Node) -> Work[Node]:
        patience = self.patience_ticks // (3 if self.proof else 1)
        self.pursuit = Pursuit(Itinerary(self.guides, goals), root, patience)
        return self.pursuit.run()

    def _explain(self, stuck: Node, goal: Goal) -> Work[None]:
        """Find the furthest that can really be reached on the way to a goal, and the jump that is missed."""
        self.goal, self.furthest, target = goal, stuck, _next_place(stuck)
        if stuck.place and (gap := (yield from first_break(self.network, stuck.place, goal.places))):
            root = Node(stuck.state, stuck.place)
            stuck = self.furthest = yield from self._pursue([Goal(Aim.STAND, gap[:1])], root)
            target = gap[1] if stuck.place is gap[0] else _next_place(stuck) or gap[0]
        if stuck.place:
            pad, target = self.survey.pad_near(stuck.place), target or goal.places[0]
            if target.is_trigger and stuck.place not in (ends := (yield from self.network.supports(target))):
                target = ends[0] if ends else target
            self.miss = describe(self.survey, stuck.place, target, pad.boost if pad else 1.0)

    def progress(self) -> SearchStatus:
        if self.pursuit is None:
            return (
                SearchStatus(0.5, "Finding the coins")
                if self.proof
                else SearchStatus(0.0, "Reading the course")
            )
        best, legs = self.pursuit.best, len(self.pursuit.itinerary.goals)
        whole = self.pursuit.itinerary.guide(min(best.leg, legs - 1)).known_seconds
        left = best.bearing.seconds / whole if best.bearing and 0 < whole < float("inf") else 1.0
        share = min((best.leg + max(1 - left, 0.0)) / legs, 1.0)
        if self.proof:
            return SearchStatus(
                0.5 + share / 2,
                f"Collecting coins: {len(best.state.progress.coins)} of {len(self.survey.coins)}",
            )
        where = f": at piece {best.place.index + 1}" if best.place else ""
        return SearchStatus(share / 2 if self.survey.coins else share, f"Looking for a route{where}")

    def report(self, out_of_time: bool) -> Report:
        if proof := self.proof:
            coins, taken = self.survey.coins, proof.end.progress.coins
            return Report(
                beatable=True,
                message=won_message(len(proof.commands), len(taken), len(coins), out_of_time),
                commands=proof.commands,
                furthest_piece=proof.finish + 1,
                hardest_jump=proof.hardest_jump,
                missed_coins=tuple(index + 1 for index in coins if index not in taken),
                out_of_time=out_of_time,
            )
        if not (self.survey.finishes or out_of_time):
            return Report(beatable=False, message='No route was found: add a piece with kind = "finish".')
        node = self.furthest or (self.pursuit.best if self.pursuit else None)
        goals = self.pursuit.itinerary.goals if self.pursuit else []
        goal = self.goal or (goals[node.leg] if node and node.leg < len(goals) else None)
        furthest = node.place.index + 1 if node and node.place else None
        return Report(
            beatable=False,
            message=lost_message(_name(goal), furthest, self.miss, out_of_time) + caveat(self.survey.course),
            furthest_piece=furthest,
            nearest_miss=self.miss,
            out_of_time=out_of_time,
        )


def _name(goal: Goal | None) -> str:
    if goal and goal.aim is Aim.CHECKPOINT:
        return f"checkpoint {goal.checkpoint} (piece {goal.places[0].index + 1})"
    return "the finish"


def _next_place(node: Node) -> Place | None:
    """Where a node's signs lead after the place that it is on."""
    sign = node.bearing.sign if node.bearing else None
    while sign and sign.spot.place is node.place:
        sign = sign.next
    return sign.spot.place if sign else None
