"""Whatever is in a replay file, it is either refused in a line or safe to show."""

import json
import tracemalloc
import zlib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.courses.endless import EndlessCourse
from game.errors import InputError
from game.pieces.piece import DrawState
from game.replay.file import FORMAT, MAGIC, MOST_BYTES, PREAMBLE, decode, encode, read_replay, write_replay
from game.replay.recorder import record
from game.replay.replay import MOST_TICKS
from game.replay.track import GROUND
from game.replay.verify import verify
from tests.game.replay.runs import SAMPLES, endless_run, winning_run

RUN, ENDLESS = record(*winning_run()[:2]), record(*endless_run()[:2])
DATA, OLD = encode(RUN), (SAMPLES / "course-1.replay").read_bytes()


def sealed(body, version=FORMAT):
    """A file with a true checksum around any body."""
    return PREAMBLE.pack(MAGIC, version, len(body), zlib.crc32(body)) + body


def contents(data):
    return zlib.decompress(data[PREAMBLE.size :])


def with_header(data, **changes):
    plain = contents(data)
    end = 4 + int.from_bytes(plain[:4], "little")
    header = json.dumps(json.loads(plain[4:end]) | changes).encode()
    return sealed(zlib.compress(len(header).to_bytes(4, "little") + header + plain[end:]), data[len(MAGIC)])


def with_track(replay, **parts):
    return encode(replace(replay, track=replace(replay.track, **parts)))


def refused(data):
    with pytest.raises(InputError, match=r"run\.replay") as error:
        decode(data, "run.replay")
    return str(error.value)


def refuse_or_show(data):
    try:
        replay = decode(data, "run.replay")
    except InputError as error:
        assert str(error).isprintable()
        return
    course = replay.course
    eventful = [
        tick for rows in (*replay.track.changes.values(), replay.track.events) for tick in rows[:, 0].tolist()
    ]
    for tick in {0, replay.ticks, *eventful, *range(0, replay.ticks, 20)}:
        assert all(event.piece is None or course.piece(event.piece) for event in replay.track.events_at(tick))
        state = replay.state_at(tick)
        assert 1 <= state.progress.checkpoint <= len(course.checkpoints)
        assert state.race_ticks >= 0
        assert state.progress.zone is None or course.piece(state.progress.zone).kind == "zone"
        assert all(course.piece(coin).kind == "coin" for coin in state.progress.coins)
        assert all(course.piece(index).draw(DrawState(tick, since)) for index, since in state.progress.timers)
        assert state.body.ground is None or (state.body.ground >= 0 and course.piece(state.body.ground))
    assert set(replay.splits) <= {2}


def test_a_file_stands_alone_and_is_small(tmp_path):
    path = tmp_path / "new folder" / "é.replay"
    write_replay(RUN, path)
    assert verify(read_replay(path)) == verify(RUN)
    assert path.stat().st_size < 2500


@pytest.mark.parametrize("seed", [0, -(2**63), 2**64])
def test_any_seed_that_the_command_line_takes_is_kept(seed):
    assert decode(encode(record(EndlessCourse(seed), [])), "run").course.seed == seed


def test_places_that_cannot_be_written_or_read(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path, tmp_path / "file" / "run.replay"):
        with pytest.raises(InputError, match="Cannot write"):
            write_replay(RUN, path)
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    for name, words in {
        "": "a folder",
        "gone": "no such",
        "file": "not a Blockbound",
        "huge": "32 MB",
    }.items():
        with pytest.raises(InputError, match=words):
            read_replay(tmp_path / name)


def test_every_cut_and_every_flipped_byte_is_refused():
    for at in range(1, len(DATA)):
        assert "cut off" in refused(DATA[:at])
        refused(DATA[:at] + bytes([DATA[at] ^ 0x10]) + DATA[at + 1 :])
    assert "damaged" in refused(DATA + b"\0")
    assert "damaged" in refused(sealed(DATA[PREAMBLE.size :] + b"\0"))
    assert "damaged" in refused(sealed(DATA[PREAMBLE.size : -3]))


def test_a_newer_file_asks_for_an_update():
    assert "update the game" in refused(sealed(b"anything", version=FORMAT + 1))
    assert "update the game" in refused(with_header(encode(ENDLESS), generator=2))
    newer_course = contents(DATA).replace(b"format = 3", b"format = 9")
    assert "update the game" in refused(sealed(zlib.compress(newer_course)))


@pytest.mark.parametrize(
    "key", ["ticks", "marks", "changes", "events", "course_bytes", "rules", "avatar", "seed"]
)
@pytest.mark.parametrize("value", [-1, MOST_TICKS * 100, 1.5, True, None, "1", [[]]], ids=repr)
def test_a_bad_header_is_refused(key, value):
    assert "damaged" in refused(with_header(OLD if key == "marks" else DATA, **{key: value}))


@pytest.mark.parametrize(
    "more",
    [{"coins": -1}, {"coins": 2_000_000}, {str(n): 0 for n in range(99)}, {"respawns": None}],
    ids=range(4),
)
def test_bad_counts_of_changes_are_refused(more):
    counts = {name: len(rows) for name, rows in RUN.track.changes.items()} | more
    assert "damaged" in refused(with_header(DATA, changes={k: n for k, n in counts.items() if n is not None}))


def test_a_later_releases_field_and_kind_of_event_are_passed_over():
    events = np.vstack([[1, 99, 0, 0, 0, 0], RUN.track.events])
    later = with_track(
        RUN, changes={"keys found": RUN.track.changes["coins"], **RUN.track.changes}, events=events
    )
    assert verify(decode(later, "later")).valid


@pytest.mark.parametrize("start", [b"", b"\xff" * 4, contents(DATA)], ids=["zeros", "header", "tail"])
def test_a_bomb_is_not_unpacked(start):
    bomb = sealed(zlib.compress(start + bytes(30_000_000), 1))
    tracemalloc.start()
    message = refused(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "damaged" in message
    assert peak < 2_000_000


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("start_tick", 900, "start"),
        ("finish_tick", 5, "finish"),
        ("checkpoint", 3, "checkpoint"),
        ("respawns", -1, "count of falls"),
        ("zone", 0, "zone"),
        ("coins", 0, "coin"),
        ("timers", 99, "timer"),
    ],
)
def test_an_impossible_change_is_refused(field, value, words):
    rows = RUN.track.changes[field].copy()
    rows[:, 1] = value
    assert f"impossible {words}" in refused(with_track(RUN, changes={**RUN.track.changes, field: rows}))


@pytest.mark.parametrize(("column", "value"), [(0, 0), (0, 10**6), (1, 0), (2, 11), (2, -2), (4, 2**31 - 1)])
def test_an_impossible_event_is_refused(column, value):
    events = RUN.track.events.copy()
    events[0, column] = value
    assert "impossible" in refused(with_track(RUN, events=events))


@pytest.mark.parametrize("replay", [RUN, ENDLESS])
def test_more_events_in_a_tick_than_the_course_could_cause_are_refused(replay):
    assert "crowd of events" in refused(with_track(replay, events=replay.track.events.repeat(40, axis=0)))


@pytest.mark.parametrize(
    ("replay", "column", "value"),
    [(RUN, 0, -(2**31)), (RUN, 4, 10**6), (RUN, GROUND, -2), (RUN, GROUND, 11), (ENDLESS, GROUND, 16)],
)
def test_an_impossible_row_is_refused(replay, column, value):
    rows = replay.track.rows.copy()
    rows[7, column] = value
    assert "impossible" in refused(with_track(replay, rows=rows))


def test_an_impossible_command_is_refused():
    assert "impossible command" in refused(encode(replace(RUN, inputs=RUN.inputs | 2)))


@pytest.mark.slow
@settings(max_examples=250)
@given(st.sampled_from([DATA, encode(ENDLESS), OLD]), st.randoms(use_true_random=True))
def test_random_bytes_under_a_true_checksum(data, random):
    plain = bytearray(contents(data))
    for _ in range(random.randint(1, 3)):
        at = random.choice([random.randrange(len(plain)), random.randrange(1000), -random.randint(1, 150)])
        plain[at] = random.choice([0, 1, 2, 57, 255, random.randrange(256)])
    refuse_or_show(sealed(zlib.compress(plain, 1), data[len(MAGIC)]))


@pytest.mark.slow
@settings(max_examples=150)
@given(st.lists(st.tuples(*[st.integers(0, 99)] * 3, st.integers(-12, 12)), max_size=3), st.booleans())
def test_random_changes_and_events_under_a_true_checksum(edits, inferred):
    changes, events = {name: rows.copy() for name, rows in RUN.track.changes.items()}, RUN.track.events.copy()
    tables = [table for table in (*changes.values(), events) if len(table)]
    for number, row, column, value in edits:
        table = tables[number % len(tables)]
        table[row % len(table), column % table.shape[1]] = value
    refuse_or_show(with_track(RUN, changes=changes, events=events, inferred=inferred))
