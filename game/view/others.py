"""The other racers in one player's picture: solid, until they would hide the player or the next landing."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from engine.camera import Camera
from engine.geometry import Shape, Vec2, Vec3, add, clamp, dot, less
from engine.scene import Instance, Layer
from game.courses.course import Course
from game.sim.state import State
from game.view.avatar import figure
from game.view.character_fade import HALF_FIGURE
from game.view.characters import CHARACTERS
from game.view.follower import Follower
from game.view.outfits import wearing
from game.view.run_view import RunView
from game.view.sightline import CHEST, next_landing
from game.view.statues import statue

THINNEST, FADE_A_TICK = 0.28, 0.12
TOUCHING_METRES = 0.8  # from the player
LENS_METRES = 1.5, 3.5  # from the camera: where they are gone, and where they are whole
IN_THE_WAY_METRES = 9.0  # from the player; nobody further off is asked
MOST_ANIMATED, ANIMATED_METRES = 2, 16.0  # the rest are statues
MOST_TAGS, TAG_METRES = 4, 45.0
TAG_ROOM = 0.11, 0.06  # of the picture's height, to each side and up and down: a landing there hides a tag
SIGHT_METRES = 90.0
LOOK_TICKS = 4  # between looks for the next landing


class Other(NamedTuple):
    follower: Follower
    character: str
    hat: str


class Others:
    def __init__(self) -> None:
        self.opacity: dict[int, float] = {}  # by seat, nearest first
        self._others: dict[int, Other] = {}
        self._landing: Vec3 | None = None

    def update(self, view: RunView, others: dict[int, Other]) -> None:
        """Move on by one tick."""
        state, eye = view.actor.state, view.rig.camera(1.0, 0.0).eye
        feet, before, self.opacity, self._others = state.body.position, self.opacity, {}, others
        away = sorted((dist(other.follower.position, feet), seat) for seat, other in others.items())
        if not away or away[0][0] > TAG_METRES:
            self._landing = None
        elif state.tick % LOOK_TICKS == 0:
            landing = next_landing(view.course.under(state), state, view.rig.yaw)
            self._landing = landing and landing[1]
        guarded = [add(feet, CHEST), *([self._landing] if self._landing else [])]
        for metres, seat in away:
            hides = metres < TOUCHING_METRES
            if TOUCHING_METRES <= metres < IN_THE_WAY_METRES:
                x, y, z = others[seat].follower.position
                body = Shape(x, y + HALF_FIGURE[1], z, *HALF_FIGURE)
                hides = any(body.crosses(eye, point, 0.2) for point in guarded)
            opacity = before.get(seat, 0.0 if hides else 1.0) + (-FADE_A_TICK if hides else FADE_A_TICK)
            if metres < SIGHT_METRES:
                self.opacity[seat] = clamp(opacity, THINNEST, 1.0)

    def draw(self, view: RunView, camera: Camera, blend: float) -> list[Instance]:
        parts: list[Instance] = []
        animated, (gone, whole), player = 0, LENS_METRES, view.actor.feet(blend)
        mine, ahead = view.actor.state.progress, camera.axes()[2]
        for seat, opacity in self.opacity.items():
            follower, character, hat = self._others[seat]
            feet = follower.feet(blend)
            metres = dist(add(feet, CHEST), camera.eye)
            # Right inside the player they would only muddy them.
            opacity = min(opacity, (metres - gone) / (whole - gone), 2 * dist(feet, player) - 0.4)
            if opacity <= 0 or dot(less(feet, camera.eye), ahead) < 0:
                continue
            if animated < MOST_ANIMATED and metres < ANIMATED_METRES and opacity > THINNEST:
                animated += 1
                pose = follower.last_pose.towards(follower.pose, blend)
                body = figure(wearing(CHARACTERS[character], hat), feet, pose)
            else:
                body = [statue(character, hat, feet, follower.pose)]
            parts += body if opacity == 1.0 else (part.faded(opacity, Layer.FIGURE) for part in body)
            if (
                follower.played.progress.signals
                or mine.signals
                or mine.rewound_tick != follower.played.progress.rewound_tick
            ):
                parts += _own_floor(view, follower.played, view.actor.tick(blend))
        return parts

    def tags(self, camera: Camera, blend: float, aspect: float) -> Iterator[tuple[int, Vec2]]:
        """The nearest few who are solid and in sight, and where each one's tag stands in the picture."""
        count, landing = 0, self._landing and camera.project(self._landing, aspect)
        for seat, opacity in self.opacity.items():
            head: Vec3 = add(self._others[seat].follower.feet(blend), (0.0, 2.2, 0.0))
            if opacity > 0.6 and LENS_METRES[1] < dist(head, camera.eye) < TAG_METRES:
                place = camera.project(head, aspect)
                if place and 0 < place[0] < 1 and 0 < place[1] < 1 and not _covers(place, landing, aspect):
                    yield seat, place
                    if (count := count + 1) == MOST_TAGS:
                        return


def _covers(tag: Vec2, landing: Vec2 | None, aspect: float) -> bool:
    across, down = TAG_ROOM
    return (
        landing is not None
        and abs(tag[0] - landing[0]) * aspect < across
        and abs(tag[1] - 0.02 - landing[1]) < down
    )


def _own_floor(view: RunView, theirs: State, tick: float) -> list[Instance]:
    """Each racer has their own bridges and lifts. One that the player lacks is drawn see-through."""
    if (index := theirs.body.ground) is None:
        return []
    mine: Course = view.course.under(view.actor.state)
    piece = view.course.under(theirs).piece(index)
    if mine.is_there(index) and (
        piece.simple or dist(piece.centre(tick), mine.piece(index).centre(tick)) < 0.5
    ):
        return []
    return [part.faded(0.45) for part in piece.draw(view.course_view.moment(index, theirs, tick))]
