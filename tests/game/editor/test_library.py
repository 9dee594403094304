"""The editor's library of prefabs: the campaign's, and those that a maker keeps."""

from shutil import copy

import pytest

from engine.ui.sprites import Photo
from game.courses.clip import Clip
from game.courses.expand import template_of
from game.courses.reader import parse_linked, read_plan
from game.editor.prefab_library import (
    LibraryPrefab,
    campaign_course,
    campaign_prefabs,
    keep,
    read_pictures,
    read_prefab,
)
from game.storage.folder import DataFolder
from tests.driver import Driver
from tests.game.editor.drafts import draft_of, workspace_for
from tests.maker import Maker
from tests.screens import SAMPLES
from tests.xvfb import wait_for

SAMPLE = (
    SAMPLES / "prefab-3.toml"
)  # a raft, with its origin under its floor and a sail that is swapped to red
LISTED = [prefab for category in campaign_prefabs().values() for prefab in category]
LINKED = """format = 3
prefab.door.piece = [{ kind = "platform", position = [0, 1, 0], unless = "open", parent = "lift" }]
prefab.gate.piece = [
    { kind = "button", position = [0, 0, 2], signal = "open", when = "power" },
    { kind = "prefab", use = "door", position = [0, 0, 0] },
    { kind = "teleporter", position = [3, 0, 0], to = "lift" },
]
piece = [
    { kind = "platform", position = [0, -0.5, 0], id = "lift" },
    { kind = "button", position = [0, 0, 0], signal = "power" },
    { kind = "prefab", use = "gate", position = [0, 0, -9] },
]
"""


@pytest.mark.slow
def test_each_listed_prefab_is_whole_by_itself_and_can_be_placed_in_a_new_course():
    assert len(set(LISTED)) == len(LISTED)
    for path in {prefab.path for prefab in LISTED}:
        course = campaign_course(path)
        pictures = read_pictures(path)
        assert not pictures.problem
        for prefab in pictures.plans:
            assert not any(template_of(prefab.name, course.prefabs).outside.values()), prefab
            workspace, said = workspace_for(None)
            workspace.take_prefab(prefab.name, read_prefab(prefab))
            workspace.place(workspace.brush)
            kinds = {piece.kind for piece in workspace.draft.parts(workspace.draft.selection)}
            assert not said and not kinds & {"checkpoint", "finish"}, prefab
            assert parse_linked(workspace.draft.text(), prefab.name) == workspace.draft.plan


@pytest.fixture
def library():
    """The folder of the maker's prefabs, with the raft in it."""
    folder = DataFolder().prefabs
    folder.mkdir(parents=True)
    copy(SAMPLE, folder / "raft.toml")
    return folder


@pytest.mark.slow
def test_a_kept_prefab_lands_by_its_floor_and_comes_into_a_course_only_once(no_solver, library, tmp_path):
    path = tmp_path / "course.toml"
    with Maker(path) as maker:
        maker.send(click="Prefabs tab")
        maker.send(click="Raft")
        maker.press("r")
        maker.click((-6, 0, -8))
        maker.click((-6, 0, -14))
        maker.ctrl("s")
    with Maker(path) as maker:
        maker.send(click="Prefabs tab")
        maker.drag(maker.editor.ui.find("use raft.toml ").rect.middle, (6, 0, -8))
        assert list(maker.workspace.draft.design.prefabs) == ["raft"] and "3" in maker.send()["texts"]
        maker.ctrl("s")
    floors, sails = (read_plan(path).pieces[first::2] for first in (4, 5))
    assert [floor.position for floor in floors] == [(-6, -0.25, -8), (-6, -0.25, -14), (6, -0.25, -8)]
    assert [(sail.color, sail.yaw) for sail in sails] == [("red", -90), ("red", -90), ("red", 0)]


def test_a_house_stands_on_the_building_level_and_can_be_removed_once_it_has_no_copy(no_solver, tmp_path):
    path = tmp_path / "course.toml"
    path.write_text(
        'format = 3\nprefab.hut.piece = [{ kind = "platform", position = [0, 1.5, 0], size = [4, 3, 4] }]'
    )
    with Maker(path) as maker:
        maker.send(click="Prefabs tab")
        maker.send(click="Hut")
        assert "Remove Hut" not in maker.click((0, 0, -4))["buttons"]
        assert maker.pieces[0].position == (0, 0, -4)
        maker.press("delete")
        maker.send(click="Remove Hut")
        assert not maker.workspace.draft.design.prefabs and not maker.workspace.brush
        assert "Hut" in maker.ctrl("z")["buttons"]


def test_a_log_lies_on_a_floor_and_has_its_top_at_the_level_in_the_sky(no_solver, tmp_path):
    path = tmp_path / "course.toml"
    path.write_text(
        'format = 3\npiece = [{ kind = "platform", position = [0, -0.5, -4], size = [6, 1, 6] }]\n'
        'prefab.log.piece = [{ kind = "platform", position = [0, -1, 0], size = [2, 4, 2], roll = 90, '
        'shape = "round" }]'
    )
    with Maker(path) as maker:
        maker.workspace.take_prefab("log")
        maker.click((-7, 0, -8))
        maker.click((0, 0, -4))
        assert [copy.position for copy in maker.pieces[1:]] == [(-7, 0, -8), (0, 2, -4)]


def test_a_shortcut_ends_the_search_and_goes_to_its_section(maker):
    maker.send(click="Prefabs tab")
    maker.type("Search prefabs", "cottage")
    buttons = maker.send(click="Go to Obstacles")["buttons"]
    assert "Lily pad" in buttons and "Cottage" not in buttons


@pytest.mark.slow
def test_your_prefabs_are_pictured_found_removed_and_put_back_beside_a_broken_one(library, maker):
    (library / "wreck.toml").write_text("format = 3\n[[piece")
    maker.send(click="Prefabs tab")
    maker.wait_for_text("Broken")
    assert any("wreck.toml, line 2" in text for text in maker.send(click="Wreck")["texts"])
    wait_for(lambda: maker.send() and maker.app.still, "the pictures")
    raft = maker.editor.ui.find("use raft.toml ").rect
    quads = (quad for group in maker.editor.overlay() for quad in group if raft.contains(quad.rect))
    (photo,) = (quad.sprite for quad in quads if isinstance(quad.sprite, Photo))
    assert len(photo.scene().scenery.groups) == 2
    maker.send(click="Search prefabs")
    buttons = maker.send(text="RAF")["buttons"]
    assert "Raft" in buttons and "Wreck" not in buttons
    maker.press("escape")
    assert "Remove Raft" not in maker.send(click="Remove Raft")["buttons"]
    assert (DataFolder().deleted_prefabs / "raft.toml").read_bytes() == SAMPLE.read_bytes()
    assert "Remove Raft" in maker.send(click="Undo remove")["buttons"]
    maker.send(click="Remove Raft")
    with Driver() as game:
        game.send(click="My courses")
        assert any("in deleted/prefabs" in text for text in game.send(click="Bin")["texts"])


def test_the_list_stays_still_until_the_placing_ends(library, maker):
    maker.send(click="Prefabs tab")
    maker.send(click="Raft")
    find = maker.editor.ui.find
    before = find("use raft.toml ").rect
    maker.click((-6, 0, -8))
    assert find("use raft.toml ").rect == before and not find("use raft")
    maker.press("escape")
    assert find("use raft")


def test_keeping_replaces_nothing_and_a_name_cannot_lead_out_of_the_folder(library, maker):
    maker.click((0, 0, -7.5))
    maker.tap("Make prefab")
    maker.send(text="raft")
    maker.press("enter")
    maker.tap("Keep in library")
    for name in "raft", "../../up":
        maker.type("Prefab name", name)
        maker.tap("Keep in library")
    assert sorted(path.name for path in library.iterdir()) == ["raft-2.toml", "raft.toml", "up.toml"]
    assert (library / "raft.toml").read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#" * 1_100_000, "larger than the 1 MB"),
        (LINKED, "one copy of a prefab"),
        (SAMPLE.read_text("utf-8").replace("size = [4, 0.5, 4]", "repeat.count = 2000"), "2,000 pieces"),
    ],
    ids=["large", "a course", "many pieces"],
)
def test_a_file_that_is_no_kept_prefab_says_why(tmp_path, text, words):
    path = tmp_path / "odd.toml"
    path.write_text(text, "utf-8")
    assert words in read_pictures(path).problem


def test_a_prefab_that_is_kept_or_pasted_elsewhere_loses_only_its_outward_links(tmp_path):
    def links(prefabs):
        button, door, teleporter = template_of("gate", prefabs).pieces
        return button.when, door.parent, door.unless, teleporter.to

    clip = Clip()
    here, there = workspace_for(None, clip)[0], workspace_for(None, clip)[0]
    here.document.draft = draft_of(LINKED, 2)
    here.copy()
    for workspace in here, there:
        workspace.paste(lambda _: None)
    keep(here.draft.selected[0], here.draft.design, tmp_path / "kept")
    kept = read_prefab(LibraryPrefab(tmp_path / "kept" / "gate.toml"))
    assert links(kept.prefabs) == links(there.draft.design.prefabs) == ("", "", "open", "no exit")
    assert here.draft.design.prefabs == draft_of(LINKED).design.prefabs
