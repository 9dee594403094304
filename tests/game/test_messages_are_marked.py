"""Words in the source that would reach the screen in English. This finds those that no tour of it meets."""

import ast
import re

import pytest

from tests.catalogues.template import GAME, KEYWORDS

PACKAGES = "app", "screens", "hud", "editor", "race", "play", "input", "view"
SHOW_TEXT = {"Text", "heading", "caption", "muted", "one_line", "paragraph", "pill", "banner", "note", "say"}
SHOW_ID = {"button", "small_button"}  # unless they are given a `text`
SENTENCE = re.compile(r"[A-Za-z]{2} .*[.!?]$")
# About a file or the command line, or for a web browser.
ENGLISH = (
    "The run that {} held",
    " Did you mean {}.toml?",
    "Join from Blockbound",
    "A web page cannot",
    "keypad .",
)


def literal(node):
    """The text of a string or an f-string, or else None."""
    if isinstance(node, ast.JoinedStr):
        return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def unmarked(node):
    """The words under a node that are shown, or make a sentence, and are not given to the catalogue."""
    if isinstance(node, ast.Raise) or (isinstance(node, ast.Expr) and literal(node.value)):
        return
    if (text := literal(node)) is not None:
        yield from [text] if SENTENCE.search(text) else []
        return
    if isinstance(node, ast.Call):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        first = literal(node.args[0]) if node.args else None
        if name in KEYWORDS:
            yield from [first] if node.args and isinstance(node.args[0], ast.JoinedStr) else []
            return
        text = next((each.value for each in node.keywords if each.arg == "text"), None)
        is_shown = name in SHOW_TEXT or (name in SHOW_ID and not text and len(node.args) < 4)
        for words in first if is_shown else None, literal(text):
            yield from [words] if words and re.search("[A-Za-z]{2}", words) else []
    for child in ast.iter_child_nodes(node):
        yield from unmarked(child)


def test_the_kinds_of_slip_are_found():
    source = """
def show(name):
    "A docstring is no message."
    say(f"Hello, {name}")
    message = "Well done, you."
    return button("Go", go), button("Go", go, text=tr("Go on.")), tr(f"Hi {name}"), heading(tr("Fine"))
"""
    assert list(unmarked(ast.parse(source))) == ["Hello, {}", "Well done, you.", "Go", "Hi {}"]


@pytest.mark.slow
def test_no_words_for_the_screen_miss_the_catalogue():
    found = [
        f"{path.relative_to(GAME)}: {text}"
        for package in PACKAGES
        for path in (GAME / package).rglob("*.py")
        for text in unmarked(ast.parse(path.read_bytes()))
        if not text.startswith(ENGLISH) and text != "Blockbound"
    ]
    assert found == []
