"""The Daily's streak, remembered seeds, the Tower's bests, and watching any best."""

from datetime import timedelta

import pytest

from game.courses.tower.building import is_landing
from game.play.days import record_day, streak, today
from game.play.games import daily_game, game_on
from game.play.seeds import MOST_RECENT, Seed, recent, record_played
from game.sim.state import Body
from tests.driver import Driver
from tests.screens import best_runs, click, key, leap_to, screen_name, start, write_course

pytestmark = pytest.mark.usefixtures("unwatched")


@pytest.fixture
def game():
    with Driver() as game:
        yield game


@pytest.mark.parametrize(("days_ago", "days"), [((), 0), ((0, 1, 3), 2), ((1, 2, 3), 3), ((2, 3), 0)])
def test_a_streak_stands_until_a_whole_day_is_missed(game, days_ago, days):
    for ago in days_ago:
        record_day(game.app.session.saves, today() - timedelta(ago), 600, on_time=True)
    assert streak(game.app.session.saves) == days


def test_todays_daily_adds_to_the_streak_and_gives_a_line_to_copy(game):
    record_day(game.app.session.saves, today() - timedelta(1), 600, on_time=True)
    start(game, "Daily")
    assert "Daily streak: 2 days" in leap_to(game, "finish", 75)["texts"]
    line = f"Copied: Blockbound Daily {today()} · 1:15.00 · 0 falls · 0 coins · streak 2"
    assert line in game.send(click="Copy result")["texts"]
    game.send(click="All games")
    assert {"1:15.00", "Daily streak: 2 days"} <= set(click(game, "Daily", "Calendar")["texts"])


def test_a_daily_that_was_continued_keeps_the_streak_but_sets_no_time(game):
    start(game, "Daily")
    game.app.screen.restart(3)
    assert "Daily streak: 1 day" in leap_to(game, "finish")["texts"]
    assert game.app.session.saves.best_time(f"daily {today()}") is None


def test_a_day_that_is_caught_up_has_a_time_but_mends_no_streak(game):
    day = today() - timedelta(1)
    click(game, "Daily", "Calendar")
    assert str(today() + timedelta(1)) not in game.send(click="Later month")["buttons"]
    if day.month != today().month:
        game.send(click="Earlier month")
    assert f"Daily {day}" in game.send(click=str(day))["texts"]
    leap_to(game, "finish", 75)
    saves = game.app.session.saves
    assert (saves.best_time(f"daily {day}"), streak(saves)) == (4500, 0)


@pytest.mark.parametrize(("restarts", "days"), [(False, 1), (True, 0)])
def test_a_daily_counts_only_if_the_run_set_off_on_its_day(game, monkeypatch, restarts, days):
    start(game, "Daily")
    game.send(keys=["w"], ticks=3)
    monkeypatch.setattr("game.play.rewards.today", lambda: today() + timedelta(1))
    if restarts:
        key(game, "backspace")
        game.send(keys=["w"], ticks=3)
    leap_to(game, "finish")
    assert streak(game.app.session.saves) == days


def test_racing_a_friends_run_of_todays_daily_is_playing_it():
    assert game_on(daily_game(today()).course).day == today()
    assert game_on(daily_game(today() - timedelta(1)).course).day is None


def test_the_best_run_of_a_course_file_can_be_watched_from_my_courses():
    with Driver() as game:
        path = write_course(game.app.session.folder.courses, "mine")
    with Driver(path) as game:
        assert game.send(keys=["w"], ticks=90)["finished"]
    with Driver() as game:
        assert any(text.startswith("Best: 0:00") for text in game.send(click="My courses")["texts"])
        game.send(click=f"Watch {path}")
        assert screen_name(game) == "Watch"


@pytest.mark.slow
def test_a_seed_that_was_played_can_be_starred_and_chosen_again():
    with Driver("random", seed=41, difficulty="hard") as game:
        game.send(keys=["w"], ticks=5)
    with Driver() as game:
        click(game, "Random", "My seeds")
        game.send(click="Star recent 41 hard")
        for number in range(20):
            record_played(game.app.session.saves, Seed(number % 9, "easy"))
        assert len(recent(game.app.session.saves)) == MOST_RECENT
    with Driver() as game:
        click(game, "Random", "My seeds")
        game.send(click="Favourites 41 hard")
        assert "Seed 41 · Hard" in key(game, "enter")["texts"]


def test_the_furthest_run_of_endless_can_be_watched(game):
    for ticks in (40, 15):
        game.send(click="Endless")
        game.send(keys=["w"], ticks=ticks)
        game.app.session.screens.go_home()
    best_runs(game, "Endless")
    game.send(click="Watch Endless")
    assert screen_name(game) == "Watch"
    assert game.send(ticks=90)["distance"] == game.app.session.saves.best_distance > 2


def test_the_towers_bar_keeps_the_best_height_through_a_fall_and_a_new_day():
    with Driver("tower") as game:
        play = game.app.screen
        floors = (piece for piece in play.view.course.plan.pieces if piece.kind == "zone")
        x, y, z = find_landing(play.view.course, list(floors)[2])
        play.player.run.state = play.state._replace(body=Body((x, y + 0.2, z)))
        assert game.send(ticks=20)["texts"].count(f"{round(y)} m") == 2
        assert {"0 m", f"{round(y)} m"} <= set(key(game, "r")["texts"])
    with Driver() as game:
        assert f"Best: {round(y)} m up" in game.state["texts"]


@pytest.mark.slow
@pytest.mark.parametrize(("number", "practice"), [(0, True), (3, False), (6, False)])
def test_show_me_climbs_the_section_of_the_tower_that_the_player_is_in(number, practice):
    with Driver("tower") as game:
        if practice:
            game.app.screen.switch_practice()
        play = game.app.screen
        x, y, z = [piece for piece in play.view.course.plan.pieces if is_landing(piece)][number].position
        play.player.run.state = play.state._replace(body=Body((x, y + 0.4, z)))
        assert ("Reset" in game.send()["buttons"]) == practice
        play.show_me()
        heights = []
        while not (heights and play.view.ghost is None) and play.state.tick < 20_000:
            game.app.tick()
            heights += [play.view.ghost.state.body.position[1]] if play.view.ghost else []
    assert heights[0] == pytest.approx(y + 0.4 if number else 0)
    assert heights[-1] == pytest.approx(y + 0.4 + (3 if number == 6 else 12), abs=0.1)


def find_landing(course, zone):
    """The top of the widest floor at the foot of a section."""
    floors = (
        p
        for p in course.plan.pieces
        if p.kind == "platform" and p.solid and abs(p.bounds[4] - zone.bounds[1]) < 1
    )
    floor = max(floors, key=lambda piece: min(piece.size[::2]))
    return floor.position[0], floor.bounds[4], floor.position[2]


@pytest.mark.slow
def test_practice_in_the_tower_has_checkpoints_and_sets_no_time(game):
    click(game, "The Tower", "Practice", "Play")
    assert len(game.app.screen.report().course.checkpoints) >= 6
    assert any(text.startswith("Practice: switch it off") for text in leap_to(game, "finish")["texts"])
    key(game, "escape")
    game.send(click="Practice")
    assert len(game.app.screen.report().course.checkpoints) == 1
    assert "New best!" in leap_to(game, "finish", 90)["texts"]
    assert "Seed 2 · Normal" in game.send(click="Next course")["texts"]
    game.app.session.screens.go_home()
    assert "Best: 1:30.00" in game.send()["texts"]
