"""The kinds of section, by the part that they play. Each file lists its own at its end."""

from game.courses.generator.sections import climbs, dangers, finales, floors, jumps, rides

OPENERS = jumps.OPENERS
CLIMBS = climbs.SECTIONS
IDEAS = jumps.IDEAS + dangers.SECTIONS + rides.SECTIONS + floors.SECTIONS
FINALES = finales.SECTIONS
