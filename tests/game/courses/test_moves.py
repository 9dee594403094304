"""Reading, copying, rewriting and refusing abilities, lines, launchers, logic and laps."""

import re
import zlib
from dataclasses import fields, replace

import pytest

from game.courses.fixed import FixedCourse
from game.courses.reader import parse_design, parse_fields, parse_linked, parse_plan
from game.courses.rewrite import KINDS_OF_FORMAT_3, CourseText
from game.courses.warnings import warnings
from game.courses.writer import fingerprint, non_defaults, plan_text
from game.errors import InputError
from game.pieces import KINDS
from game.pieces.piece import Piece
from game.race.packed_courses import unpack_course
from tests.game.courses.test_format_3 import copy, entry, plan_of, refused
from tests.game.replay.runs import SAMPLES

TEXT = (SAMPLES / "moves-3.toml").read_text("utf-8")
PLAN = parse_plan(TEXT, "my.toml")
ABILITIES = 'abilities = ["double_jump", "dive"]'
PAD = "position = [0, 0.05, -32]"
ONE_PAD = TEXT.rpartition("[[piece]]")[0]


def changed(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1)


def test_the_sample_uses_every_new_field_and_is_still_the_same_course():
    for kind in KINDS_OF_FORMAT_3:
        used = {name for piece in PLAN.pieces if piece.kind == kind for name, _ in non_defaults(piece)}
        assert used >= {field.name for field in fields(KINDS[kind])} - {field.name for field in fields(Piece)}
    assert fingerprint(PLAN) == "d69fd8b86a40b328"  # bests are filed under this
    assert parse_plan(plan_text(PLAN), "") == PLAN and warnings(FixedCourse(PLAN)) == []


def test_each_new_value_counts_in_the_fingerprint():
    lines = TEXT.splitlines()
    needed = "", "#", "format", "[[piece]]", "kind", "position", "signal"
    optional = [number for number, line in enumerate(lines) if line.split(" ")[0] not in needed]
    plans = [parse_fields("\n".join(lines[:n] + lines[n + 1 :]), "") for n in (*optional, len(lines))]
    assert len(set(map(fingerprint, plans))) == len(plans)


def test_abilities_may_be_in_any_order_and_spelling():
    assert parse_plan(changed(ABILITIES, 'Abilities = ["Dive", "double jump", "double-jump"]'), "") == PLAN


@pytest.mark.parametrize(("kind", "name"), [('"zipline"', '"Zip line"'), ('"powerup"', '"power-up"')])
def test_a_kind_may_be_written_as_the_editor_names_it(kind, name):
    assert parse_plan(changed(kind, name), "") == PLAN


def test_a_copy_turns_and_scales_a_line_and_an_arc():
    line, launcher = plan_of(
        entry("zipline", "end = [0, -2, -10]", "ride"),
        entry("launcher", "", "ride"),
        copy("ride", "yaw = 90\nscale = 2"),
    ).pieces
    assert (line.end, line.speed) == ((-20, -4, 0), 11)
    assert (launcher.target, launcher.height) == ((-32, 0, 0), 10)


def test_a_repeat_turns_each_launcher_to_the_next():
    ring = "repeat = { count = 4, offset = [0, 0, -16], yaw = 90, bend = 90 }"
    first, second, *_, last = plan_of(entry("launcher", ring)).pieces
    assert (first.target_at(0), last.target_at(0)) == (second.position, first.position)


def test_a_copy_may_not_throw_further_than_a_launcher_can():
    text = "format = 3\n" + entry("launcher", "", "pad") + copy("pad", "scale = 19")
    assert "target: copying takes it past a limit" in refused(text)


MISTAKES = [
    (ABILITIES, 'abilities = "wall jump"', 4, 'write one such as abilities = ["wall_jump"]'),
    (ABILITIES, "abilities = { dive = true }", 4, 'write one such as abilities = ["dive"]'),
    (ABILITIES, 'abilities = ["doublejump"]', 4, 'did you mean "double_jump"?'),
    (ABILITIES, 'abilities = ["dash"]', 4, 'did you mean "dive"?'),
    (ABILITIES, 'abilities = ["double_jump, dive"]', 4, "give each its own quotes"),
    (ABILITIES, 'abilities = ["low_gravity"]', 4, "only a powerup gives low_gravity"),
    (ABILITIES, "double_jump = true", 4, 'write abilities = ["double_jump"] at the top'),
    ('"zipline"', '"ziplin"', 13, 'did you mean "zipline"?'),
    ('"powerup"', '"double jump"', 30, 'under it gives = "double_jump"'),
    ('"critter"', '"enemy"', 36, 'did you mean "critter"?'),
    ('"hazard"', '"one-way"', 61, "under it one_way = true"),
    ('"hazard"', '"door"', 61, "a door is a platform with unless"),
    ("end = ", "to = ", 15, 'did you mean "end"?'),
    ("target = ", "end = ", 26, 'did you mean "target"?'),
    ("[0, 0, -22]", "[12, 0, -425]", 26, "it is an offset from the piece's position"),
    ("[0, 1.5, -20]", "[0, 0, 0]", 15, "a zip line must be 1 m long"),
    ("size = [0.3, 7, 0.3]", "length = 7", 21, "as long as the second number of its size"),
    ("lasts = 4", "duration = 4", 33, 'did you mean "lasts"?'),
    ('"low_gravity"', '["low_gravity", "dive"]', 32, "put a piece for each in the same place"),
    ("one_way = true", "delay = 1", 57, "only a button has it"),
    ("delay =", "wait =", 46, 'did you mean "delay"?'),
    ('when = ["left", "right"]', 'when = "left and right"', 58, 'write when = ["left", "right"]'),
    ('when = ["left", "right"]', 'when = "left, b"', 58, 'write when = ["left", "b"]'),
    ('unless = ["left", "right"]', 'unless = "left, right"', 64, 'write unless = ["left", "right"]'),
    ('when = ["left", "right"]', 'when = ["left", "rihgt"]', 58, 'did you mean "right"?'),
    ('needs = "checkpoints"', "needs = true", 73, 'write needs = "checkpoints"'),
    ('needs = "checkpoints"', "laps = 3", 73, "move it above the first line in [brackets]"),
    (
        '[-12, 0.55, -10]\nmodel = "penguin"',
        '[0, 0.55, 0]\nmodel = "penguin"',
        0,
        "start inside piece 6 (critter)",
    ),
]


@pytest.mark.parametrize(("old", "new", "line", "words"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_likely_mistake_is_named_with_its_line_and_remedy(old, new, line, words):
    message = refused(changed(old, new))
    assert re.match(f"my.toml, line {line}[,:]" if line else "my.toml, spawn", message) and words in message


def test_a_checkpoint_that_a_critter_never_leaves_is_refused_and_one_that_it_passes_is_warned_of():
    text = changed(PAD, "position = [-12, 0.05, -14]")
    (warning,) = warnings(FixedCourse(parse_plan(text, "")))
    assert "at times the player would respawn inside piece 6 (critter)" in warning
    text = changed(PAD, "position = [-12, 0.05, -10]").replace("path = ", "# path = ")
    assert "would respawn inside piece 6 (critter)" in refused(text)


@pytest.mark.parametrize(
    "text",
    [
        ONE_PAD.replace('"checkpoint"', '"coin"'),
        ONE_PAD.replace(PAD, "position = [0, 0.05, 0]"),
        ONE_PAD.replace(PAD, "position = [0, 0.05, 4]"),
        ONE_PAD.replace(PAD, "position = [12, 0.05, 4]\nspan = 24"),
    ],
    ids=["none", "under the spawn", "under the finish", "reaching to the finish"],
)
def test_laps_that_could_be_run_on_the_spot_are_refused_from_a_file_a_replay_or_a_host(text):
    assert refused(text).startswith("my.toml, line 5, laps: stepping in and out of the finish")
    with pytest.raises(InputError, match="stepping in and out"):
        parse_linked(text, "the course in a replay")
    with pytest.raises(InputError, match="stepping in and out"):
        unpack_course(zlib.compress(text.encode()))


def test_a_ring_may_have_its_last_checkpoint_at_the_line():
    assert parse_plan(ONE_PAD + entry("checkpoint", position=(0, 0.05, 4)), "").laps == 2


def test_laps_with_one_checkpoint_are_warned_of():
    (warning,) = warnings(FixedCourse(parse_plan(ONE_PAD, "")))
    assert warning.startswith("laps: with one checkpoint")


def test_a_finish_cannot_wait_for_checkpoints_that_are_not_there():
    text = ONE_PAD.replace('"checkpoint"', '"coin"').replace("laps = 2", "")
    assert "line 73, piece 12 (finish), needs: there is no checkpoint beyond the spawn" in refused(text)


WARNINGS = [
    ("[0, 0, -22]", "[0, 0, -60]", "throws the player to [12, 0.15, -63], where there is nothing to land on"),
    (
        "[0, 0, -22]",
        "[12, 0, -25]",
        "leads to [24, 0.15, -28], over nothing; for the place that is written, use [0, -0.15, -22]",
    ),
    ("[0, 1.5, -20]", "[-6, 2.4, -36]", "use [0, 0, -33]"),
    ("[0, 1.5, -20]", "[30, 0, -20]", ""),
    ('"low_gravity"', '"dive"', "the course grants dive anyway"),
    ("one_way = true", "one_way = true\nsolid = false", "it does nothing with solid = false"),
    ("[12, 0.15, -3]", "[0, 0.15, 0]", "spawn: piece 4 (launcher) would carry the player off"),
    (PAD, "position = [-6, 0.05, -3]", "piece 11 (checkpoint): piece 2 (zipline) would carry the player off"),
]


@pytest.mark.parametrize(("old", "new", "words"), WARNINGS, ids=range(len(WARNINGS)))
def test_check_warns_of_what_can_hardly_be_meant(old, new, words):
    found = warnings(FixedCourse(parse_plan(changed(old, new), "")))
    assert [words in warning for warning in found] == [True] * bool(words)


def test_a_launcher_may_throw_to_a_rope_over_nothing():
    text = changed("[0, 0, -22]", "[0, 3, -60]") + entry("rope", position=(12, 6, -63))
    assert warnings(FixedCourse(parse_plan(text, ""))) == []


def test_a_one_way_platform_buries_no_spawn_checkpoint_or_button():
    text = TEXT + entry("platform", "size = [8, 2, 80]\none_way = true", position=(0, 0.5, -15))
    assert warnings(FixedCourse(parse_plan(text, ""))) == []
    assert "would start inside" in refused(text.removesuffix("one_way = true\n"))


OLD = "format = 1\n" + entry("platform") + entry("finish") + entry("button", 'signal = "a"')


@pytest.mark.parametrize(
    ("index", "values"),
    [
        (None, {"abilities": ("wall_jump", "dive")}),
        (None, {"laps": 3}),
        (0, {"one_way": True}),
        (0, {"unless": ("a", "b")}),
        (1, {"needs": "checkpoints"}),
        (2, {"delay": 0.5}),
    ],
)
def test_an_edit_that_uses_a_new_field_is_written_back_and_raises_the_format(index, values):
    old = parse_design(OLD, "")
    pieces = tuple(replace(piece, **values) if n == index else piece for n, piece in enumerate(old.pieces))
    new = replace(old, **values) if index is None else replace(old, pieces=pieces)
    text = CourseText(OLD, old).rewritten(new, range(3))
    assert text.startswith("format = 3") and parse_design(text, "") == new


@pytest.mark.parametrize(
    ("abilities", "line"),
    [
        (("wall_jump", "dive"), 'abilities = ["dive", "wall_jump"]  # ours\n'),
        (("dive",), 'abilities = ["dive"]  # ours\n'),
        ((), ""),
    ],
)
def test_edited_abilities_keep_their_order_and_their_comment(abilities, line):
    typed = 'abilities = ["dive", "Double Jump"]  # ours\n'
    text = changed(ABILITIES + "\n", typed)
    old = parse_design(text, "")
    rewritten = CourseText(text, old).rewritten(replace(old, abilities=abilities), range(len(old.pieces)))
    assert rewritten == text.replace(typed, line)
