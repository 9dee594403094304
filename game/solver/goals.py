"""The things that a run must touch, in order, and the guide to each."""

from enum import Enum
from typing import NamedTuple

from game.sim.state import State
from game.solver.bearings import bearing
from game.solver.guide import BLOCKED_SECONDS, Guide, Tolls
from game.solver.network import Network
from game.solver.places import Place
from game.solver.survey import Survey, Work


class Aim(Enum):
    CHECKPOINT = "checkpoint"
    COIN = "coin"
    FINISH = "finish"
    STAND = "stand"


class Goal(NamedTuple):
    aim: Aim
    places: tuple[Place, ...]  # any one will do
    checkpoint: int = 0

    def met(self, state: State, stood_on: Place | None) -> bool:
        if self.aim is Aim.CHECKPOINT:
            return state.progress.checkpoint >= self.checkpoint
        if self.aim is Aim.COIN:
            return self.places[0].index in state.progress.coins
        return state.finished if self.aim is Aim.FINISH else stood_on in self.places


def required(survey: Survey, after_checkpoint: int, most: int) -> list[Goal]:
    """The next checkpoints, at `most` so many, then the finish."""
    pads: dict[int, list[Place]] = {}
    for index, stage in survey.course.names.stages.items():
        if after_checkpoint < stage <= after_checkpoint + most:
            pads.setdefault(stage, []).append(survey.trigger(index))
    goals = [Goal(Aim.CHECKPOINT, tuple(pads[stage]), stage) for stage in sorted(pads)]
    return [*goals, Goal(Aim.FINISH, tuple(map(survey.trigger, survey.finishes)))]


class Guides(dict[Goal, Guide]):
    """The guide to each goal, made when it is first needed and kept from one search to the next."""

    def __init__(self, network: Network) -> None:
        self.network = network

    def __missing__(self, goal: Goal) -> Guide:
        self.redraw(goal, {})
        return self[goal]

    def redraw(self, goal: Goal, tolls: Tolls) -> None:
        self[goal] = Guide(self.network, goal.places, tolls)


class Itinerary:
    """Goals in order. A leg is the part of a run during which one of them is due."""

    def __init__(self, guides: Guides, goals: list[Goal]) -> None:
        self.guides, self.goals, self.survey = guides, goals, guides.network.survey
        self.skipped: set[int] = set()

    def due(self, state: State, stood_on: Place | None, leg: int) -> int:
        """The first goal from `leg` on that is still wanted."""
        while leg < len(self.goals) and (leg in self.skipped or self.goals[leg].met(state, stood_on)):
            leg += 1
        return leg

    def guide(self, leg: int) -> Guide:
        return self.guides[self.goals[leg]]

    def strands(self, leg: int, before: State, after: State) -> Work[bool]:
        """Whether the detour for this leg's coin has lost the way to the next required goal."""
        if self.goals[leg].aim is not Aim.COIN:
            return False
        while self.goals[leg].aim is Aim.COIN:
            leg += 1
        now = yield from bearing(self.guide(leg), after)
        if now is None or now.seconds < BLOCKED_SECONDS:
            return now is None
        then = yield from bearing(self.guide(leg), before)
        return then is not None and then.seconds < BLOCKED_SECONDS
