"""The save: what it keeps, and what it does with a file that it cannot trust."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.storage.folder import DataFolder
from game.storage.json_file import MOST_BYTES
from game.storage.saves import Saves

SAMPLE = Path(__file__).parents[2] / "samples" / "save-1.json"
DAMAGE = {
    "empty": b"",
    "zeros": bytes(200),
    "cut short": SAMPLE.read_bytes()[:40],
    "binary": bytes(range(256)),
    "a list": b"[1]",
    "no format": b"{}",
    "a word for a format": b'{"format": "one"}',
    "a word for a number": b'{"format": 1, "best_distance": "far"}',
    "a boolean": b'{"format": 1, "best_distance": true}',
    "negative": b'{"format": 1, "best_ticks": {"lava": -1}}',
    "nan": b'{"format": 1, "best_distance": NaN}',
    "a list for a table": b'{"format": 1, "best_stages": [3]}',
    "a list for an avatar": b'{"format": 1, "avatar": []}',
    "a huge number": b'{"format": 1, "best_distance": ' + b"9" * 400 + b"}",
    "a huger number": b'{"format": 1, "best_distance": ' + b"9" * 9000 + b"}",
    "a huge file": b'{"format": 1}' + b" " * MOST_BYTES,
    "nested": b'{"format": 1, "x": ' + b"[" * 500 + b"]" * 500 + b"}",
    "nested absurdly": b"[" * 200_000,
}


@pytest.fixture
def folder():
    folder = DataFolder()
    folder.path.mkdir()
    return folder


def save_distance(metres):
    """One whole run of the game. Returns what the player was told."""
    folder = DataFolder()
    Saves(folder).record_distance(metres)
    folder.flush()
    return folder.notices()


def test_the_first_format_opens(folder):
    shutil.copy(SAMPLE, folder.path / "save.json")
    saves = Saves(folder)
    assert (saves.avatar, saves.best_distance) == ("ninja", 412)
    assert (saves.best_stage("lava"), saves.best_time("spinner")) == (4, 1834)
    assert folder.notices() == []


def test_a_new_player_has_no_bests(folder):
    saves = Saves(folder)
    assert (saves.avatar, saves.best_distance, saves.best_stage("x"), saves.best_time("x")) == (
        None,
        0,
        1,
        None,
    )


def test_only_bests_are_kept(folder):
    saves = Saves(folder)
    for metres, stage, avatar in ((10.9, 2, "robot"), (30.9, 4, "yellow"), (20, 3, "ninja")):
        saves.record_distance(metres)
        saves.record_stage("lava", stage)
        saves.choose_avatar(avatar)
    assert [saves.record_time("lava", ticks) for ticks in (900, 800, 800, 850)] == [True, True, False, False]
    folder.flush()
    for view in (saves, Saves(DataFolder())):
        assert (view.avatar, view.best_distance) == ("ninja", 30)
        assert (view.best_stage("lava"), view.best_time("lava")) == (4, 800)


def test_a_key_can_be_any_string(folder):
    saves, keys = (
        Saves(folder),
        ["", "format", "best_distance", "../x", "Lava", "lava", "雲\n\0", "\udcff", "a//b", '\\",}'],
    )
    for ticks, key in enumerate(keys):
        saves.record_time(key, ticks)
    folder.flush()
    assert list(map(Saves(DataFolder()).best_time, keys)) == list(range(len(keys)))


def test_unknown_fields_and_avatars_survive_a_rewrite(folder):
    fields = {"format": 1, "avatar": "wizard", "hats": [{"name": "top"}], "best_distance": 1}
    (folder.path / "save.json").write_text(json.dumps(fields))
    assert Saves(folder).avatar is None
    assert save_distance(5) == []
    assert json.loads((folder.path / "save.json").read_text()) == {**fields, "best_distance": 5}


@pytest.mark.slow
@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_save_is_set_aside_and_the_last_good_copy_used(folder, kind):
    save_distance(70)
    (folder.path / "save.json").write_bytes(DAMAGE[kind])
    assert Saves(folder).best_distance == 70
    (notice,) = folder.notices()
    assert "save.damaged-1.json" in notice and "last good copy" in notice
    folder.flush()
    assert (folder.path / "save.backup.json").exists()
    assert save_distance(80) == []
    assert (folder.path / "save.damaged-1.json").read_bytes() == DAMAGE[kind]


def test_the_message_names_a_damaged_field(folder):
    (folder.path / "save.json").write_bytes(DAMAGE["a word for a number"])
    (notice,) = save_distance(5)
    assert "best_distance" in notice and "Expected `int`" in notice


def test_a_save_with_a_comment_opens_and_keeps_it(folder):
    (folder.path / "save.json").write_text('{"format": 1, "best_stages": {"lava": 4},} // mine')
    assert save_distance(5) == []
    assert Saves(folder).best_stage("lava") == 4 and "// mine" in (folder.path / "save.json").read_text()


def test_a_large_save_is_not_held_to_the_limit_of_json5(folder):
    times = {f"{number:016x}": number for number in range(5000)}
    (folder.path / "save.json").write_text(json.dumps({"format": 1, "best_ticks": times}))
    assert save_distance(5) == []
    assert Saves(folder).best_time(f"{4999:016x}") == 4999


def test_no_damaged_file_is_ever_overwritten(folder):
    for name, text in (("save.json", "one"), ("save.backup.json", "two")):
        (folder.path / name).write_text(text)
    (notice,) = save_distance(5)
    assert "starting afresh" in notice
    (folder.path / "save.json").write_text("three")
    save_distance(6)
    assert sorted(path.read_text() for path in folder.path.glob("*damaged*")) == ["one", "three", "two"]
    assert Saves(folder).best_distance == 6


def test_damage_during_play_is_set_aside_too(folder):
    save_distance(70)
    saves = Saves(folder)
    (folder.path / "save.json").write_text("oops")
    saves.record_stage("lava", 2)
    folder.flush()
    again = Saves(DataFolder())
    assert (again.best_distance, again.best_stage("lava")) == (70, 2)
    assert (folder.path / "save.damaged-1.json").read_text() == "oops"


def test_deleting_the_save_starts_afresh(folder):
    save_distance(70)
    (folder.path / "save.json").unlink()
    assert Saves(folder).best_distance == 0


@pytest.mark.parametrize(("best", "understood"), [(70, 70), ({"endless": 70}, 0)])
def test_a_newer_save_is_left_whole(folder, best, understood):
    text = json.dumps({"format": 2, "best_distance": best})
    (folder.path / "save.json").write_text(text)
    saves = Saves(folder)
    assert saves.best_distance == understood
    saves.record_distance(99)
    folder.flush()
    (notice,) = folder.notices()
    assert "newer" in notice and saves.best_distance == 99
    assert [path.read_text() for path in folder.path.glob("*.json")] == [text]


def test_a_newer_save_that_appears_during_play_is_left_whole(folder):
    saves = Saves(folder)
    (folder.path / "save.json").write_text('{"format": 2}')
    saves.record_distance(99)
    folder.flush()
    assert (folder.path / "save.json").read_text() == '{"format": 2}'


def test_a_second_copy_with_worse_results_undoes_nothing(folder):
    other_folder = DataFolder()
    better, worse = Saves(folder), Saves(other_folder)
    better.choose_avatar("robot")
    for saves, where, score in ((better, folder, 5), (worse, other_folder, 3)):
        saves.record_distance(score)
        saves.record_stage("lava", score)
        saves.record_time("lava", 100 - score)
        where.flush()
    both = Saves(DataFolder())
    assert (both.avatar, both.best_distance, both.best_stage("lava"), both.best_time("lava")) == (
        "robot",
        5,
        5,
        95,
    )


def test_two_copies_keep_each_others_choices_in_the_picker(folder):
    other_folder = DataFolder()
    one, other = Saves(folder), Saves(other_folder)
    one.remember("difficulty", "hard")
    folder.flush()
    other.remember("time_trial", True)
    other_folder.flush()
    assert Saves(DataFolder()).picker == {"difficulty": "hard", "time_trial": True}


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("lava"), inner),
    max_leaves=3,
)


@pytest.mark.slow
@given(st.dictionaries(st.sampled_from(["avatar", "best_distance", "best_stages", "best_ticks"]), anything))
def test_whatever_the_fields_hold_the_game_plays_on_and_saves(tmp_path_factory, fields):
    folder = DataFolder(tmp_path_factory.mktemp("any"))
    (folder.path / "save.json").write_text(json.dumps({"format": 1, **fields}))
    saves = Saves(folder)
    saves.record_distance(saves.best_distance + 1)
    saves.record_time("lava", 0)
    folder.flush()
    again = Saves(folder)
    assert (again.best_distance, again.best_time("lava")) == (saves.best_distance, 0)


def test_a_backup_that_cannot_be_written_is_no_lost_progress(folder):
    (folder.path / "save.backup.json").mkdir()
    Saves(folder).record_distance(5)
    folder.flush()
    (notice,) = folder.notices()
    assert (Saves(folder).best_distance, folder.failures()) == (5, []) and "save.backup.json" in notice


@pytest.mark.parametrize("is_written_between", [False, True])
def test_a_finish_clears_only_its_own_stage_and_leaves_no_empty_table(folder, is_written_between):
    saves = Saves(folder)
    for other_course in ({}, {"spinner": 2}):
        with saves.together():
            for key, stage in {"lava": 3, **other_course}.items():
                saves.record_unfinished(key, stage)
            if not is_written_between:
                saves.clear_unfinished("lava")
        folder.flush()
        saves.clear_unfinished("lava")
        folder.flush()
        assert json.loads((folder.path / "save.json").read_text()).get("unfinished") == (other_course or None)
