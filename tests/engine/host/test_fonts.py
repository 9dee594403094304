"""Names in other scripts."""

from unicodedata import mirrored

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import sysfont

from engine.host.fonts import SYSTEM_FONTS, coverage, measure
from engine.host.text_runs import runs
from engine.ui.wrap import fitted_size, wrap

HOME, ROAD, PATH = (
    "\u05d1\u05d9\u05ea",
    "\u05d3\u05e8\u05da",
    "\u0645\u0633\u0627\u0631",
)  # Hebrew twice, Arabic


@pytest.mark.parametrize(
    ("line", "left_to_right"),
    [
        ("Stage 1 · Café (2)", ["Stage 1 · Café (2)"]),
        ("日本語 2 Трасса!", ["日本語 ", "2 ", "Трасса!"]),
        (f"{HOME} {ROAD}!", ["!", f"{HOME} {ROAD}"]),
        (f"Stage {HOME} ({ROAD})", ["Stage (", ROAD, ") ", HOME]),
        (f"{HOME} 1.25 {ROAD}", [f" {ROAD}", "1.25 ", HOME]),
        (f"{HOME} [(a) b]", ["[", "b (a)] ", HOME]),
        (f"Stage 2 · {HOME} {PATH}.", ["Stage 2 · ", f" {PATH}", HOME, "."]),
        ("\u05d1\u05bc\u05b7\u05ea", ["\u05d1\u05bc\u05b7\u05ea"]),  # with vowel marks
        ("\u0645\u064e\u0633\u0651\u064e\u0631", ["\u0645\u064e\u0633\u0651\u064e\u0631"]),
        ("\u05d1\u0307\u05ea e\u0301", ["e\u0301 ", "\u05d1\u0307\u05ea"]),  # with any script's marks
        (f"{HOME} \u2208 {ROAD}", [f" {ROAD}", "\u220b ", HOME]),
    ],
    ids=ascii,
)
def test_runs_stand_in_reading_order(line, left_to_right):
    assert [run.text for run in runs(line)] == left_to_right


@given(st.text(st.characters() | st.sampled_from(f"{HOME}{PATH}()[] 12."), max_size=30))
def test_runs_hold_every_letter_once_though_a_bracket_may_be_mirrored(text):
    def letters(line):
        return sorted("(" if mirrored(letter) else letter for letter in line)

    line = "".join(filter(str.isprintable, text))  # as `wrap` leaves it
    assert letters("".join(run.text for run in runs(line))) == letters(line)


@pytest.mark.parametrize(
    ("first", "rest", "left_to_right"),
    [
        ("A long way to go", f"{HOME} Obby!", [f" {HOME}", "Obby!"]),
        (" ".join([ROAD] * 4), "Obby!", ["!", "Obby"]),
    ],
    ids=["left to right", "right to left"],
)
def test_a_wrapped_line_keeps_the_direction_of_its_paragraph(first, rest, left_to_right):
    _, last = wrap(f"{first} {rest}", "body", 20, measure(first, "body", 20)[0], 2)
    assert [run.text for run in runs(last)] == left_to_right


def test_hebrew_begins_at_the_right():
    ink = coverage("\u05d9\u05d9\u05d9 \u05dd\u05dd", "body", 40).sum(
        axis=0
    )  # light letters, then heavy ones
    left, right = np.array_split(ink, 2)
    assert left.sum() > 1.5 * right.sum()


@pytest.mark.parametrize(("word", "half"), [("\u05dd\u05b8\u05dd", 1), ("\u05dd\u05dd\u05b8", 0)], ids=ascii)
def test_a_vowel_mark_is_drawn_under_the_letter_that_it_follows(word, half):
    bare = coverage("\u05dd\u05dd", "body", 60)
    below_the_letters = coverage(word, "body", 60)[np.flatnonzero(bare.any(axis=1))[-1] + 1 :]
    ink = [side.sum() for side in np.array_split(below_the_letters, 2, axis=1)]
    assert ink[half] > 0 == ink[1 - half]


def test_each_script_of_a_mixed_name_is_drawn_as_it_is_alone():
    words = "Obby ", "Трасса"
    whole = coverage("".join(words), "heading", 30)
    assert whole.shape[1] == sum(measure(word, "heading", 30)[0] for word in words)
    assert whole.sum() == sum(coverage(word, "heading", 30).sum() for word in words)


def test_cyrillic_has_our_own_two_weights_on_lines_as_high_as_latin_ones():
    heading, body = (coverage("Ёж и щука ", face, 30) for face in ("heading", "body"))
    assert heading.sum() > 1.5 * body.sum()
    assert body.shape[0] == measure("Hedgehog", "body", 30)[1]
    # Some versions of FreeType spread a trace of the dots over Ё into the top row.
    assert body[0].max() < 16
    assert not body[-1].any() and not body[:, -3:].any()


def test_text_shrinks_a_little_rather_than_be_cut_or_break_a_word():
    word = "Einstellungen"
    width = measure(word, "heading", 20)[0]
    assert fitted_size(word, "heading", 20, width, 1) == 20
    for most_lines in (1, 3):
        size = fitted_size(word, "heading", 20, width - 15, most_lines)
        assert 15 < size < 20 and wrap(word, "heading", size, width - 15, most_lines) == (word,)
    assert fitted_size(word, "heading", 20, width // 2, 1) == 20


def test_a_line_never_breaks_at_a_no_break_space():
    width = measure("Tu as gagné ", "body", 20)[0]
    assert wrap("Tu as gagné\u00a0!", "body", 20, width, 2) == ("Tu as", "gagné !")


@pytest.mark.parametrize("file", ["Arial Unicode", "Hiragino Sans GB", "AppleSDGothicNeo", "GeezaPro"])
def test_the_fonts_of_a_mac_are_asked_for_by_the_names_that_pygame_gives_them(file):
    named = {}
    sysfont._parse_font_entry_darwin(file, f"{file}.ttc", named)
    assert len(named) == 1 and set(named) <= set(SYSTEM_FONTS)
