"""What the game writes on request never costs the player another file."""

import json

from game.cli.main import main
from tests.driver import Driver
from tests.short_course import write_course


def test_a_screenshot_replaces_only_a_picture(tmp_path):
    course, picture = write_course(tmp_path), tmp_path / "frame.png"
    text = course.read_text()
    with Driver(course, size=(64, 64)) as game:
        reply = game.headless.answer(json.dumps({"screenshot": str(course)}).encode())
        assert "left alone" in reply["error"] and course.read_text() == text
        assert [game.send(screenshot=str(picture))["tick"] for _ in range(2)] == [1, 2]


def test_a_course_is_not_exported_under_a_replays_name(tmp_path, capsys):
    assert main(["export", "lava", str(tmp_path / "lava.replay")]) == 2
    assert ".toml" in capsys.readouterr().err and not list(tmp_path.iterdir())
