"""Ladders, signals and teleporters in the whole app: controls, the HUD, edits, replays and the solver."""

import json
from dataclasses import replace

import pytest

from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.writer import plan_text
from game.pieces import KINDS
from game.play.games import Game
from game.play.resume import ResumePoint, saved_resume_point
from game.replay.file import decode, encode
from game.replay.recorder import record
from game.replay.verify import verify
from game.sim.piece_movement import Path
from game.solver.solve import solve
from game.view.course_view import CourseView
from game.view.run_view import RunView
from tests.driver import Driver
from tests.game.input.test_touch import finger
from tests.game.replay.runs import works_run
from tests.game.replay.test_file import refused, with_track
from tests.playground import heap
from tests.screens import SAMPLES, spot

FLOOR = KINDS["platform"](position=(0, -0.5, 0), size=(80, 1, 80))
FINISH = KINDS["finish"](position=(30, 1.5, 30))
BUTTON = KINDS["button"](position=(0, 0.1, -2), signal="gate", lasts=5.0)
LIFT = KINDS["platform"](position=(9, 0, 0), when="gate", path=Path(((0, 90, 0),), 1.0, repeat="once"))
LADDER = KINDS["ladder"](position=(0, 10, -6), size=(1.4, 20, 0.3))
PAD = KINDS["checkpoint"](position=(0, 0.05, -4.5))


def saved(folder, *pieces):
    (folder / "my.toml").write_text(plan_text(Plan(pieces=(*pieces, FLOOR, FINISH), author="Me")), "utf-8")
    return folder / "my.toml"


@pytest.mark.parametrize("forwards", [{"keys": ["w"]}, {"move": [0, 1]}], ids=["keys", "stick"])
def test_forwards_climbs_hand_over_hand_and_the_camera_keeps_up(tmp_path, forwards):
    with Driver(saved(tmp_path, LADDER)) as game:
        reply = game.send(**forwards, ticks=200)
        assert (
            reply["climbing"]
            and not reply["grounded"]
            and reply["position"][1] > 12
            and "by Me" in reply["texts"]
        )
        view, steps = game.app.screen.view, game.app.screen.view.actor.pose.steps
        game.send(**forwards, ticks=20)
        assert view.actor.pose.stance_weight > 0.99 and view.actor.pose.steps > steps + 1
        assert game.app.frame()[0].camera.eye[1] > reply["position"][1] + 4


def test_a_thumb_on_the_joystick_climbs_up_and_down(tmp_path):
    with Driver(saved(tmp_path, LADDER), touch=True) as game:
        finger(game, 0, "down", spot(game, "Joystick", 0.05, -0.8))
        up = game.send(ticks=150)
        finger(game, 0, "move", spot(game, "Joystick", 0, 0.8))
        down = game.send(ticks=30)
        assert up["climbing"] and down["climbing"] and up["position"][1] - 1 > down["position"][1] > 3


def test_the_hud_counts_a_timed_button_down(tmp_path):
    with Driver(saved(tmp_path, BUTTON, LIFT)) as game:
        game.send(keys=["w"], ticks=16)
        reply = game.send(ticks=100)
        assert reply["signals"] == ["gate"] and "5.0" in reply["texts"]
        game.send(keys=["w"], ticks=14)
        assert {"4.0", "3.9"} & set(game.send(ticks=60)["texts"])
        assert game.send(ticks=300)["signals"] == []


def test_an_edit_keeps_the_ladder_the_countdown_the_lift_and_what_a_respawn_restores(tmp_path):
    with Driver(saved(tmp_path, BUTTON, LIFT, LADDER, PAD)) as game:
        game.send(keys=["w"], ticks=120)
        before = game.send(ticks=1, pieces=True)
        saved(tmp_path, PAD, LADDER, LIFT, replace(BUTTON, color="red"))
        after = game.send(ticks=0, pieces=True)
        assert after["pieces"][2] == before["pieces"][1] and after["pieces"][2]["position"][1] > 1
        assert game.send(ticks=30)["position"] == before["position"]
        assert game.send(ticks=200)["signals"] == [] and game.send(keys=["r"])["signals"] == ["gate"]
        saved(tmp_path, PAD)
        assert game.send(ticks=5)["signals"] == []


def test_a_course_with_buttons_continues_with_them_as_they_were(tmp_path):
    course = saved(tmp_path, PAD, BUTTON, LIFT)
    with Driver(course) as game:
        game.send(keys=["w"], ticks=60)
    save = json.loads((tmp_path / "data" / "save.json").read_text())
    assert save.pop("picker") == {"last_played": {"file": str(course)}}
    assert save == json.loads((SAMPLES / "save-1-buttons.json").read_text())
    with Driver(course) as game:
        assert game.state["signals"] == []
        reply = game.send(click="Continue from stage 2")
        assert (reply["checkpoint"], reply["signals"]) == (2, ["gate"])


@pytest.mark.parametrize(
    "slip", [{"stage": 3}, {"pad": 1}, {"buttons": [0]}, {"buttons": [99]}, {"buttons": [[]]}, {"buttons": 1}]
)
def test_stored_buttons_that_make_no_sense_offer_nothing(slip):
    course = FixedCourse(Plan(pieces=(PAD, BUTTON, LIFT, FLOOR, FINISH)))
    fields = {"stage": 2, "pad": None, "buttons": [1]}
    assert saved_resume_point(Game(course), fields) == ResumePoint(2, None, frozenset({1}))
    assert saved_resume_point(Game(course), fields | slip) == ResumePoint()


@pytest.mark.parametrize(("yaw", "heading"), [(0, (0, -1)), (90, (-1, 0))])
def test_the_camera_cuts_with_a_teleport(tmp_path, yaw, heading):
    there = KINDS["platform"](position=(0, 30, 0), id="roof", yaw=yaw)
    with Driver(saved(tmp_path, KINDS["teleporter"](position=(0, 0.1, -3), to="roof"), there)) as game:
        while (reply := game.send(keys=["w"]))["position"][1] < 1:
            assert game.app.frame()[0].camera.eye[1] < 8
        assert reply["heading"] == pytest.approx(heading)
        eyes = [game.app.screen.view.rig.camera(blend, 60).eye for blend in (0, 1)]
        assert eyes[0] == eyes[1] and eyes[0][1] > 34


def test_seeking_in_a_replay_shows_what_playing_did():
    course, commands, states = works_run()
    replay, view = decode(encode(record(course, commands)), "run"), CourseView(course)
    for tick in range(len(commands), 0, -37):
        shown, real = (RunView(view, "robot", state) for state in (replay.state_at(tick), states[tick]))
        assert shown.actor.pose.stance_weight == (states[tick].progress.ladder is not None)
        camera = real.rig.camera(1.0, 60)
        parts = [view.scene(camera, 1.5, each.actor.state, tick, {}).instances for each in (shown, real)]
        assert [(p.position, p.alpha) for p in parts[0]] == [(p.position, p.alpha) for p in parts[1]]


@pytest.mark.slow
@pytest.mark.parametrize("field", ["pad", "ladder", "pressed", "signals", "kept", "rewound_tick"])
def test_a_replay_that_names_the_wrong_piece_is_refused(field):
    replay = record(*works_run()[:2])
    rows = replay.track.changes[field].copy()
    rows[:, 1] = 10**6 if field == "rewound_tick" else 0
    assert "impossible" in refused(with_track(replay, changes={**replay.track.changes, field: rows}))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_solver_wins_truly_or_says_how_its_search_ended(seed):
    course = heap(seed, count=8)
    report = solve(course, 0.4)
    if report.beatable:
        assert verify(record(course, report.commands)).finished
    else:
        assert report.out_of_time == ("time ran out" in report.message) and not report.commands


@pytest.mark.slow
def test_the_solver_does_not_cross_a_bridge_that_is_switched_off_and_takes_either_branch():
    def island(x, z, **more):
        return KINDS["platform"](position=(x, -0.5, z), size=(4, 1, 6), **more)

    goal, button = KINDS["finish"](position=(0, 1.5, -18)), replace(BUTTON, position=(50, 0, 0))
    assert not solve(
        FixedCourse(Plan(pieces=(island(0, 0), island(0, -9, when="gate"), island(0, -18), button, goal))), 1
    ).beatable
    branches = [replace(PAD, position=(x, 0.05, -9), stage=2) for x in (-40, 0)]
    assert solve(
        FixedCourse(
            Plan(pieces=(island(0, 0), island(-40, -9), island(0, -9), island(0, -18), *branches, goal))
        )
    ).beatable
