"""Every screen at every size: nothing clipped, cut short or overlapping."""

from itertools import combinations

import pytest

from engine.ui.sprites import Rect, TextLine
from game.play.games import GAMES
from tests.driver import Driver
from tests.racing import race_tour
from tests.screens import LONG_NAME, editor_tour, profile_tour, tour

pytestmark = pytest.mark.slow

SIZES = ((640, 360), (1280, 720), (3840, 2160), (720, 1280), (360, 640))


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
        whole = " ".join(text for text, _ in sheet.texts)
        for line in {quad.sprite.text for quad in sheet.quads if isinstance(quad.sprite, TextLine)}:
            is_players_own = line.endswith("…") and LONG_NAME in whole and line[:-1][-5:] in LONG_NAME
            is_players_own |= any(b.entry and b.entry.text.startswith(line[:-1]) for b, _ in sheet.buttons)
            if line.endswith("…") and line not in whole and not is_players_own:
                yield f"{line!r} is cut short"
            if len(line) == 1 and line.isalpha() and line not in whole.split():
                yield f"{line!r} is broken off a word in {whole!r}"
    labels = [button.key for button, _ in app.screen.ui.buttons if button.id]
    if len(labels) != len(set(labels)):
        yield f"labels repeat in {labels}"


@pytest.mark.parametrize(
    ("touch", "tour"),
    [(False, tour), (True, tour), (False, editor_tour), (True, race_tour), (False, profile_tour)],
)
def test_every_screen_fits_at_every_size_and_hud_scale(touch, tour):
    found = []
    with Driver(touch=touch) as game:
        app = game.app
        for name in tour(game):
            for app.size in SIZES:
                for scale in (1.5, 1.0) if touch else (0.7, 1.5, 1.0):
                    app.session.settings.set("hud_scale", scale)
                    found += [f"{name}, {app.size}, {scale}: {fault}" for fault in faults(app)]
            app.size = SIZES[1]
    assert found == []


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
            cards = [app.screen.ui.find(entry.title)[1] for entry in GAMES.values()]
            assert len({card.width for card in cards}) == 1, app.size
            for line in cards[:3], cards[3:]:
                assert len({card.height for card in line}) == 1, app.size
