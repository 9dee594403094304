"""Reading, writing and refusing what format 2 adds."""

from dataclasses import fields

import pytest

from game.courses.fixed import FixedCourse
from game.courses.reader import parse_fields, parse_plan, read_opening, read_plan
from game.courses.warnings import warnings
from game.courses.writer import fingerprint, plan_text
from game.errors import InputError
from game.pieces import KINDS
from game.pieces.piece import DrawState
from game.view.showcase import course_thumbnail
from tests.game.replay.runs import SAMPLES
from tests.released.test_replays import DEFAULTS

SAMPLE = SAMPLES / "course-2.toml"
NEW_KINDS = {"ladder", "button", "teleporter", "fan", "sign"}
NEW_FIELDS = {
    field.name
    for kind in KINDS.keys() & DEFAULTS.keys()
    for field in fields(KINDS[kind])
    if field.name not in {*DEFAULTS[kind], "position", "one_way", "needs"}
}
START = """format = 1
piece = [
    { kind = "platform", position = [0, -0.5, 0], id = "island" },
    { kind = "finish", position = [0, 1, -9] },
"""


def text(*pieces):
    """Each piece is its kind and its other fields. The first is piece 3, on line 5."""
    rows = (piece.partition(" ") for piece in pieces)
    return (
        START
        + "".join(f'{{ kind = "{kind}", position = [1, 0.05, 1], {rest} }},\n' for kind, _, rest in rows)
        + "]"
    )


def line_of_parents(count):
    return [f'coin id = "c{n}", parent = "{f"c{n - 1}" if n else "island"}"' for n in range(count)]


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        (
            ['coin parent = "iland"'],
            'line 5, piece 3 (coin), parent: no piece has the id "iland"; did you mean "island"?',
        ),
        (
            ['teleporter to = "roof"'],
            'piece 3 (teleporter), to: no piece has the id "roof"; give one id = "roof"',
        ),
        (
            ['coin id = " island"'],
            'piece 3 (coin), id: "island" is the same as piece 1 (platform) has; rename one'
            " (piece 1 begins at line 3)",
        ),
        (
            ['coin id = "a", parent = "b"', 'coin id = "b", parent = "a"'],
            'piece 3 (coin), parent: the parents go round in a loop: "a" rides "b" rides "a"',
        ),
        (['teleporter id = "a", to = "a"'], 'to: "a" is its own id'),
        (['teleporter to = "a"', 'hazard id = "a"'], 'to: "a" is lethal'),
        (line_of_parents(9), "piece 11 (coin), parent: a piece can have 8 parents"),
        (
            ['coin when = "gate"'],
            'when: nothing turns the signal "gate" on; add a button with signal = "gate"',
        ),
        (
            ['coin unless = "Gate"', 'button signal = "gate"'],
            'unless: nothing turns the signal "Gate" on; did you mean "gate"?',
        ),
        (
            ['button signal = "a", when = "b"', 'button signal = "b", when = "a"'],
            "its buttons are never there",
        ),
        (['coin when = "a", unless = "a"'], "unless: it is the same signal as when"),
        (["button lasts = 2"], "piece 3 (button), signal: it is missing"),
        (["teleporter yaw = 0"], "to: it is missing"),
        (["sign yaw = 0"], "text: it is missing"),
        (["fan push = [0, 0, 0]"], "push: it is zero"),
        (["coin path = { points = [] }"], "line 5, piece 3 (coin), path: it goes nowhere"),
        (["coin path = { speed = 2 }"], "path, points: it is missing; add points = ..."),
        (
            ["coin path = { points = [1, 2, 3] }"],
            "path, points, item 1: expected 3 numbers",
        ),
        ([f"coin path = {{ points = {[[1, 0, 0]] * 201} }}"], "path: a path can have 200 points"),
        (["coin points = [[1, 2, 3]]"], "it goes inside the table path"),
        (["coin turn = { axis = [0, 0, 0], speed = 9 }"], "turn: its axis is zero"),
        (["coin turn = { axis = [0, 0, 1] }"], "turn: give either a speed"),
        (["coin turn = { axis = [0, 0, 1], speed = 9, swing = 9 }"], "turn: give either a speed"),
        (["coin turn = { axis = [0, 0, 1], speed = 9, period = 9 }"], "a period goes with a swing"),
        (["coin turn = { axis = [0, 0, 1], speed = 9, pivot = [0, 1, 0] }"], 'turn: unknown key "pivot"'),
        (["coin pivot = [0, 1, 0]"], "pivot: it is for a turn"),
        (
            ["coin turn = { axis = [0, 0, 1], speed = 900 }, pivot = [0, 50, 0]"],
            "turn: it moves faster than 120 m/s",
        ),
        (
            [
                'coin id = "a", path = { points = [[9, 0, 0]], speed = 70 }',
                'coin parent = "a", path = { points = [[9, 0, 0]], speed = 70 }',
            ],
            'piece 4 (coin), parent: riding "a", it moves faster',
        ),
        (["checkpoint stage = 2", "checkpoint yaw = 0"], "piece 4 (checkpoint), stage: it is missing"),
        (
            ["checkpoint stage = 2", "checkpoint stage = 5"],
            "piece 4 (checkpoint), stage: no checkpoint has stage 3",
        ),
        (["coin path = [[0, 5, 0]]"], "path: expected a table"),
        (['coin turn = { axis = "z", speed = 9 }'], "turn, axis: expected 3 numbers"),
        (["teleporter to = [0, 5, 0]"], "to: expected text in quotes"),
        (['platform signal = "gate"'], 'piece 3 (platform): unknown key "signal"'),
        (["platform speed = 2"], "it goes inside the table path or turn"),
        (['sign name = "Hello"'], 'did you mean "text"?'),
        (['coin when = "!gate"', 'button signal = "gate"'], 'for the opposite, write unless = "gate"'),
        (['coin when = "b1"', 'button id = "b1", signal = "gate"'], 'nothing turns the signal "b1" on'),
        (["Cylinder yaw = 0"], '"Cylinder" is unknown; '),
        (["wall yaw = 0"], '"wall" is unknown; use one of: '),
        (["truss yaw = 0"], 'did you mean "ladder"?'),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_mistake_names_the_piece_and_the_field(pieces, words):
    with pytest.raises(InputError) as error:
        parse_plan(text(*pieces), "my.toml")
    assert words in str(error.value)


def test_the_limits_themselves_are_allowed_and_names_that_look_alike_match():
    path = f'coin id = "Cafe\u0301  x", path = {{ points = {[[1, 0, 0]] * 200}, speed = 120 }}'
    assert len(parse_plan(text(*line_of_parents(8), path, 'coin parent = "Café x"'), "my.toml").pieces) == 12


def test_check_warns_of_an_idle_button_but_not_of_lava_that_rises():
    assert warnings(FixedCourse(read_plan(SAMPLE))) == []
    lava = '{ kind = "hazard", position = [0, -4, 0], path = { points = [[0, 9, 0]], repeat = "once" } }]'
    (warning,) = warnings(FixedCourse(parse_plan(text('button signal = "a"')[:-1] + lava, "my.toml")))
    assert warning.startswith("piece 3 (button): it changes nothing")


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ('{ kind = "platform", position = [9, 0, 0], shape = "round", size = [2, 2, 10] }', "for a log"),
        ('{ kind = "teleporter", position = [0, -0.5, 0], to = "island" }', "buried in piece 1 (platform)"),
        ('{ kind = "teleporter", position = [0, -0.1, 0], to = "island" }', ""),
        (
            '{ kind = "button", position = [0, 0.1, 0], signal = "a", lasts = 2 },'
            '{ kind = "platform", position = [9, -0.5, 0], when = "a" },'
            '{ kind = "checkpoint", position = [9, 0.05, 0] }',
            "piece 5 (checkpoint): its floor goes when",
        ),
        (
            '{ kind = "zone", position = [9, 0, 0], id = "up",'
            ' path = { points = [[0, 4, 0]], repeat = "once" } },'
            '{ kind = "hazard", position = [0, -4, 0], parent = "up" }',
            "",
        ),
    ],
    ids=["oval", "buried", "flush", "timed floor", "lava that rides"],
)
def test_check_warns_of_what_can_hardly_be_meant_and_of_nothing_else(pieces, words):
    found = warnings(FixedCourse(parse_plan(f"{START}{pieces}]", "my.toml")))
    assert [words in warning for warning in found] == [True] * bool(words)


def test_the_sample_has_every_new_kind_and_field_and_reads_back():
    plan = read_plan(SAMPLE)
    written = plan_text(plan)
    assert written.startswith("format = 3") and parse_plan(written, "written") == plan
    assert [kind for kind in NEW_KINDS if f'"{kind}"' not in written] == []
    assert [name for name in NEW_FIELDS if f"\n{name} = " not in written] == []


def test_each_new_value_counts_in_the_fingerprint():
    lines = SAMPLE.read_text("utf-8").splitlines()
    optional = [
        n for n, line in enumerate(lines) if line.split(" ")[0] in {*NEW_FIELDS, "lasts", "author"} - {"turn"}
    ]
    plans = [parse_fields("\n".join(lines[:n] + lines[n + 1 :]), "less") for n in (*optional, len(lines))]
    assert len(set(map(fingerprint, plans))) == len(plans)


def test_a_rock_is_gray_unless_it_is_asked_to_be_green_and_no_fingerprint_changes():
    plain, green = (
        parse_plan(text(f'prop model = "rock"{more}'), "my.toml") for more in ("", ', color = "green"')
    )
    for plan, is_green in (plain, False), (green, True):
        red, leaf, _ = parse_plan(plan_text(plan), "again").pieces[2].draw(DrawState())[0].color
        assert (leaf > 2 * red) == is_green
    assert fingerprint(plain) == fingerprint(green)


def test_the_opening_of_a_large_course_may_name_pieces_beyond_it(tmp_path):
    early = ['coin parent = "last", when = "on"', 'teleporter to = "last"', "checkpoint stage = 3"]
    late = ['coin id = "last"', 'button signal = "on"', "checkpoint stage = 2"]
    (tmp_path / "big.toml").write_text(text(*early, *["coin yaw = 1"] * 500, *late))
    opening = FixedCourse(read_opening(tmp_path / "big.toml", print))
    assert len(opening.plan.pieces) < 500 and course_thumbnail(opening).instances
