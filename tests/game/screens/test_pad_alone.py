"""Everything but the editor works with a pad alone."""

import re

import pytest

from engine.events import PadButton
from game.play.campaign import campaign
from game.replay.file import read_replay
from game.screens.alphabets import in_pages
from game.screens.navigation import ARROWS
from game.screens.play import CHEER_TICKS, watch
from game.screens.screen import Activity
from tests.driver import Driver
from tests.racing import race_tour
from tests.screens import focus, key, pad, profile_tour, screen_name, tap, tour, write_course
from tests.winning_runs import FOLDER

pytestmark = pytest.mark.usefixtures("unwatched")

# The buttons that the focus passes by, and what a pad has in their place.
EQUIVALENTS = {
    ".* (down|up)|Slower|Faster": "left and right on the dial between them",
    "Edit .*": "Edit, below the list",
    "Show me|Slow down|Skip stage|Stop offering": "the same in the pause menu, which the offer names",
    "Not now": "pausing, which puts the offer away",
}


def moves_from(ui, start):
    """Where each direction of the d-pad takes the focus. On a dial, left and right change its value."""
    for dx, dy in ARROWS.values():
        if not (dx and ui.find(start).button.adjust):
            ui.focus = start
            ui.move_focus(dx, dy)
            yield ui.focus


def reached_from(ui, first):
    """Each button that the d-pad can reach from this one, with those that are one move on from it."""
    reached = {}
    waiting = [first]
    while waiting:
        if (start := waiting.pop()) not in reached:
            reached[start] = set(moves_from(ui, start))
            waiting += reached[start]
    return reached


def reach(game, id_):
    """Walk the focus to a button by a shortest way, with the d-pad. Returns the number of presses."""
    first, ui = focus(game), game.app.screen.ui
    goal = next(button.key for button, _ in ui.buttons if button.id == id_)
    ways, offsets = {first: []}, dict(ui.offsets)
    for start in (queue := [first]):
        for name, move in ARROWS.items():
            ui.focus = start
            ui.move_focus(*move)
            if ui.focus not in ways:
                ways[ui.focus] = [*ways[start], f"d-pad {name}"]
                queue.append(ui.focus)
    ui.focus, ui.offsets = first, offsets
    pad(game, *ways[goal])
    return len(ways[goal])


def choose(game, *ids):
    for id_ in ids:
        reach(game, id_)
        reply = pad(game, "a")
    return reply


@pytest.fixture
def game():
    with Driver() as driver:
        yield driver


@pytest.mark.slow
@pytest.mark.parametrize("tour", [tour, race_tour, profile_tour])
@pytest.mark.parametrize("size", [(1280, 720), (360, 640)])
def test_the_focus_is_always_shown_and_reaches_every_button(size, tour):
    faults = {}
    with Driver(size=size) as game:
        for name in tour(game):
            if screen_name(game) == "Picker":  # it has no focus until a pad or an arrow key is used
                pad(game, "d-pad left")
            first, ui = focus(game), game.app.screen.ui
            offsets = dict(ui.offsets)
            wanted = {
                button.key
                for button, _ in ui.buttons
                if (button.action or button.entry or button.drag)
                and (button.focusable or not re.fullmatch("|".join(EQUIVALENTS), button.id))
            }
            if game.app.screen.activity is Activity.PLAYING:
                reached = set()
                for _ in wanted:
                    pad(game, "back")
                    reached.add(focus(game))
            else:
                assert ui.focused, name
                reached = set(reached_from(ui, first))
            ui.focus, ui.offsets = first, offsets
            if wanted - reached:
                faults[name] = wanted - reached
    assert not faults


@pytest.mark.slow
def test_a_pad_goes_from_the_first_screen_to_the_ending_in_russian():
    """Each stage is skipped from the pause menu. No word on the way is English, but for a few names."""
    texts = set()

    def press(*names):
        for name in names:
            game.app.handle(PadButton(name, True))
            game.app.handle(PadButton(name, False))
        game.app.arrange()
        texts.update(game.app.screen.ui.texts)

    with Driver(system_language="ru") as game:
        press("a")
        press("a")
        for level in campaign():
            play = game.app.screen
            assert play.view.course.plan.name == level.name
            for _ in play.view.course.checkpoints:
                press("start")
                press("d-pad down", "d-pad down", "d-pad right", "a")
            assert play.state.finished
            for _ in range(CHEER_TICKS + 1):
                game.app.tick()
            press()
            press("a")
        assert screen_name(game) == "Ending"
        assert {"Blockbound пройден!", "20/20"} <= set(game.app.screen.ui.texts)
        assert "0" not in game.app.screen.ui.texts
    assert "Start: меню и помощь" in texts
    latin = {word for text in texts for word in re.findall("[A-Za-z]{2,}", text)}
    assert latin <= {"Blockbound", "Start", "Back", "LB", "RB"}


def test_the_shoulder_buttons_turn_the_worlds_and_the_settings_pages(game):
    pad(game, "a", "rb")
    assert focus(game) == "2-1"
    pad(game, "b")
    choose(game, "Settings")
    assert "Jump 1" in pad(game, "lb")["buttons"]
    assert focus(game) == "Gamepad"


def test_down_from_a_wide_field_is_done_and_not_cancel():
    with Driver(size=(1152, 648), language="ru") as game:
        game.send(click="Profiles")
        choose(game, "Add a profile")
        pad(game, "a", "start", "d-pad down")
        assert focus(game) == "Done"


def test_left_does_not_leap_to_a_button_that_is_far_above(game):
    game.send(click="Settings")
    game.send(click="Keys")
    reach(game, "Look down 1")
    pad(game, "d-pad left")
    assert focus(game) in ("Look down 1", "Reset to defaults")


def test_a_replay_is_worked_by_the_buttons_that_its_hint_names(game):
    game.app.session.open(watch, read_replay(FOLDER / "lava.replay"))
    before = pad(game, "start")
    assert "Start: pause · LT, RT: seek · Y: speed" in before["texts"]
    after = pad(game, "rt", "rt", "lt", "y", "d-pad up", "d-pad right")
    assert (focus(game), after["tick"] - before["tick"]) == ("Seek", 360)
    assert "Speed ×2" in after["texts"]


def test_a_name_is_typed_over_the_old_one_with_its_capital(game):
    game.send(click="Race")
    choose(game, "Your name")
    assert screen_name(game) == "Keypad"
    assert reach(game, "J") == 1  # round the edge
    pad(game, "a")
    choose(game, "o", "x", "Delete", "-", "Shift", "A")
    assert "Jo-A" in pad(game, "start")["texts"]
    assert (screen_name(game), focus(game)) == ("RaceMenu", "Your name")
    assert "Jo-A" in pad(game, "a", "a", "b")["texts"]


def test_a_form_that_opens_on_a_field_gets_the_keypad(game):
    game.send(click="Profiles")
    choose(game, "Add a profile", "M", "i", "a", "Done", "Done")
    assert [profile.name for profile in game.app.session.profiles.present] == ["", "Mia"]


def test_a_finger_gets_the_keypad_until_there_proves_to_be_a_keyboard(game):
    game.send(click="Race")
    tap(game, "Your name", pointer=0)
    assert screen_name(game) == "Keypad"
    key(game, "escape")
    tap(game, "Your name", pointer=0)
    assert screen_name(game) == "RaceMenu"
    assert game.app.screen.ui.typing


def test_the_own_alphabet_comes_first_and_every_other_letter_once():
    plain = "abcdefghijklmnopqrstuvwxyz"
    alphabets = plain, plain + "äöüß", plain + "ü ñá", "абвё"
    assert in_pages("абвё", alphabets) == ["абвё", plain, "áäñöüß"]
    assert in_pages(plain + "äöüß", alphabets) == [plain + "äöüß", "áñ", "абвё"]


def test_a_long_list_scrolls_to_the_focus_and_a_course_in_it_is_renamed(game):
    for number in range(12):
        write_course(game.app.session.folder.courses, number, f"Course {number}")
    game.send(click="My courses")
    seen = {focus(game)}
    for _ in range(11):
        pad(game, "d-pad down")
        seen.add(focus(game))
    assert sum(name.endswith(".toml") for name in seen) == 12
    last = game.app.screen.ui.focused.button.id
    pad(game, "a")
    choose(game, "Rename", "Z", "Done")
    names = game.send()["buttons"]
    assert "Z" in names
    assert last not in names


def test_the_editor_is_not_opened_unasked_and_any_pad_leaves_it(game):
    game.send(click="Lava Climb")
    pad(game, "a", "start")
    assert "The editor needs a mouse" in choose(game, "Remix")["texts"]
    pad(game, "a")
    assert screen_name(game) == "Pause"
    choose(game, "Remix", "Open the editor")
    assert screen_name(game) == "Editor"
    assert any("needs a mouse" in text for text in game.state["texts"])
    game.app.handle(PadButton("b", True, pad=1))
    assert screen_name(game) == "Picker"
