"""The campaign plays as it did, and what players stored in it outlasts any change to its scenery."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from game.courses.fixed import FixedCourse
from game.courses.reader import built_in, parse_plan
from game.pieces.prop import Prop
from game.play import games
from game.play.campaign import Level, Medal, campaign, levels, worlds
from game.play.games import find_game, game_on
from game.play.trophies import Trophies
from game.replay.file import read_replay
from game.replay.verify import verify
from game.screens.cards import watch_best
from tests.author_runs import follow_course
from tests.driver import Driver
from tests.scenery import gameplay_digest, gameplay_pieces
from tests.screens import screen_name

RELEASED = Path(__file__).parent / "v6"
COURSES = json.loads((RELEASED / "campaign.json").read_text("utf-8"))
SAVED_RUN = next(RELEASED.glob("data/courses/*.replay"))


def redecorated(plan):
    """The plan with a new tree, and then its scenery reversed and nudged, all before its gameplay."""
    kept = gameplay_pieces(plan)
    scenery = [
        replace(piece, position=tuple(metres + 0.01 for metres in piece.position))
        for index, piece in enumerate(plan.pieces)
        if index not in kept
    ]
    tree = Prop(position=(30.0, 0.0, 0.0))
    return replace(plan, pieces=(tree, *scenery[::-1], *(plan.pieces[index] for index in kept)))


@pytest.fixture
def data(tmp_path, monkeypatch):
    """The released data folder, in a game whose courses have had one more change of scenery."""
    plans = {}
    for id_ in ("1-3", "1-5", "4-5"):
        old = find_game(id_).course
        plan = plans[f"campaign/{id_}"] = redecorated(old.plan)
        entry = {name: value for name, value in levels()[id_]._asdict().items() if value != ()}
        follow_course(entry, old, FixedCourse(plan))
        monkeypatch.setitem(levels(), id_, Level.of(**entry))
    monkeypatch.setattr(games, "built_in", lambda name: plans.get(name) or built_in(name))
    worlds.cache_clear()
    campaign.cache_clear()
    yield shutil.copytree(RELEASED / "data", tmp_path / "data", copy_function=shutil.copyfile)
    worlds.cache_clear()
    campaign.cache_clear()


def follow_best(game, id_, ticks):
    """Begin a run, and play the commands of the released best."""
    commands = read_replay(RELEASED / f"data/ghosts/{COURSES[id_]['bests_key']}.replay").commands
    game.app.screen.restart()
    game.app.screen.player.bot = lambda _: next(commands)
    game.send(ticks=ticks)


@pytest.mark.slow
@pytest.mark.parametrize("id_", COURSES)
def test_a_course_differs_only_in_scenery_and_keeps_its_bests(id_):
    game = find_game(id_)
    assert gameplay_digest(game.course.plan) == COURSES[id_]["gameplay"]
    assert game.bests_key == COURSES[id_]["bests_key"], "run python -m tests.author_runs --scenery"


def test_any_change_but_to_scenery_starts_the_bests_afresh():
    ferry = 'kind = "prop"\nid = "ferry"\nposition = [0, 0, -5]'
    finish = 'kind = "finish"\nposition = [0, 1, -5]\nparent = "ferry"'
    tree = 'kind = "prop"\nposition = [3, -20, 0]'
    floor = 'kind = "platform"\nposition = [0, -0.5, 0]'
    text = "\n[[piece]]\n".join(["format = 2", floor, ferry, finish, tree])

    def earlier_after(old, new):
        entry = {"earlier": ["first"]}
        follow_course(entry, *(FixedCourse(parse_plan(each, "")) for each in (text, text.replace(old, new))))
        return len(entry.get("earlier", ()))

    assert earlier_after("[3, -20, 0]", "[4, -20, 0]") == 2
    assert earlier_after("[3, -20, 0]", "[3, -21, 0]") == 0  # the lowest piece sets the fall height
    assert earlier_after("[0, 0, -5]", "[0, 0, -6]") == 0  # the finish rides it
    assert earlier_after("[0, -0.5, 0]", "[0.01, -0.5, 0]") == 0


@pytest.mark.slow
def test_medals_coins_and_unfinished_runs_carry_over(data):
    with Driver("4-5") as game:
        trophies = Trophies(game.app.session.saves)
        played = [levels()[id_] for id_ in ("1-3", "1-5", "4-5")]
        assert list(map(trophies.medal, played)) == [Medal.SILVER, Medal.SILVER, Medal.NONE]
        assert list(map(trophies.coins, played)) == [6, 6, 5]
        play = game.app.screen
        pale = {play.view.course.piece(index).id for index in play.view.translucent}
        assert pale == {f"coin-{number}" for number in range(1, 6)}
        play.continue_run()
        assert play.state.progress.checkpoint == 6
        signals = {play.view.course.piece(index).turns_on for index in play.state.progress.pressed}
        assert signals == {f"vent-{number}" for number in range(1, 6)}


@pytest.mark.slow
def test_a_best_is_shown_raced_and_watched(data):
    with Driver("1-5") as game:
        session, play = game.app.session, game.app.screen
        session.choices.time_trial = True
        follow_best(game, "1-5", ticks=130)
        ghost, player = play.view.ghost, play.view.actor
        assert ghost.name == "Your best"
        assert ghost.state.body.position == pytest.approx(player.state.body.position, abs=0.01)
        assert ghost.state.held != player.state.held  # one ladder, by its old number and its new
        assert ghost.pose.stance == player.pose.stance
        assert ghost.pose.yaw == pytest.approx(player.pose.yaw, abs=1)
        watch_best(session, find_game("1-5"))
        assert screen_name(game) == "Watch"
        session.open_map(levels()["1-5"])
        assert any("1:44.70" in text for text in game.send()["texts"])


@pytest.mark.slow
def test_buttons_are_saved_by_the_numbers_that_they_had(data):
    (data / "save.json").unlink()
    with Driver("1-3") as game:
        follow_best(game, "1-3", ticks=530)
    saved = json.loads((data / "save.json").read_text())["unfinished_buttons"]
    assert saved == {COURSES["1-3"]["bests_key"]: {"stage": 2, "pad": None, "buttons": [13]}}


@pytest.mark.slow
def test_a_saved_run_verifies_and_is_still_a_run_of_its_level(data):
    replay = read_replay(SAVED_RUN)
    assert verify(replay).valid
    then = game_on(replay.course)
    assert then.level == levels()["1-5"]
    assert parse_plan(then.text, "remix") == replay.course.plan
    assert find_game("1-5").is_on(replay.course) and not find_game("1-3").is_on(replay.course)
