"""Which sections a course has, and in what order."""

from game.courses.generator.difficulty import Difficulty
from game.courses.generator.sections import CLIMBS, FINALES, IDEAS, OPENERS
from game.courses.generator.sections.section import Section
from game.courses.rng import Rng

CLIMBS_A_COURSE = 2  # any more, and a fall from the last stage would take too long


def running_order(rng: Rng, level: Difficulty) -> list[Section]:
    """Plain jumps, then one new idea a stage, then a finale that combines two of those ideas."""
    finale = rng.pick(FINALES)
    climbs = _dealt(rng, CLIMBS, finale, CLIMBS_A_COURSE)
    ideas = _dealt(rng, IDEAS, finale, level.stages - CLIMBS_A_COURSE - 2)
    middle = sorted(rng.shuffled(ideas), key=lambda section: section.challenge)
    # One climb in each half, so that the view keeps changing.
    early, late = rng.shuffled(climbs)
    middle.insert(rng.whole(len(middle) - 1, len(middle)), late)
    middle.insert(rng.whole(1, 2), early)
    return [rng.pick(OPENERS), *middle, finale]


def _dealt(rng: Rng, deck: tuple[Section, ...], finale: Section, count: int) -> list[Section]:
    """Some of a deck, among them all that the finale builds on."""
    return sorted(rng.shuffled(deck), key=lambda section: section not in finale.builds_on)[:count]
