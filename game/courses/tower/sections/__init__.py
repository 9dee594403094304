"""The sections, by family. A tower takes one from each, and a family's colours are shades of one hue."""

from game.courses.tower.sections import buttons, floors, ladders, machines, pendulums, wraparounds

FAMILIES = [family.SECTIONS for family in (ladders, wraparounds, buttons, pendulums, floors, machines)]
