"""Time trials: the clock, splits, the best run and its ghost."""

import re

import pytest

from game.hud.theme import clock
from game.replay.file import read_replay
from tests.driver import Driver
from tests.short_course import FERRY, TEXT, stroll, write_course


@pytest.fixture
def course(tmp_path):
    return write_course(tmp_path)


def finish(course, speed=1.0, idle_ticks=0, **launch):
    """The race time of one whole session."""
    with Driver(course, **launch) as game:
        game.send(ticks=idle_ticks)
        stroll(game, speed)
        return game.app.screen.state.race_ticks


def kept_times(tmp_path):
    return [read_replay(path).end.race_ticks for path in (tmp_path / "data" / "ghosts").glob("*.replay")]


def starting(reply, words):
    return [text for text in reply["texts"] if text.startswith(words)]


def test_nothing_of_it_shows_during_a_run_unless_it_is_chosen(course):
    finish(course)
    with Driver(course) as game:
        running = game.send(keys=["w"], ticks=70)
        assert game.app.screen.view.ghost is None
        assert not re.search(r"\d:\d\d|best|Split", " ".join(running["texts"]))
        stroll(game)
        game.send(keys=["escape"])
        assert starting(game.send(click="Time trial"), "To beat")


def test_the_clock_runs_from_the_first_input_and_stops_for_a_pause_and_at_the_finish(course):
    with Driver(course, time_trial=True) as game:
        assert "0:00.00" in game.send(ticks=90)["texts"]
        assert "0:00.50" in game.send(keys=["w"], ticks=30)["texts"]
        game.send(keys=["escape"], ticks=60)
        assert "0:00.50" in game.send(click="Resume", ticks=0)["texts"]
        game.send(keys=["r"])
        result = stroll(game)["texts"]
        assert {f"Time {clock(game.app.screen.state.race_ticks)}", "1 fall · 1 coin", "New best!"} <= set(
            result
        )
        assert game.send(ticks=30)["texts"] == result


def test_only_the_fastest_run_is_kept_and_without_asking(course, tmp_path):
    slow = finish(course, 0.6)
    assert kept_times(tmp_path) == [slow]
    fast = finish(course)
    assert finish(course, 0.8) > fast
    assert kept_times(tmp_path) == [fast]


@pytest.mark.parametrize(("speed", "sign"), [(1.0, "-"), (0.6, "+")])
def test_the_split_and_the_result_are_against_the_best_run(course, speed, sign):
    best = finish(course, 0.8)
    with Driver(course, time_trial=True) as game:
        assert f"To beat: {clock(best)}" in game.state["texts"]
        while (reply := game.send(move=[0, speed], ticks=10))["checkpoint"] == 1:
            assert not starting(reply, "Split")
        assert starting(reply, "Split 0:0") and starting(reply, f"{sign}0.")
        result = stroll(game, speed)
        mine = game.app.screen.state.race_ticks
        assert f"{(mine - best) / 60:+.2f}" in result["texts"]
        assert ("New best!" in result["texts"]) == (sign == "-")
        assert f"To beat: {clock(min(mine, best))}" in game.send(click="Play again")["texts"]


def test_the_ghost_sets_off_with_the_player_and_cannot_be_seen_while_close(course):
    finish(course, idle_ticks=200)
    with Driver(course, time_trial=True) as game:
        view = game.app.screen.view
        game.send(ticks=20)
        mine = game.send(keys=["w"], ticks=30)["position"]
        assert view.ghost.state.body.position == pytest.approx(mine, abs=0.01)

        def ghost_parts():
            with_ghost, ghost, view.ghost = game.app.frame()[0].instances, view.ghost, None
            without, view.ghost = game.app.frame()[0].instances, ghost
            return [part for part in with_ghost if part not in without]

        assert not ghost_parts()
        game.send(ticks=60)
        assert ghost_parts() and all(0.2 < part.alpha < 0.9 for part in ghost_parts())
        assert "Your best" in game.state["texts"]


def test_the_ghost_meets_moving_pieces_at_the_same_ticks_however_long_either_waits(tmp_path):
    course = write_course(tmp_path, TEXT + FERRY)
    finish(course, idle_ticks=77)
    with Driver(course, time_trial=True) as game:
        game.send(ticks=200)
        assert game.send(keys=["w"], ticks=30)["tick"] == game.app.screen.view.ghost.state.tick == 107


def test_an_edited_course_inherits_no_best_but_a_comment_is_no_edit(course, tmp_path):
    finish(course)
    for text, inherits in ((TEXT + "# a comment", True), (TEXT.replace("-16]", "-17]"), False)):
        with Driver(write_course(tmp_path, text), time_trial=True) as game:
            assert bool(starting(game.state, "To beat")) == inherits
            assert ("New best!" in stroll(game, 0.6)["texts"]) != inherits


def test_a_friends_ghost_is_raced_in_place_of_ones_own_best(course, tmp_path):
    path = tmp_path / "friend.replay"
    theirs = finish(course, 0.6, record=path, avatar="robot", data_dir=tmp_path / "friend")
    finish(course)
    with Driver(course, ghost=read_replay(path)) as game:
        assert f"To beat: {clock(theirs)}" in game.send()["texts"]
        assert game.app.screen.view.ghost.character == "robot"
        assert "friend" not in game.state["texts"]
        game.send(keys=["space"])
        assert "friend" in game.send(ticks=90)["texts"]


def test_playing_on_after_the_finish_is_practice(course, tmp_path):
    with Driver(course, time_trial=True) as game:
        stroll(game)
        best = game.app.screen.state.race_ticks
        assert "Practice" in game.send(click="Reset")["texts"]
        result = stroll(game)
        assert starting(result, "Practice") and "New best!" not in result["texts"]
        assert f"To beat: {clock(best)}" in game.send(click="Play again")["texts"]
    assert kept_times(tmp_path) == [best]


def test_a_damaged_best_run_is_set_aside_and_replaced(course, tmp_path):
    finish(course)
    (path,) = (tmp_path / "data" / "ghosts").iterdir()
    path.write_bytes(b"damaged")
    slow = finish(course, 0.6, time_trial=True)
    assert kept_times(tmp_path) == [slow]
    assert [aside.read_bytes() for aside in path.parent.glob("*.unread")] == [b"damaged"]


def test_the_best_run_is_raced_even_if_it_could_not_be_saved(course):
    with Driver(course, time_trial=True, data_dir=course / "under a file") as game:
        stroll(game)
        assert starting(game.send(click="Play again"), "To beat")


def test_a_run_slower_than_the_ghost_is_no_new_best_even_with_the_save_deleted(course, tmp_path):
    finish(course)
    (tmp_path / "data" / "save.json").unlink()
    with Driver(course, time_trial=True) as game:
        assert "New best!" not in stroll(game, 0.6)["texts"]


def test_switching_it_in_the_middle_of_a_run_loses_nothing(course):
    with Driver(course) as game:
        before = game.send(keys=["w"], ticks=90)
        for shown in (True, False, True):
            game.send(keys=["escape"])
            after = game.send(click="Time trial", ticks=0)
            assert (after["position"], after["checkpoint"]) == (before["position"], 2)
            assert ("0:01.50" in after["texts"]) == shown
        assert "New best!" in stroll(game)["texts"]
