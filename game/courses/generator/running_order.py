"""Which sections a course has, and in what order."""

from game.courses.dice import Dice
from game.courses.generator.levels import Level
from game.courses.generator.sections import CLIMBS, FINALES, IDEAS, OPENERS
from game.courses.generator.sections.section import Section

CLIMBS_A_COURSE = 2  # any more, and a fall from the last stage would take too long


def running_order(dice: Dice, level: Level) -> list[Section]:
    """Plain jumps, then one new idea a stage, then a finale that combines two of those ideas."""
    finale = dice.pick(FINALES)
    climbs = _dealt(dice, CLIMBS, finale, CLIMBS_A_COURSE)
    ideas = _dealt(dice, IDEAS, finale, level.stages - CLIMBS_A_COURSE - 2)
    middle = sorted(dice.shuffled(ideas), key=lambda section: section.challenge)
    # One climb in each half, so that the view keeps changing.
    early, late = dice.shuffled(climbs)
    middle.insert(dice.whole(len(middle) - 1, len(middle)), late)
    middle.insert(dice.whole(1, 2), early)
    return [dice.pick(OPENERS), *middle, finale]


def _dealt(dice: Dice, deck: tuple[Section, ...], finale: Section, count: int) -> list[Section]:
    """Some of a deck, among them all that the finale builds on."""
    return sorted(dice.shuffled(deck), key=lambda section: section not in finale.builds_on)[:count]
