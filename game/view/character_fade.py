"""Makes the character see-through while it covers most of a platform ahead, or fills the picture.

A camera that is behind the player and does not bob cannot see round a jump: at its top the character is
in line with the very ground on which it will land. A broad platform shows on both sides, but a beam does not.
Under a roof the camera is so low that a standing character is in line with it too.
"""

from math import dist, hypot

from engine.geometry import Shape, Vec3, above, clamp
from engine.scene import Instance, Layer
from game.courses.course import Course
from game.sim.physics import BODY_RADIUS, Physics
from game.sim.state import State
from game.view.landing import leap_of, solids_in_reach

LEAST_OPACITY = 0.5
FADE_A_TICK = 0.1
LOW_METRES = 3.0  # a camera that is less far above the feet cannot see over the head
CLOSE_METRES = 0.9, 2.4  # from the camera to the head: where the character is gone, and where it is opaque
MOST_COVERED = 0.6  # of a platform's top
PROBES = [(across, along) for across in (-0.8, -0.4, 0.0, 0.4, 0.8) for along in (-0.6, 0.0, 0.6)]


class CharacterFade:
    """The opacity of the player's character, which eases from tick to tick."""

    def __init__(self) -> None:
        self.opacity = 1.0

    def update(self, course: Course, state: State, eye: Vec3) -> None:
        """Advance by one tick."""
        in_line = not state.supported or eye[1] < state.body.position[1] + LOW_METRES
        covering = in_line and not state.finished and _covers_a_landing(course, state, eye)
        self.opacity = clamp(self.opacity + (-FADE_A_TICK if covering else FADE_A_TICK), LEAST_OPACITY, 1.0)

    def over(self, figure: list[Instance], feet: Vec3, eye: Vec3) -> list[Instance]:
        """The figure as it should be drawn. It keeps its shadow."""
        gone, opaque = CLOSE_METRES
        opacity = clamp((dist(above(feet, 1.5), eye) - gone) / (opaque - gone), 0.0, self.opacity)
        if opacity == 1.0:
            return figure
        return [
            each for part in figure for each in (part.faded(opacity, Layer.FIGURE), part._replace(alpha=0.0))
        ]


def figure_box(feet: Vec3) -> Shape:
    """A box round a character who stands here, less its outstretched arms."""
    return Shape(*above(feet, 0.95), 0.5, 0.95, 0.4)


def _covers_a_landing(course: Course, state: State, eye: Vec3) -> bool:
    physics = leap_of(course, state)
    figure = figure_box(state.body.position)
    drop = 2 * physics.jump_height
    for _, solid in solids_in_reach(course.under(state), state, drop, drop / 2):
        if _in_range(solid, state, physics) and figure.crosses(eye, _on_top(solid, 0.0, 0.0), 0.3):
            covered = sum(figure.crosses(eye, _on_top(solid, *probe)) for probe in PROBES)
            if covered > MOST_COVERED * len(PROBES):
                return True
    return False


def _in_range(solid: Shape, state: State, physics: Physics) -> bool:
    """Whether a jump from here, or the rest of the jump in progress, could land on a solid."""
    x, y, z = state.body.position
    vx, vy, vz = state.body.velocity
    vy = vy if state.body.ground is None else physics.jump
    reach = Physics(max(physics.speed, hypot(vx, vz)), vy, physics.gravity).reach(solid.top(x, z) - y)
    return reach > 0 and solid.clearance(x, z)[0] < reach + BODY_RADIUS


def _on_top(shape: Shape, across: float, along: float) -> Vec3:
    x, z = shape.to_world(across * (shape.half_x + shape.radius), along * (shape.half_z + shape.radius))
    return x, shape.top(x, z), z
