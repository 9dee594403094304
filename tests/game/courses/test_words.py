"""Our courses' words are shown in the player's language, and a player's as they were typed."""

import re
from dataclasses import replace
from datetime import date

import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file

from game import i18n
from game.courses import generated_words
from game.courses.endless import EndlessCourse
from game.courses.generator import DIFFICULTIES, daily, generate
from game.courses.reader import parse_plan
from game.courses.tower import section_at, tower
from game.courses.words import course_words, our_words, plan_in, words_within
from game.courses.writer import fingerprint, plan_text
from game.pieces.sign import Sign
from game.play.campaign import campaign, levels, worlds
from tests.catalogues.course_words import SYMBOL, course_messages
from tests.catalogues.files import compiled
from tests.catalogues.template import KEYWORDS
from tests.driver import Driver

CODE = "bracketed"


@pytest.fixture(scope="module")
def bracketed_catalogue(tmp_path_factory):
    """Loads a language that puts each of the courses' messages in brackets."""
    catalogue = Catalog(fuzzy=False)
    marked = extract_from_file("python", generated_words.__file__, KEYWORDS)
    listed = [(context, text) for context, text, _, _ in course_messages()]
    for context, text in listed + [(context, text) for _, text, _, context in marked]:
        catalogue.add(text, f"[{text}]", context=context)
    folder = tmp_path_factory.mktemp("locale")
    path = folder / CODE / "LC_MESSAGES" / f"{i18n.DOMAIN}.mo"
    path.parent.mkdir(parents=True)
    path.write_bytes(compiled(catalogue))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(i18n, "FOLDER", folder)
        i18n.catalogue(CODE)


@pytest.fixture(autouse=True)
def bracketed(bracketed_catalogue):
    i18n.use_language(CODE)
    yield
    i18n.use_language(i18n.ENGLISH)


def words_of(plan):
    return {plan.name, plan.title, plan.about, *words_within(plan)} - {""}


def untranslated(plan):
    shown = (course_words(plan, text) for text in words_of(plan) if not SYMBOL.fullmatch(text))
    return [text for text in shown if not re.fullmatch(r"\[.*\]", text, re.DOTALL)]


@pytest.mark.slow
def test_every_word_of_our_course_files_and_the_manifest_is_a_message():
    files = [plan_in(name) for name in ("spinner", "lava", *(f"campaign/{each.id}" for each in campaign()))]
    assert not [text for plan in (*files, EndlessCourse.plan) for text in untranslated(plan)]
    manifest = [text for level in levels().values() for text in (level.name, level.about) if text]
    assert all(our_words(text) == f"[{text}]" for text in manifest + [world.name for world in worlds()])


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_every_word_of_a_generated_course_is_a_message(difficulty):
    for seed in -7, 0, 12, 999_999, 10**40:
        assert not untranslated(generate(seed, difficulty))
        assert not untranslated(tower(seed, difficulty, practice=seed > 0))


def test_a_generated_heading_is_shown_from_whole_messages():
    day = daily(date(2027, 3, 9))
    word, ending = day.about.partition(" · ")[0].rsplit(" ", 1)
    assert not untranslated(day) and course_words(day, day.name) == "[Daily 2027-03-09]"
    assert course_words(day, day.about) == f"[[{word}] {ending}] · [Seed 20270309] · [Normal]"
    storey = section_at(tower(3, "hard", practice=True), 20.0)
    assert course_words(storey, storey.about) == "[Seed 3] · [Hard] · [Practice]"


def test_a_course_of_ours_is_known_when_it_comes_as_text_and_showing_it_changes_nothing():
    for plan in plan_in("lava"), tower(5, "easy"):
        before = plan_text(plan), fingerprint(plan)
        sent = parse_plan(before[0], "The host's course")
        assert not untranslated(sent) and sent == plan
        assert (plan_text(sent), fingerprint(sent)) == before


def test_a_players_course_stays_as_typed_whatever_it_shares_with_ours():
    lava = plan_in("lava")
    climb = tower(5, "easy")
    for plan in (
        replace(lava, name="Lava Climb remix"),
        replace(lava, title="", about=""),
        replace(lava, author="Ada"),
        replace(lava, hint="Zigzag"),
        replace(lava, name="Blockbound Endless", title="", about="", hint=""),
        replace(climb, name="Stepping Stones"),
        replace(climb, about="My Tower · Seed 5 · Easy"),
        replace(climb, pieces=(*climb.pieces, Sign(position=(0, 0, 0), text="{name} Trail {"))),
    ):
        assert all(course_words(plan, text) == text for text in words_of(plan))


def test_the_hud_and_the_signs_follow_a_change_of_language_in_mid_run():
    with Driver("1-1") as game:
        for code, form in (i18n.ENGLISH, "{}"), (CODE, "[{}]"), (i18n.ENGLISH, "{}"):
            i18n.use_language(code)
            words = "Stepping Stones", "The Cottage", "Run with WASD or arrows. Jump with Space."
            assert set(map(form.format, words)) <= set(game.send(ticks=1)["texts"])
            assert form.format("Run and jump!") in {label.text for label in game.app.frame()[0].labels}
