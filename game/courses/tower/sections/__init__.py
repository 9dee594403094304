"""The sections, by family. A tower takes one from each, and a family's colours are shades of one hue."""

from game.courses.tower.sections.buttons import beat_the_clock, missing_links, open_sesame
from game.courses.tower.sections.floors import blink, conveyors, crumble, tightrope
from game.courses.tower.sections.ladders import flying_trusses, ladder_leaps, truss_tops
from game.courses.tower.sections.machines import clockwork, lifts, springs, sweepers, updraught
from game.courses.tower.sections.pendulums import hammer_walk, swings, wrecking_balls
from game.courses.tower.sections.wraparounds import pillar_hugs, the_keep, wraparounds

WRAPS = wraparounds, the_keep, pillar_hugs
BUTTONS = beat_the_clock, missing_links, open_sesame
FAMILIES = (
    (ladder_leaps, truss_tops, flying_trusses),
    WRAPS,
    BUTTONS,
    (hammer_walk, swings, wrecking_balls),
    (tightrope, crumble, blink, conveyors),
    (springs, updraught, lifts, sweepers, clockwork),
)
