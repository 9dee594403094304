"""The JSON-lines protocol."""

import json
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import MachineError
from game.cli.headless import Headless
from game.cli.requests import FIELDS as REQUEST_FIELDS
from game.cli.requests import parse_request
from game.errors import InputError
from game.race.messages import COUNTDOWN_TICKS
from tests.driver import Driver
from tests.move_courses import write_field
from tests.pictures import renderer

FIELDS = "tick position velocity grounded finished heading distance checkpoint coins respawns texts buttons"


@pytest.fixture
def game():
    with Driver("endless", size=(640, 360)) as driver:
        yield driver


def served(game, capsys, *lines):
    game.headless.serve(lines)
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_it_prints_a_line_at_the_start_and_one_for_each_request(game, capsys):
    replies = served(game, capsys, b"{}\n", b"\n", b'{"ticks": 0}\r\n', b"oops\n", b'{"ticks": 9.0}')
    assert [reply.get("tick") for reply in replies] == [0, 1, 1, None, 10]
    assert set(FIELDS.split()) <= set(replies[0]) and "pieces" not in replies[0]
    assert replies[0]["position"] == [0, 0, 0] and replies[0]["grounded"] is True


def test_quit_gets_a_last_reply(game, capsys):
    replies = served(game, capsys, b'{"keys": ["escape"]}', b'{"click": "Quit", "keys": ["w"]}', b"{}")
    assert [reply["tick"] for reply in replies] == [0, 0, 0]


def test_keys_and_the_stick_are_held_for_one_request(game):
    assert game.send(keys=["W"], ticks=10)["velocity"][2] == pytest.approx(7.2)
    assert game.send(move=[0.5, 0], ticks=10)["velocity"] == pytest.approx((-3.6, 0, 0), abs=0.05)
    assert game.send(ticks=10)["velocity"] == (0, 0, 0)


def test_a_click_comes_before_the_keys_and_the_ticks():
    with Driver("lava") as game:
        reply = game.send(ticks=10, keys=["w"], click="play")
        assert reply["tick"] == 10 and reply["velocity"][2] < 0


def test_pieces_are_listed_where_they_are_at_this_tick():
    with Driver("lava") as game:
        first, later = (game.send(pieces=True, **request)["pieces"] for request in ({"click": "Play"}, {}))
        assert first[0] == {"kind": "platform", "position": (0, 0, 0), "size": (10, 1, 10)}
        moved = {before["kind"] for before, after in zip(first, later, strict=True) if before != after}
        assert moved == {"hazard", "platform", "coin", "checkpoint"}


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"tiks": 3}, "Did you mean ticks?"),
        ({"keys": ["w", "spcae"]}, "Did you mean space?"),
        ({"click": "Blue ninj"}, "Did you mean Blue ninja?"),
        ({"mouse": ["lefft"]}, "Did you mean left?"),
        ({"click": 3}, "got `int` - at `$.click`"),
        ({"keys": "w"}, "Expected `array`, got `str` - at `$.keys`"),
        *(({"ticks": ticks}, "$.ticks") for ticks in (1.5, True, "3", 1e99, float("nan"))),
        ({"ticks": -1}, "Expected `int` >= 0 - at `$.ticks`"),
        *(
            ({"move": move}, "$.move")
            for move in ([0], [0, None], [float("inf"), 0], [0, float("nan")], "up")
        ),
        ({"move": [2, 0]}, "<= 1.0 - at `$.move[0]`"),
        ({"pieces": 1}, "Expected `bool`, got `int` - at `$.pieces`"),
        ({"screenshot": ""}, "path"),
        ({"screenshot": "."}, "not a plain file"),
        ({"screenshot": f"{__file__}/frame.png"}, "one of its folders is a file"),
        ({"screenshot": "a\0b.png"}, "Cannot write"),
        ({"screenshot": "long" * 100}, "Cannot write"),
    ],
)
def test_a_bad_request_gets_an_error_and_changes_nothing(game, fault, words):
    before = game.state
    reply = game.headless.answer(json.dumps({"click": "Red robot", "keys": ["w"], **fault}).encode())
    assert list(reply) == ["error"] and words in reply["error"]
    assert game.state == before
    assert game.send(ticks=5)["position"] == before["position"]


@pytest.mark.parametrize(
    "line", [b"{", b"[]", b"null", b"\xff\xfe\xfd", b"[" * 100_000, b"9" * 9000], ids=len
)
def test_a_line_that_is_not_an_object_gets_an_error(game, line):
    assert list(game.headless.answer(line)) == ["error"]


@pytest.mark.slow
@given(
    st.dictionaries(
        st.sampled_from(list(REQUEST_FIELDS)),
        st.recursive(st.none() | st.booleans() | st.floats() | st.integers() | st.text(), st.lists),
    )
)
def test_any_values_are_read_or_refused_in_a_line(fields):
    try:
        assert parse_request(json.dumps(fields).encode()).ticks >= 0
    except InputError as error:
        assert len(str(error).splitlines()) == 1


@pytest.mark.slow
def test_the_renderer_opens_once_at_the_first_screenshot(game, tmp_path):
    opened = []
    game.headless = Headless(game.app, lambda: opened.append(True) or renderer())
    game.send(click="Red robot", keys=["w"], ticks=30, pieces=True)
    assert not opened
    for name in ("a.png", "new folder/b.png"):
        game.send(screenshot=str(tmp_path / name))
        assert struct.unpack(">4s12xII", (tmp_path / name).read_bytes()[:24]) == (b"\x89PNG", 640, 360)
    assert len(opened) == 1


def test_with_no_opengl_a_screenshot_is_an_error_and_play_goes_on(game, tmp_path):
    def refuse():
        raise MachineError("No OpenGL.")

    game.headless = Headless(game.app, refuse)
    request = {"ticks": 5, "screenshot": str(tmp_path / "frame.png")}
    assert game.headless.answer(json.dumps(request).encode()) == {"error": "No OpenGL."}
    assert game.send()["tick"] == 1


@pytest.mark.parametrize("tilt", [0.3, 1])
def test_on_a_split_screen_move_and_the_left_keys_share_the_first_player(tmp_path, tilt):
    with Driver(write_field(tmp_path), players=2) as game:
        game.send(click="Start race", ticks=COUNTDOWN_TICKS + 1)
        assert game.send(move=[0, tilt], ticks=5)["velocity"][2] < 0
        assert game.send(ticks=30)["velocity"][2] == 0
        assert not game.send(keys=["space"], ticks=5)["grounded"]
