"""A character that follows a series of states, and is drawn between the last two."""

from math import dist

from engine.geometry import Vec3, mix
from engine.scene import Instance
from game.sim.state import State
from game.view.avatar import Pose, figure
from game.view.characters import CHARACTERS

TELEPORT_METRES = 3.0  # a longer move in one tick is a respawn, and is not blended


class Actor:
    def __init__(self, character: str, state: State, yaw: float) -> None:
        self.character = character
        self.state = self.last_state = state
        self.pose = self._last_pose = Pose(yaw)

    def follow(self, state: State, top_speed: float, mat: float = 0.0, audience: float | None = None) -> None:
        """`mat` is the thickness of what lies on the floor here. A winner turns to the yaw of `audience`."""
        jumped = dist(state.body.position, self.state.body.position) > TELEPORT_METRES
        self.last_state, self.state = state if jumped else self.state, state
        self._last_pose = self.pose
        self.pose = self.pose.after(state.body, top_speed, state.finished, mat, audience)

    @property
    def stepped(self) -> bool:
        """Whether a foot came down in the last tick."""
        return int(self.pose.steps) != int(self._last_pose.steps)

    def face(self, yaw: float) -> None:
        self.pose = self._last_pose = self.pose._replace(yaw=yaw)

    def tick(self, blend: float) -> float:
        return self.last_state.tick + (self.state.tick - self.last_state.tick) * blend

    def feet(self, blend: float) -> Vec3:
        return mix(self.last_state.body.position, self.state.body.position, blend)

    def draw(self, blend: float) -> list[Instance]:
        return figure(CHARACTERS[self.character], self.feet(blend), self._last_pose.towards(self.pose, blend))
