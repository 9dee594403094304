"""What a finish leaves on the disk: through kills, a ghost that cannot be written, and too long a run."""

import json

import pytest

from game.play.campaign import Medal, levels
from game.play.days import best_of, streak, today
from game.play.endless_bot import endless_command
from game.play.games import find_game
from game.play.score import Scorekeeper
from game.race.messages import COUNTDOWN_TICKS
from game.replay.file import read_replay, write_replay
from game.storage.folder import DataFolder
from game.storage.saves import Saves
from tests.driver import Driver
from tests.game.storage.test_faults import posix_only, printed_by
from tests.racing import says
from tests.screens import leap_to
from tests.short_course import stroll, write_course

pytestmark = pytest.mark.usefixtures("unwatched")

LAVA = levels()["lava"]


def ghost_times(folder):
    return [read_replay(path).end.race_ticks for path in folder.ghosts.glob("*.replay")]


@pytest.mark.slow
@posix_only
def test_a_kill_at_any_moment_of_a_finish_leaves_no_time_without_its_ghost_and_medal(tmp_path):
    # Each fork finishes with a gathered write pending, and dies one system call later than the last.
    (forks,) = printed_by("""
        import filelock, itertools, threading
        from game.play.games import find_game
        from game.play.run import Run
        from game.play.score import Scorekeeper
        game = find_game("lava")
        run = Run(game.course)
        for command in game.level.author_run().commands:
            events = run.advance(command)
        for fatal in itertools.count():
            if os.fork() == 0:
                calls = itertools.count()
                def kill(frame, event, function):
                    names = ("open", "write", "fsync", "replace")
                    if event == "c_call" and function.__name__ in names and next(calls) == fatal:
                        os._exit(9)
                threading.setprofile(kill)
                saves = Saves(DataFolder(folder.path.with_name(f"killed-{fatal}")))
                saves.record_distance(5)
                Scorekeeper(saves, game, None, say=[].append).follow(run, events, "robot")
                saves.folder.flush()
                os._exit(0)
            if os.wait()[1] == 0:
                break
        print(fatal + 1)
    """)
    ticks, game = LAVA.times[Medal.AUTHOR], find_game("lava")
    left = []
    for fatal in range(int(forks)):
        saves = Saves(DataFolder(tmp_path / f"killed-{fatal}"))
        ghosts = ghost_times(saves.folder)
        left.append((*ghosts, saves.best_time(LAVA.fingerprint), saves.medal("lava")))
        Scorekeeper(saves, game, None, print)
        saves.folder.flush()
        if ghosts:
            assert (saves.best_time(LAVA.fingerprint), saves.medal("lava")) == (ticks, Medal.AUTHOR)
    assert list(dict.fromkeys(left)) == [(None, 0), (ticks, None, 0), (ticks, ticks, Medal.AUTHOR)]


def test_a_ghost_that_a_kill_left_beats_the_older_time_in_the_save():
    folder = DataFolder()
    Saves(folder).record_time(LAVA.fingerprint, 9000)
    folder.flush()
    write_replay(LAVA.author_run(), folder.ghosts / f"{LAVA.fingerprint}.replay")
    with Driver("lava"):
        pass
    saves = Saves(folder)
    assert saves.best_time(LAVA.fingerprint) == LAVA.times[Medal.AUTHOR]
    assert saves.medal("lava") == Medal.AUTHOR


def test_a_finish_is_on_the_disk_by_the_time_that_a_script_hears_of_it(tmp_path):
    with Driver("daily", record=tmp_path / "run.replay") as game:
        assert leap_to(game, "finish")["finished"]
        saves = Saves(DataFolder())
        assert ghost_times(saves.folder) == [best_of(saves, today())] and streak(saves) == 1
        assert read_replay(tmp_path / "run.replay").end.finished


@pytest.mark.parametrize("is_mended", [True, False])
def test_a_ghost_that_cannot_be_written_is_tried_again_and_holds_no_time_back(is_mended):
    folder = DataFolder()
    folder.path.mkdir()
    folder.ghosts.touch()
    with Driver("lava") as game:
        leap_to(game, "finish")
        ticks, saves = game.app.screen.state.race_ticks, Saves(folder)
        assert says(game, "Could not save")
        assert (saves.best_time(LAVA.fingerprint), saves.medal("lava")) == (ticks, Medal.AUTHOR)
        if is_mended:
            folder.ghosts.unlink()
    assert Saves(folder).best_time(LAVA.fingerprint) == ticks
    assert ghost_times(folder) == [ticks] * is_mended


def test_the_furthest_run_of_endless_is_kept_while_it_goes_on():
    with Driver("endless") as game:
        play, folder = game.app.screen, game.app.session.folder
        play.player.bot = lambda state: endless_command(play.view.course, state)
        distance = game.send(ticks=240)["distance"]
        folder.flush()
        kept = read_replay(folder.ghosts / "endless.replay")
        assert int(kept.end.distance) == Saves(folder).best_distance == distance > 20


@pytest.fixture
def short_recordings(monkeypatch):
    monkeypatch.setattr("game.replay.recorder.MOST_TICKS", 50)


@pytest.mark.parametrize("players", [None, 1], ids=["alone", "in a race"])
def test_a_run_that_outlasts_its_recording_says_so(tmp_path, short_recordings, players):
    with Driver(write_course(tmp_path), players=players) as game:
        if players:
            game.send(click="Start race", ticks=COUNTDOWN_TICKS)
        game.send(keys=["w"], ticks=49)
        assert not says(game, "Six hours")
        game.send(keys=["w"])
        assert says(game, "Six hours") and says(game, "practice")
        stroll(game)
        assert says(game, "Six hours")
    assert "best_ticks" not in json.loads((tmp_path / "data" / "save.json").read_text())


def test_endless_says_so_too_and_keeps_what_was_recorded(short_recordings):
    with Driver("endless") as game:
        game.send(keys=["w"], ticks=20)
        game.send(ticks=35)
        assert says(game, "Six hours") and says(game, "distance still counts")
    assert read_replay(DataFolder().ghosts / "endless.replay").ticks == 50
