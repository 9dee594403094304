"""Each racer has one colour of their own, on their shirt, their tag and the HUD."""

from itertools import combinations
from math import dist

import pytest

from engine.color import lightness
from game.hud.race import seat_color
from game.hud.theme import ink_on
from game.race.messages import MOST_RACERS
from game.screens.screen import Frame
from game.view.characters import CHARACTERS, RACER_COLORS, Costume, character_named
from tests.driver import Driver
from tests.racing import Meeting, room_of


def torso_colors(game):
    """Of the figures in the picture that have the avatars' shape."""
    size = CHARACTERS["yellow"].parts[0].size
    return {part.color for part in game.app.frame()[0].instances if dist(part.size, size) < 0.05}


def tag_colors(game):
    anchors = game.app.screen.name_tags(Frame((1280, 720), 1.0, 56.0, False))
    return {pin.widget.children[0].text: pin.widget.skin.fill[:3] for pin in anchors}


def test_the_colours_differ_and_a_name_can_be_read_on_each():
    assert len(RACER_COLORS) == MOST_RACERS
    assert min(dist(a, b) for a, b in combinations(RACER_COLORS.values(), 2)) > 0.25
    for fill in map(seat_color, range(MOST_RACERS)):
        assert abs(lightness(fill[:3]) - lightness(ink_on(fill)[:3])) > 0.45


@pytest.mark.parametrize("character", CHARACTERS)
def test_every_character_wears_its_seats_colour(character):
    for number in range(MOST_RACERS):
        assert character_named(Costume(character, number)).parts[0].color == seat_color(number)[:3]


def test_a_character_keeps_its_own_colour_while_that_is_free():
    with Driver("spinner", players=2) as game:
        assert tag_colors(game) == {"Player 1": RACER_COLORS["yellow"], "Player 2": RACER_COLORS["red"]}
        game.send(click="Character 2")
        assert tag_colors(game)["Player 2"] == RACER_COLORS["blue"]


@pytest.mark.slow
def test_guests_who_all_come_in_yellow_are_dressed_to_match_their_tags_on_every_machine(tmp_path):
    with Meeting(tmp_path) as meeting:
        bo, cy = meeting.join("Bo"), meeting.join("Cy")
        meeting.until(lambda: all(len(room_of(game).seats) == 3 for game in meeting.games))
        tags = tag_colors(meeting.host)
        assert len(set(tags.values())) == 3
        for game in meeting.games:
            assert tag_colors(game) == tags and torso_colors(game) == set(tags.values())
        meeting.start()
        for game, name in (meeting.host, "Hana"), (bo, "Bo"), (cy, "Cy"):
            assert game.app.screen.view.actor.draw(1.0)[0].color == tags[name]
            assert torso_colors(game) == set(tags.values())
