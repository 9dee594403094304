"""Laps and a finish that waits for checkpoints: the counters, each lap's time, and why the finish is shut."""

from collections.abc import Sequence
from math import dist

from engine.geometry import Vec3, facing
from engine.ui.widgets import Anchor, Box, Widget
from game.courses.course import Course
from game.hud.news import WARNING_TICKS
from game.hud.theme import (
    MIST,
    NAVY,
    YELLOW,
    caption,
    centred,
    clock,
    column,
    heading,
    in_rows,
    one_line,
)
from game.i18n import tr, tr_n
from game.sim.laps import stages_left
from game.sim.state import Event, EventKind, State

LAP_NOTICE_TICKS = 210
OPEN_TICKS = 150
LINE_METRES = 8.0  # from where a lap began, within which a player is still setting off
STANDING_METRES = 1.5  # and within which they have not yet moved
MOST_SPLITS = 8


class FinishNews:
    """Says that the finish is shut, when it is touched, and that it has opened."""

    message = ""
    _until_tick = 0
    _was_open = False
    _has_set_off = False  # whether the player has gone clear of where the lap began
    _lap_start: Vec3 | None = None  # None for the spawn

    def follow(self, course: Course, state: State, events: list[Event]) -> None:
        """Bring the message up to date after a tick."""
        if not course.counts_stages:
            return
        kinds = {event.kind for event in events}
        position = state.body.position
        if EventKind.LAP in kinds or EventKind.RESPAWN in kinds:
            self._lap_start = position
            self._has_set_off = False
        metres = dist(position, self._lap_start or course.spawn)
        self._has_set_off |= metres > LINE_METRES or state.progress.checkpoint > 1
        left = stages_left(course, state)
        can_win = not left and state.progress.lap >= course.laps
        if state.finished or state.tick > self._until_tick or kinds & {EventKind.CHECKPOINT, EventKind.LAP}:
            self.message = ""
        if EventKind.SHUT in kinds and not self._is_leaving_line(course, state, metres):
            self.message = tr_n(
                "The finish is shut: {count} checkpoint to go.",
                "The finish is shut: {count} checkpoints to go.",
                left,
            )
            self._until_tick = state.tick + WARNING_TICKS
        elif EventKind.CHECKPOINT in kinds and can_win and not (self._was_open or state.finished):
            self.message = tr("The finish is open!")
            self._until_tick = state.tick + OPEN_TICKS
        self._was_open = can_win

    def _is_leaving_line(self, course: Course, state: State, metres: float) -> bool:
        """Whether the player meets the finish only by starting on it, or just behind it on a ring."""
        if self._has_set_off:
            return False
        x, z = facing(course.forward)
        goes_forward = state.body.velocity[0] * x + state.body.velocity[2] * z >= 0.0
        return metres < STANDING_METRES or (course.laps > 1 and goes_forward)


def checkpoint_count(course: Course, state: State) -> str:
    """How many of this lap's stages have been reached, or "" on a course that has only one."""
    total = len(course.checkpoints)
    reached = total - stages_left(course, state)
    return tr("Checkpoint {number}/{total}", number=reached, total=total) if total > 1 else ""


def lap_count(course: Course, state: State) -> str:
    """The lap that is being run, or "" on a course that has only one."""
    if course.laps == 1:
        return ""
    # Translators: One time round a racing track.
    return tr("Lap {number}/{total}", number=state.progress.lap, total=course.laps)


def lap_notice(course: Course, state: State, times: Sequence[int]) -> list[Anchor]:
    """For a moment after a lap: its time, unless there are no `times`, and a word before the last lap."""
    progress = state.progress
    ended = dict(progress.lap_ends).get(progress.lap - 1)
    if ended is None or state.finished or state.tick - ended >= LAP_NOTICE_TICKS:
        return []
    lines: list[Widget] = []
    if times:
        lines.append(caption(_lap_time(progress.lap - 1, times[-1]), 22))
    if len(times) > 1 and times[-1] < min(times[:-1]):
        lines.append(one_line(tr("Fastest lap so far"), 15, MIST))
    if progress.lap == course.laps:
        lines.append(heading(tr("Final lap!"), 22, YELLOW, centred=True))
    return [Anchor(centred(*lines, pad=(18, 7), skin=NAVY), 0.5, 0)] if lines else []


def lap_splits(times: Sequence[int], most: int = MOST_SPLITS) -> Box | None:
    """Each lap's time, with the fastest in bold. Of more than `most`, that one and the latest are shown."""
    if len(times) < 2:
        return None
    fastest = times.index(min(times))
    shown = sorted(range(len(times)), key=lambda lap: (lap != fastest, -lap))[:most]
    cells = []
    for lap in sorted(shown):
        text = _lap_time(lap + 1, times[lap])
        cells.append(caption(text, 15, YELLOW) if lap == fastest else one_line(text, 15, MIST))
    return column(*in_rows(cells, 2, 18), gap=1, pad=(0, 2))


def _lap_time(number: int, ticks: int) -> str:
    # Translators: How long one lap took, such as "Lap 2: 0:41.50". Keep it short.
    return tr("Lap {number}: {time}", number=number, time=clock(ticks))
