"""Course files as people save them, and what is said about the ones that cannot be played."""

import os
import tomllib
from pathlib import Path
from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.courses.problems import CourseError
from game.courses.reader import built_in, parse_fields, parse_linked, parse_plan, read_plan
from game.courses.syntax import parse_tables
from game.courses.writer import fingerprint, plan_text
from game.errors import InputError
from game.pieces import KINDS
from game.pieces.piece import Block
from game.sim.limits import Within
from game.sim.piece_movement import Motion

SAMPLE = Path(__file__).parents[2] / "samples" / "course-1.toml"
COURSE = """format = 1
name = "Café hops"

[[piece]]
kind = "platform"
position = [0, -0.5, 0]  # the centre
size = [6, 1, 6]
color = "gray"

[[piece]]
kind = "finish"
position = [0, 1, -9]
color = "#ffaa00"
"""
PLAN = parse_plan(COURSE, "hops.toml")


def refused(text):
    with pytest.raises(InputError) as error:
        parse_plan(text, "hops.toml")
    message = str(error.value)
    assert message.startswith("hops.toml")
    assert message.isprintable()
    assert len(message) < 400
    return message


def piece(kind, position, more=""):
    return f'\n[[piece]]\nkind = "{kind}"\nposition = {position}\n{more}\n'


def test_the_format_1_sample_is_still_the_same_course():
    plan = read_plan(SAMPLE)
    assert plan.pieces[3].motion == Motion((2.0, 0.25, 0.0), 5.0, 0.25)
    assert (plan.physics.jump, plan.sky.sun, plan.camera.route[2]) == (11.5, True, (4.0, 0.0, -70.0))
    assert (plan.pieces[6].name, len({piece.kind for piece in plan.pieces})) == ("第二关", 16)
    assert fingerprint(plan) == "842feb7c7975d43c"  # players' best times are filed under these


@pytest.mark.parametrize("name", ["spinner", "lava"])
def test_built_in_courses_are_ordinary_files(name):
    assert parse_plan(plan_text(built_in(name)), name) == built_in(name)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "windows-1252"])
def test_any_editor_s_encoding_gives_the_same_course(tmp_path, encoding, newline):
    path = tmp_path / "мой курс é.toml"
    path.write_bytes(COURSE.replace("\n", newline).encode(encoding))
    assert read_plan(path) == PLAN


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("format = 1", "FORMAT = 1.0"),
        ('[[piece]]\nkind = "finish"', '[[ Piece ]]\n" Kind " = " FINISH "'),
        ("[[piece]]", '[["PIECE "]]'),
        ('color = "gray"', "Colour = ' Grey '"),
        ("#ffaa00", "#FA0"),
        ("[6, 1, 6]", "[\n  6.0,\n  1e0,\n  +6,\n]"),
        ("[0, 1, -9]", "[-0.0, 1, -9]"),
        ("size", "yaw = 0\n\tsize"),
    ],
)
def test_another_way_of_typing_it_is_the_same_course(old, new):
    plan = parse_plan(COURSE.replace(old, new), "hops.toml")
    assert (plan, fingerprint(plan)) == (PLAN, fingerprint(PLAN))


def test_text_is_kept_as_typed_but_for_control_characters():
    text = COURSE.replace('"Café hops"', '"""  {0} 👩‍🔧 %s\\u001b[2J\n[[Piece]]\n[[piece]]\n"""')
    assert parse_plan(text, "hops.toml").name == "  {0} 👩‍🔧 %s [2J [[Piece]] [[piece]] "


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("size", "szie", 'piece 1 (platform): unknown key "szie"; did you mean "size"?'),
        ('"finish"', '"finsh"', 'piece 2, kind: "finsh" is unknown; did you mean "finish"?'),
        ('"gray"', '"purpel"', 'piece 1 (platform), color: "purpel" is not a colour; did you mean "purple"?'),
        ('"finish"', '"lava"', 'did you mean "hazard"?'),
        (
            "size",
            "spawn = [0, 1, 0]\nsize",
            'unknown key "spawn"; if it is for the whole course, move it above',
        ),
        ("size", "motion = {\noffset = [1, 0, 0]\n}\nsize", "line 7: this is not valid TOML"),
        ("#ffaa00", "ffaa00", "write # and six hex digits"),
        ('kind = "finish"', "", "piece 2, kind: it is missing"),
        ("position = [0, 1, -9]", "", "piece 2 (finish), position: it is missing; add position = ..."),
        ("[6, 1, 6]", "[6, 0, 6]", "size: use a number from 0.001 to 200000, not 0"),
        ("[6, 1, 6]", "[6, nan, 6]", "size: use a number from 0.001 to 200000, not nan"),
        ("[6, 1, 6]", "[6, true, 6]", "size: expected a number, not true"),
        ("[6, 1, 6]", '[6, "1", 6]', "drop the quotes"),
        ("[6, 1, 6]", "[6, 1]", "size: expected 3 numbers"),
        ("-9]", "-inf]", "position: use a number from -100000 to 100000, not -inf"),
        ("-9]", "-100001]", "position: use a number from -100000 to 100000"),
        ("-9]", "9" * 90 + "]", "not such a huge number"),
        ("size", "Color = 'red'\nsize", '"Color" and "color" are the same key'),
        ("size", "color = 'red'\nsize", "line 9: this is not valid TOML"),
        ("size", "motion = { period = 2 }\nsize", "motion, offset: it is missing"),
        ("size", "motion = { offset = [900, 0, 0], period = 1 }\nsize", "motion: it moves faster"),
        ("size", "motion = 3\nsize", "motion: expected a table"),
        ("size", '"\\u001b[2J\\n" = 1\nsize', 'unknown key "?[2j"'),
        ("name", "physics.gravity = 25\nname", "physics, gravity: use a number from -100 to -1"),
        ("name", "camera.route = [[0, 0, 0], 5]\nname", "camera, route, item 2: expected 3 numbers"),
        ("name", "ordered = 1\nname", "ordered: expected true or false"),
        ("Café hops", "x" * 81, "name: it is 81 characters long; shorten it to 80"),
        ("[[piece]]", "[[pieces]]", 'did you mean "piece"?'),
        ("format = 1", "", "format: it is missing; make the first line of the file: format = 3"),
        ("format = 1", "format = 4\nportals = true", "needs a newer Blockbound"),
        ("format = 1", "format = true", "write format = 3"),
        ('"gray"', "“gray”", "line 8: this is not valid TOML: it has curly quotes"),
        ('"gray"', "gray", "text goes in quotes"),
        ('"#ffaa00"', "#ffaa00", "text goes in quotes"),
        ("-0.5", "-.5", "a digit on each side"),
        ("-0.5", "−0.5", "a long dash"),
        (COURSE, "<html></html>", "line 1: this is not valid TOML"),
        (COURSE, "", "it is empty"),
        (COURSE, 'format = 1\n[piece]\nkind = "finish"', "in double brackets"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_error_names_the_place_and_the_remedy(old, new, words):
    assert words in refused(COURSE.replace(old, new))


PATH = piece("ice", [0, 0, 0], "path.points = [{}]")
EXCESS = {
    "this has 20,001": lambda: piece("coin", [0, 0, 0]) * 19_999,
    "nested far too deeply": lambda: "a = " + "[{a = " * 50_000,
    "far too long": lambda: "a = 0x" + "f" * 1_000_000,
    "too many dots": lambda: '"a" . ' * 100_000 + "b = 1",
    "more values": lambda: "a = [" + "1," * 700_000 + "]",
    "a path can have 200": lambda: PATH.format("[0,0,0]," * 200) * 820 + PATH.format("[0,0,0]," * 201),
    "a route of as many": lambda: f"[camera]\nroute = [{'[0,0,0],' * 200_000}]",
    "different keys": lambda: "".join(f"[{n}]\n" for n in range(50_000)),
    "unknown key": lambda: "k-" * 100_000 + " = 1",
}


@pytest.mark.slow
@pytest.mark.parametrize("words", EXCESS)
def test_excess_is_refused(words):
    assert words in refused(COURSE + EXCESS[words]())


def test_a_replays_course_may_be_longer_than_a_file_but_no_fuller():
    assert parse_linked(COURSE + "#" * 5_000_000, "replay") == PLAN
    for excess in "\n" * 5_000_000, PATH.format("[0,0,0]," * 200) * 3000:
        with pytest.raises(InputError, match="more than a course file of 4 MB has room for"):
            parse_linked(COURSE + excess, "replay")


@pytest.mark.slow
def test_other_spellings_of_a_key_and_lines_of_text_are_not_different_keys():
    gaps = (" " * (number % 51) + "\t" * (number // 51) for number in range(2550))
    spaced = (piece("coin", [0, 1, 0], "yaw=1\npitch=1\nroll=1\nspin=1".replace("=", f"{g}=")) for g in gaps)
    lines = ("".join(f"\n{sign}x{line} = ?" for line in range(20)) for sign in range(505))
    signs = (piece("sign", [0, 1, 0], f"text = '''{text}'''") for text in lines)
    assert len(parse_fields("".join([COURSE, *spaced, *signs]), "many").pieces) == 3057


@pytest.mark.slow
def test_the_most_pieces_are_accepted():
    assert len(parse_plan(COURSE + piece("coin", [0, 1, 0]) * 19_998, "big").pieces) == 20_000


@pytest.mark.slow
def test_the_most_pieces_may_each_set_every_field_and_a_route_may_join_them():
    fields = 'size=[1,1,1]\ncolor="red"\nyaw=1.5e1#\nspin=0.5#\nmotion={offset=[0,0,0],period=1,phase=0}\n'
    fields += 'marker="flag"\nspan=0\nname=""\nhint=""'
    route = f"format = 1\ncamera.route = [{'[0,0,0],' * 20_000}]\n"
    plan = parse_fields(route + piece("checkpoint", [0, 0, 0], fields) * 20_000, "full")
    assert len(plan.pieces) == len(plan.camera.route) == 20_000


def test_paths_that_are_not_course_files(tmp_path):
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    (tmp_path / "big").write_bytes(b"#" * (4 * 1024 * 1024 + 1))
    cases = {"": "a folder", "gone": "no such course file", "a\0b": "no such", "picture": "not a text file"}
    cases |= {"big": "larger than the 4 MB", "n" * 5000: "course file|cannot read"}
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        cases["pipe"] = "a pipe or a device"
    for name, words in cases.items():
        with pytest.raises(InputError, match=words):
            read_plan(tmp_path / name)


@pytest.mark.parametrize(
    ("top", "more", "words"),
    [
        ("spawn = [9, 0, 0]", "", "spawn: the player would start over nothing"),
        ("spawn = [0, -5, 0]", "", "spawn: the player would start over nothing"),
        ("spawn = [0, -0.5, 0]", "", "inside piece 1 (platform); raise it to y = 0"),
        ("", piece("hazard", [0, 0, 0]), "spawn: the player would start inside piece 3 (hazard)"),
        ("spawn = [0, 9, 0]", piece("hazard", [0, 4, 0]), "above piece 3 (hazard)"),
        ("fall_height = 1", "", "fall_height: it must be below the spawn"),
        ("fall_height = 1\nspawn = [0, 5, 0]", "", "below fall_height"),
        (
            "",
            piece("checkpoint", [20, 0, 0]),
            "piece 3 (checkpoint), position: the player would respawn over",
        ),
        ("", piece("checkpoint", [2, -0.5, 2]), "respawn inside piece 1 (platform)"),
        ("", piece("checkpoint", [2, 0, 2]) + piece("hazard", [3, 0, 3]), "respawn inside piece 4 (hazard)"),
    ],
    ids=range(10),
)
def test_a_course_that_can_never_work_is_refused(top, more, words):
    assert words in refused(f"{top}\n{COURSE}{more}")


def test_a_course_needs_a_finish():
    assert "it has no finish" in refused(COURSE.replace('"finish"', '"coin"'))


SWING = "motion = { offset = [9, 0, 0], phase = 0.25 }"


@pytest.mark.parametrize(
    ("top", "more"),
    [
        ("spawn = [0, 30, 0]", ""),
        ("spawn = [3.2, -0.2, 0]", ""),
        ("", piece("hazard", [0, -3, 0], "size = [99, 1, 99]")),
        ("", piece("sweeper", [0, 0.5, -2])),
        ("", piece("platform", [2.3, 1, 0])),
        ("", piece("platform", [30, 0, 0], SWING) + piece("checkpoint", [30, 0.55, 0], SWING)),
        ("", piece("platform", [30, 0, 0], SWING) + piece("checkpoint", [30, 2, 0])),
        ("", piece("blinker", [30, 0, 0], "phase = 0.9") + piece("checkpoint", [30, 0.55, 0])),
    ],
    ids=["drop", "edge", "lava sea", "sweeper", "wall", "riding pad", "passing floor", "blinking floor"],
)
def test_a_course_that_is_merely_daring_is_accepted(top, more):
    assert parse_plan(f"{top}\n{COURSE}{more}", "hops.toml").pieces[:2] == PLAN.pieces


def test_a_new_kind_needs_only_its_dataclass(monkeypatch):
    class Stairs(Block):
        kind = "stairs"
        steps: Annotated[int, Within(2, 9)] = 3

    monkeypatch.setitem(KINDS, "stairs", Stairs)
    plan = parse_plan(COURSE + piece("stairs", [0, 0, -6], "steps = 5.0"), "hops.toml")
    assert "steps = 5\n" in plan_text(plan)
    assert "steps: expected a whole number" in refused(COURSE + piece("stairs", [0, 0, -6], "steps = 2.5"))


SCRAPS = [*"\"'#[]{}=,.\\-+e019 \t\n\x7fé", '"""', "true", "\n[[piece]]\n", "\nsize = 1", "{ a = 1, a = 2 }"]


@pytest.mark.slow
@settings(max_examples=400)
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 3), st.sampled_from(SCRAPS)), max_size=3))
def test_the_limits_turn_away_no_valid_toml_and_no_typo_is_a_crash(edits):
    text = COURSE + 'motion = { offset = [1, 0, 2e-3], period = 2 }\nmarker = "glow" # "it"\n'
    for share, cut, scrap in edits:
        at = int(share * len(text))
        text = text[:at] + scrap + text[at + cut :]
    try:
        expected = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        with pytest.raises(CourseError):
            parse_tables(text)
        assert "not valid TOML" in refused(text)
    else:
        assert parse_tables(text) == expected
