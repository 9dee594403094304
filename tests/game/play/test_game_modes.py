"""Each field of a game mode does what it says, alone and in a race, under modes that are made up here."""

from functools import partial

import pytest

from game.courses.generator import generate
from game.play.game_modes import RACE, SOLO, GameMode, by_height
from game.play.games import GAMES, CatalogueEntry, Game, course_file, find_game, seeded_game
from game.race.messages import Appearance, Seat
from game.race.playlist import starting_with
from game.race.racer import SNAPSHOT_TICKS, packed
from game.race.round import Round
from game.replay.verify import verify
from game.sim.command import IDLE, steer
from tests.driver import Driver
from tests.screens import screen_name
from tests.short_course import TEXT, stroll, write_course

pytestmark = pytest.mark.usefixtures("unwatched")

FORWARD, BACK, SLOWLY = steer(0, -1, False, False), steer(0, 1, False, False), steer(0, -0.3, False, False)
ONE_LIFE = GameMode(is_over=lambda state: state.progress.respawns > 0)


@pytest.fixture
def course(tmp_path):
    return course_file(write_course(tmp_path)).course


@pytest.fixture
def add_game(monkeypatch):
    def add(make):
        monkeypatch.setitem(GAMES, "made", CatalogueEntry("Made up", "For this test", make))

    return add


@pytest.fixture
def play(add_game, course):
    """Open the app on the short course under a mode."""

    def open_game(mode, course=course, **launch):
        add_game(lambda *_: Game(course, mode=mode))
        return Driver("made", **launch)

    return open_game


def fall(game):
    """Walk backwards off the course."""
    for _ in range(600):
        if (reply := game.send(keys=["s"]))["respawns"]:
            return reply
    raise AssertionError("never fell")


def race(course, mode, *commands, ticks=60):
    """A round in which each racer has held one command for so long."""
    seats = [Seat(number, f"Racer {number}", Appearance("robot")) for number in range(len(commands))]
    round_ = Round(1, course, seats, range(len(seats)), mode)
    for racer, command in zip(round_.racers.values(), commands, strict=True):
        racer.add(0, packed(command) * ticks)
        racer.play_until(ticks)
    return round_


def kept_files(game):
    folder = game.app.session.folder
    folder.flush()
    return [
        path.name for path in folder.path.rglob("*") if path.name == "save.json" or path.suffix == ".replay"
    ]


def test_the_measure_ranks_those_who_have_not_finished(course):
    least_far = RACE._replace(measure=lambda course, state, last_ground: (-last_ground[2],))
    assert race(course, RACE, SLOWLY, FORWARD, IDLE).standings(range(3)) == [1, 0, 2]
    assert race(course, least_far, SLOWLY, FORWARD, IDLE).standings(range(3)) == [2, 0, 1]
    results = race(course, least_far, SLOWLY, FORWARD, IDLE, ticks=200).results(range(3))
    assert [(result.seat.id, result.place) for result in results] == [(1, 1), (2, 2), (0, 3)]


@pytest.mark.parametrize(("mode", "metres"), [(SOLO, 0), (GameMode(measure=by_height), 1)])
def test_alone_a_mode_that_measures_height_keeps_a_best_height(play, tmp_path, mode, metres):
    step = '[[piece]]\nkind = "platform"\nposition = [0, 0.4, -3.5]\nsize = [8, 0.8, 5]\n'
    stepped = course_file(write_course(tmp_path, TEXT + step))
    with play(mode, stepped.course) as game:
        game.send(keys=["w", "space"], ticks=60)
        assert game.app.session.saves.best_height(stepped.fingerprint) == metres


def test_alone_a_death_idles_the_player_while_the_clock_runs(play):
    with play(GameMode(death_ticks=40)) as game:
        died = fall(game)
        game.send(keys=["w"], ticks=0)
        for _ in range(40):
            game.app.advance(1 / 60)
        assert (game.state["tick"], game.state["position"]) == (died["tick"] + 40, died["position"])
        assert game.send(keys=["w"])["position"] != died["position"]


def test_in_a_race_a_death_idles_only_the_racer_who_died(course):
    faller, walker = race(course, RACE._replace(death_ticks=40), BACK, SLOWLY, ticks=200).racers.values()
    states = [state for state, _ in faller.recent]
    died = next(state for state in states if state.progress.respawns)
    assert states[died.tick + 40].body.position == died.body.position != states[died.tick + 41].body.position
    assert len({state.body.position for state, _ in walker.recent}) == 201


def test_a_run_that_the_mode_ends_shows_game_over_and_can_be_played_again(play):
    with play(ONE_LIFE) as game:
        over = fall(game)
        assert "Game over" in over["texts"] and not over["finished"]
        later = game.send(keys=["w", "r"], ticks=30)
        assert "Game over" in later["texts"] and later["position"] == over["position"]
        again = game.send(click="Play again")
        assert "Game over" not in again["texts"] and again["respawns"] == 0
        assert "Game over" not in stroll(game)["texts"]


def test_a_run_that_ends_in_the_air_does_not_drift_on_to_the_finish(play):
    with play(GameMode(is_over=lambda state: state.body.position[2] < -14.4)) as game:
        while game.send(keys=["w"])["position"][2] > -12.5:
            pass
        reply = game.send(keys=["w", "space"], ticks=90)
        assert "Game over" in reply["texts"] and not reply["finished"]


def test_in_a_race_an_ended_run_keeps_its_place_and_its_replay(course):
    round_ = race(course, RACE._replace(is_over=lambda state: state.tick >= 60), SLOWLY, FORWARD, ticks=300)
    racer = round_.racers[1]
    assert racer.is_over and not racer.state.finished and round_.standings(range(2)) == [1, 0]
    ended = racer.state
    racer.correct(SNAPSHOT_TICKS + 10, packed(IDLE))
    racer.idle_until(300)
    racer.play_until(300)
    assert racer.state == ended
    assert racer.replay("robot").ticks == 60 and verify(racer.replay("robot")).valid


@pytest.mark.parametrize("can_play_on", [True, False])
def test_a_respawn_after_the_finish_plays_on_only_if_the_mode_allows(play, can_play_on):
    with play(GameMode(can_play_on=can_play_on)) as game:
        stroll(game)
        game.app.screen.respawn()
        assert game.send(ticks=2)["finished"] != can_play_on


def test_a_round_closes_so_long_after_the_first_finish(course):
    round_ = race(course, RACE._replace(closing_ticks=500), FORWARD, IDLE, ticks=200)
    assert round_.closing_tick == round_.racers[0].finish_tick + 500


@pytest.mark.parametrize("saves_results", [True, False])
def test_results_are_saved_only_if_the_mode_says_so(play, saves_results):
    with play(GameMode(saves_results=saves_results)) as game:
        assert "Watch run" in stroll(game)["buttons"]
        assert len(kept_files(game)) == 2 * saves_results


def test_a_campaign_course_pays_no_coins_or_medal_unless_results_are_saved(add_game, course):
    add_game(lambda *_: Game(course, "1-1", mode=GameMode(saves_results=False)))
    with Driver("made") as game:
        assert stroll(game)["coins"] == 1 and kept_files(game) == []


def test_a_mode_that_records_no_replay_sets_no_time_and_writes_none(play, course, tmp_path):
    unrecorded = GameMode(records_replay=False)
    with play(unrecorded, record=tmp_path / "run.replay") as game:
        assert "Watch run" not in stroll(game)["buttons"]
        assert kept_files(game) == ["save.json"]
        assert game.app.session.saves.best_time(Game(course).fingerprint) is None
    assert not (tmp_path / "run.replay").exists()
    assert race(course, unrecorded, FORWARD).racers[0].replay("robot") is None


def test_one_row_gives_a_game_its_card_and_keeps_its_mode_from_seed_to_seed(add_game):
    add_game(partial(seeded_game, generate, mode=ONE_LIFE))
    with Driver() as game:
        assert "For this test" in game.state["texts"]
        game.send(click="Made up")
        game.send(click="Play")
        assert screen_name(game) == "Play" and "Game over" in fall(game)["texts"]
    first = find_game("made", 7)
    for later in (first.next_game(), starting_with(first).game(1)):
        assert (later.seed, later.mode, later.course.plan) == (8, ONE_LIFE, generate(8, "normal"))


def test_a_modes_status_is_on_the_hud_until_the_game_is_over(play):
    mode = ONE_LIFE._replace(status=lambda state: f"Lives {1 - state.progress.respawns}")
    with play(mode) as game:
        assert "Lives 1" in game.state["texts"]
        assert fall(game)["buttons"] == ["Play again", "All games"]


def test_a_mode_that_saves_nothing_shows_no_best_on_its_card_or_at_its_finish(play, course):
    with play(GameMode(saves_results=False)) as game:
        game.app.session.saves.record_time(Game(course).fingerprint, 9999)
        texts = game.send(keys=["w"], ticks=300)["texts"]
        assert game.state["finished"] and not any("best" in text.lower() for text in texts)
        picker = game.send(click="All games")
        assert (
            "For this test" in picker["texts"]
            and "Watch Made up" not in game.send(click="Made up")["buttons"]
        )
