"""Course files as people type them: each slip gets its cause, or a mark under the place."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.courses.reader import parse_plan, read_opening, read_plan
from game.courses.writer import plan_text
from game.errors import InputError

COURSE = """format = 1
name = "Hops # [[piece]]"
about = '''
[[piece]]
'''

[[piece]]
kind = "platform"
position = [0, -0.5, 0]
LINE

# [[piece]]
[[ Piece ]]  # the last
kind = "finish"
position = [0, 1, -9]
"""
SLIPS = {
    "comment begins with #": [
        "// it's the start",
        "yaw = 4 // turned, a bit",
        'color = "red" // “nice”',
        "/* start */",
        "-- start",
        "yaw = 4 -- turned",
        "; start",
    ],
    "curly quotes": [
        'color = "red”',
        'color = “red"',
        "color = “red”",
        "color = ‘red’",
        'color = "red” # so',
    ],
    "a long dash": ["yaw = −4", "size = [6, –1, 6]"],
    "unusual space": ["yaw\xa0= 4"],
    "written with a point": [
        "yaw = 4,5",
        "size = [6, 0,05, 6]",
        "motion = { offset = [1, 0, 0], period = 4,5 }",
        "motion = { period = 4,5, offset = [1, 0, 0] }",
    ],
    "a list goes in square brackets": [
        "size = (6, 1, 6)",
        "motion = { offset = (1, 0, 0) }",
        "size = [6 1 6]",
        "size = [6, 1 -6]",
        "size = 6 1 6",
    ],
    "a digit on each side": ["yaw = .5", "yaw = 5.", "size = [6, -.5, 6]"],
    "true and false go in lower case": ["sun = True", "sun = yes"],
    "text goes in quotes": [
        "color = red",
        "color = #ff8800",
        "name = My course",
        "color = 88ff00",
        "color = 00ff00",
        "name = Bob's course",
        "name = Bob’s course",
    ],
    "a name has no spaces": ["[[prefab.stilt hut.piece]]", "fall height = -9"],
    "backticks": ["```toml"],
    "rich text": ["{\\rtf1\\ansi\\ansicpg1252"],
    "given twice": ["[piece]", "position = [0, 0, 0]", 'kind = "coin"'],
}
RARER_SLIPS = [
    "size = [6, 1, 6],",
    'color = "red", # nice',
    "yaw = 4,",
    "motion = { offset = [1, 0, 0] },",
    "size = Vector3.new(6, 1, 6)",
    "size = [6; 1; 6]",
    'color = "red',
    "color = \"red'",
    'name = "Bob’s course',
    "motion = {",
    "motion = { offset = [1, 0, 0]",
    "size = [6, 1, 6];",
    "yaw = 4;",
    'color = "red" ;',
    "size = {6, 1, 6}",
    "size = <6, 1, 6>",
    "size = [6, 1, 6)",
    "size = [6, 1, 6}",
    "size = 6, 1, 6",
    "size = 6x1x6",
    "size = 6,1,6",
    "motion = { offset = 1,0,0 }",
    "color = `red`",
    "motion = { offset = [1,0,0, period = 4 }",
    'name = "The "big" one"',
    "name = 'Sam's'",
    'name = "C:\\maps"',
    'name = "C:\\Users"',
    "motion = { offset = [1, 0, 0], period = 4, }",
    "size = [6,, 1, 6]",
    "motion = { offset = [1, 0, 0] period = 4 }",
    "motion = { phase = 0; period = 4 }",
    "motion = [ period = 4 ]",
    "yaw = 4 spin = 5",
    "yaw = 4, spin = 5",
    'yaw = 4; color = "red"',
    "[sky] fog = 40",
    "yaw = 90°",
    "size = [6m, 1m, 6m]",
    "spin = 4 deg/s",
    "motion = { period = 4s }",
    "yaw = 5%",
    "yaw = 360/8",
    "size = [2 * 3, 1, 6]",
    "yaw = 045",
    "name = 3 Towers",
    "yaw =",
    "yaw = # later",
    "yaw == 4",
    "yaw: 4",
    '"yaw": 4,',
    "motion = { period: 4 }",
    "yaw 4",
    "size [6, 1, 6]",
    'color "red"',
    "[[piece]",
    "[piece]]",
    "size = [6, 1, 6]]",
    "size = [6，1，6]",
    "yaw ＝ 4",
    "size = [6. 1, 6]",
    "[[piece 2]]",
    "size = 6, 1, 6]",
    "size = [6, - 1, 6]",
    "this is the first jump",
]


def error_in(text):
    with pytest.raises(InputError) as error:
        parse_plan(text, "hops.toml")
    return error.value


@pytest.mark.parametrize(("words", "line"), [(w, line) for w in SLIPS for line in SLIPS[w]], ids=ascii)
def test_a_common_slip_is_named_with_its_line(words, line):
    message, _, mark = error_in(COURSE.replace("LINE", line)).lines
    assert message.startswith("hops.toml, line 10: ") and words in message and mark.strip() == "^"


@pytest.mark.parametrize("line", RARER_SLIPS, ids=ascii)
def test_a_rarer_slip_is_shown_with_its_line_and_a_mark(line):
    message, excerpt, mark = error_in(COURSE.replace("LINE", line)).lines
    assert message.startswith("hops.toml, line 10: this is not valid TOML (")
    assert (excerpt.strip(), mark.strip()) == (line, "^")


def test_an_unclosed_list_is_marked_at_the_next_key():
    message = str(error_in(COURSE.replace("LINE", "size = [6, 1, 6\nyaw = 4")))
    assert "line 11" in message and "Unclosed array" in message and message.endswith(">>>yaw = 4")


def test_a_row_of_a_long_list_is_not_blamed_for_its_comma():
    message = str(error_in("camera.route = [\n[0, 0, 0]\n[0, 0, -9],\n]\n" + COURSE.replace("LINE", "")))
    assert "line 3" in message and message.endswith(">>>[0, 0, -9],")


@pytest.mark.parametrize(
    ("line", "shown", "cells"),
    [
        ("\tsize = [6, ?, 6]", "size = [6, ?, 6]", 11),
        ('name = "雲e\u0301" @', 'name = "雲e\u0301" @', 13),
        ("yaw = 1.0.0", "yaw = 1.0.0", 9),
        ("yaw = \x1b[2J", "yaw = ?[2J", 6),
        (f"size = [{'1, ' * 900}?{', 1' * 900}]", f"..., {'1, ' * 16}?{', 1' * 16},...", 53),
    ],
    ids=["tab", "wide letters", "two points", "control character", "long line"],
)
def test_any_other_is_shown_with_a_mark_at_its_column(line, shown, cells):
    error = error_in(COURSE.replace("LINE", line))
    assert "line 10: " in error.lines[0] and "at column " in error.lines[0]
    assert error.lines[1:] == [f"    {shown}", f"    {' ' * cells}^"]
    assert ">>>" in str(error) and str(error).replace(">>>", "").endswith(shown)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "LINE",
            "Yaw = true",
            "line 10, piece 1 (platform), yaw: expected a number, not true (piece 1 begins at line 7)",
        ),
        ("LINE", "rotation = 9", 'line 10, piece 1 (platform): unknown key "rotation"; did you mean "yaw"?'),
        ("LINE", "[piece.motion]\nperiod = 0", "line 11, piece 1 (platform), motion, period: "),
        ("LINE", "color = [255, 0, 0]", '"#ff8800"'),
        ('"finish"', '"finnish"', "line 14, piece 2, kind: "),
        (
            'kind = "finish"',
            'type = "finish"',
            'line 13, piece 2, kind: it is missing; add a line such as kind = "',
        ),
        ("-9]", "-9,5]", "line 15, piece 2 (finish), position: expected 3 numbers"),
        ("-0.5", "0.2", "or move it aside (piece 1 begins at line 7)"),
        ('"finish"', '"finish"\nposition = [0, 1, 0]\n[[piece]]\nkind = "checkpoint"', "line 18, piece 3 "),
        ("position = [0, 1, -9]", "", "line 13, piece 2 (finish), position: it is missing"),
        ("LINE", 'color = "red"\n[sky]\ncolor = 4', "line 12, sky, color: "),
        ("LINE", "[[platform]]", 'line 10: unknown key "platform"; each piece begins with a line [[piece]]'),
        ("LINE", "motion = { offset = [0, 0, 0] }\n[motion]", 'line 11: unknown key "motion"; '),
        ("about", "gravity = -9\nabout", 'line 3: unknown key "gravity"; it goes inside the table physics'),
        ("\n[[piece]]\nkind", "\nkind", 'line 7: unknown key "kind"; each piece begins with a line'),
        ("\n[[piece]]\nkind", "\n[piece]\nkind", "or start a new piece with [[piece]]"),
    ],
)
def test_an_error_gives_its_own_line_and_its_pieces(old, new, words, newline):
    assert words in str(error_in(COURSE.replace(old, new).replace("LINE", "").replace("\n", newline)))


INLINE = """format = 1
name = "Inline"
piece = [
  { kind = "platform", position = [0, -0.5, 0], motion = { offset = [1, 0, 0] } },  # {
  { kind = "finish", position = [0, 1, -9] },
]
"""


def test_pieces_in_one_list_have_lines_too():
    assert "line 5, piece 2, kind" in str(error_in(INLINE.replace("finish", "finnish")))


@pytest.mark.parametrize("inline", [False, True])
def test_the_opening_of_a_large_course_has_its_name_and_first_pieces(tmp_path, inline):
    text = INLINE.replace("\n]", '\n{ kind = "coin", position = [0, 1, -4] },' * 900 + "\n]")
    text = text.replace('name = "Inline"\n', "") + 'name = "Inline"\n'
    whole = parse_plan(text, "big")
    (tmp_path / "big.toml").write_text(text if inline else plan_text(whole))
    opening = read_opening(tmp_path / "big.toml", pytest.fail)
    assert opening.name == "Inline" and 100 < len(opening.pieces) < 900
    assert opening.pieces == whole.pieces[: len(opening.pieces)]


def read_named(tmp_path, name, encoding, padding=0):
    warnings = []
    text = "#" * padding + "\n" + INLINE.replace("Inline", name)
    (tmp_path / "my.toml").write_bytes(text.encode(encoding))
    return read_plan(tmp_path / "my.toml", warnings.append).name, warnings


@pytest.mark.parametrize("padding", [0, 300_000])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Café", "cp1252"),
        ("Моя трасса", "cp1251"),
        ("Żółć", "cp1250"),
        ("コース、一", "cp932"),
        ("跑酷", "gbk"),
    ],
    ids=ascii,
)
def test_a_code_page_is_read_as_windows_1252_with_a_warning(tmp_path, name, encoding, padding):
    read, (warning,) = read_named(tmp_path, name, encoding, padding)
    assert read == name.encode(encoding).decode("cp1252", "replace")
    assert "my.toml" in warning and "Windows-1252" in warning and "save it as UTF-8" in warning


@pytest.mark.slow
@settings(max_examples=150)
@given(
    st.text(st.characters(categories=("L", "N", "S"), exclude_characters="\ufffd"), max_size=80),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]),
)
def test_unicode_is_read_exactly_and_without_a_warning(tmp_path, name, encoding):
    assert read_named(tmp_path, name, encoding) == (name, [])


def test_a_mistake_that_the_code_page_may_have_caused_says_so(tmp_path):
    with pytest.raises(InputError, match=r"save it as UTF-8.*line 3"):
        read_named(tmp_path, "ソフト表", "cp932")


def test_a_missing_file_points_to_the_one_that_an_editor_renamed(tmp_path):
    (tmp_path / "my.toml.txt").write_text(INLINE)
    with pytest.raises(
        InputError, match=r"there is my\.toml\.txt: its name ends in \.txt.*rename it my\.toml"
    ):
        read_plan(tmp_path / "my.toml")
