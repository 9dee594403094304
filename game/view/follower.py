"""Another racer, as they are shown: smoothly, however unevenly their ticks arrive.

They are played back a little behind the newest tick, slower as that margin runs out and faster when it
grows. What they stand on has moved since, so they are carried along with it to the present.
"""

from collections.abc import Sequence
from itertools import islice, product
from math import dist, hypot

from engine.geometry import Vec3, add, facing, less, mix, scaled
from game.courses.course import Course
from game.sim.respawn import stand
from game.sim.spots import is_clear, pieces_about
from game.sim.state import Event, State
from game.view.actor import TELEPORT_METRES, ladder_yaw
from game.view.avatar import Pose

Recent = Sequence[tuple[State, list[Event]]]  # a tick apart, the newest last

MARGIN_TICKS = 6, 18  # between which it plays at the true speed
FASTEST, HURRY_TICKS = 1.8, 40  # it gains the true speed again for each so many ticks over the margin
EASING = 0.12  # of the speed, a tick
SLIP_METRES = 0.1  # a tick: how fast a change of carrier is made up
LOOK_AHEAD_TICKS = 18
NO_WAY = 0.0, 0.0, 0.0


class Follower:
    def __init__(self, state: State, yaw: float, aside: Vec3 = NO_WAY) -> None:
        """They are shown `aside` from where they are until they set off, since all start on one spot."""
        self.state = state  # at the viewer's tick, and where they are to be seen
        self.events: list[Event] = []  # of the last tick
        self.last_feet = state.body.position
        self.pose = self.last_pose = Pose(yaw)
        self._cursor, self._speed = float(state.tick), 1.0
        self._carrier: int | None = None
        self._slip, self._aside = NO_WAY, aside

    def feet(self, blend: float) -> Vec3:
        return mix(self.last_feet, self.state.body.position, blend)

    def follow(self, course: Course, recent: Recent, tick: int, is_live: bool) -> None:
        """Move on to the viewer's tick. One who `is_live` is at this machine, and needs no margin."""
        first, newest, before = recent[0][0].tick, recent[-1][0].tick, int(self._cursor)
        self._cursor = max(first, newest if is_live else self._next_cursor(min(newest, tick)))
        index, share = int(self._cursor) - first, self._cursor % 1
        passed = range(max(before + 1 - first, 0, index - 3), index + 1)
        self.events = [event for n in passed for event in recent[n][1]]
        state = recent[index][0]
        course, feet = course.under(state), state.body.position
        if not is_live:
            if share and dist(feet, later := recent[index + 1][0].body.position) < TELEPORT_METRES:
                feet = mix(feet, later, share)
            feet = self._carried(course, recent, index, feet, tick)
        if self._aside is not NO_WAY:
            self._aside = _shortened(
                self._aside, 0.0 if state.progress.start_tick is None else SLIP_METRES / 2
            )
            feet = add(feet, self._aside)
        jumped = dist(feet, self.state.body.position) > TELEPORT_METRES
        self.last_feet, self.last_pose = feet if jumped else self.state.body.position, self.pose
        self.state = state._replace(tick=tick, body=state.body._replace(position=feet))
        body = state.body if is_live or self._speed > 0.3 else state.body._replace(velocity=NO_WAY)
        self.pose = self.pose.after(
            body, course.physics.speed, state.finished, 0.0, None, ladder_yaw(course, state)
        )

    def _next_cursor(self, newest: int) -> float:
        margin, (least, most) = newest - self._cursor, MARGIN_TICKS
        wanted = margin / least if margin < least else min(1 + max(margin - most, 0) / HURRY_TICKS, FASTEST)
        self._speed += (wanted - self._speed) * EASING
        self._speed = max(min(self._speed, margin / 3), 0.0)  # it brakes in time
        return min(self._cursor + self._speed, newest)

    def _carried(self, course: Course, recent: Recent, index: int, feet: Vec3, tick: int) -> Vec3:
        """In the air they go with what they will land on, or until that is known, with what they left."""

        def by(carrier: int | None) -> Vec3:
            return feet if carrier is None else course.piece(carrier).carried(feet, self._cursor, tick)

        carrier, state = self._carrier, recent[index][0]
        ahead = (
            [state] if state.supported else (s for s, _ in islice(recent, index, index + LOOK_AHEAD_TICKS))
        )
        for state in ahead:
            if state.supported:
                floor = state.progress.ladder if state.body.ground is None else state.body.ground
                carrier = floor if floor is not None and course.piece(floor).pace else None
                break
        there = by(carrier)
        if dist(feet, self.state.body.position) > TELEPORT_METRES and self.events:
            self._slip = NO_WAY
        elif carrier != self._carrier:
            self._slip = add(self._slip, less(by(self._carrier), there))
        self._carrier = carrier
        self._slip = _shortened(self._slip, SLIP_METRES)
        return add(there, self._slip)


def starting_line(course: Course, state: State) -> list[Vec3]:
    """Offsets from the spawn, nearest first, at which there is room to stand on the same still floor."""
    (ahead_x, ahead_z), spawn, ground = facing(course.forward), state.body.position, state.body.ground
    if ground is None or course.piece(ground).pace:
        return []
    course, offsets = course.under(state), []
    for ahead, right in product((0.0, 1.3, -1.3), (1.3, -1.3, 2.6, -2.6, 3.9, -3.9)):
        offset = ahead * ahead_x - right * ahead_z, 0.0, ahead * ahead_z + right * ahead_x
        there = state._replace(body=stand(course, add(spawn, offset), state))
        is_level = there.body.ground is not None and abs(there.body.position[1] - spawn[1]) < 0.05
        offsets += [offset] * (is_level and is_clear(pieces_about(course, there.body.position), there))
    return offsets


def _shortened(way: Vec3, by: float) -> Vec3:
    metres = hypot(*way)
    return scaled(way, 1 - by / metres) if metres > by else NO_WAY
