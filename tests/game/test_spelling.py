"""Guesses at what a typo meant."""

from game.spelling import did_you_mean, nearest


def test_the_nearest_name_is_found_in_any_letter_case_and_keeps_its_own():
    assert nearest("BLUE NINJ", ["Red robot", "Blue ninja"]) == "Blue ninja"
    assert did_you_mean("lvaa", ["spinner", "lava"]) == " Did you mean lava?"


def test_an_unlike_word_gets_no_guess():
    assert did_you_mean("x" * 100_000, ["spinner", "lava"]) == ""
    assert nearest("lvaa", ["lava"], likeness=0.9) is None
