"""Saving through kills, full disks, unusable folders and other copies of the game, in real processes."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent

import pytest

from game.replay.file import read_replay
from game.storage.folder import DataFolder
from game.storage.saves import Saves
from game.storage.settings import Settings
from tests.driver import Driver
from tests.short_course import write_course

PRELUDE = """
import os, sys
from game.storage.folder import DataFolder
from game.storage.saves import Saves
folder = DataFolder()
"""
SHORT_WAIT = "sys.modules[DataFolder.__module__].DEBOUNCE_SECONDS = 0.3\n"  # still longer than an exit
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, resource limits or Unix permissions")


def launch(script):
    command = [sys.executable, "-c", PRELUDE + dedent(script)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, cwd=Path(__file__).parents[3], text=True, **pipes)


def printed_by(script):
    game = launch(script)
    output, _ = game.communicate(timeout=60)
    assert game.returncode == 0
    return output.splitlines()


@pytest.fixture
def folder(tmp_path):
    """A data folder whose save holds 70 m. It is in `tmp_path`, which has room for copies beside it."""
    folder = DataFolder()
    Saves(folder).record_distance(70)
    folder.flush()
    return folder


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("damaged", [False, True])
def test_a_kill_before_any_file_operation_leaves_the_old_save_or_the_new(folder, damaged):
    if damaged:
        (folder.path / "save.json").write_text("oops")
    # Each fork saves in its own copy of the folder, and dies one system call later than the last.
    (forks,) = printed_by("""
        import filelock, itertools, shutil, threading
        for fatal in itertools.count():
            copy = shutil.copytree(folder.path, folder.path.with_name(f"killed-{fatal}"))
            if os.fork() == 0:
                calls = itertools.count()
                def kill(frame, event, function):
                    names = ("open", "write", "flush", "fsync", "link", "rename", "replace", "unlink")
                    if event == "c_call" and function.__name__ in names and next(calls) == fatal:
                        os._exit(9)
                sys.setprofile(kill)
                threading.setprofile(kill)
                folder = DataFolder(copy)
                Saves(folder).record_distance(80)
                folder.flush()
                os._exit(0)
            if os.wait()[1] == 0:
                break
        print(fatal + 1)
    """)
    distances = []
    for fatal in range(int(forks)):
        copy = DataFolder(folder.path.with_name(f"killed-{fatal}"))
        distances.append(Saves(copy).best_distance)
        copy.flush()
        assert {path.read_text() for path in copy.path.glob("*damaged*")} == ({"oops"} if damaged else set())
    assert len(distances) > 10 and distances == sorted(distances) and set(distances) == {70, 80}


@pytest.mark.slow
def test_progress_reaches_the_disk_unasked_and_survives_a_kill(folder):
    with launch(SHORT_WAIT + "Saves(folder).record_distance(80); input()") as game:
        deadline = time.monotonic() + 30
        while Saves(folder).best_distance != 80 and time.monotonic() < deadline:
            time.sleep(0.05)
        game.kill()
    saves = Saves(folder)
    assert saves.best_distance == 80
    saves.record_distance(90)  # a lock must not outlive its process
    folder.flush()
    assert (Saves(folder).best_distance, folder.notices()) == (90, [])


@pytest.mark.slow
def test_an_exit_without_a_flush_loses_nothing(folder):
    printed_by(SHORT_WAIT + "Saves(folder).record_distance(80)")
    assert Saves(folder).best_distance == 80


FULL_DISK = """
        import resource
        room = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, room[1]))
        sys.dont_write_bytecode = True
        saves = Saves(folder)
        for metres in (80, 90):
            saves.record_distance(metres)
            folder.flush()
"""


@posix_only
def test_a_full_disk_is_reported_once_and_keeps_the_old_save(folder):
    best, notice = printed_by(FULL_DISK + "        print(saves.best_distance, *folder.notices(), sep='\\n')")
    assert best == "90" and notice.startswith("Could not save")
    assert (Saves(folder).best_distance, folder.notices()) == (70, [])
    assert not list(folder.path.glob("*.tmp"))


@posix_only
def test_a_damaged_save_on_a_full_disk_still_gives_way_to_the_last_good_copy(folder):
    (folder.path / "save.json").write_text("oops")
    printed_by(FULL_DISK)
    assert Saves(folder).best_distance == 70


@posix_only
def test_what_a_full_disk_held_up_is_saved_once_there_is_room(folder):
    printed_by(FULL_DISK + "        resource.setrlimit(resource.RLIMIT_FSIZE, room); folder.flush()")
    assert Saves(folder).best_distance == 90


@pytest.mark.slow
@posix_only
def test_a_ghost_a_recording_and_a_saved_run_wait_for_room_too_and_play_need_not_end(folder, tmp_path):
    record = tmp_path / "run.replay"
    lines = printed_by(f"""
        import resource, time
        import game.storage.folder
        from pathlib import Path
        from tests.driver import Driver
        from tests.short_course import stroll
        game.storage.folder.RETRY_SECONDS = 0.05
        driver = Driver({str(write_course(tmp_path))!r}, record=Path({str(record)!r}))
        room = resource.getrlimit(resource.RLIMIT_FSIZE)
        sys.dont_write_bytecode = True
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, room[1]))
        stroll(driver)
        driver.send(click="Save run")
        driver.app.session.folder.flush()
        print(len(driver.app.session.folder.failures()))
        resource.setrlimit(resource.RLIMIT_FSIZE, room)
        while game.storage.folder.RECOVERED not in driver.send(ticks=0)["texts"]:
            time.sleep(0.02)
        sys.stdout.flush()
        os._exit(0)
    """)
    (ghost,), (kept,) = folder.ghosts.iterdir(), folder.courses.iterdir()
    run = read_replay(ghost)
    assert lines == ["2"] and ghost.read_bytes() == kept.read_bytes() == record.read_bytes()
    assert Saves(folder).best_time(ghost.stem) == run.end.race_ticks


def test_a_save_that_another_program_keeps_open_is_saved_all_the_same(folder):
    with (folder.path / "save.json").open("rb"):
        Saves(folder).record_distance(8000)
        folder.flush()
    assert (Saves(folder).best_distance, folder.notices()) == (8000, [])


@posix_only
@pytest.mark.parametrize("damaged", [False, True])
def test_a_linked_save_stays_a_link(folder, tmp_path, damaged):
    link, real = folder.path / "save.json", tmp_path / "synced.json"
    link.rename(real)
    link.symlink_to(real)
    if damaged:
        real.write_text("oops")
    saves = Saves(folder)
    assert saves.best_distance == 70
    saves.record_distance(80)
    folder.flush()
    assert link.is_symlink() and json.loads(real.read_text())["best_distance"] == 80
    assert [path.read_text() for path in tmp_path.rglob("*damaged*")] == ["oops"] * damaged


def test_starting_the_game_sweeps_up_after_earlier_kills(folder):
    folder.ghosts.mkdir()
    stale = [folder.path / ".save.json.0123456789ab.tmp", folder.ghosts / ".a.replay.0123456789ab.tmp"]
    others = [folder.path / ".notes.tmp", folder.path / ".settings.json.ba9876543210.tmp"]
    for path in stale + others:
        path.touch()
    for path in [*stale, others[0]]:
        os.utime(path, (0, time.time() - 3600))
    with Driver():
        pass
    assert set(folder.path.rglob("*.tmp")) == set(others)


def test_what_is_still_unsaved_at_the_end_is_said_again(folder):
    (folder.path / "settings.json").mkdir()
    game = Driver()
    game.app.session.settings.set("fov", 70)
    game.app.session.folder.flush()
    (toast,) = [text for text in game.send()["texts"] if "settings.json" in text]
    assert game.app.close() == [toast] and "Move it away" in toast


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("damaged", [False, True])
def test_a_read_only_folder_is_read_and_reported_once(folder, damaged):
    if damaged:
        (folder.path / "save.json").write_text("oops")
    before = {path: path.read_bytes() for path in folder.path.iterdir()}
    folder.path.chmod(0o555)
    lines = printed_by("""
        import filelock, json5, pathlib  # while it can still read them
        os.chdir(folder.path)  # the folders above it are private
        folder.path = pathlib.Path()
        if os.geteuid() == 0:  # permissions do not bind root
            os.setuid(65534)
        saves = Saves(folder)
        print(saves.best_distance)
        for metres in (80, 90):
            saves.record_distance(metres)
            folder.flush()
        print(*folder.notices(), sep="\\n")
    """)
    folder.path.chmod(0o755)
    assert lines[0] == "70" and len(lines) == 2 + damaged and lines[-1].startswith("Could not save")
    assert "no permission" in lines[-1] and "room" not in lines[-1]
    assert {path: path.read_bytes() for path in folder.path.iterdir()} == before


@pytest.mark.parametrize("inside", ["", "deeper"])
def test_a_file_where_the_folder_should_be_is_left_alone(tmp_path, inside):
    (tmp_path / "file").write_text("mine")
    folder = DataFolder(tmp_path / "file" / inside)
    saves, settings = Saves(folder), Settings(folder, {})
    saves.record_distance(5)
    settings.set("fov", 70)
    folder.flush()
    assert (saves.best_distance, settings.values.fov, len(folder.notices())) == (5, 70, 1)
    assert (tmp_path / "file").read_text() == "mine"


@pytest.mark.slow
def test_two_copies_saving_at_once_lose_neithers_bests(folder):
    script = """
        saves, name = Saves(folder), {!r}
        print("ready", flush=True)
        input()
        for number in range(1, 31):
            saves.record_time(f"{{name}}{{number}}", number)
            saves.record_distance(ord(name) * number)
            folder.flush()
    """
    games = [launch(script.format(name)) for name in "ab"]
    assert [game.stdout.readline() for game in games] == ["ready\n"] * 2
    for game in games:
        print(file=game.stdin, flush=True)
    for game in games:
        game.communicate(timeout=60)
    saves = Saves(folder)
    assert [saves.best_time(f"{name}{n}") for name in "ab" for n in range(1, 31)] == [*range(1, 31)] * 2
    assert saves.best_distance == ord("b") * 30
