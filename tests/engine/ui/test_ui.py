"""Wrapping, layout and working buttons, apart from any game."""

from hypothesis import given
from hypothesis import strategies as st

from engine.events import MOUSE, Pointer
from engine.host.fonts import measure
from engine.ui.interface import Interface
from engine.ui.sprites import Rect, TextLine
from engine.ui.widgets import Anchor, Box, Button, Text
from engine.ui.wrap import wrap


def button(label, **more):
    return Button(label, Box((Text(label, most_lines=1),), pad=(10, 10)), **{"action": print, **more})


def interface(*widgets, size=(800, 600)):
    ui = Interface()
    ui.page.arrange([Anchor(widget, 0, 0) for widget in widgets], size, 1.0)
    return ui


@given(st.text(st.characters(), max_size=60), st.integers(80, 300), st.integers(1, 4))
def test_any_text_wraps_within_its_room_and_can_be_painted(text, width, most_lines):
    lines = wrap(text, "heading", 16, width, most_lines)
    assert 1 <= len(lines) <= most_lines
    for line in lines:
        wide, high = measure(line, "heading", 16)
        assert wide <= width
        assert TextLine(line, "heading", 16).paint().shape == (high, wide, 4)


def test_lines_break_between_words_and_accents_join_their_letters():
    width = measure("one two", "body", 16)[0]
    assert wrap("one two\ncafe\u0301", "body", 16, width, 3) == ("one two", "café")
    assert wrap("/one/two.png", "body", 16, width + 9, 3) == ("/one/", "two.png")


def test_a_page_shrinks_sooner_than_squeeze_a_button():
    ui = interface(Box((Box(width=300), button("Reset")), row=True), size=(360, 640))
    (sheet,) = ui.page.sheets
    assert [quad.sprite.text for quad in sheet.quads] == ["Reset"]
    assert ui.page.scale < 1 and Rect(0, 0, 360, 640).contains(sheet.rect)


def test_pins_in_one_corner_stack():
    first, second = interface(button("One"), button("Two")).page.sheets
    assert second.rect.y > first.rect.y + first.rect.height


def test_a_click_is_a_left_press_and_release_on_one_button():
    ui = interface(button("One"), button("Two"))
    one, two = (rect.middle for _, rect in ui.buttons)

    def click(down, up, primary=True):
        ui.point(Pointer(MOUSE, "down", *down, primary))
        return ui.point(Pointer(MOUSE, "up", *up, primary))[1]

    assert click(two, two).id == "Two"
    assert [click(one, two), click((700, 500), one), click(one, one, primary=False)] == [None] * 3


def test_the_focus_skips_what_is_not_focusable_and_stops_at_the_edge():
    nudges = []
    ui = interface(button("One"), button("Skip", focusable=False), button("Dial", adjust=nudges.append))
    visited = []
    for move in ((0, 1), (0, -1), (0, 1), (-1, 0), (0, 1)):
        ui.move_focus(*move)
        visited.append(ui.focus)
    assert (visited, nudges) == (["One", "One", "Dial", "Dial", "Dial"], [-1])
