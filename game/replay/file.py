"""A replay as bytes. docs/replay-format.md describes them."""

import json
import struct
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from game.avatars import CHARACTER_NAMES
from game.courses.course import Course
from game.courses.endless import EndlessCourse
from game.courses.files import MEGABYTE, read_bounded, refusal
from game.courses.fixed import FixedCourse
from game.courses.reader import parse_linked
from game.courses.writer import plan_text
from game.errors import InputError, printable
from game.replay import format1
from game.replay.checks import flaw
from game.replay.history import Table
from game.replay.replay import MOST_CHANGES, MOST_EVENTS, MOST_TICKS, Replay
from game.replay.track import COLUMNS, EVENT_COLUMNS, Track
from game.sim.state import EventKind, Progress
from game.storage.files import write_file

SUFFIX = ".replay"
MAGIC = b"\x89BBRPL\r\n"  # as in PNG, a transfer that treats the file as text spoils this visibly
FORMAT = 2
ENDLESS_GENERATOR = 1  # a seed must always make the same platforms; a test pins them
PREAMBLE = struct.Struct("<8sIII")  # the magic, the format, and the body's length and CRC-32
MOST_BYTES = 32 * MEGABYTE
MOST_HEADER_BYTES = 8192
MOST_COURSE_BYTES = 12 * MEGABYTE  # a 4 MB course file can grow when it is written out again in UTF-8
MOST_FIELDS = 64


class _Damaged(Exception):
    """Says what is wrong, to follow "this replay is damaged"."""


def write_replay(replay: Replay, path: Path) -> None:
    write_file(path, encode(replay))


def read_replay(path: Path) -> Replay:
    return replace(
        decode(read_bounded(path, MOST_BYTES, "replay file"), str(path)), name=printable(path.stem)
    )


def bulk(path: Path) -> int:
    """A replay's ticks plus the bytes of its course, from its header alone; 0 if that cannot be read."""
    try:
        header = _header(_Inflater(memoryview(read_bounded(path, MOST_BYTES, "replay"))[PREAMBLE.size :]))
        return _count(header, "ticks", MOST_TICKS) + _count(
            {"course_bytes": 0} | header, "course_bytes", MOST_COURSE_BYTES
        )
    except (InputError, _Damaged):
        return 0


def encode(replay: Replay) -> bytes:
    header: dict[str, Any] = {"rules": replay.rules, "avatar": replay.avatar, "digest": replay.digest}
    track = replay.track
    tables = [replay.inputs, track.rows, *track.changes.values()]
    header |= {"ticks": replay.ticks, "changes": {name: len(rows) for name, rows in track.changes.items()}}
    if not track.inferred:
        header["events"] = len(track.events)
        tables.append(track.events)
    if replay.course.seed is not None:
        text = b""
        header |= {"seed": replay.course.seed, "generator": ENDLESS_GENERATOR}
    else:
        text = plan_text(replay.course.plan).encode(errors="replace")
        header |= {"course_bytes": len(text)}
    head = json.dumps(header).encode()
    packer = zlib.compressobj()
    parts = [packer.compress(len(head).to_bytes(4, "little") + head + text)]
    for table in tables:
        parts += map(packer.compress, _pack(table))
    body = b"".join([*parts, packer.flush()])
    return PREAMBLE.pack(MAGIC, FORMAT, len(body), zlib.crc32(body)) + body


def decode(data: bytes, source: str) -> Replay:
    """The replay in a file's bytes, safe to show. Errors call the file `source`."""
    if not data or not MAGIC.startswith(data[: len(MAGIC)]):
        raise refusal(source, "this is not a Blockbound replay; make one with --record FILE")
    try:
        if len(data) < PREAMBLE.size:
            raise _Damaged("it is cut off")
        _, version, size, checksum = PREAMBLE.unpack_from(data)
        body = memoryview(data)[PREAMBLE.size :]
        if version > FORMAT:
            raise refusal(source, f"it needs a newer Blockbound (replay format {version}); update the game")
        if len(body) < size:
            raise _Damaged("it is cut off")
        if not version or (size, checksum) != (len(body), zlib.crc32(body)):
            raise _Damaged("its checksum does not match")
        return _read(_Inflater(body), version, source)
    except _Damaged as damage:
        raise refusal(source, f"this replay is damaged ({damage}); get a fresh copy") from None


class _Inflater:
    """Decompresses only as much as is asked for, so a file cannot choose how much memory it takes."""

    def __init__(self, body: memoryview) -> None:
        self._rest = bytes(body)
        self._zlib = zlib.decompressobj()

    def take(self, count: int) -> bytes:
        if len(data := self._up_to(count) if count else b"") < count:
            raise _Damaged("it holds less than it says")
        return data

    def finish(self) -> None:
        if self._up_to(1) or not self._zlib.eof or self._zlib.unused_data:
            raise _Damaged("it does not end where it says")

    def _up_to(self, count: int) -> bytes:
        try:
            data = self._zlib.decompress(self._rest, count)
        except zlib.error:
            raise _Damaged("it cannot be unpacked") from None
        self._rest = self._zlib.unconsumed_tail
        return data


def _header(body: _Inflater) -> dict[str, Any]:
    size = int.from_bytes(body.take(4), "little")
    try:
        header = json.loads(body.take(size)) if size <= MOST_HEADER_BYTES else None
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or type(header.get("digest")) is not str:
        raise _Damaged("its header cannot be read")
    return header


def _read(body: _Inflater, version: int, source: str) -> Replay:
    header = _header(body)
    if header.get("avatar") not in CHARACTER_NAMES:
        raise _Damaged("its avatar is unknown")
    ticks = _count(header, "ticks", MOST_TICKS)
    rules = _count(header, "rules")
    course = _course(header, body, source)
    inputs = _unpack(body, ticks, 4)
    rows = _unpack(body, ticks + 1, COLUMNS)
    changes = _marks(header, body) if version == 1 else _changes(header, body)
    inferred = version == 1 or "events" not in header
    events = _unpack(body, 0 if inferred else _count(header, "events", MOST_EVENTS), EVENT_COLUMNS)
    body.finish()
    events = events[events[:, 1] <= max(EventKind)]  # the rest are a later release's
    replay = Replay(course, header["avatar"], inputs, Track(rows, changes, events), header["digest"], rules)
    if part := flaw(replay):
        raise _Damaged(f"it holds an impossible {part}")
    if inferred:
        return replace(replay, track=Track(rows, changes, format1.infer_events(replay), inferred))
    return replay


def _marks(header: dict[str, Any], body: _Inflater) -> dict[str, Table]:
    marks = _unpack(body, _count(header, "marks", MOST_CHANGES), 3)
    if not np.isin(marks[:, 1], range(format1.TIMER_OFF + 1)).all():
        raise _Damaged("it holds an impossible event")
    return format1.changes_in(marks)


def _changes(header: dict[str, Any], body: _Inflater) -> dict[str, Table]:
    """Fields that only a later release has are passed over."""
    counts = header.get("changes")
    if not isinstance(counts, dict) or len(counts) > MOST_FIELDS or not set(format1.FIELDS) <= set(counts):
        raise _Damaged("its header cannot be read")
    if sum(_count(counts, name, MOST_CHANGES) for name in counts) > MOST_CHANGES:
        raise _Damaged("it holds too many changes")
    tables = {name: _unpack(body, count, 2) for name, count in counts.items()}
    return {name: table for name, table in tables.items() if name in Progress._fields}


def _count(header: dict[str, Any], key: str, most: int = 1_000_000) -> int:
    value = header.get(key)
    if type(value) is not int or not 0 <= value <= most:
        raise _Damaged(f'"{key[:40]}" is not a whole number up to {most:,}')
    return value


def _course(header: dict[str, Any], body: _Inflater, source: str) -> Course:
    if "seed" not in header:
        try:
            text = body.take(_count(header, "course_bytes", MOST_COURSE_BYTES)).decode()
        except UnicodeDecodeError:
            raise _Damaged("its course is not text") from None
        return FixedCourse(parse_linked(text, f"the course in {source}"))
    generator = _count(header, "generator")
    if generator > ENDLESS_GENERATOR:
        raise refusal(source, f"it needs a newer Blockbound (Endless version {generator}); update the game")
    if type(header["seed"]) is not int or not generator:
        raise _Damaged("its seed cannot be read")
    return EndlessCourse(header["seed"])


def _pack(table: Table) -> Iterator[bytes]:
    """Each column as its changes, low bytes first. Changes are small, so the rest is runs of zeros."""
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
