"""The Tower: six sections drawn by a seed, one above another, with no checkpoints."""

from collections.abc import Sequence
from dataclasses import replace

from engine.geometry import above
from game.courses.generator.builder import describe, rounded
from game.courses.plan import CameraPlan, Plan, Sky
from game.courses.rng import Rng
from game.courses.tower.building import LOBBY_METRES, add_crown, add_landing, add_lobby, add_walls, is_landing
from game.courses.tower.practice import add_checkpoint, is_for_practice
from game.courses.tower.sections import FAMILIES, buttons, wraparounds
from game.courses.tower.storey import STOREY_METRES, Storey, TowerSection
from game.pieces.finish import Finish
from game.pieces.prop import Prop

TOWER_NAME = "The Tower"


def tower(seed: int, difficulty: str, practice: bool = False) -> Plan:
    """The tower for any whole number and one of DIFFICULTIES. Practice adds checkpoints."""
    rng = Rng("tower", seed, difficulty)
    sections = rng.shuffled([rng.pick(family) for family in FAMILIES])
    # A wraparound looks blocked to the solver, which would keep going back to any timed button below it.
    wrap = next(i for i, section in enumerate(sections) if section in wraparounds.SECTIONS)
    button = next(i for i, section in enumerate(sections) if section in buttons.SECTIONS)
    if button < wrap:
        sections[wrap], sections[button] = sections[button], sections[wrap]
    about = describe(seed, difficulty) + (" · Practice" if practice else "")
    return build_tower(sections, rng.pick((-1, 1)), difficulty, practice, about)


def section_at(plan: Plan, height: float) -> Plan:
    """The section of a tower that contains a height, as a course from its landing to the next."""
    landings = [(index, piece) for index, piece in enumerate(plan.pieces) if is_landing(piece)]
    passed = sum(piece.position[1] < height + 1.0 for _, piece in landings[1:])
    first, start = landings[passed]
    pieces = plan.pieces
    spawn = (start.position[0], start.bounds[4], start.position[2]) if passed else plan.spawn
    if passed + 1 < len(landings):
        last, end = landings[passed + 1]
        goal = Finish(position=above(end.position, 1.0), size=(2.0, 1.0, 2.0))
        pieces = (*pieces[: last + 1], goal)
    # What is left out becomes scenery, which the solver ignores, so that the rest keep their numbers.
    kept = (
        Prop(position=spawn) if (passed and index < first) or is_for_practice(piece) else piece
        for index, piece in enumerate(pieces)
    )
    return replace(plan, spawn=spawn, fall_height=spawn[1] - 3.0, pieces=tuple(kept))


def build_tower(
    sections: Sequence[TowerSection], mirror: int, difficulty: str, practice: bool, about: str = ""
) -> Plan:
    """A tower of these sections, lowest first. `mirror` is 1 to wind anticlockwise, or -1."""
    colors = *(section.color for section in sections), "gold"
    storeys = [
        Storey(number, LOBBY_METRES + number * STOREY_METRES, mirror, difficulty, color)
        for number, color in enumerate(colors)
    ]
    spawn = add_lobby(storeys[0], colors[1])  # against which the first section stands out
    for number, (storey, section) in enumerate(zip(storeys, sections, strict=False)):
        add_landing(storey)
        if practice:
            add_checkpoint(storey, section, number, is_last=number == len(sections) - 1)
        section.build(storey)
        add_walls(storey, section, number)
    add_crown(storeys[-1])
    return Plan(
        name=TOWER_NAME,
        about=about,
        hud="tower",
        spawn=rounded(spawn.point),
        forward=float(spawn.yaw),
        fall_height=-8.0,
        ordered=False,
        sky=Sky(color="#58b4f5", horizon="#e2f4ff", below="#7cc4fa", sunlight="#fffaf0", fog=200.0),
        camera=CameraPlan(distance=9.5, pitch=30.0, route=tuple(p for s in storeys for p in s.route)),
        pieces=tuple(piece for storey in storeys for piece in storey.pieces),
    )
