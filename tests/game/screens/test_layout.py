"""Every screen at every size and in every language: nothing clipped, overlapping or untranslated."""

import re
from functools import cache, partial
from itertools import combinations
from unicodedata import normalize

import pytest

from engine.ui import layout, page
from engine.ui.sprites import Rect
from engine.ui.widgets import Button
from game.i18n import languages, use_language
from game.input.names import pad_name
from game.play.games import GAMES
from tests.driver import Driver
from tests.editor_screens import whole_editor_tour
from tests.racing import lap_race_tour, race_tour
from tests.screens import COURSE_NAMES, LONG_NAME, editor_tour, moves_tour, profile_tour, tour

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unwatched")]

SIZES = ((640, 360), (1280, 720), (3840, 2160), (720, 1280), (360, 640))
# Each is a language, a window's size and a HUD scale. Small letters are the widest for their size.
ENGLISH_VIEWS = [("en", size, 1.5) for size in SIZES] + [("en", SIZES[0], 0.7), ("en", SIZES[1], 1.0)]
LANGUAGE_VIEWS = [(code, size, 1.0) for code in languages() for size in (SIZES[0], SIZES[3])]
# What has Latin letters in Russian too: the tours' own text, keys' names, and what is typed in a file.
NOT_TRANSLATED = (
    *(*COURSE_NAMES, "Alexandria", "Maximilian Jones", "Replay sampler", "Spinner Island remix", "My obby"),
    *("Enter", "Esc", "Backspace", "Tab", "Shift", "Ctrl", "Alt", "Delete", "Page Up, Down", "WASD", "Start"),
    *("Blockbound", "Field", "(?i:prefab|^platform$)", r"[\w-]+\.(toml|replay)"),
)


def lettering(item):
    """Each text in a measured widget, in sight or not, with its lines. What a field holds is left out."""
    if item.lines:
        yield item.widget.text, [line.text for line in item.lines]
    is_typed = isinstance(item.widget, Button) and item.widget.entry and item.widget.entry.text
    for child in () if is_typed else item.children:
        yield from lettering(child)


def is_whole(text, lines):
    """Whether the lines have every word of the text. A hyphen or a path's slash may end a line."""
    words = partial(re.findall, r"[^\s/\\-]+")
    return words(normalize("NFC", text)) == words(" ".join(lines))


def faults(app):
    app.arrange()
    sheets, window = app.screen.ui.page.sheets, Rect(0, 0, *app.size)
    for first, second in combinations(sheets, 2):
        if first.rect.meets(second.rect):
            yield f"{first.texts} overlaps {second.texts}"
    for sheet in sheets:
        if not window.contains(sheet.rect):
            yield f"{sheet.texts} is clipped"
        for (text, rect), (other, other_rect) in combinations(sheet.texts, 2):
            if rect.meets(other_rect):
                yield f"{text!r} overlaps {other!r}"
        for text, rect in sheet.texts:
            over_edge = any(box.meets(rect) and not box.contains(rect) for _, box in sheet.buttons)
            if over_edge or not sheet.rect.contains(rect):
                yield f"{text!r} is outside its box"
    for item in app.screen.ui.page.items:
        for text, lines in lettering(item):
            if not is_whole(text, lines) and LONG_NAME not in text:
                yield f"{text!r} is cut or broken: {lines}"
    labels = [button.key for button, _ in app.screen.ui.buttons if button.id]
    if len(labels) != len(set(labels)):
        yield f"labels repeat in {labels}"


def untranslated(app):
    """The texts on a Russian screen that have a word in Latin letters."""
    app.arrange()
    ui = app.screen.ui
    typed = {button.entry.text for button, _ in ui.buttons if button.entry}
    for text in set(ui.texts) - typed - {pad_name("back")}:
        if re.search("[A-Za-z]{3}", re.sub("|".join(NOT_TRANSLATED), "", text)):
            yield f"{text!r} is not translated"


@pytest.fixture
def lasting_layouts(monkeypatch):
    """A page keeps what has not changed only until its size does. With this it is kept for every view."""
    measured = cache(layout.measured)
    monkeypatch.setattr(layout, "measured", measured)
    monkeypatch.setattr(layout, "plate", cache(layout.plate))
    monkeypatch.setattr(page, "measured", measured)
    monkeypatch.setattr(page, "sheet", cache(layout.sheet))


@pytest.mark.usefixtures("lasting_layouts")
@pytest.mark.parametrize(
    ("touch", "tour", "views"),
    [
        (False, tour, ENGLISH_VIEWS + LANGUAGE_VIEWS),
        (True, tour, LANGUAGE_VIEWS[1::2] + ENGLISH_VIEWS[::4]),
        (True, race_tour, ENGLISH_VIEWS + LANGUAGE_VIEWS),
        (True, moves_tour, ENGLISH_VIEWS[::2] + LANGUAGE_VIEWS[::2]),
        (False, lap_race_tour, ENGLISH_VIEWS[::2] + LANGUAGE_VIEWS[::2]),
        (False, profile_tour, ENGLISH_VIEWS + LANGUAGE_VIEWS),
        (False, editor_tour, ENGLISH_VIEWS + LANGUAGE_VIEWS[1::2]),
        (False, whole_editor_tour, LANGUAGE_VIEWS[::2]),
    ],
)
def test_every_screen_is_translated_and_fits(touch, tour, views):
    found = {}
    with Driver(touch=touch, language="ru") as game:
        app = game.app
        settings = app.session.settings
        for name in tour(game):
            found |= dict.fromkeys(untranslated(app), name)
            for code, app.size, scale in [*views, ("ru", SIZES[1], 1.0)]:
                settings.values = settings.values._replace(hud_scale=scale)
                use_language(code)
                found |= dict.fromkeys(faults(app), (name, code, app.size, scale))
    assert not found, "\n".join(f"{where}: {fault}" for fault, where in found.items())


@pytest.mark.parametrize("size", [(1, 1), (40, 900), (900, 30)])
def test_an_absurd_window_can_still_be_drawn(size, tmp_path):
    with Driver(size=size, quality="low", touch=True) as game:
        for keys in ([], ["enter"], ["escape"]):
            reply = game.send(keys=keys, screenshot=str(tmp_path / "frame.png"))
        assert "Paused" in reply["texts"]


def test_the_games_cards_line_up():
    with Driver() as game:
        app = game.app
        for app.size in (*SIZES, (960, 540), (1366, 768), (1920, 1080)):
            app.arrange()
            cards = [app.screen.ui.find(entry.title)[1] for entry in GAMES.values() if entry.in_picker]
            assert len({card.width for card in cards}) == 1, app.size
            for line in cards[:3], cards[3:]:
                assert len({card.height for card in line}) == 1, app.size
