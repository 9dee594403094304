"""Enough of each course file for a picture. Another process reads them, since a large one takes seconds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from heapq import nsmallest
from math import dist
from pathlib import Path
from typing import Any

from engine.geometry import Vec3, clamp
from game.courses.files import Stamp, extra_suffix_advice, stamp
from game.courses.plan import Plan
from game.courses.reader import UnplayableError, parse_fields, read_plan
from game.errors import InputError
from game.pieces.piece import Piece
from game.play.library import is_replay
from game.replay.file import read_replay
from game.solver.worker import Worker
from game.storage.unsaved import read_copy

MOST_PIECES = 250  # of a preview, so that drawing it fits in a frame
MOST_KEPT = 100
SLOW_BYTES = 600_000  # a larger file takes about as long to read as a new process takes to start


@dataclass(frozen=True, eq=False)
class Preview:
    """A course with only the pieces nearest its spawn, or the reason that its file cannot be read."""

    plan: Plan | None = None
    problem: str = ""
    unfinished: bool = False  # it can be edited, but not played yet
    race_ticks: int | None = None  # of a replay


class Previews:
    """Reads the files that are asked for, one at a time, and keeps those that were asked for last."""

    def __init__(self, read: Callable[[Path], Preview] | None = None) -> None:
        self._read = read or read_preview  # is called in the other process
        self._worker: Worker | None = None
        self._kept: dict[Path, tuple[Stamp, Preview]] = {}
        self._reading: tuple[Path, Stamp] | None = None

    @property
    def due_soon(self) -> bool:
        """Whether a preview is about to come. Drawing frames would only delay that of a slow file."""
        return self._reading is not None and not _is_slow(self._reading[1])

    def get(self, path: Path) -> Preview | None:
        """A file's preview, if it has been read. After an edit, the old one stays until the new one comes."""
        return self._kept[path][1] if path in self._kept else None

    def poll(self, wanted: Sequence[Path]) -> None:
        """Take the preview that has come, if any, and ask for the next that is missing or out of date."""
        for path in wanted:
            if path in self._kept:
                self._kept[path] = self._kept.pop(path)  # now the last to be forgotten
        self._receive()
        if self._reading and self._reading[0] not in wanted and not self.due_soon:
            self.close()  # rather than keep the wanted files waiting
        if not self._reading:
            self._ask_for_one(wanted)

    def close(self) -> None:
        """End the process. The next file that is asked for starts another."""
        if self._worker:
            self._worker.close()
        self._worker = None
        self._reading = None

    def _receive(self) -> None:
        if not (self._worker and self._reading):
            return
        path, version = self._reading
        preview = next(self._worker.answers(), None)
        if not self._worker.alive:
            self.close()
            preview = Preview()  # so that a file that ends the process is not tried again and again
        if preview:
            self._reading = None
            self._kept[path] = version, preview
            if len(self._kept) > MOST_KEPT:
                del self._kept[next(iter(self._kept))]

    def _ask_for_one(self, wanted: Sequence[Path]) -> None:
        """Large files go last, since all the others would wait for them."""
        versions = [(path, stamp(path)) for path in wanted]
        due = [(path, now) for path, now in versions if path not in self._kept or self._kept[path][0] != now]
        if due:
            self._reading = min(due, key=lambda file: _is_slow(file[1]))
            self._worker = self._worker or Worker(partial(_serve, self._read))
            self._worker.send(self._reading[0])


def _is_slow(version: Stamp) -> bool:
    return version is not None and version[1] > SLOW_BYTES


def _serve(read: Callable[[Path], Preview], pipe: Any) -> None:
    while True:
        pipe.send(read(pipe.recv()))


def read_preview(path: Path) -> Preview:
    """The preview of a course file, a replay, or a copy of discarded edits."""
    if advice := extra_suffix_advice(path):
        return Preview(problem=advice)
    try:
        if is_replay(path):
            replay = read_replay(path)
            course = replay.course  # Endless has no pieces in its plan
            pieces = course.plan.pieces or tuple(piece for _, piece in course.loaded(course.spawn))
            return Preview(opening_of(replace(course.plan, pieces=pieces)), race_ticks=replay.end.race_ticks)
        work = read_copy(path) if is_discarded_work(path) else None
        return Preview(opening_of(parse_fields(work.text, str(path)) if work else read_plan(path)))
    except UnplayableError as error:
        return Preview(opening_of(error.plan), unfinished=True)
    except InputError as error:
        return Preview(problem=str(error).removeprefix(str(path)).lstrip(",: "))


def is_discarded_work(path: Path) -> bool:
    return path.suffix == ".bak"


def opening_of(plan: Plan) -> Plan:
    """The plan with only the pieces that are nearest to its spawn."""
    pieces = nsmallest(MOST_PIECES, plan.pieces, key=lambda piece: _gap(piece, plan.spawn))
    return replace(plan, pieces=tuple(pieces), camera=Plan.camera)


def _gap(piece: Piece, point: Vec3) -> float:
    """The metres from a point to a piece's bounds."""
    bounds = piece.bounds
    return dist(point, [clamp(point[axis], bounds[axis], bounds[axis + 3]) for axis in range(3)])
