"""The ghost that "Show me" sends."""

import pytest

from game.courses.fixed import FixedCourse
from game.courses.reader import parse_plan
from game.courses.writer import plan_text
from game.play import show_me
from game.play.games import find_game
from game.play.show_me import demo_run
from game.sim.step import start
from tests.driver import Driver
from tests.game.solver.layouts import BEYOND_JUMPS
from tests.short_course import TEXT, write_course
from tests.winning_runs import play_stored


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """Each slice of the search takes 80 microseconds, whatever else this machine is doing."""
    slices = iter(range(10**9))
    monkeypatch.setattr(show_me, "perf_counter", lambda: next(slices) * 80e-6)


@pytest.mark.slow
def test_it_runs_to_the_next_checkpoint_in_step_with_moving_pieces_while_the_game_goes_on():
    with Driver("lava") as game:
        play_stored(game, "lava", lambda state: state.progress.checkpoint == 3)
        game.send(keys=["r"])
        game.send(keys=["escape"])
        before, play, ghosts = game.send(click="Show me", ticks=0), game.app.screen, []
        for _ in range(900):
            game.app.tick()
            if play.view.ghost:
                ghosts.append(play.view.ghost.state)
                assert ghosts[-1].tick == play.state.tick
        assert ghosts[0].tick < before["tick"] + 90
        assert ghosts[0].body.position == pytest.approx(before["position"])
        assert (ghosts[-1].progress.checkpoint, ghosts[-1].progress.respawns) == (4, 0)
        assert play.view.ghost is None
        assert (play.state.progress.checkpoint, play.state.body.position) == (3, before["position"])


def test_a_search_that_overruns_its_starting_tick_still_meets_the_moving_pieces(monkeypatch):
    monkeypatch.setattr(show_me, "FIRST_LEAD_TICKS", 1)
    course = find_game("lava").course
    ghosts = list(demo_run(course, start(course).with_progress(checkpoint=2), pytest.fail))
    assert all(ghost is None or ghost.tick == tick for tick, ghost in enumerate(ghosts, 1))
    assert ghosts[0] is None and ghosts[-1].progress.checkpoint == 3


@pytest.mark.slow
def test_a_long_search_is_not_made_twice_where_its_run_can_be_put_off(monkeypatch):
    searches, search = [], show_me.show_me
    monkeypatch.setattr(show_me, "show_me", lambda *both: searches.append(both) or search(*both))
    course = BEYOND_JUMPS["a run for shelter"]()
    ghosts = list(demo_run(course, start(course), pytest.fail))
    assert ghosts[show_me.FIRST_LEAD_TICKS] is None and len(searches) == 1
    assert all(ghost is None or ghost.tick == tick for tick, ghost in enumerate(ghosts, 1))
    assert ghosts[-1].finished and not ghosts[-1].progress.respawns


@pytest.mark.slow
def test_it_says_that_it_is_looking_until_there_is_a_ghost_to_watch(tmp_path):
    with Driver(write_course(tmp_path, plan_text(BEYOND_JUMPS["a wraparound"]().plan))) as game:
        game.app.screen.show_me()
        texts = game.send(ticks=40)["texts"]
        assert "Looking for a way. You can play on." in texts and not game.app.screen.view.ghost
        while not game.app.screen.view.ghost:
            assert "Watch the ghost. Move to take over." not in texts
            texts = game.send(ticks=20)["texts"]
        assert "Watch the ghost. Move to take over." in texts


def test_from_the_last_checkpoint_it_runs_to_the_finish():
    course = find_game("spinner").course
    *_, last = demo_run(course, start(course).with_progress(checkpoint=4), pytest.fail)
    assert last.finished and not last.progress.respawns


@pytest.mark.slow
def test_with_no_route_it_says_so_and_shows_no_ghost(tmp_path):
    with Driver(write_course(tmp_path, TEXT.replace("[0, 0.05, -8]", "[0, 40, -8]"))) as game:
        game.app.screen.show_me()
        for _ in range(100):
            if "No route was found from this checkpoint." in game.send(ticks=30)["texts"]:
                break
            assert game.app.screen.view.ghost is None
        else:
            pytest.fail("it never gave up")


def test_the_camera_follows_the_ghost_until_the_player_moves():
    with Driver("spinner") as game:
        home = game.app.frame()[0].camera
        game.app.screen.show_me()
        game.send(ticks=200)
        assert game.app.frame()[0].camera.eye[2] < home.eye[2] - 10
        game.send(keys=["w"])
        assert game.app.frame()[0].camera.eye == pytest.approx(home.eye, abs=0.1)
        assert game.app.screen.view.ghost is not None


@pytest.mark.slow
def test_the_ghost_passes_through_a_hazard_over_the_checkpoint_as_a_respawned_player_does(monkeypatch):
    monkeypatch.setattr(show_me, "FIRST_LEAD_TICKS", 90)  # when the hazard is right over the spawn
    swing = "motion = { offset = [8, 0, 0], period = 6, phase = 0.25 }"
    hazard = f'[[piece]]\nkind = "hazard"\nposition = [0, 0.5, 0]\nsize = [2, 1, 2]\n{swing}'
    course = FixedCourse(parse_plan(TEXT + hazard, "swept"))
    *_, last = demo_run(course, start(course), pytest.fail)
    assert (last.progress.checkpoint, last.progress.respawns) == (2, 0)


@pytest.mark.parametrize("held", [{"keys": ["down"]}, {"move": [0, -1]}])
def test_what_is_still_held_from_the_menu_does_not_take_over_until_it_is_pressed_again(held):
    with Driver("spinner") as game:
        game.send(keys=["escape"])
        game.send(**held)
        game.send(click="Show me", **held)
        assert game.send(**held, ticks=100)["velocity"] == (0, 0, 0) and game.app.screen.view.watching_ghost
        assert "Show me" in game.send(**held, ticks=40)["texts"]
        game.send()
        game.send(**held)
        assert not game.app.screen.view.watching_ghost
