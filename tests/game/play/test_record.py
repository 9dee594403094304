"""What `--record` leaves behind."""

import pytest

from game.play.games import GAMES
from game.replay.file import read_replay
from game.replay.verify import verify
from tests.driver import Driver
from tests.short_course import stroll, write_course

pytestmark = pytest.mark.usefixtures("unwatched")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "run.replay"


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_every_game_records_a_replay_that_verifies(name, path):
    with Driver(name, record=path, avatar="ninja") as game:
        game.send(keys=["enter"], ticks=0)
        game.send(keys=["w", "space"], ticks=100)
        game.send(keys=["r"])
        last = game.send(move=[0.3, 0.7], ticks=20)
    replay = read_replay(path)
    assert verify(replay).valid and (replay.avatar, replay.ticks) == ("ninja", last["tick"])
    assert replay.end.body.position == pytest.approx(last["position"], abs=0.01)


def test_a_finished_run_is_not_replaced_by_an_unfinished_one(tmp_path, path):
    with Driver(write_course(tmp_path), record=path) as game:
        stroll(game)
        game.send(click="Play again", keys=["w"], ticks=20)
    assert read_replay(path).end.finished


def test_a_restart_followed_by_nothing_keeps_the_run_before_it(path):
    with Driver("endless", record=path) as game:
        game.send(keys=["w"], ticks=25)
        game.send(keys=["backspace"], ticks=5)
    assert read_replay(path).ticks == 25


def test_a_game_that_never_got_going_leaves_an_older_recording_alone(path):
    with Driver("endless", record=path):
        pass
    assert read_replay(path).ticks == 0
    for ticks in (25, 0):
        with Driver("endless", record=path) as game:
            game.send(keys=["w"], ticks=ticks)
        assert read_replay(path).ticks == 25


def test_a_recording_that_cannot_be_written_is_reported(path):
    game = Driver("endless", record=path)
    game.send(keys=["w"], ticks=5)
    path.parent.write_text("a file where the folder should be")
    assert any(f"Cannot write {path}" in notice for notice in game.app.close())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [("won", "walked", True), ("walked", "idled", True), ("walked", "walked", False), ("won", "won", False)],
)
def test_an_earlier_sessions_better_run_is_kept_beside_the_new_one(tmp_path, path, old, new, kept):
    def session(how, speed):
        game = Driver(write_course(tmp_path), record=path)
        if how == "won":
            stroll(game, speed)
        game.send(move=[0, speed * (how == "walked")], ticks=20)
        return game.app.close()

    session(old, 1.0)
    before, notices = path.read_bytes(), session(new, 0.8)
    assert path.read_bytes() != before
    assert [backup.read_bytes() for backup in path.parent.glob("*.bak")] == [before] * kept
    assert ["run.replay.1.bak" in notice for notice in notices] == [True] * kept
