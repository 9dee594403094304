"""Computer rivals win by the real rules, at their own pace, or sit out."""

from functools import cache

import pytest

from game.courses.rng import Rng
from game.play.games import find_game
from game.race.messages import COUNTDOWN_TICKS, MOST_RACERS, Appearance
from game.race.racer import Racer
from game.race.rivals import STRENGTHS, Rival
from game.race.routes import find_route
from game.sim.command import IDLE
from game.sim.step import start
from game.solver.work import run_to_end
from tests.driver import Driver
from tests.game.solver.circuits import borrowed, chimneys, ring
from tests.racing import racers, room_of, says
from tests.screens import screen_name
from tests.short_course import TEXT, write_course
from tests.xvfb import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unwatched")]

CIRCUITS = {"chimneys": chimneys, "ring": lambda: ring(moving=True), "power-up": lambda: borrowed(lasts=4)}


@cache
def solved(name):
    course = CIRCUITS[name]() if name in CIRCUITS else find_game(name).course
    return run_to_end(find_route(course, start(course)))


def raced(name, strength, seed):
    route = solved(name)
    commands = run_to_end(Rival(route, STRENGTHS[strength], Rng(seed)).run())
    racer = Racer(route.course)
    for command in commands:
        racer.advance(command)
    return racer.state, commands


def test_all_three_strengths_finish_in_order_and_the_weakest_dawdles():
    (easy, commands), (normal, _), (hard, _) = (raced("spinner", strength, 1) for strength in STRENGTHS)
    assert easy.finished and normal.finished and hard.finished
    assert len(solved("spinner").commands) < hard.tick < normal.tick < easy.tick
    assert commands.count(IDLE) > easy.tick / 4


def test_they_really_fall_and_still_finish():
    end, _ = raced("1-1", "easy", 1)
    assert end.finished and end.progress.respawns > 0


@pytest.mark.parametrize("name", CIRCUITS)
def test_they_finish_with_kicks_with_laps_and_before_a_power_up_runs_out(name):
    assert raced(name, "easy", 1)[0].finished


def test_two_of_a_strength_do_not_run_alike():
    assert raced("spinner", "hard", 1)[0].tick != raced("spinner", "hard", 2)[0].tick


def started(game, label):
    game.send(click=label, ticks=0)
    wait_for(lambda: game.send(ticks=0) and screen_name(game) == "Racing")


def test_rivals_are_solved_in_the_lobby_and_again_on_the_podium(tmp_path):
    with Driver(write_course(tmp_path), players=2) as game:
        for label in "Add hard rival", "Add easy rival", "Add easy rival", "Remove Easy bot 2":
            game.send(click=label)
        wait_for(lambda: game.send() and "Not ready: Player 1, Player 2" in game.state["texts"])
        for label in "Start race", "Next round":
            started(game, label)
            game.send(ticks=COUNTDOWN_TICKS + 600)
            now = racers(game.send(keys=["w", "up"], ticks=320))
            assert (
                screen_name(game) == "Podium" and len(now) == 4 and all(r["finished"] for r in now.values())
            )
            assert (
                now["Hard bot"]["race_ticks"] <= now["Easy bot"]["race_ticks"] < now["Player 1"]["race_ticks"]
            )


def test_without_a_route_they_sit_the_round_out(tmp_path):
    with Driver(write_course(tmp_path, TEXT.replace("[0, 1, -16]", "[0, 90, -16]")), players=2) as game:
        game.send(click="Add normal rival")
        started(game, "Start race")
        assert list(racers(game.state)) == ["Player 1", "Player 2"] and says(game, "out: Normal bot")


def test_a_start_need_not_wait_for_them_and_they_make_way_for_people():
    with Driver("4-5", players=2) as game:
        for _ in range(MOST_RACERS):
            game.send(click="Add easy rival")
        room = room_of(game)
        room.admit(room.new_seat("Late", Appearance("robot")))
        assert len(room.seats) == MOST_RACERS and len(room.rivals) == MOST_RACERS - 3
        game.send(click="Start race")
        assert (
            len(game.send(click="Start without them")["racers"]) < MOST_RACERS
            and screen_name(game) == "Racing"
        )
