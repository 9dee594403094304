"""The editor in another language, and its own words for what a file would be told."""

from dataclasses import replace

import pytest
from babel.messages.catalog import Catalog

from game import i18n
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.editor.brushes import new_piece
from game.editor.fields import checked_piece
from game.editor.messages import RULES, editor_text
from game.editor.problems import miss_problems
from game.errors import InputError
from game.sim.piece_movement import Path, Turn
from game.solver.graph.goals import Goal, GoalKind
from game.solver.report.records import Cause, Jump, Miss
from tests.catalogues.editor_words import editor_words
from tests.catalogues.files import compiled
from tests.maker import Maker


@pytest.fixture
def backwards(tmp_path, monkeypatch):
    """The code of a language in which the messages that come from data are spelt backwards."""
    catalogue = Catalog("de", fuzzy=False)
    for context, message, *_ in editor_words():
        catalogue.add(message, message[::-1], context=context)
    folder = tmp_path / "backwards" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    (folder / f"{i18n.DOMAIN}.mo").write_bytes(compiled(catalogue))
    monkeypatch.setattr(i18n, "FOLDER", tmp_path)
    return "backwards"


def test_only_what_is_shown_changes_with_the_language_and_a_search_finds_both(maker, backwards):
    maker.workspace.select([0])
    english = maker.send()
    i18n.use_language(backwards)
    other = maker.send()
    assert {"mroftalP", "noitisoP", "ssarg"} <= set(other["texts"]) and "Platform" not in other["texts"]
    assert {"Platform", "Position X", "Surface grass"} <= set(english["buttons"]) & set(other["buttons"])
    maker.send(click="List tab")
    for query in "mroftalp neerg", "platform green":
        maker.send(click="Clear search")
        maker.send(click="Search pieces")
        assert "Found: 1" in maker.send(text=query)["texts"]
        maker.press("enter")


def test_the_editors_words_stand_in_for_each_rule_that_they_are_meant_for():
    faults = (
        ("sign", {"text": " "}),
        ("fan", {"push": (0, 0, 0)}),
        ("ice", {"turn": Turn((0, 0, 0), 45)}),
        ("ice", {"path": Path(((0, 0, 0),))}),
        ("ice", {"size": (99, 1, 99), "spin": 999}),
        ("ice", {"when": "a", "unless": "a"}),
        ("ramp", {"size": (1, 9, 1)}),
        ("ice", {"turn": Turn((0, 1, 0), 0)}),
        ("ice", {"turn": Turn((0, 1, 0), 45, period=9)}),
        ("zipline", {"end": (0, 0, 0.5)}),
        ("rope", {"size": (1, 0.5, 1)}),
        ("critter", {"size": (1, 0.2, 1)}),
    )
    for (kind, values), message in zip(faults, RULES.values(), strict=True):
        with pytest.raises(InputError) as refusal:
            checked_piece(replace(new_piece(kind), **values))
        assert str(refusal.value).endswith(": " + message.format(steepest=1.5))


def test_a_new_sign_and_a_typed_colour_are_in_the_makers_language(no_solver):
    with Maker(language="de") as maker:
        maker.place("Sign", (0, 0, 0))
        assert {"Hier lang!", "Weiß"} <= set(maker.state["texts"])
        for typed, kept in ("rot", "red"), ("green", "green"):
            maker.type("Color", typed)
            assert maker.pieces[-1].color == kept


@pytest.mark.parametrize(
    ("cause", "share", "text"),
    [
        (Cause.REACH, 2.0, "the gap is 9.0 m, the jump reaches 4.5 m."),
        (Cause.REACH, None, "it is too high, 3.0 m up, and the jump rises 2.0 m."),
        (Cause.UNKNOWN, 2.0, "the gap is 9.0 m, the jump reaches 4.5 m, but no try landed."),
        (Cause.PIECES, 2.0, "the way is blocked: Piece 3 (hazard)."),
        (Cause.SWITCHED_OFF, 2.0, "piece 2 is switched off."),
    ],
)
def test_a_missed_jump_is_worded_from_its_cause(cause, share, text):
    course = FixedCourse(Plan(pieces=tuple(map(new_piece, ("ice", "ramp", "hazard")))))
    miss = Miss(Jump(1, 2, 9.0, 4.5, share, 3.0, 2.0), cause, (3,) * (cause is Cause.PIECES), frozenset())
    (problem,) = miss_problems(course, Goal(GoalKind.FINISH, ()), miss)
    assert editor_text(problem) == f"Piece 1 (ice) to Piece 2 (ramp): {text}"
