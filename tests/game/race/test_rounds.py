"""A race at one machine, from the lobby to the podium."""

from math import dist

import pytest

from engine.events import PadButton
from game.play.game_modes import RACE
from game.play.games import find_game, game_on
from game.race.messages import COUNTDOWN_TICKS, Appearance, NextCourse, Result, RoomState, Seat
from game.race.racer import DEATH_TICKS, Racer
from game.race.round import CHEER_TICKS
from game.race.standings import placings
from game.replay.file import read_replay
from game.replay.verify import verify
from tests.driver import Driver
from tests.racing import racers, room_of, says
from tests.screens import key, screen_name
from tests.short_course import KEY_LEFT_BEHIND, write_course

pytestmark = pytest.mark.usefixtures("unwatched")


@pytest.fixture
def pair(tmp_path):
    with Driver(write_course(tmp_path), players=2, record=tmp_path / "run.replay") as game:
        yield game


def start(game, label="Start race"):
    return game.send(click=label, ticks=COUNTDOWN_TICKS)


def test_nobody_moves_until_the_countdown_ends_and_then_each_has_half_of_the_keyboard(pair):
    assert list(racers(pair.state)) == ["Player 1", "Player 2"]
    assert "3" in pair.send(click="Start race", keys=["w", "up"], ticks=30)["texts"]
    reply = pair.send(keys=["w", "up"], ticks=COUNTDOWN_TICKS - 30)
    assert "Go!" in reply["texts"] and [racer["position"] for racer in reply["racers"]] == [(0, 0, 0)] * 2
    one, two = pair.send(keys=["a", "up", "right shift"], ticks=15)["racers"]
    assert one["position"][0] < -1 and one["position"][1:] == (0, 0)
    assert two["position"][0] == 0 and two["position"][1] > 0.5 and two["position"][2] < -1
    assert set(one) == {"name", "position", "checkpoint", "finished", "race_ticks"}


def test_each_racer_has_their_own_coins_checkpoints_place_and_camera(pair):
    start(pair)
    reply = pair.send(keys=["up", "q"], ticks=85)
    assert [racer["checkpoint"] for racer in reply["racers"]] == [1, 2] and reply["coins"] == 0
    assert [text for text in reply["texts"] if text in ("1st", "2nd")] == ["2nd", "1st"]
    left, right = (scene.camera for scene in pair.app.frame()[0].values())
    assert abs(left.yaw) > 90 and right.yaw == 0 and right.eye[2] < -0.5


def test_the_beat_after_a_death_is_idle_ticks_and_stops_nobody_else(pair):
    start(pair)
    while not pair.send(keys=["s"])["respawns"]:
        pass
    before = pair.send(keys=["s", "up"], ticks=0)
    for _ in range(DEATH_TICKS):
        pair.app.advance(1 / 60)
    one, two = pair.state["racers"]
    assert one["race_ticks"] == two["race_ticks"] == before["tick"] + DEATH_TICKS
    assert one["position"] == before["position"] and two["position"][2] < -2
    assert pair.send(keys=["s"], ticks=5)["position"][2] > before["position"][2]


@pytest.mark.slow
def test_the_first_finish_starts_a_closing_clock_and_the_finisher_watches_the_rest(pair):
    start(pair)
    time = racers(pair.send(keys=["up"], ticks=140))["Player 2"]["race_ticks"]
    assert says(pair, "You won!") and says(pair, "30 s left")
    pair.send(ticks=CHEER_TICKS)
    assert says(pair, "Watching Player 1") and says(pair, "28 s left")
    assert dist(pair.app.screen.panes[1].view.actor.state.body.position, (0, 0, 0)) < 2
    pair.send(ticks=RACE.closing_ticks)
    assert screen_name(pair) == "Podium" and says(pair, "Player 2 wins!") and says(pair, "No finish")
    assert [racer["race_ticks"] for racer in pair.state["racers"]] == [time + RACE.closing_ticks, time]


@pytest.mark.slow
def test_the_clock_runs_from_go_and_points_add_up_across_rounds(pair):
    for label, first, points in (
        ("Start race", "w", [3, 2]),
        ("Next round", "w", [6, 4]),
        ("Next round", "up", [8, 7]),
    ):
        start(pair, label)
        pair.send(keys=[first], ticks=20)
        one, two = pair.send(keys=["w", "up"], ticks=150 + CHEER_TICKS)["racers"]
        assert abs(one["race_ticks"] - two["race_ticks"]) == 20 and screen_name(pair) == "Podium"
        assert [seat.points for seat in room_of(pair).state.seats] == points
    pair.send(click="Lobby")
    assert says(pair, "8 pts")
    pair.send(click="Clear points")
    assert not says(pair, "8 pts")


def test_a_stranded_racer_goes_back_and_wins_a_place_but_no_best(tmp_path):
    path = write_course(tmp_path, KEY_LEFT_BEHIND)
    with Driver(path, players=2, record=tmp_path / "run.replay") as game:
        start(game)
        game.send(keys=["w", "up"], ticks=130)
        key(game, "escape")
        one, two = game.send(click="Previous checkpoint 1")["racers"]
        assert (one["checkpoint"], one["position"], two["checkpoint"]) == (1, (0, 0, 0), 2)
        for keys, ticks in (["d"], 45), ([], 15), (["a"], 45), (["w"], 200):
            reply = game.send(keys=keys, ticks=ticks)
        assert reply["finished"]
        run = game.app.screen.panes[0].local.run
        elsewhere = Racer(run.course)
        elsewhere.add(0, run.moves())
        elsewhere.play_until(run.state.tick)
        assert elsewhere.state == run.state
        assert game.app.session.saves.best_time(game_on(run.course).bests_key) is None
        key(game, "escape")
        assert "Player 1 wins!" in game.send(click="End round")["texts"]
    assert list(tmp_path.rglob("*.replay")) == []


def test_a_dead_heat_is_shared(pair):
    start(pair)
    assert pair.send(keys=["w", "up"], ticks=150)["texts"].count("You won!") == 2
    pair.send(ticks=CHEER_TICKS)
    assert says(pair, "A dead heat!") and pair.state["texts"].count("1st") == 2


@pytest.mark.slow
def test_someone_who_is_still_jumping_does_not_skip_the_podium(pair):
    start(pair)
    pair.send(keys=["w", "up"], ticks=130 + CHEER_TICKS)
    for _ in range(10):
        key(pair, "enter")
        pair.send(ticks=20)
    assert screen_name(pair) == "Podium"
    pair.send(ticks=60)
    key(pair, "enter")
    assert screen_name(pair) == "Racing"


def test_a_run_in_a_race_is_a_best_and_a_replay_that_verifies(pair, tmp_path):
    start(pair)
    while not pair.send(keys=["s", "up"])["respawns"]:
        pass
    assert pair.send(keys=["w", "up"], ticks=190 + CHEER_TICKS)["racers"][0]["finished"]
    pair.send(click="Save run")
    session = pair.app.session
    session.folder.flush()
    files = [tmp_path / "run.replay", *session.folder.courses.iterdir()]
    verdicts = [verify(read_replay(path)) for path in files]
    assert (
        len(files) == 3 and all(each.valid and each.finished for each in verdicts) and verdicts[0].falls == 1
    )
    game = game_on(room_of(pair).round.course)
    assert session.saves.best_time(game.bests_key) == verdicts[0].race_ticks


def end_round(game, label):
    game.send(click=label, ticks=COUNTDOWN_TICKS)
    course = game.app.screen.report().course
    game.send(keys=["w"], ticks=20)
    key(game, "escape")
    game.send(click="End round")
    return course.plan


@pytest.mark.slow
def test_a_world_is_five_rounds_and_has_a_champion(pair):
    pair.send(click="Change course")
    pair.send(click="Parrot Cove")
    assert says(pair, find_game("2-3").course.plan.name)
    pair.send(click="Whole world")
    names = [end_round(pair, "Next round" if number else "Start race").name for number in range(5)]
    assert names == [find_game(f"2-{number}").course.plan.name for number in range(1, 6)]
    assert says(pair, "Player 1 is the champion!") and says(pair, "Race this world again")
    end_round(pair, "Next round")
    assert not says(pair, "champion") and [seat.points for seat in room_of(pair).state.seats] == [1, 0]


@pytest.mark.parametrize(
    ("before", "order", "places", "headline"),
    [
        ((0, 9, 4), [2, 3, 1], ["1st", "2nd", "3rd"], "Player 2 is the champion!"),
        ((0, 9, 9), [2, 3, 1], ["1st", "1st", "3rd"], "The champions are level!"),
        ((2, 4, 9), [3, 1, 2], ["1st", "2nd", "2nd"], "Player 3 is the champion!"),
    ],
)
def test_the_champions_table_is_in_order_of_points(tmp_path, before, order, places, headline):
    with Driver(write_course(tmp_path), players=3) as game:
        start(game)
        room = room_of(game)
        game.send(keys=["w"], ticks=20)
        for seat, points in zip(room.state.seats, before, strict=True):
            seat.points = points
        room.end_round()  # which Player 1 leads, for two points
        room.state.is_final = True
        texts = game.send(ticks=2)["texts"]
        rows = [(text, texts[number + 1]) for number, text in enumerate(texts) if text in places]
        assert rows == [(place, f"Player {number}") for place, number in zip(places, order, strict=True)]
        assert headline in texts
        heights = [feet[1] for _, feet in game.app.screen.positions]
        assert heights == [{"1st": 1.5, "2nd": 1.0, "3rd": 0.6}[place] for place in places]


def test_a_champion_may_have_sat_the_last_round_out():
    ann, bo, late = (
        Seat(n, "Racer", Appearance("robot"), points=points) for n, points in enumerate((3, 8, 0))
    )
    table = RoomState("podium", [ann, bo, late], NextCourse(), [Result(ann, 1, 600, 2)], is_final=True)
    assert [(place, seat) for place, seat, _ in placings(table)] == [(1, bo), (2, ann)]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["tower", "random"])
def test_a_tower_or_random_is_new_each_round(name):
    with Driver(name, players=2, seed=5, difficulty="easy") as game:
        plans = [end_round(game, label) for label in ("Start race", "Next round")]
    assert plans == [find_game(name, seed, "easy").course.plan for seed in (5, 6)]


def test_the_picker_leads_to_a_lobby_where_names_characters_and_courses_are_chosen():
    with Driver() as game:
        (folder := game.app.session.folder.courses).mkdir(parents=True, exist_ok=True)
        write_course(folder)
        game.send(click="Race")
        game.send(click="Split screen")
        game.send(click="Name 2", text="  Player\t1 ")
        key(game, "enter")
        game.send(click="Character 2")
        game.app.handle(PadButton("a", True, 4))
        key(game, "space", "right shift")
        game.send(click="Change course")
        game.send(click="Your own")
        assert says(game, "Stroll")
        game.send(click=next(label for label in game.state["buttons"] if label.endswith("stroll.toml")))
        seats = [(seat.name, seat.look.character) for seat in room_of(game).state.seats]
        assert seats == [("Player 1", "yellow"), ("Player 1 2", "ninja"), ("Player 3", "robot")]
        assert all(says(game, words) for words in ("Pad 5", "WASD keys", "Arrow keys", "Stroll"))
        game.send(click="Remove Player 1 2")
        start(game)
        one, three = game.send(keys=["w", "up"], ticks=10)["racers"]
        assert one["position"][2] == 0 > three["position"][2]
