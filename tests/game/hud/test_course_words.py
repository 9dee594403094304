"""A maker's words reach the screen, whichever HUD the course has."""

import pytest

from game.pieces import KINDS
from tests.driver import Driver
from tests.maker import course_file
from tests.short_course import TEXT, stroll, write_course

ZONE = '[[piece]]\nkind = "zone"\nposition = [0, 1, -13]\nname = "Last bit"\nhint = "Run!"\n'


@pytest.mark.parametrize("hud", ["card", "stats"])
def test_checkpoints_and_zones_give_their_names_and_hints(hud, tmp_path):
    text = TEXT.replace("spawn", f'hud = "{hud}"\nhint = "Set off"\nspawn')
    text = text.replace('"checkpoint"', '"checkpoint"\nname = "Meadow"\nhint = "{jump} hops"')
    with Driver(write_course(tmp_path, text + ZONE)) as game:
        assert "Set off" in game.send(keys=["enter"])["texts"]
        assert {"Meadow", "Space hops"} <= set(game.send(keys=["w"], ticks=70)["texts"])
        assert {"Last bit", "Run!"} <= set(game.send(keys=["w"], ticks=35)["texts"])


@pytest.mark.parametrize(
    ("marker", "words"), [("flag", "The flag is yours."), ("glow", "The course is yours.")]
)
def test_the_win_panel_speaks_of_a_flag_only_if_there_is_one(marker, words, tmp_path):
    with Driver(write_course(tmp_path, f'{TEXT}marker = "{marker}"')) as game:
        assert words in stroll(game)["texts"]


@pytest.mark.slow
@pytest.mark.parametrize("hud", ["card", "stats"])
def test_a_hint_waits_for_the_player_to_set_off_then_fades_and_the_next_one_shows(hud, tmp_path):
    text = TEXT.replace("spawn", f'hud = "{hud}"\nhint = "Set off"\nspawn')
    with Driver(write_course(tmp_path, text + ZONE)) as game:
        assert "Set off" in game.send(keys=["enter"], ticks=600)["texts"]
        game.send(keys=["space"])
        alphas = set()
        while "Set off" in game.send(ticks=10)["texts"]:
            alphas |= {quad.color[3] for quads in game.app.frame()[1] for quad in quads}
        assert 240 < game.app.screen.state.race_ticks < 300 and len(alphas) > 2
        assert "Run!" in game.send(keys=["w"], ticks=105)["texts"]


def test_the_stage_is_said_once_and_no_hint_is_over_the_ground_below():
    with Driver("random") as game:
        texts = game.state["texts"]
        assert "Checkpoint 1/8" in texts and not any(text.startswith("Stage") for text in texts)
        assert all(sheet.rect.y < 360 or sheet.rect.x > 1000 for sheet in game.app.screen.ui.page.sheets)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "words"), [("spinner", "Tap or click"), ("lava", "Reach checkpoints")])
def test_the_built_in_huds_keep_their_words(name, words):
    with Driver(name) as game:
        game.send(keys=["enter", "space"])
        assert any(text.startswith(words) for text in game.send(ticks=900)["texts"])


def test_a_player_who_hangs_over_a_missing_floor_is_told_why_and_then_how_to_get_down(tmp_path):
    text = TEXT.replace('"platform"', '"blinker"\non = 0.5\noff = 0.5')
    with Driver(write_course(tmp_path, text)) as game:

        def word(**request):
            return next((text for text in game.send(**request)["texts"] if text.startswith("Waiting")), None)

        assert word(keys=["r"]) is None
        assert word(ticks=20) == "Waiting for safe ground."
        assert word(ticks=100) == "Waiting for safe ground. Move to risk it."
        assert word(keys=["w"], ticks=2) is None and game.state["grounded"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["1-1", "tower", "random"])
def test_the_title_card_shows_at_the_start_and_then_goes_to_the_pause_menu(name):
    with Driver(name) as game:
        title = game.app.screen.report().course.plan.name
        assert title in game.send(keys=["space"], ticks=5)["texts"]
        assert title not in game.send(ticks=420)["texts"]
        assert any(title in text for text in game.send(keys=["escape"])["texts"])
        assert title in game.send(click="Restart")["texts"]
        assert title not in game.send(ticks=600)["texts"]


def test_spinner_island_keeps_its_title_card():
    with Driver("spinner") as game:
        game.send(keys=["space"])
        assert "Blocky Obby" in game.send(ticks=700)["texts"]


def test_a_player_on_a_teleporter_is_told_that_it_waits_until_it_sends_them(tmp_path):
    pieces = (
        KINDS["platform"](position=(0, -0.5, 0), size=(9, 1, 9)),
        KINDS["teleporter"](position=(0, 0.1, -2), id="home", to="exit"),
        KINDS["blinker"](position=(30, -0.5, 0), on=9, off=1, phase=0.9),
        KINDS["teleporter"](position=(30, 0.1, 0), id="exit", to="home"),
        KINDS["finish"](position=(0, 1.5, -30)),
    )
    word = "The teleporter is waiting for its exit."
    with Driver(course_file(tmp_path, *pieces)) as game:
        assert word not in game.state["texts"]
        assert word in game.send(keys=["w"], ticks=14)["texts"]
        sent = game.send(keys=[], ticks=60)
        assert sent["position"][0] == 30 and word not in sent["texts"]


def test_a_hint_that_names_the_jump_key_stays_until_the_player_has_jumped(tmp_path):
    with Driver(write_course(tmp_path, TEXT.replace("spawn", 'hint = "{jump} hops"\nspawn'))) as game:
        game.send(keys=["w"], ticks=2)
        assert "Space hops" in game.send(keys=[], ticks=600)["texts"]
        game.send(keys=["space"])
        assert "Space hops" not in game.send(keys=[], ticks=400)["texts"]
