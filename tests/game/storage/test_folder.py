"""The data folder and its writing thread."""

import threading
from functools import partial

import pytest

from game.storage.files import write_file
from game.storage.folder import DataFolder
from game.storage.saves import Saves
from game.storage.settings import Settings


def test_the_folder_is_the_argument_or_the_variable_or_the_platforms(tmp_path, monkeypatch):
    assert DataFolder(tmp_path / "chosen").ghosts == tmp_path / "chosen" / "ghosts"
    assert DataFolder().path == tmp_path / "data"
    monkeypatch.setenv("BLOCKBOUND_DATA_DIR", "")
    assert DataFolder().path.name == "blockbound"


def test_nothing_is_created_until_something_is_written():
    folder = DataFolder()
    Saves(folder).record_distance(0.9)
    Settings(folder, {"quality": "low"})
    folder.flush()
    assert not folder.path.exists()
    assert folder.notices() == []


def test_jobs_run_in_order_and_the_caller_does_not_wait():
    folder, gate, done = DataFolder(), threading.Event(), []
    folder.later(partial(gate.wait, 10))
    for number in range(20):
        folder.later(partial(done.append, number))
    assert done == []
    gate.set()
    folder.flush()
    assert done == list(range(20))


def test_a_gathered_job_runs_once_however_often_it_is_asked_for():
    folder, done = DataFolder(), []
    job = partial(done.append, 1)
    for _ in range(100):
        folder.debounce(job)
    folder.flush()
    assert done == [1]


def test_failed_writes_are_reported_once_and_later_ones_still_run(tmp_path):
    folder = DataFolder()
    folder.path.touch()
    for path in (folder.path / "one", folder.path / "two" / "three", tmp_path / "fine"):
        folder.later(partial(write_file, path, b"data"))
    folder.flush()
    (notice,) = folder.notices()
    assert "Could not save" in notice and "--data-dir" in notice
    assert folder.notices() == []
    assert (tmp_path / "fine").read_bytes() == b"data"


def test_a_bug_in_a_job_is_raised_by_flush_after_the_other_jobs():
    folder, done = DataFolder(), []
    folder.later(lambda: 1 / 0)
    folder.later(partial(done.append, 1))
    with pytest.raises(ZeroDivisionError):
        folder.flush()
    assert done == [1]
