"""The things that a run must touch, in order, and the guide to each."""

from enum import Enum
from typing import NamedTuple

from game.sim.state import State
from game.solver.bearings import bearing
from game.solver.guide import BLOCKED_SECONDS, Guide, Tolls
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
            return state.checkpoint >= self.checkpoint
        if self.aim is Aim.COIN:
            return self.places[0].index in state.coins
        return state.finished if self.aim is Aim.FINISH else stood_on in self.places


def required(survey: Survey, after_checkpoint: int, most: int) -> list[Goal]:
    """The next checkpoints, at `most` so many, then the finish."""
    pads = list(enumerate(survey.course.checkpoints, 1))[after_checkpoint:][:most]
    goals = [Goal(Aim.CHECKPOINT, (survey.trigger(pad),), number) for number, pad in pads if pad is not None]
    return [*goals, Goal(Aim.FINISH, tuple(map(survey.trigger, survey.finishes)))]


class Itinerary:
    """Goals in order. A leg is the part of a run during which one of them is due."""

    def __init__(self, survey: Survey, goals: list[Goal], guides: dict[Goal, Guide]) -> None:
        self.survey, self.goals, self.guides = survey, goals, guides
        self.skipped: set[int] = set()

    def due(self, state: State, stood_on: Place | None, leg: int) -> int:
        """The first goal from `leg` on that is still wanted."""
        while leg < len(self.goals) and (leg in self.skipped or self.goals[leg].met(state, stood_on)):
            leg += 1
        return leg

    def guide(self, leg: int) -> Guide:
        goal = self.goals[leg]
        if goal not in self.guides:
            self.redraw(leg, {})
        return self.guides[goal]

    def redraw(self, leg: int, tolls: Tolls) -> None:
        self.guides[self.goals[leg]] = Guide(self.survey, self.goals[leg].places, tolls)

    def stranded(self, state: State, leg: int) -> Work[bool]:
        """Whether taking the coin before this leg has left no way on to the next required goal."""
        if self.goals[leg - 1].aim is not Aim.COIN:
            return False
        while self.goals[leg].aim is Aim.COIN:
            leg += 1
        guide = self.guide(leg)
        onward = yield from bearing(guide, state, guide.known_seconds + BLOCKED_SECONDS / 10)
        return onward is None or onward.seconds >= BLOCKED_SECONDS > guide.known_seconds - BLOCKED_SECONDS / 2
