"""What the HUD says of abilities, loans, lines, delays and laps."""

import pytest

from engine.events import PadButton, Pointer
from game.race.messages import COUNTDOWN_TICKS
from tests.driver import Driver
from tests.move_courses import (
    CHECKPOINT,
    DELAYED_BUTTON,
    EVERY_ABILITY,
    GATE,
    LAP_LINE,
    ROPE,
    ZIP_LINE,
    powerup,
    run_lap,
    write_field,
    write_ring,
)
from tests.racing import says
from tests.screens import key, pad

WALL = '{ kind = "platform", position = [0, 5, -4], size = [10, 10, 1] }'
SECOND_CHECKPOINT = '{ kind = "checkpoint", position = [0, 0.05, -30] }'


def test_a_course_without_them_says_nothing_of_them_and_the_key_starts_no_clock(tmp_path):
    with Driver(write_field(tmp_path), touch=True, time_trial=True) as game:
        texts = game.send(keys=["c"], ticks=5)["texts"]
        assert "0:00.00" in texts
        texts += key(game, "escape")["texts"]
        assert not [text for text in texts if "dive" in text.lower() or "Lap" in text]


def test_a_loan_counts_down_in_seconds_and_then_tenths_and_goes(tmp_path):
    with Driver(write_field(tmp_path, powerup("low_gravity", -2, lasts=4))) as game:
        assert not says(game, "Low gravity")
        assert {"Low gravity", "4"} <= set(game.send(keys=["w"], ticks=35)["texts"])
        assert {"Low gravity", "0.5"} <= set(game.send(ticks=190)["texts"])
        assert "Low gravity" not in game.send(ticks=40)["texts"]


def test_each_ability_is_taught_in_turn_until_it_is_used_and_never_again(tmp_path):
    field = write_field(tmp_path, WALL, top=EVERY_ABILITY)
    with Driver(field) as game:
        game.send()
        assert says(game, "Press Space again in the air")
        key(game, "space", "space")
        game.send(ticks=90)
        assert says(game, "Jump at a wall") and not says(game, "again in the air")
        game.send(keys=["w"], ticks=20)
        assert game.send(keys=["w", "space"], ticks=30)["movement"] == "wall"
        assert says(game, "Press Space to kick off the wall.")
        game.send()
        key(game, "space")
        game.send(ticks=90)
        assert says(game, "Press C to dive")
        key(game, "c")
        assert not says(game, "Press")
    with Driver(field) as game:
        game.send(ticks=5)
        assert not says(game, "Press") and says(game, "Wall jump")
    with Driver(field, profile="Ann") as game:
        game.send()
        assert says(game, "Press Space again in the air")


def test_a_prompt_names_the_control_that_was_last_used_or_says_where_to_bind_one(tmp_path):
    with Driver(write_field(tmp_path, top='abilities = ["dive"]')) as game:
        settings = game.app.session.settings
        settings.rebind("keys", "dive", 0, "x")
        game.send()
        assert says(game, "Press X to dive") and says(game, "Dive with X.")
        game.app.handle(Pointer(0, "down", 640, 250))
        assert says(game, "Press the small button to dive")
        pad(game, "lb")
        assert says(game, "Press B to dive")
        settings.rebind("pad", "look_up", 0, "b")
        assert says(game, "Settings, under Gamepad") and not says(game, "Dive with")


def test_a_prompt_that_is_ignored_makes_way_for_the_next(tmp_path):
    with Driver(write_field(tmp_path, top='abilities = ["double_jump", "dive"]')) as game:
        key(game, "w")
        game.send(ticks=610)
        assert says(game, "Press C to dive") and not says(game, "again in the air")


@pytest.mark.parametrize(
    ("line", "movement", "near", "held"),
    [
        (ZIP_LINE, "zipline", "under the zip line", "Ride to the end"),
        (ROPE, "rope", "at the rope", "Swing with"),
    ],
)
def test_a_line_is_taught_when_it_is_near_and_then_when_it_is_held(tmp_path, line, movement, near, held):
    with Driver(write_field(tmp_path, line)) as game:
        game.send()
        assert not says(game, near)
        game.send(keys=["w"], ticks=45)
        assert says(game, near)
        assert game.send(keys=["w", "space"], ticks=35)["movement"] == movement  # jump is still held
        assert says(game, held) and not says(game, near)
        game.send()
        assert key(game, "space")["movement"] == "foot"
        game.send(ticks=50)
        assert not says(game, held) and not says(game, near)


def test_a_delay_shows_its_wait_until_the_signal_comes(tmp_path):
    with Driver(write_field(tmp_path, DELAYED_BUTTON, GATE)) as game:
        game.send(keys=["w"], ticks=50)
        assert says(game, "in 3.")
        assert game.send(ticks=240)["signals"] == ["gate"] and not says(game, "in 0.")


def test_a_shut_finish_counts_what_was_missed_and_says_when_it_opens(tmp_path):
    finish = '{ kind = "finish", position = [0, 1, -20], needs = "checkpoints" }'
    first = SECOND_CHECKPOINT  # the stages are met in the wrong order
    with Driver(write_field(tmp_path, first, CHECKPOINT, top="ordered = false", finish=finish)) as game:
        texts = game.send(keys=["w"], ticks=165)["texts"]
        assert {"Checkpoint 2/3", "The finish is shut: 1 checkpoint to go."} <= set(texts)
        assert {"Checkpoint 3/3", "The finish is open!"} <= set(game.send(keys=["w"], ticks=85)["texts"])


@pytest.mark.parametrize(("line_z", "way", "is_told"), [(0, "w", False), (-3, "w", False), (3, "s", True)])
def test_setting_off_over_the_lap_line_is_no_mistake_but_stepping_back_is(tmp_path, line_z, way, is_told):
    line = LAP_LINE.replace("[0, 1, 0]", f"[0, 1, {line_z}]")
    with Driver(write_field(tmp_path, CHECKPOINT, top="laps = 2", finish=line)) as game:
        assert game.send(keys=[way], ticks=40)["lap"] == 1
        assert says(game, "The finish is shut") == is_told


def test_each_lap_is_counted_and_timed_and_the_results_have_them_all(tmp_path):
    with Driver(write_ring(tmp_path, laps=2)) as game:
        assert "Lap 1/2" in game.state["texts"]
        reply = run_lap(game)
        assert reply["lap"] == 2
        assert {"Lap 2/2", "Checkpoint 1/2", "Lap 1: 0:03.20", "Final lap!"} <= set(reply["texts"])
        assert {"Time 0:06.37", "Lap 1: 0:03.20", "Lap 2: 0:03.17"} <= set(run_lap(game)["texts"])
        texts = game.send(click="Watch run", ticks=230)["texts"]
        assert {"Lap 1: 0:03.20", "Low gravity", "Dive"} <= set(texts) and not says(game, "Press")


def test_only_the_last_lap_opens_the_finish_and_a_lap_s_time_is_said_once(tmp_path):
    with Driver(write_ring(tmp_path, laps=2), time_trial=True) as game:
        game.send(keys=["w"], ticks=95)
        assert says(game, "Split") and not says(game, "The finish is open!")
        game.send(keys=["s"], ticks=100)
        assert says(game, "Lap 1: ") and not says(game, "Split")
        game.send(keys=["w"], ticks=95)
        assert says(game, "Split") and says(game, "The finish is open!")


@pytest.mark.slow
def test_each_pane_has_its_own_keys_and_laps_are_timed_from_the_start_of_the_round(tmp_path):
    with Driver(write_ring(tmp_path, laps=2), players=3) as game:
        key(game, "space", "right shift")
        game.app.handle(PadButton("a", True))
        game.send(click="Start race", ticks=COUNTDOWN_TICKS + 60)
        assert all(says(game, f"Press {name} again") for name in ("Space", "Right shift", "A"))
        assert [racer["lap"] for racer in run_lap(game)["racers"]] == [2, 1, 1]
        assert says(game, "Lap 1: 0:04.2")
        run_lap(game)
        key(game, "escape")
        texts = game.send(click="End round")["texts"]
        assert texts.count("Lap 1/2") == 2 and says(game, "Fastest lap: 0:03.17")
