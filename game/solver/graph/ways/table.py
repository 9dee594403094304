"""The table of ways. A new one is a subclass of `Way`, and a row here."""

from game.solver.graph.survey import Survey
from game.solver.graph.ways.launchers import Launchers
from game.solver.graph.ways.power_ups import PowerUps
from game.solver.graph.ways.ropes import Ropes
from game.solver.graph.ways.walls import WallKicks
from game.solver.graph.ways.way import Way
from game.solver.graph.ways.zip_lines import ZipLines

WAYS: tuple[type[Way], ...] = ZipLines, Ropes, Launchers, PowerUps, WallKicks


def ways_on(survey: Survey) -> dict[Way, list[int]]:
    """The ways that a course offers, each with those of its pieces that are there."""
    course = survey.inventory.course
    pieces = course.loaded(course.spawn) if course.modes or course.powers else ()
    offered = {
        way(survey): [index for index, piece in pieces if way.suits(piece) and survey.is_there(index)]
        for way in WAYS
        if not way.power or way.power in course.powers
    }
    return {way: indexes for way, indexes in offered.items() if indexes}
