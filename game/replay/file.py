"""A replay as bytes. docs/replay-format.md describes them."""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import UNSET, DecodeError, Meta, Struct, UnsetType, json

from game.avatars import CHARACTER_NAMES
from game.courses.course import Course
from game.courses.endless import EndlessCourse
from game.courses.files import MEGABYTE, MOST_WRITTEN_BYTES, file_error, read_bounded
from game.courses.fixed import FixedCourse
from game.courses.reader import parse_linked
from game.courses.writer import plan_text
from game.errors import printable
from game.replay import format1
from game.replay.checks import impossible_part
from game.replay.history import Table
from game.replay.replay import MOST_CHANGES, MOST_EVENTS, MOST_TICKS, Replay
from game.replay.track import COLUMNS, EVENT_COLUMNS, Track
from game.sim.command import Command
from game.sim.state import EventKind, Progress
from game.storage.files import write_file

SUFFIX = ".replay"
MAGIC = b"\x89BBRPL\r\n"  # as in PNG, a transfer that treats the file as text spoils this visibly
FORMAT = 3
ENDLESS_GENERATOR = 1  # a seed must always make the same platforms; a test pins them
PREAMBLE = struct.Struct("<8sIII")  # the magic, the format, and the body's length and CRC-32
MOST_BYTES = 32 * MEGABYTE
MOST_HEADER_BYTES = 8192
MOST_FIELDS = 64

Version = Annotated[int, Meta(ge=0, le=1_000_000)]
ChangeCount = Annotated[int, Meta(ge=0, le=MOST_CHANGES)]


class ReplayHeader(Struct, omit_defaults=True):
    """The JSON object that says what the rest of the body holds. Unknown keys are ignored."""

    rules: Version
    avatar: str
    digest: str
    ticks: Annotated[int, Meta(ge=0, le=MOST_TICKS)]
    changes: Annotated[dict[str, ChangeCount], Meta(max_length=MOST_FIELDS)] = {}
    marks: ChangeCount = 0  # format 1 has these in place of changes and events
    events: Annotated[int, Meta(ge=0, le=MOST_EVENTS)] | UnsetType = UNSET
    seed: int | UnsetType = UNSET  # Endless has this and a generator in place of a course's text
    generator: Version = 0
    course_bytes: Annotated[int, Meta(ge=0, le=MOST_WRITTEN_BYTES)] = 0


class _Damaged(Exception):
    """A replay cannot be read. The message is the reason that follows "this replay is damaged"."""


_DAMAGE = _Damaged, DecodeError, UnicodeDecodeError, RecursionError, zlib.error


def write_replay(replay: Replay, path: Path) -> None:
    write_file(path, encode(replay))


def read_replay(path: Path) -> Replay:
    """The replay in a file, named after it. Raises InputError."""
    replay = decode(read_bounded(path, MOST_BYTES, "replay file"), str(path))
    return replace(replay, name=printable(path.stem))


def encode(replay: Replay) -> bytes:
    """The bytes of a replay's file, in the latest format."""
    track = replay.track
    counts = {name: len(rows) for name, rows in track.changes.items()}
    header = ReplayHeader(replay.rules, replay.avatar, replay.digest, replay.ticks, counts)
    tables = [replay.inputs, track.rows, *track.changes.values()]
    if not track.inferred:
        header.events = len(track.events)
        tables.append(track.events)
    if replay.course.seed is not None:
        text = b""
        header.seed = replay.course.seed
        header.generator = ENDLESS_GENERATOR
    else:
        text = plan_text(replay.course.plan).encode(errors="replace")
        header.course_bytes = len(text)
    head = json.encode(header)
    packer = zlib.compressobj()
    parts = [packer.compress(len(head).to_bytes(4, "little") + head + text)]
    for table in tables:
        parts += map(packer.compress, _pack(table))
    body = b"".join([*parts, packer.flush()])
    return PREAMBLE.pack(MAGIC, FORMAT, len(body), zlib.crc32(body)) + body


def decode(data: bytes, source: str) -> Replay:
    """The replay in a file's bytes, safe to show. Errors call the file `source`."""
    if not data or not MAGIC.startswith(data[: len(MAGIC)]):
        raise file_error(source, "this is not a Blockbound replay; make one with --record FILE")
    try:
        if len(data) < PREAMBLE.size:
            raise _Damaged("it is cut off")
        _, version, size, checksum = PREAMBLE.unpack_from(data)
        body = data[PREAMBLE.size :]
        if version > FORMAT:
            raise file_error(
                source, f"it needs a newer Blockbound (replay format {version}); update the game"
            )
        if len(body) < size:
            raise _Damaged("it is cut off")
        if not version or (size, checksum) != (len(body), zlib.crc32(body)):
            raise _Damaged("its checksum does not match")
        return _read_body(_Inflater(body), version, source)
    except _DAMAGE as damage:
        raise file_error(source, f"this replay is damaged ({damage}); get a fresh copy") from None


class _Inflater:
    """Decompresses only as much as is asked for, so a file cannot choose how much memory it takes."""

    def __init__(self, body: bytes) -> None:
        self._rest = body
        self._zlib = zlib.decompressobj()

    def take(self, count: int) -> bytes:
        """The next `count` bytes."""
        data = self._up_to(count) if count else b""  # to zlib, 0 means no limit
        if len(data) < count:
            raise _Damaged("it holds less than it says")
        return data

    def finish(self) -> None:
        """Check that nothing is left."""
        if self._up_to(1) or not self._zlib.eof or self._zlib.unused_data:
            raise _Damaged("it does not end where it says")

    def _up_to(self, count: int) -> bytes:
        data = self._zlib.decompress(self._rest, count)
        self._rest = self._zlib.unconsumed_tail
        return data


def _read_header(body: _Inflater) -> ReplayHeader:
    size = int.from_bytes(body.take(4), "little")
    if size > MOST_HEADER_BYTES:
        raise _Damaged("its header is too long")
    return json.decode(body.take(size), type=ReplayHeader)


def _read_body(body: _Inflater, version: int, source: str) -> Replay:
    header = _read_header(body)
    if header.avatar not in CHARACTER_NAMES:
        raise _Damaged("its avatar is unknown")
    course = _read_course(header, body, source)
    columns = len(Command._fields) - (version < 3)  # format 3 added the dive
    inputs = np.pad(_unpack(body, header.ticks, columns), ((0, 0), (0, len(Command._fields) - columns)))
    rows = _unpack(body, header.ticks + 1, COLUMNS)
    changes = _read_marks(header, body) if version == 1 else _read_changes(header, body)
    events = _unpack(body, header.events or 0, EVENT_COLUMNS)
    body.finish()
    events = events[events[:, 1] <= max(EventKind)]  # the rest are a later release's
    replay = Replay(course, header.avatar, inputs, Track(rows, changes, events), header.digest, header.rules)
    if part := impossible_part(replay):
        raise _Damaged(f"it holds an impossible {part}")
    if header.events is UNSET:
        return replace(replay, track=Track(rows, changes, format1.infer_events(replay), inferred=True))
    return replay


def _read_marks(header: ReplayHeader, body: _Inflater) -> dict[str, Table]:
    marks = _unpack(body, header.marks, 3)
    if not np.isin(marks[:, 1], range(format1.TIMER_OFF + 1)).all():
        raise _Damaged("it holds an impossible event")
    return format1.changes_in(marks)


def _read_changes(header: ReplayHeader, body: _Inflater) -> dict[str, Table]:
    """The history of each field of Progress. Fields that only a later release has are passed over."""
    if not set(format1.FIELDS) <= set(header.changes):
        raise _Damaged("its header lacks some changes")
    if sum(header.changes.values()) > MOST_CHANGES:
        raise _Damaged("it holds too many changes")
    tables = {name: _unpack(body, count, 2) for name, count in header.changes.items()}
    return {name: table for name, table in tables.items() if name in Progress._fields}


def _read_course(header: ReplayHeader, body: _Inflater, source: str) -> Course:
    if header.seed is UNSET:
        text = body.take(header.course_bytes).decode()
        return FixedCourse(parse_linked(text, f"the course in {source}"))
    if header.generator > ENDLESS_GENERATOR:
        needs = f"Endless version {header.generator}"
        raise file_error(source, f"it needs a newer Blockbound ({needs}); update the game")
    if not header.generator:
        raise _Damaged("its seed has no generator")
    return EndlessCourse(header.seed)


def _pack(table: Table) -> Iterator[bytes]:
    """Each column as its differences, low bytes first. They are small, so the rest is runs of zeros."""
    for column in table.T:
        changes = np.diff(column.astype(np.int32), prepend=np.int32(0))
        folded = (changes << 1) ^ (changes >> 31)  # 0, -1, 1, -2 become 0, 1, 2, 3
        yield folded.astype("<i4").view(np.uint8).reshape(-1, 4).T.tobytes()


def _unpack(body: _Inflater, rows: int, columns: int) -> Table:
    table = np.empty((columns, rows), np.int32)
    for column in table:
        planes = np.frombuffer(body.take(4 * rows), np.uint8).reshape(4, rows)
        folded = np.stack(list(planes), axis=1).view("<u4").ravel()
        changes = (folded >> 1).astype(np.int32) ^ -(folded & 1).astype(np.int32)
        np.cumsum(changes, dtype=np.int32, out=column)
    return table.T
