"""The ways of making a move: the plain one, and what to try when that fails."""

from typing import NamedTuple

from engine.geometry import Vec2, facing
from game.courses.dice import Dice

LONGEST_WAIT_TICKS = 900


class Opening(NamedTuple):
    """What to do before following the signs."""

    ticks: int = 0
    stick: Vec2 = (0.0, 0.0)  # held for those ticks; zero keeps the player in place
    hop: bool = False  # jump at once
    whim_seconds: float = 0.0  # how much worse than the best sign the chosen one may be

    @property
    def waits(self) -> bool:
        return self.ticks > 0 and self.stick == (0.0, 0.0)


class Style(NamedTuple):
    """How to run and jump. It holds until the next landing."""

    lead: float = 0.92  # jump as soon as the landing is within this share of reach
    overshoot: float = 1.5  # the most metres beyond the sign to land
    rush: bool = False  # fly at full speed instead of arriving just in time
    late: bool = False  # use all the coyote time
    nerve: float = 0.75  # wait until a moving target is within this share of reach
    pace: float = 1.0  # the share of top speed on the ground
    run_ticks: int = 12  # a run is cut this often, so that the search can branch from part-way along it


PLAIN = Opening(), Style()


def variation(number: int, wait_ticks: int, dice: Dice) -> tuple[Opening, Style]:
    """The `number`th thing to try from one state: first what a player would think of, then anything."""
    pause = Opening(ticks=dice.whole(10, 40))
    sensible = [
        PLAIN,
        (Opening(), Style(lead=0.0, overshoot=0.0, rush=True)),
        (Opening(hop=True), Style()),
        (pause, Style()) if wait_ticks else (Opening(), Style(lead=0.0, rush=True, late=True)),
    ]
    if number < len(sensible):
        return sensible[number]

    def chance(share: float) -> bool:
        return dice.between(0, 1) < share

    opening = Opening(hop=chance(0.3), whim_seconds=dice.pick((0.0, 0.0, 0.5, 2.0)))
    if wait_ticks and chance(0.5):
        longest = dice.pick((30, min(wait_ticks, LONGEST_WAIT_TICKS)))
        opening = opening._replace(ticks=dice.whole(1, longest))
    elif chance(0.45):
        opening = opening._replace(ticks=dice.whole(3, 25), stick=facing(dice.between(0, 360)))
    return opening, Style(
        lead=dice.pick((0.0, dice.between(0.3, 1.05), dice.between(0.7, 1.05))),
        overshoot=dice.pick((0.0, 0.7, 1.5, 4.0)),
        rush=chance(0.4),
        late=chance(0.15),
        nerve=dice.between(0.5, 1.4),
        pace=dice.between(0.3, 1.0) if chance(0.2) else 1.0,
        run_ticks=dice.pick((5, 8, 12)),
    )
