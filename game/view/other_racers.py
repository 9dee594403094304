"""The other racers in one player's picture: solid, until they would hide the player or the next landing."""

from math import dist
from typing import NamedTuple

from engine.camera import Camera
from engine.geometry import Shape, Vec2, Vec3, add, dot, subtract
from engine.scene import Instance, Layer
from game.sim.state import State
from game.view.avatar import figure
from game.view.character_fade import figure_box
from game.view.characters import Costume, character_named
from game.view.follower import Follower
from game.view.landing import next_landing
from game.view.outfits import with_hat
from game.view.piece_memory import spare_line
from game.view.run_view import RunView
from game.view.sightline import CHEST
from game.view.statues import statue

LEAST_OPACITY = 0.28
FADE_A_TICK = 0.12
TOUCHING_METRES = 0.8  # from the player
LENS_METRES = 1.5, 3.5  # from the camera: where they are gone, and where they are whole
IN_THE_WAY_METRES = 9.0  # from the player; nobody further off counts as in the way
MOST_ANIMATED = 3  # the rest are statues
ANIMATED_METRES = 20.0  # from the camera
CROWD = 6  # among more than this, only the nearest is animated
MOST_TAGS = 4
TAG_METRES = 45.0
TAG_ROOM = 0.11, 0.06  # across and down, in picture heights: no tag is this near the player or the landing
SIGHT_METRES = 90.0
SEARCH_TICKS = 4  # between searches for who is in the way
HEAD = (0.0, 1.6, 0.0)
OVER_HEAD = (0.0, 2.2, 0.0)


class OtherRacer(NamedTuple):
    """Another racer: where they are shown, and what they wear."""

    follower: Follower
    character: str | Costume
    hat: str


class OtherRacers:
    """Draws the other racers and places their name tags. Each racer is known by seat number."""

    def __init__(self) -> None:
        self._others: dict[int, OtherRacer] = {}
        self._opacity: dict[int, float] = {}  # of those in sight, nearest first
        self._in_the_way: dict[int, bool] = {}  # the same racers
        self._landing: Vec3 | None = None
        self._ticks = 0

    def update(self, view: RunView, others: dict[int, OtherRacer]) -> None:
        """Advance by one tick."""
        if self._ticks % SEARCH_TICKS == 0 or others.keys() != self._others.keys():
            self._find_occluders(view, others)
        self._ticks += 1
        self._others = others
        self._opacity = {
            seat: max(self._opacity.get(seat, 0.0) - FADE_A_TICK, LEAST_OPACITY)
            if hides
            else min(self._opacity.get(seat, 1.0) + FADE_A_TICK, 1.0)
            for seat, hides in self._in_the_way.items()
        }

    def draw(self, view: RunView, camera: Camera, blend: float) -> list[Instance]:
        """The racers in sight. The nearest are animated figures, and the rest are statues."""
        parts: list[Instance] = []
        gone, whole = LENS_METRES
        player = view.actor.feet(blend)
        ahead = camera.axes()[2]
        animated = 1 if len(self._opacity) > CROWD else MOST_ANIMATED
        mine = view.actor.state.progress
        for seat, opacity in self._opacity.items():
            follower, character, hat = self._others[seat]
            feet = follower.feet(blend)
            theirs = follower.played.progress
            metres = dot(subtract(feet, camera.eye), ahead)
            # Right inside the player they would only muddy them.
            opacity = min(opacity, (metres - gone) / (whole - gone), 2 * dist(feet, player) - 0.4)
            if opacity <= 0:
                continue
            if animated and metres < ANIMATED_METRES and opacity > LEAST_OPACITY:
                animated -= 1
                pose = follower.last_pose.towards(follower.pose, blend)
                body = figure(with_hat(character_named(character), hat), feet, pose)
            else:
                body = [statue(character, hat, feet, follower.pose)]
            parts += body if opacity == 1.0 else (part.faded(opacity, Layer.FIGURE) for part in body)
            parts += spare_line(view.course, follower.played, feet, view.actor.tick(blend), opacity)
            if (theirs.signals, theirs.rewound_tick) != (mine.signals, mine.rewound_tick):
                parts += _missing_floor(view, follower.played, view.actor.tick(blend))
        return parts

    def tags(self, view: RunView, camera: Camera, blend: float, aspect: float) -> list[tuple[int, Vec2]]:
        """The seat and picture position of each name tag, for the nearest few who are solid and in sight."""
        player = view.actor.feet(blend)
        solid = {
            seat: self._others[seat].follower.feet(blend)
            for seat, opacity in self._opacity.items()
            if opacity > 0.6
        }
        if not solid:
            return []
        figures = [figure_box(feet) for feet in (player, *solid.values())]
        protected = [camera.project(point, aspect) for point in (add(player, HEAD), self._landing) if point]
        tags: list[tuple[int, Vec2]] = []
        for seat, feet in solid.items():
            head = add(feet, OVER_HEAD)
            if len(tags) == MOST_TAGS or dist(head, camera.eye) >= TAG_METRES:
                continue
            at = camera.project(head, aspect)
            if (
                at
                and all(0 < share < 1 for share in at)
                and not any(_tag_covers(at, spot, aspect) for spot in protected if spot)
                and not _is_behind(figures, add(feet, CHEST), camera.eye)
            ):
                tags.append((seat, at))
        return tags

    def _find_occluders(self, view: RunView, others: dict[int, OtherRacer]) -> None:
        """Find the racers in sight, and which of them would hide the player or the next landing."""
        state = view.actor.state
        eye = view.rig.camera(1.0, 0.0).eye
        feet = state.body.position
        self._in_the_way = {}
        away = sorted((dist(other.follower.position, feet), seat) for seat, other in others.items())
        landing = (
            next_landing(view.course.under(state), state, view.rig.yaw)
            if away and away[0][0] < TAG_METRES
            else None
        )
        self._landing = landing[1] if landing else None
        protected = [point for point in (add(feet, CHEST), self._landing) if point]
        for metres, seat in away:
            hides = metres < TOUCHING_METRES
            if TOUCHING_METRES <= metres < IN_THE_WAY_METRES:
                body = figure_box(others[seat].follower.position)
                hides = any(body.crosses(eye, point, 0.2) for point in protected)
            if metres < SIGHT_METRES:
                self._in_the_way[seat] = hides


def _is_behind(figures: list[Shape], chest: Vec3, eye: Vec3) -> bool:
    """Whether another figure hides a racer, and so would seem to wear their tag."""
    return any(box.crosses(eye, chest) and not box.crosses(chest, chest) for box in figures)


def _tag_covers(tag: Vec2, spot: Vec2, aspect: float) -> bool:
    across, down = TAG_ROOM
    return abs(tag[0] - spot[0]) * aspect < across and abs(tag[1] - 0.02 - spot[1]) < down


def _missing_floor(view: RunView, theirs: State, tick: float) -> list[Instance]:
    """The piece that a racer stands on, see-through, if their signals put it where the player's do not."""
    index = theirs.body.ground
    if index is None:
        return []
    mine = view.course.under(view.actor.state)
    piece = view.course.under(theirs).piece(index)
    if mine.is_there(index) and (
        piece.simple or dist(piece.centre(tick), mine.piece(index).centre(tick)) < 0.5
    ):
        return []
    return [part.faded(0.45) for part in piece.draw(view.course_view.draw_state(index, theirs, tick))]
