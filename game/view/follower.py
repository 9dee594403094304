"""Another racer, as they are shown: smoothly, however unevenly their ticks arrive.

They are played back a little behind the newest tick, slower as that margin runs out and faster when it
grows. What they stand on has moved since, so they are carried along with it to the present.
"""

from collections.abc import Sequence
from itertools import product
from math import dist, hypot

from engine.geometry import Vec3, above, add, mix, scaled, subtract
from game.courses.course import Course
from game.pieces.piece import Piece
from game.sim.air_press import KICK_METRES
from game.sim.hanging import HANDS_METRES
from game.sim.movement_modes import mode_started_by
from game.sim.respawn import stand
from game.sim.spots import is_clear, pieces_at
from game.sim.state import Event, EventKind, State
from game.sim.walls import wall_beside
from game.view.actor import TELEPORT_METRES
from game.view.pose import Pose
from game.view.yaw_frame import shifted

Recent = Sequence[tuple[State, list[Event]]]  # a tick apart, the newest last

MARGIN_TICKS = 5, 22  # between which it plays at the true speed
FASTEST = 1.8  # times the true speed
HURRY_TICKS = 40  # each so many ticks over the margin add the true speed once more
SKIP_TICKS = 270  # from further behind, as a latecomer is, it skips ahead
EASING = 0.12  # of the speed, a tick
SLIP_METRES = 0.1  # a tick: how fast a change of carrier is made up
LOOK_AHEAD_TICKS = 12
NO_OFFSET = 0.0, 0.0, 0.0


class Follower:
    """The playback of one other racer's run."""

    def __init__(self, state: State, yaw: float, aside: Vec3 = NO_OFFSET) -> None:
        """The racer is shown at the offset `aside` until they set off, since all start on one spot."""
        self.played = state  # the state that is being shown
        self.events: list[Event] = []  # those that led to it
        self.position = self.last_position = state.body.position  # where they are to be seen
        self.pose = self.last_pose = Pose(yaw)
        self._tick = state.tick
        self._cursor = float(state.tick)
        self._speed = 1.0
        self._carrier: int | None = None
        self._slip = NO_OFFSET
        self._aside = aside

    @property
    def state(self) -> State:
        """The racer's state as it is shown, at the viewer's tick."""
        state = self.played
        if state.progress.mode:  # a somersault is as far on as it was
            state = state.with_progress(mode_tick=self._tick - state.mode_ticks)
        return state.with_body(position=self.position)._replace(tick=self._tick)

    def feet(self, blend: float) -> Vec3:
        return mix(self.last_position, self.position, blend)

    def follow(self, course: Course, recent: Recent, tick: int, is_live: bool) -> None:
        """Move on to the viewer's tick. A racer at this machine `is_live`, and needs no margin."""
        first = recent[0][0].tick
        newest = recent[-1][0].tick
        before = int(self._cursor)
        self._cursor = max(first, newest if is_live else self._next_cursor(min(newest, tick)))
        index = int(self._cursor) - first
        share = self._cursor % 1
        state, events = recent[index]
        passed = state.tick - before
        if passed != 1:
            events = [*recent[index - 1][1], *events] if passed == 2 and index else []
        self._tick = tick
        self.played = state
        self.events = events
        course = course.under(state)
        feet = state.body.position
        if not is_live:
            if share:
                later = recent[index + 1][0].body.position
                if dist(feet, later) < TELEPORT_METRES:
                    feet = mix(feet, later, share)
            feet = self._carried(course, recent, index, feet)
        if state.progress.start_tick is not None:
            self._aside = _shortened(self._aside, SLIP_METRES / 2)
        feet = add(feet, self._aside)
        self.last_position = feet if dist(feet, self.position) > TELEPORT_METRES else self.position
        self.position = feet
        is_stalled = not is_live and self._speed <= 0.3
        self.last_pose = self.pose
        if state.progress.mode:  # its line or wall has moved on too
            state = self.state
        self.pose = self.pose.after(course, state.with_body(velocity=NO_OFFSET) if is_stalled else state)

    def _next_cursor(self, newest: int) -> float:
        """The fractional tick to show next. It eases the playback speed, to keep a margin behind `newest`."""
        margin = newest - self._cursor
        least, most = MARGIN_TICKS
        if margin > SKIP_TICKS:
            return newest - most
        wanted = margin / least if margin < least else min(1 + max(margin - most, 0) / HURRY_TICKS, FASTEST)
        speed = self._speed + (wanted - self._speed) * EASING
        self._speed = max(min(speed, margin / 3), 0.0)  # it brakes in time
        return min(self._cursor + self._speed, newest)

    def _carried(self, course: Course, recent: Recent, index: int, feet: Vec3) -> Vec3:
        """The feet, moved along with the racer's floor from the shown tick to the viewer's.

        In the air they go with the floor that they left, until a landing is a few ticks off.
        """
        old = self._carrier
        support = _support(course, self.played)
        if support is None:
            support = _support(course, recent[min(index + LOOK_AHEAD_TICKS, len(recent) - 1)][0])
        if support is not None:
            self._carrier = support if course.piece(support).pace else None

        def carried_by(carrier: int | None) -> Vec3:
            return feet if carrier is None else _moved(course.piece(carrier), feet, self._cursor, self._tick)

        there = carried_by(self._carrier)
        if any(event.kind in (EventKind.RESPAWN, EventKind.TELEPORT) for event in self.events):
            self._slip = NO_OFFSET
        elif old != self._carrier:
            self._slip = add(self._slip, subtract(carried_by(old), there))
        self._slip = _shortened(self._slip, SLIP_METRES)
        return add(there, self._slip)


def starting_line(course: Course, state: State) -> list[Vec3]:
    """Offsets from the spawn, nearest first, at which there is room to stand on the same still floor."""
    spawn = state.body.position
    ground = state.body.ground
    if ground is None or course.piece(ground).pace:
        return []
    course = course.under(state)
    offsets = []
    for ahead, right in product((0.0, 1.3, -1.3), (1.3, -1.3, 2.6, -2.6, 3.9, -3.9)):
        offset = shifted(NO_OFFSET, course.forward, (right, 0.0, -ahead))
        there = state._replace(body=stand(course, add(spawn, offset), state))
        is_level = there.body.ground is not None and abs(there.body.position[1] - spawn[1]) < 0.05
        if is_level and is_clear(pieces_at(course, there.body.position), there):
            offsets.append(offset)
    return offsets


def _support(course: Course, state: State) -> int | None:
    """The piece that a racer holds, stands on or slides down."""
    if state.progress.mode and state.held is not None:  # the feet may drag over a floor
        return state.held
    wall = wall_beside(course, state, KICK_METRES) if state.body.air.wall_ticks else None
    return wall.piece if wall else state.support


def _moved(piece: Piece, feet: Vec3, tick: float, later: float) -> Vec3:
    """Where a piece takes the feet between two ticks. Someone who hangs from it stays under their hold."""
    stance = mode_started_by(piece).stance if piece.starts_mode else None
    if not (stance and stance.hangs):
        return piece.carried(feet, tick, later)
    hold = piece.line_at(tick)[0] if stance.swings else above(feet, HANDS_METRES)
    return add(feet, subtract(piece.carried(hold, tick, later), hold))


def _shortened(offset: Vec3, by: float) -> Vec3:
    """An offset made shorter by some metres, down to nothing."""
    metres = hypot(*offset)
    return scaled(offset, 1 - by / metres) if metres > by else NO_OFFSET
