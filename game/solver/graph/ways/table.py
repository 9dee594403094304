"""The table of ways. A new one is a subclass of `Way`, and a row here."""

from game.solver.graph.survey import Survey
from game.solver.graph.ways.launchers import Launchers
from game.solver.graph.ways.power_ups import PowerUps
from game.solver.graph.ways.ropes import Ropes
from game.solver.graph.ways.walls import Walls
from game.solver.graph.ways.way import Way
from game.solver.graph.ways.zip_lines import ZipLines

WAYS: tuple[type[Way], ...] = ZipLines, Ropes, Launchers, PowerUps, Walls


def ways_on(survey: Survey) -> dict[int, Way]:
    """The way that each piece offers, for those that are there and offer one."""
    course = survey.inventory.course
    ways = [way(survey) for way in WAYS if not way.power or way.power in course.powers]
    if not (course.powers or course.modes):
        return {}
    pieces = [entry for entry in course.loaded(course.spawn) if survey.is_there(entry[0])]
    return {index: way for way in ways for index, piece in pieces if way.suits(piece)}
