"""A character that follows a series of states, and is drawn between the last two."""

from math import dist

from engine.geometry import Vec3, mix
from engine.scene import Instance
from engine.tilted import Tilted
from game.courses.course import Course
from game.sim.physics import STEP_METRES
from game.sim.state import State
from game.view.avatar import figure
from game.view.characters import Costume, character_named
from game.view.outfits import with_hat
from game.view.pose import Pose

TELEPORT_METRES = 3.0  # a longer move in one tick is a respawn or a teleport, and is not blended


class Actor:
    """The character of one run: its last two states, and its pose in each."""

    def __init__(self, character: str | Costume, state: State, yaw: float) -> None:
        self.character = character
        self.state = self.last_state = state
        self.pose = self._last_pose = Pose(yaw)

    def follow(self, course: Course, state: State, audience: float | None = None) -> None:
        """Take the next state. A winner turns to the yaw `audience`."""
        teleported = dist(state.body.position, self.state.body.position) > TELEPORT_METRES
        self.last_state = state if teleported else self.state
        self.state = state
        self._last_pose = self.pose
        course = course.under(state)
        self.pose = self.pose.after(course, state, _mat_height(course, state), audience)

    def settle(self, course: Course) -> None:
        """Take up at once the pose that the current state calls for, with no easing."""
        course = course.under(self.state)
        pose = self.pose._replace(raised=_mat_height(course, self.state))
        self.pose = self._last_pose = pose.settled(course, self.state)

    @property
    def stepped(self) -> bool:
        """Whether a foot came down in the last tick."""
        return int(self.pose.steps) != int(self._last_pose.steps)

    def face(self, yaw: float) -> None:
        """Turn to a yaw at once."""
        self.pose = self._last_pose = self.pose._replace(yaw=yaw)

    def tick(self, blend: float) -> float:
        """The fractional tick that is shown, `blend` of the way between the last two states."""
        return self.last_state.tick + (self.state.tick - self.last_state.tick) * blend

    def feet(self, blend: float) -> Vec3:
        return mix(self.last_state.body.position, self.state.body.position, blend)

    def draw(self, blend: float, hat: str = "") -> list[Instance]:
        character = with_hat(character_named(self.character), hat)
        return figure(character, self.feet(blend), self._last_pose.towards(self.pose, blend))


def _mat_height(course: Course, state: State) -> float:
    """The height above the feet of the top of a pad or an arrow that they stand in.

    On a tilted floor it is negative, since the body rests on its uphill rim.
    """
    if state.body.ground is None:
        return 0.0
    x, y, z = state.body.position
    floor = course.piece(state.body.ground).solid_at(state.tick, None)
    drop = floor.top(x, z) - y if isinstance(floor, Tilted) else 0.0
    mats = (piece.mat(state.tick) for _, piece in course.near((x, y, z)))
    heights = [mat.top(x, z) - y for mat in mats if mat and mat.clearance(x, z)[0] < 0.15]
    return max(
        (height for height in heights if 0 < height < STEP_METRES), default=0.7 * drop * (-0.5 < drop < 0)
    )
