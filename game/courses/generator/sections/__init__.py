"""Which sections a course has, and in what order. Each file here lists its own at its end."""

from game.courses.generator.route import RouteSection
from game.courses.generator.sections import climbs, dangers, finales, floors, jumps, rides
from game.courses.rng import Rng

OPENERS = jumps.OPENERS
CLIMBS = climbs.SECTIONS
IDEAS = jumps.IDEAS + dangers.SECTIONS + rides.SECTIONS + floors.SECTIONS
FINALES = finales.SECTIONS
SECTIONS = OPENERS + CLIMBS + IDEAS + FINALES
CLIMB_COUNT = 2  # any more, and a fall from the last stage would take too long


def choose_sections(rng: Rng, stages: int) -> list[RouteSection]:
    """Plain jumps, then one new idea a stage, then a finale that combines two of those ideas."""
    finale = rng.pick(FINALES)
    climbs = _sample(rng, CLIMBS, finale, CLIMB_COUNT)
    ideas = _sample(rng, IDEAS, finale, stages - CLIMB_COUNT - 2)
    middle = sorted(rng.shuffled(ideas), key=lambda section: section.challenge)
    # One climb in each half, so that the view keeps changing.
    early, late = rng.shuffled(climbs)
    middle.insert(rng.integer(len(middle) - 1, len(middle)), late)
    middle.insert(rng.integer(1, 2), early)
    return [rng.pick(OPENERS), *middle, finale]


def _sample(
    rng: Rng, options: tuple[RouteSection, ...], finale: RouteSection, count: int
) -> list[RouteSection]:
    """Some of the options at random, including all that the finale builds on."""
    return sorted(rng.shuffled(options), key=lambda section: section not in finale.builds_on)[:count]
