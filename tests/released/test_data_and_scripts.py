"""A data folder from the first release opens whole, and scripts written against any get their answers."""

import io
import json
import re
import shutil
import subprocess
import sys
from functools import cache, partial
from pathlib import Path

import pytest

from game.cli.main import main
from game.courses.reader import built_in
from game.courses.writer import fingerprint
from game.replay.file import read_replay
from game.storage.options import OptionValues
from tests.driver import Driver
from tests.screens import click
from tests.short_course import stroll

FIRST = Path(__file__).parent / "v1"
SCRIPTS = sorted(FIRST.parent.glob("v*/headless/*.jsonl"))
RUN_PY = Path(__file__).parents[2] / "run.py"


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(FIRST / "data", tmp_path / "data", copy_function=shutil.copyfile)


def printed(data, command, requests=()):
    done = subprocess.run(
        [sys.executable, RUN_PY, *command.split(), "--data-dir", "."],
        cwd=data,
        input="\n".join(map(json.dumps, requests)),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def printed_here(data, monkeypatch, capfd):
    """Like `printed`, but in this process, which has the game loaded already."""

    def run(command, requests=()):
        lines = "\n".join(map(json.dumps, requests))
        monkeypatch.chdir(data)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
        status = main([*command.split(), "--data-dir", "."])
        output, errors = capfd.readouterr()
        assert (status, errors) == (0, "")
        return [json.loads(line) for line in output.splitlines()]

    return run


@cache
def listed_labels():
    """A pattern for the button labels that the docs list, which are the ones that are promised."""
    page = (RUN_PY.parent / "docs" / "commands.md").read_text("utf-8")
    table = page.split("### Button labels")[1].split("\n#")[0].partition("|")[2]
    labels = "|".join(map(re.escape, re.findall(r"`([^`]+)`", table)))
    return re.compile(re.sub(r"\b(NAME|PATH|N)\b", ".+", labels))


def assert_answers(now, then, where):
    """A later release may add fields, change unlisted buttons, and reword what is meant for people."""
    assert type(now) is type(then) or {type(now), type(then)} == {int, float}, where
    if where[-1] in ("texts", "error", "message"):
        return
    if where[-1] == "buttons":
        assert set(filter(listed_labels().fullmatch, then)) <= set(now), where
    elif isinstance(then, dict):
        assert set(then) <= set(now), where
        for name in then:
            assert_answers(now[name], then[name], (*where, name))
    elif isinstance(then, list):
        for number, pair in enumerate(zip(now, then, strict=True)):
            assert_answers(*pair, (*where, number))
    else:
        assert now == pytest.approx(then, abs=0.001), where


@pytest.mark.slow
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_a_headless_script_gets_the_same_fields_and_buttons(data, printed_here, script):
    opening, *steps = map(json.loads, script.read_text("utf-8").splitlines())
    requests = [step["request"] for step in steps]
    draws = any("screenshot" in request for request in requests)  # which opens an OpenGL context of its own
    run = partial(printed, data) if draws else printed_here
    replies = run(opening["command"], requests)
    assert_answers(replies, [step["reply"] for step in (opening, *steps)], ("reply",))


def test_a_button_is_held_to_its_label_only_if_the_docs_list_it():
    assert_answers([], ["Hide hints"], ("buttons",))
    for label in ("Wardrobe", "Play 1-1", "Continue from stage 3"):
        with pytest.raises(AssertionError):
            assert_answers([], [label], ("buttons",))


@pytest.mark.slow
def test_reports_keep_their_fields(printed_here):
    (verdict,) = printed_here("replay courses/friend.replay --verify --json")
    counts = {"ticks": 179, "coins": 1, "falls": 0, "race_ticks": 154, "distance": 14}
    assert_answers(verdict, {"valid": True, "finished": True, **counts, "message": ""}, ("verify",))
    (report,) = printed_here("check courses/promenade.toml --json")
    jumps = {"furthest_piece": 5, "nearest_miss": None, "hardest_jump": None}
    rest = {"missed_coins": [], "out_of_time": False, "warnings": [], "message": ""}
    assert_answers(report, {"beatable": True, **jumps, **rest}, ("check",))
    assert report["ticks"] > 0


def test_the_bests_avatar_and_settings_are_all_there(data):
    with Driver(seed=7, difficulty="easy") as game:
        bests = {text for text in game.state["texts"] if text.startswith("Best")}
        assert bests == {"Best: 10 m", "Best: stage 4", "Best: 1:22.92"}
        game.send(click="My courses")
        for name, best in ("Gallery", "Best: stage 2"), ("Promenade", "Best: 0:02.57"):
            assert any(text.startswith(best) for text in game.send(click=name)["texts"])
        saves, settings = game.app.session.saves, game.app.session.settings
        assert saves.avatar == "robot"
        assert settings.values == OptionValues(0.4, invert_y=True, fov=65, hud_scale=1.1, quality="low")
        assert (settings.bindings.keys["jump"], settings.bindings.keys["respawn"]) == (("space", "j"), ("q",))
        assert settings.bindings.keys["look_left"] == ()


def test_a_ghost_is_raced_and_kept_until_it_is_beaten(data):
    with Driver("random", seed=7, difficulty="easy", time_trial=True) as game:
        assert "To beat: 1:22.92" in game.state["texts"]
    ghost = data / "ghosts" / "8440c59704e06d91.replay"
    released = ghost.read_bytes()
    for speed, beaten in ((0.6, False), (1.0, True)):
        with Driver(data / "courses" / "promenade.toml", time_trial=True) as game:
            assert "To beat: 0:02.57" in game.send()["texts"]
            assert game.app.screen.view.ghost.character == "ninja"
            assert ("New best!" in stroll(game, speed)["texts"]) == beaten
        assert (ghost.read_bytes() != released) == beaten
    assert json.loads((data / "save.json").read_text())["best_stages"]["lava"] == 4


@pytest.mark.slow
def test_a_best_run_on_lava_climbs_first_layout_can_still_be_watched_and_raced(data):
    old = FIRST / "replays" / "lava.replay"
    shutil.copy(old, data / "ghosts" / f"{fingerprint(read_replay(old).course.plan)}.replay")
    with Driver() as game:
        assert "Replay · Lava Climb" in click(game, "My courses", "Old Lava Climb", "Play")["texts"]
        assert game.send(click="Race")["texts"][4:6] == ["BEST", "4"]
    shutil.copy(old, data / "old.replay")
    assert any(
        text == "Blocky Obby" for text in printed(data, "headless lava --ghost old.replay")[0]["texts"]
    )


def test_spinner_island_is_the_course_that_its_bests_were_set_on():
    assert read_replay(FIRST / "replays" / "spinner.replay").course.plan == built_in("spinner")


def test_unfinished_runs_choices_and_mouse_bindings_from_the_second_release_are_all_there(tmp_path):
    shutil.copytree(FIRST.parent / "v2" / "data", tmp_path / "data", copy_function=shutil.copyfile)
    with Driver(seed=None) as game:
        assert {"Seed 41", "Hard", "Time trial: on"} <= set(game.send(click="Random")["texts"])
        game.send(click="Back")
        assert "Continue from stage 3" in game.send(click="Spinner Island")["buttons"]
        assert game.app.screen.view.actor.character == "ninja"
        settings = game.app.session.settings
        assert not settings.values.auto_turn and not game.send(mouse=["right"])["grounded"]
        assert (settings.bindings.keys["respawn"], settings.bindings.keys["look_right"]) == (("r", "e"), ())
