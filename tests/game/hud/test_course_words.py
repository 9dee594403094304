"""A maker's words reach the screen, whichever HUD the course has."""

import pytest

from tests.driver import Driver
from tests.short_course import TEXT, stroll, write_course

ZONE = '[[piece]]\nkind = "zone"\nposition = [0, 1, -13]\nname = "Last bit"\nhint = "Run!"\n'


@pytest.mark.parametrize("hud", ["card", "stats"])
def test_checkpoints_and_zones_give_their_names_and_hints(hud, tmp_path):
    text = TEXT.replace("spawn", f'hud = "{hud}"\nhint = "Set off"\nspawn')
    text = text.replace('"checkpoint"', '"checkpoint"\nname = "Meadow"\nhint = "{jump} hops"')
    with Driver(write_course(tmp_path, text + ZONE)) as game:
        assert "Set off" in game.send(keys=["enter"])["texts"]
        assert {"Stage 2 · Meadow", "Space hops"} <= set(game.send(keys=["w"], ticks=70)["texts"])
        assert {"Last bit", "Run!"} <= set(game.send(keys=["w"], ticks=35)["texts"])


@pytest.mark.parametrize(
    ("marker", "words"), [("flag", "The flag is yours."), ("glow", "The course is yours.")]
)
def test_the_win_panel_speaks_of_a_flag_only_if_there_is_one(marker, words, tmp_path):
    with Driver(write_course(tmp_path, f'{TEXT}marker = "{marker}"')) as game:
        assert words in stroll(game)["texts"]
