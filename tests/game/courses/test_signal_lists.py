"""`when` and `unless` as lists: in names, prefabs, errors and edited files."""

from dataclasses import replace

import pytest

from game.courses.names import SIGNAL_FIELDS, names_of, renamed, users_of
from game.courses.reader import parse_design
from game.courses.rewrite import CourseText
from game.courses.writer import fingerprint
from tests.game.courses.test_format_3 import copy, entry, plan_of, refused


def test_names_are_found_and_replaced_within_a_list():
    pieces = plan_of(entry("coin"), entry("coin", 'when = ["b", "a"]\nunless = "c"')).pieces
    assert names_of(pieces, *SIGNAL_FIELDS) == {"a", "b", "c"}
    assert users_of(pieces, "signal", {"b"}) == [1]
    assert renamed(pieces, SIGNAL_FIELDS, {"a": "z"})[1].when == ("b", "z")
    assert renamed(pieces, SIGNAL_FIELDS, {"a": ""})[1].when == "b"
    assert renamed(pieces, SIGNAL_FIELDS, {"a": "b"})[1].when == "b"


@pytest.mark.parametrize(
    ("one", "other"), [('["a"]', '"a"'), ('["b", "a", "b"]', '["a", "b"]'), ("[]", '""')]
)
def test_any_way_of_listing_the_same_signals_is_the_same_course(one, other):
    assert len({fingerprint(plan_of(entry("coin", f"when = {names}"))) for names in (one, other)}) == 1


def test_a_copy_has_its_own_signals_in_a_list_and_adds_those_it_is_given():
    plan = plan_of(
        entry("button", 'signal = "left"', "gate"),
        entry("platform", 'when = ["left", "power"]\nunless = "alarm"', "gate"),
        copy("gate", 'when = "day"\nunless = ["rain", "alarm"]\nrepeat.count = 2'),
    )
    assert [piece.when for piece in plan.pieces] == [
        "day",
        ("day", "left", "power"),
        "day",
        ("day", "left 2", "power"),
    ]
    assert {piece.unless for piece in plan.pieces} == {("alarm", "rain")}


def test_an_error_names_the_line_and_the_signal_of_a_list_as_they_are_written():
    def error(inner, outer):
        parts = (
            entry("button", 'signal = "a"', "gate"),
            entry("button", f'signal = "z"\nwhen = {inner}', "gate"),
            copy("gate", f"when = {outer}"),
            entry("button", 'signal = "z"'),
        )
        return refused("".join(["format = 3\n", *parts]))

    assert "line 10, " in error('["a", "typo"]', '"z"')
    assert "line 15, " in error('"a"', '["z", "typo"]')
    assert 'nothing turns the signal "z" on' in error('["a", "z"]', "[]")


@pytest.mark.parametrize(
    ("typed", "signals", "written"),
    [
        ('["b", "a"]', ("a", "c"), '["c", "a"]'),
        ('["b", "a"]', ("a", "b", "c"), '["b", "a", "c"]'),
        ('["c", "b", "a"]', ("a", "c"), '["c", "a"]'),
        ('["b", "a"]', "a", '"a"'),
        ('["a"]', ("a", "b"), '["a", "b"]'),
        ('"b"', ("a", "b"), '["a", "b"]'),
    ],
)
def test_an_edited_list_keeps_the_order_in_which_it_was_typed(typed, signals, written):
    text = "format = 3\n" + entry("coin", "when = {}  # both")
    old = parse_design(text.format(typed), "")
    new = replace(old, pieces=(replace(old.pieces[0], when=signals),))
    assert CourseText(text.format(typed), old).rewritten(new, [0]) == text.format(written)
