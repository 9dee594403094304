"""What the camera must show while an ability, a line or a launcher moves the player."""

from math import dist
from typing import NamedTuple

from engine.geometry import Vec2, Vec3, above, level_distance, mix
from engine.rotation import yaw_of
from game.courses.course import Course
from game.sim.abilities import physics_of
from game.sim.hanging import HANDS_METRES
from game.sim.movement_modes import current_mode
from game.sim.physics import STEP_METRES
from game.sim.state import State
from game.view.chimney import Chimney, chimney_after
from game.view.flight import Landing, arc_of, landing_of
from game.view.landing import floor_below

DEPTH_METRES = 40.0  # below the feet or their takeoff: how far down a landing is looked for
RIDE_SIGHT_METRES = 24.0  # of a longer ride, only so much is shown
DROP_METRES = 8.0  # under the end of a ride: a floor that is further down is not its landing


class Outlook(NamedTuple):
    """What matters to the camera in one tick. The defaults ask for nothing, as a run or a jump does."""

    goal: Vec3 | None = None  # to be in the picture with the player
    rest: Vec3 | None = None  # the feet's place at the middle of a swing or a zigzag, where the camera stays
    is_swinging: bool = False
    heading: float | None = None  # the yaw of a ride that the stick does not steer
    landing: Landing | None = None  # of a flight
    chimney: Chimney | None = None
    is_flight: bool = False  # whether more than a jump has happened since the body last stood

    def after(self, course: Course, state: State, last_ground: float) -> "Outlook":
        """The outlook one tick later. The body last stood or hung at the height `last_ground`."""
        if not (course.modes or course.powers):
            return self
        mode = current_mode(course, state)
        feet = state.body.position
        if mode.stance and mode.stance.hangs:
            assert state.held is not None
            top, end = course.piece(state.held).line_at(state.tick)
            if mode.stance.swings:
                lowest = above(top, -HANDS_METRES - dist(top, above(feet, HANDS_METRES)))
                return Outlook(rest=lowest, is_swinging=True, is_flight=True)
            return _ride(course, state, above(end, -HANDS_METRES), mode.facing(course, state))
        if state.supported:
            return Outlook()
        if not (state.progress.mode or self.is_flight or physics_of(course, state) != course.physics):
            return Outlook()
        chimney = chimney_after(self.chimney, course, state)
        landing = landing_of(course, state, arc_of(course, state, min(feet[1], last_ground) - DEPTH_METRES))
        # With no floor ahead, the likeliest place for one is level with the last.
        arc = arc_of(course, state, last_ground)
        goal = landing.spot if landing else arc.at(arc.seconds)
        if chimney:
            goal = chimney.way_up(feet) or chimney.centred(goal)
        rest = chimney.centred(feet) if chimney else None
        return Outlook(goal, rest, landing=landing, chimney=chimney, is_flight=True)


def _ride(course: Course, state: State, end: Vec3, ahead: Vec2 | None) -> Outlook:
    """The outlook on a line that leaves the feet at `end`."""
    feet = state.body.position
    floor = floor_below(course, state.with_body(ground=None), above(end, STEP_METRES))
    if floor is not None and floor > end[1] - DROP_METRES:
        end = end[0], floor, end[2]
    goal = mix(feet, end, RIDE_SIGHT_METRES / max(level_distance(feet, end), RIDE_SIGHT_METRES))
    return Outlook(goal, heading=yaw_of(ahead) if ahead else None, is_flight=True)
