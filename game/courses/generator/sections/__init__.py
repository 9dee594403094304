"""The kinds of section, by the part that they play. A new kind is one function and one entry here."""

from game.courses.generator.sections.climbs import bounce_chain, lifts, ramps, spiral
from game.courses.generator.sections.dangers import hurdles, lava_doors, lava_floor, sweepers
from game.courses.generator.sections.finales import (
    carousel,
    factory,
    fire_and_ice,
    leap_of_faith,
    now_or_never,
    runway,
    toll_ferry,
)
from game.courses.generator.sections.floors import blinkers, conveyors, crumbling_bridge, ice, speed_run
from game.courses.generator.sections.jumps import beams, fork, pillars, stones, zigzag
from game.courses.generator.sections.rides import ferries, sliders, turntables

OPENERS = (stones, zigzag, pillars)
CLIMBS = (spiral, ramps, lifts, bounce_chain)
IDEAS = (
    *(beams, fork, hurdles, lava_floor, lava_doors, sweepers, ferries, sliders, turntables),
    *(crumbling_bridge, blinkers, conveyors, speed_run, ice),
)
FINALES = (carousel, factory, fire_and_ice, leap_of_faith, now_or_never, runway, toll_ferry)
