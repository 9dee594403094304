"""What the editor writes, and that nothing is lost."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.cli.main import main
from game.courses.reader import built_in, built_in_text, parse_fields, read_name, read_plan
from game.editor import edits, values
from game.editor.brushes import new_piece
from game.screens import my_courses
from game.storage.folder import DataFolder
from game.storage.unsaved import abandoned_work
from tests.driver import Driver
from tests.game.editor.drafts import TEXTS, TYPED, draft_of, random_edit
from tests.maker import Maker
from tests.screens import SAMPLES, screen_name, write_course
from tests.xvfb import running, wait_for

pytestmark = pytest.mark.usefixtures("no_solver")


@pytest.mark.slow
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
@given(seed=st.integers(0, 10**6))
def test_what_is_written_reads_back_as_what_was_edited(text, seed):
    rng, draft = Random(seed), draft_of(text)
    assert draft.text() == text
    for _ in range(rng.randrange(1, 14)):
        draft = random_edit(rng, draft)
    again = parse_fields(draft.text(), "")
    assert again == draft.plan
    assert [p.explicit_fields for p in again.pieces] == [p.explicit_fields for p in draft.pieces]


@pytest.mark.parametrize(
    ("selection", "address", "value", "old", "new"),
    [
        ((0,), ("position", 0), 2.0, "[ 0,-0.50,", "[ 2,-0.50,"),
        ((0,), ("color",), "red", '"GREY"', '"red"'),
        ((1,), ("position", 1), 3.0, "    -0.5,", "    3,"),
        ((1,), ("motion", "offset", 2), 4.0, "[1, 0, 0]", "[1, 0, 4]"),
        ((3,), ("yaw",), 90.0, "[0, 1.5, -7]", "[0, 1.5, -7]\nyaw = 90"),
        ((), ("sky", "fog"), 50.0, "1_00", "50"),
        ((), ("physics", "jump"), 12.0, "11.0", "12"),
        ((), ("name",), "Новый", "'Quirks'", '"Новый"'),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_an_edit_changes_only_its_own_value(selection, address, value, old, new, ending):
    draft = values.with_field(draft_of(TYPED.replace("\n", ending), *selection), address, value)
    assert draft.text() == TYPED.replace(old, new).replace("\n", ending)


def test_a_pieces_table_may_stand_beyond_another():
    text = 'format=1\n[[piece]]\nkind="ice"\nposition=[0,0,0]\n[sky]\nfog=50\n[piece.motion]\noffset=[1,0,0]'
    draft = values.with_field(draft_of(text, 0), ("motion",), None)
    assert parse_fields(draft.text(), "") == draft.plan


@pytest.mark.parametrize("stages", [(None,) * 4, (2, 2, 3, 4)])
def test_checkpoints_that_are_cut_and_pasted_keep_their_order(stages):
    pads = [
        replace(new_piece("checkpoint"), position=(0.0, 0.0, z), stage=s)
        for z, s in zip((-9.0, -30.0, -20.0, -1.0), stages, strict=True)
    ]
    assert edits.added(draft_of("format = 1"), pads).pieces == tuple(pads)


def test_deleting_a_piece_keeps_the_comments_round_it():
    text = edits.removed(draft_of(TYPED, 0, 3)).text()
    assert "# Stage 1" in text and "# The end" in text and "# the start" not in text


def test_a_format_1_file_takes_a_later_field_and_keeps_all_else():
    draft = values.with_field(draft_of(TYPED, 0), ("roll",), 5.0)
    assert draft.text() == TYPED.replace('"GREY"', '"GREY"\nroll = 5')
    assert parse_fields(draft.text(), "") == draft.plan


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "encoding"), [(0, "utf-16"), (1, "utf-8-sig")])
def test_random_hands_save_what_is_shown_and_undo_gives_back_the_very_bytes(tmp_path, seed, encoding):
    path, rng = tmp_path / "lava.toml", Random(seed)
    path.write_bytes(first := built_in_text("lava").replace("\n", "\r\n").encode(encoding))
    shortcuts = [("left ctrl", key) for key in "cxvdzygur"] + [
        (key,) for key in ("delete", "up", "r", *"234", "escape", "enter")
    ]
    leaving = {"Exit", "Share", "Keys", "Play", "Play here"}
    with Maker(path) as maker:
        for _ in range(130):
            reply = maker.send(pieces=True)
            spot = (rng.uniform(280, 950), rng.uniform(80, 640))
            piece = rng.choice([each["screen"] for each in reply["pieces"] if each["screen"]] or [spot])
            match rng.randrange(7):
                case 0 | 1:
                    maker.drag(piece, spot if rng.random() < 0.7 else piece)
                case 2 | 3:
                    maker.press(*rng.choice(shortcuts))
                case 4:
                    maker.click(spot, *["left shift"] * rng.randrange(2))
                case _:
                    maker.send(click=rng.choice(sorted(set(reply["buttons"]) - leaving)))
                    maker.send(text=rng.choice(("2", "0.5", "é", "-1e9")))
                    maker.press("enter")
            if screen_name(maker) != "Editor":
                maker.app.session.screens.go_back()
        maker.ctrl("s")
        saved = parse_fields(path.read_text("utf-8-sig"), "")
        assert (
            saved == maker.workspace.draft.plan != built_in("lava") and len(maker.editor.document.past) > 15
        )
        shown = [(each["kind"], each["size"]) for each in maker.send(pieces=True)["pieces"]]
        assert shown == [(piece.kind, piece.size) for piece in saved.pieces]
        while maker.editor.document.past:
            maker.ctrl("z")
        maker.ctrl("s")
    assert path.read_bytes() == first


def test_an_unfinished_course_saves_and_opens_again(tmp_path):
    with Maker(path := tmp_path / "new" / "mine.toml") as maker:
        maker.click(4), maker.press("delete")
        maker.place("teleporter", (0, 0, -7.5))
        assert not path.exists()
        maker.ctrl("s")
        plan = maker.workspace.draft.plan
    with Maker(path) as maker:
        assert maker.workspace.draft.plan == plan and screen_name(maker) == "Editor"


def test_an_unfinished_course_is_listed_to_edit():
    with Maker() as maker:
        maker.click(4), maker.press("delete"), maker.send(click="Exit")
        maker.send(click="Save and exit")
    with Driver() as game:
        assert "My obby" in game.send(click="My courses")["texts"]
        assert "It is not finished yet. Edit shows why." in game.send(click="Play")["texts"]
        assert game.send(click=f"Edit {game.app.session.folder.courses / 'my-obby.toml'}")["selection"] == []


def test_a_remix_is_a_copy_with_its_comments_and_a_name_that_cannot_choose_its_folder():
    with Driver("lava") as game:
        game.send(keys=["escape"]), game.send(click="Remix"), game.send(click="Name")
        game.send(text="../../Lava: mine")
        game.send(keys=["left ctrl", "s"])
        (path,) = game.app.session.folder.courses.iterdir()
    assert path.name == "lava-mine.toml" and "# Stage 1" in path.read_text()
    assert read_plan(path) == replace(built_in("lava"), name="../../Lava: mine", title="")


def test_leaving_asks_about_unsaved_changes_and_the_bin_gives_back_those_that_were_not_saved(tmp_path):
    with Maker(path := write_course(tmp_path, "mine")) as maker:
        folder = maker.app.session.folder
        maker.type("Name", "Changed")
        maker.send(click="Exit"), maker.send(click="Keep editing")
        maker.type("Name", "Latest")
        maker.send(click="Exit"), maker.send(click="Don't save")
        assert screen_name(maker) == "Picker" and abandoned_work(folder) == []
        assert [each.name for each in folder.unsaved.iterdir()] == ["discarded.bak"]
        assert read_plan(path).name == "Two hops"
        maker.send(click="My courses"), maker.send(click="Bin")
        wait_for(lambda: "Latest" in maker.send()["buttons"])
        maker.send(click="Restore"), maker.ctrl("s")
    assert read_plan(path).name == "Latest" and not any(folder.unsaved.iterdir())


@pytest.mark.slow
def test_work_is_offered_back_after_a_kill(tmp_path):
    path, folder = write_course(tmp_path, "mine"), DataFolder()
    command = [sys.executable, Path(__file__).parents[3] / "run.py", "headless", path, "--edit"]
    with running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for request in {"click": "Name"}, {"text": "Nearly lost"}, {"keys": ["enter"]}:
            process.stdout.readline()
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()
        process.stdout.readline()
        wait_for(lambda: list(folder.unsaved.glob("*.json")))
        assert abandoned_work(folder) == []  # its editor is still open
        process.kill()
        process.stdout.read()  # which ends only once the solver's process has gone too
    with Maker(path) as maker:
        assert "Restore" in maker.state["buttons"]
    with Driver() as game:
        game.send(click="Later")
        game.app.session.library.add(path)
        assert f"Unsaved changes · {path.name}" in game.send(click="My courses")["texts"]
        game.send(click="Back"), game.send(click="Create")
        assert "Nearly lost" in game.send(click="Restore")["texts"]
        game.send(keys=["left ctrl", "s"])
    assert read_plan(path).name == "Nearly lost" and abandoned_work(folder) == []


def test_unsaved_work_of_format_1_still_opens():
    folder = DataFolder()
    folder.unsaved.mkdir(parents=True)
    (folder.unsaved / "0.json").write_bytes((SAMPLES / "unsaved-1.json").read_bytes())
    (folder.unsaved / "1.json").write_text("[damaged")
    with Driver() as game:
        assert len(game.send(click="Restore", pieces=True)["pieces"]) == 1


def test_a_change_on_disk_is_taken_up_when_nothing_is_unsaved(tmp_path):
    with Maker(write_course(tmp_path, "mine")) as maker:
        maker.click((2, 0, 2)), maker.ctrl("r")
        write_course(tmp_path, "mine", "From outside")
        assert "From outside" in maker.press("enter")["texts"]
        maker.ctrl("z"), maker.press("up"), maker.ctrl("s")
    assert sorted(read_plan(each).name for each in tmp_path.glob("*.toml")) == ["From outside", "Two hops"]


def test_a_file_that_is_emptied_meanwhile_leaves_the_course_unsaved(tmp_path):
    with Maker(path := write_course(tmp_path, "mine")) as maker:
        path.write_text("")
        maker.send(), maker.send(click="Exit"), maker.send(click="Save and exit")
    assert read_plan(path).name == "Two hops"


@pytest.mark.parametrize(("button", "in_file"), [("Save", "Mine"), ("Load from disk", "Theirs")])
def test_when_both_have_changed_neither_version_is_lost(tmp_path, button, in_file):
    with Maker(path := write_course(tmp_path, "mine")) as maker:
        maker.type("Name", "Mine")
        write_course(tmp_path, "mine", "Theirs")
        assert any("changed on disk" in text for text in maker.send()["texts"])
        maker.send(click=button)
    assert read_plan(path).name == in_file
    assert sorted(read_plan(each).name for each in tmp_path.glob("*.toml")) == ["Mine", "Theirs"]


def test_a_save_that_fails_says_why_and_keeps_the_work(tmp_path):
    (tmp_path / "file").touch()
    with Maker(tmp_path / "file" / "mine.toml") as maker:
        maker.type("Name", "Mine")
        maker.send(click="Exit")
        assert any("Cannot write" in text for text in maker.send(click="Save and exit")["texts"])
        assert screen_name(maker) == "Editor"
    assert [work.name for work in abandoned_work(DataFolder())] == ["Mine"]


def test_a_file_with_a_mistake_is_named_and_left_alone(tmp_path, capsys):
    (path := tmp_path / "bad.toml").write_text("format = 1\nnmae = 3")
    assert main(["headless", str(path), "--edit"]) == 2 and "line 2" in capsys.readouterr().err


def test_my_courses_scrolls_searches_renames_copies_and_deletes_with_a_way_back():
    with Driver() as game:
        folder = game.app.session.folder.courses
        for number in range(30):
            write_course(folder, f"{number:02}", f"Course {number}" if number < 29 else "Été")
        game.send(click="My courses")
        assert "Été" not in game.state["buttons"]
        wait_for(lambda: "Été" in game.send(pointer=(640, 300), wheel=-99)["buttons"])
        game.send(click="Search")
        assert "Course 28" not in game.send(text="ÉTÉ")["buttons"]
        game.send(click="Rename")
        game.send(text="Été 2"), game.send(keys=["enter"])
        game.send(click="Copy")
        assert [read_plan(folder / f"{stem}.toml").name for stem in ("été-2", "été-2-copy")] == [
            "Été 2",
            "Été 2 copy",
        ]
        game.send(click="Delete"), game.send(click="Undo delete"), game.send(click="Delete")
        assert len(list(folder.iterdir())) == 30
        game.send(click="Bin"), game.send(click="Put back")
        assert len(list(folder.iterdir())) == 31
        assert "selection" in game.send(click="Edit")


def test_a_search_does_not_say_that_nothing_matches_until_every_name_is_read(monkeypatch):
    with Driver() as game:
        for number in range(3):
            write_course(game.app.session.folder.courses, str(number), f"Course {number}")
        with monkeypatch.context() as no_time:
            no_time.setattr(my_courses, "READING_SECONDS", 0)
            no_time.setattr(my_courses, "SEARCHING_SECONDS", 0)
            game.send(click="My courses"), game.send(click="Search")
            texts = game.send(text="course")["texts"]
            assert "Searching: 0 of 3 names read." in texts and "No course matches." not in texts
        wait_for(lambda: "Course 2" in game.send()["buttons"])
        assert "No course matches." in game.send(text="s")["texts"]


PIECES_FIRST = "piece = [{ kind = 'finish', position = [0, 0, 0] }]\nformat = 1\nname = 'Volcano'\n"


@pytest.mark.parametrize(
    "text", [*TEXTS, TYPED.replace("# My course", "#" * 30_000), PIECES_FIRST], ids=lambda text: len(text)
)
def test_a_name_is_read_without_the_pieces(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    assert read_name(tmp_path / "mine.toml") == parse_fields(text, "").name
