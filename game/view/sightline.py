"""Fades whatever comes between the camera and the player, so the camera itself never has to lurch."""

from engine.geometry import Vec3, add, around, grown, mix
from game.courses.course import Course
from game.sim.state import State

FAINTEST = 0.16
FADE_A_TICK = 0.14
LENS_METRES = 0.7  # anything this near the camera would be cut open by its near plane


class Sightline:
    def __init__(self) -> None:
        self.faded: dict[int, float] = {}  # the opacity of each piece that is not fully shown

    def update(self, course: Course, state: State, eye: Vec3) -> None:
        """Move on by one tick."""
        chest = add(state.body.position, (0.0, 1.0, 0.0))
        faded = {index: alpha + FADE_A_TICK / 2 for index, alpha in self.faded.items()}
        for index, piece in course.within(grown(around(chest, eye), 1.5, 1.5, 1.5)):
            shape = piece.obstruction(state.tick)
            if shape is None or index == state.body.ground:
                continue
            if shape.crosses(eye, eye, LENS_METRES):
                faded[index] = FAINTEST
            elif shape.crosses(chest, eye, 0.1) or shape.crosses(mix(chest, eye, 0.6), eye, 1.0):
                faded[index] = max(self.faded.get(index, 1.0) - FADE_A_TICK, FAINTEST)
        self.faded = {index: alpha for index, alpha in faded.items() if alpha < 1.0}
