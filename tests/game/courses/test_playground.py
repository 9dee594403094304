"""The Playground can be won by its lessons, and is found, raced and remixed as the other games are."""

import pytest

from game.courses.fixed import FixedCourse
from game.courses.reader import parse_plan
from game.courses.warnings import warnings
from game.courses.words import words_within
from game.courses.writer import plan_text
from game.play.games import find_game, game_on
from game.sim.abilities import loans
from game.sim.state import EventKind
from tests.driver import Driver
from tests.game.courses.playground_run import COURSE, whole_run


@pytest.mark.slow
def test_the_lessons_win_it_with_no_fall():
    play = whole_run()
    assert play.state.finished and not play.state.progress.respawns
    assert EventKind.SHUT in play.kinds
    at_first_dive = next(
        state for state, command in zip(play.states, play.commands, strict=False) if command.dive
    )
    assert [loan.power for loan in loans(COURSE, at_first_dive)] == ["dive"]


def test_it_has_no_mistake_and_its_words_name_no_key():
    assert warnings(COURSE) == []
    assert [words for words in words_within(COURSE.plan) if "{" in words] == []


def test_a_replay_or_a_host_that_has_it_written_out_is_playing_it():
    assert game_on(FixedCourse(parse_plan(plan_text(COURSE.plan), ""))).name == "playground"


def test_a_remix_begins_with_its_comments_and_prefabs():
    assert "# Stage 1: " in find_game("playground").text


@pytest.mark.slow
def test_my_courses_leads_to_it_and_the_picker_then_offers_it_again():
    with Driver() as game:
        assert "Playground" not in game.state["buttons"]
        for button in "My courses", "Playground":
            game.send(click=button)
        assert "Remix Playground" in game.state["buttons"]
        game.send(click="Play")
        assert game.app.screen.view.course.plan == COURSE.plan
        game.send(keys=["escape"])
        texts = game.send(click="Back to picker")["texts"]
        assert any(text.startswith("Enter plays Playground") for text in texts)
