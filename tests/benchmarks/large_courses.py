"""Courses of 20,000 pieces, each built in another way, for the editor's benchmark.

All are the same field of floors, 7 m apart. The second entry is near the spawn, to be edited.
"""

from dataclasses import replace

from game.courses.design import Design, NameTable, Prefab, PrefabCopy, Repeat, with_repeat
from game.pieces.finish import Finish
from game.pieces.platform import Platform
from game.sim.piece_movement import Motion

ACROSS = 20
METRES = 7
START = Platform(position=(0, -0.5, 7))
FINISH = Finish(position=(0, 1.5, -7000))


def floors(count):
    return [
        Platform(position=(n % ACROSS * METRES, -0.5, n // ACROSS * -METRES), color="red")
        for n in range(count)
    ]


def plain():
    return Design(pieces=(START, *floors(19_990), FINISH))


def riders():
    deck = replace(START, id="deck", motion=Motion(offset=(2, 0, 0)))
    return Design(pieces=(deck, *(replace(floor, parent="deck") for floor in floors(19_990)), FINISH))


def groups():
    """Each fifth floor moves, and the four before it ride it."""
    grouped = (
        replace(floor, id=f"g{n // 5}", motion=Motion(offset=(1, 0, 0)))
        if n % 5 == 4
        else replace(floor, parent=f"g{n // 5}")
        for n, floor in enumerate(floors(19_975))
    )
    return Design(pieces=(START, *grouped, FINISH))


def prefab():
    copies = (PrefabCopy(use="row", position=(0, 0, n * -METRES)) for n in range(997))
    return Design(prefabs=NameTable(row=Prefab(tuple(floors(ACROSS)))), pieces=(START, *copies, FINISH))


def repeat():
    first, *others = floors(ACROSS)
    row = with_repeat(replace(first, position=(-METRES, -0.5, 0)), Repeat(count=19_000, offset=(0, 0, -0.5)))
    return Design(pieces=(START, first, *others, row, FINISH))


def colors():
    named = (replace(floor, color="brick") for floor in floors(19_990))
    return Design(colors=NameTable(brick="#b5482a"), pieces=(START, *named, FINISH))


COURSES = {course.__name__: course for course in (plain, riders, groups, prefab, repeat, colors)}
