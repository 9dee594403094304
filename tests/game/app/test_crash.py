"""The crash log tells a developer enough, and nothing about the player."""

import sys
from pathlib import Path

import moderngl
import pytest

from game import GAME_NAMES
from game.app import crash
from game.cli.arguments import parse_arguments
from game.play.campaign import levels
from game.play.games import GAMES

ROOT = Path(__file__).parents[3]
HOME = "/home/Ann Marie Quill"
PRIVATE = ("Ann", "Marie", "Quill", "hunter2", "203.0.113", str(ROOT), str(Path.home()), sys.prefix)


def log_of(folder, fail, *arguments):
    with pytest.raises(Exception) as caught:
        fail()
    crash.write_log(caught.value, parse_arguments(list(arguments)), folder)
    (log,) = folder.glob("*.log")
    text = log.read_text("utf-8")
    assert [word for word in PRIVATE if word in text] == []
    return text


def throw(error):
    raise error


@pytest.mark.parametrize(
    ("arguments", "logged"),
    [
        (["lava", "--host", "--password", "hunter2", "--name", "Ann"], "play lava --host --name <left out>"),
        (["--join", "203.0.113.7", "--PASSWORD=hunter2", "--seed", "0"], "play --seed 0 --join <left out>"),
        (["--host", "--bind", "203.0.113.7", "--password", "lava"], "--password <left out>"),
        (["export", "Ann", f"{HOME}/a.toml", "--data-dir", HOME], "export <left out> <left out> --data-dir"),
        (["--record", f"{HOME}/a", "--ghost", "Quill.replay", "--quality", "low"], "play --quality low"),
    ],
)
def test_it_names_the_options_but_gives_no_private_value(tmp_path, arguments, logged):
    assert logged in log_of(tmp_path, lambda: 1 // 0, *arguments)


def test_it_names_every_built_in_game():
    assert tuple(GAMES) == GAME_NAMES, "add the new game to GAME_NAMES, in game/__init__.py"
    assert [name for name in (*GAMES, *levels()) if not crash.BUILT_IN_GAME.fullmatch(name)] == []


@pytest.mark.parametrize(
    ("error", "logged"),
    [
        (KeyError("Ann"), "KeyError: <left out>"),
        (ValueError("invalid literal for int() with base 10: 'hunter2'"), "ValueError: <left out>"),
        (FileNotFoundError(2, "No such file", f"{HOME}/a.toml"), "FileNotFoundError: [Errno 2] No such"),
        (OSError(111, "Connect call failed ('203.0.113.7', 24816)"), "[Errno 111]"),
        (TypeError(r"cannot open C:\Users\Ann Marie Quill\a.ttf twice"), "cannot open <left out> twice"),
        (AttributeError("'NoneType' object has no attribute 'tick'"), "has no attribute 'tick'"),
        (moderngl.Error("GLSL Compiler failed\n0:12(3): error"), "GLSL Compiler failed\n0:12(3): error"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_it_keeps_a_message_only_if_that_cannot_quote_the_player(tmp_path, error, logged):
    assert logged in log_of(tmp_path, lambda: throw(error))


def test_it_has_every_frame_of_the_error_and_of_its_cause(tmp_path):
    def fail():
        try:
            Path(HOME).read_text()
        except OSError as error:
            raise RuntimeError(HOME) from error

    text = log_of(tmp_path, fail)
    order = ["Path(HOME).read_text()", "  pathlib", "FileNotFoundError", "raise RuntimeError(HOME)"]
    places = [text.index(words) for words in order]
    assert places == sorted(places) and text.endswith("RuntimeError: <left out>\n")
