"""What the maker may do while a save is under way, as in a window: nothing here waits for it."""

from contextlib import contextmanager
from threading import Event

import pytest

from game.courses.reader import read_name
from game.storage.folder import DataFolder
from game.storage.unsaved import abandoned_work, discarded_copies, read_copy
from tests.game.editor.drafts import TYPED
from tests.maker import Maker
from tests.xvfb import wait_for


@pytest.fixture
def maker(path):
    with Maker(path) as maker:
        maker.app.scripted = False
        maker.type("Name", "First")
        yield maker


@contextmanager
def slow_save(maker):
    """Press Ctrl+S, with an earlier task in the way until the block ends."""
    tasks = maker.app.session.folder.tasks
    gate = Event()
    tasks.start(lambda: gate.wait(30), lambda _: None)
    try:
        maker.ctrl("s")
        yield
    finally:
        gate.set()
    tasks.finish()


def test_an_edit_during_a_save_is_left_out_of_it_and_stays_unsaved(maker, path):
    document = maker.editor.document
    with slow_save(maker):
        assert "Saving…" in maker.type("Name", "Second")["texts"]
        assert path.read_text() == TYPED
    texts = maker.send()["texts"]
    assert "Saved “First” as mine.toml." in texts and "Saving…" not in texts
    assert read_name(path) == "First" and document.unsaved
    maker.ctrl("z")
    assert not document.unsaved


def test_an_undo_during_a_save_is_unsaved_and_can_be_discarded(maker, path):
    with slow_save(maker):
        maker.ctrl("z"), maker.send(click="Exit"), maker.send(click="Don't save")
        assert maker.editor not in maker.app.session.screens
    assert read_name(path) == "First"
    assert [read_copy(copy).text for copy in discarded_copies(DataFolder())] == [TYPED]


def test_saves_of_a_new_course_follow_one_another_into_one_file():
    with Maker() as maker:
        maker.app.scripted = False
        with slow_save(maker):
            maker.type("Name", "Second"), maker.ctrl("s"), maker.ctrl("s")
        assert not maker.editor.document.unsaved
    assert [read_name(each) for each in DataFolder().courses.iterdir()] == ["Second"]


def test_exit_waits_for_the_save_without_asking(maker, path):
    with slow_save(maker):
        maker.send(click="Exit")
        assert maker.app.screen is maker.editor
    assert maker.editor not in maker.app.session.screens and read_name(path) == "First"


def test_an_edit_after_exit_keeps_the_editor_open(maker):
    with slow_save(maker):
        maker.send(click="Exit"), maker.type("Name", "Second")
    assert maker.app.screen is maker.editor


def test_quitting_finishes_the_save_and_keeps_later_edits(maker, path):
    with slow_save(maker):
        maker.send(click="Exit"), maker.type("Name", "Second")
        maker.app.session.screens.quit()
    assert read_name(path) == "First"
    assert [work.name for work in abandoned_work(DataFolder())] == ["Second"]


def test_a_course_that_is_opened_during_its_save_has_the_edits(maker, path):
    maker.editor.file_commands.save()
    maker.app.session.screens.go_home()
    maker.app.session.edit(path)
    assert maker.app.screen.document.draft.plan.name == "First"


def test_its_own_write_is_no_change_on_disk_but_anothers_is_kept(maker, path):
    document = maker.editor.document
    with slow_save(maker):
        path.write_text(TYPED.replace("Quirks", "Theirs"))
        maker.send()
    maker.type("Name", "Second")
    document.save()
    wait_for(lambda: "Second" in path.read_text())
    document.check_disk()  # before the editor has heard that the save has ended
    assert not document.conflict
    maker.app.session.folder.tasks.finish()
    assert not any("changed on disk" in text for text in maker.send()["texts"])
    assert sorted(map(read_name, path.parent.iterdir())) == ["Second", "Theirs"]


def test_a_save_that_fails_says_why_and_can_be_tried_again(maker, path):
    with slow_save(maker):
        maker.send(click="Exit")
        path.unlink(), path.mkdir()
    assert any("not a plain file" in text for text in maker.send()["texts"])
    assert maker.app.screen is maker.editor and maker.editor.document.unsaved
    path.rmdir()
    with slow_save(maker):
        pass
    assert read_name(path) == "First" and not maker.editor.document.unsaved


def test_a_save_that_fails_as_the_window_closes_is_reported(maker, path):
    path.unlink(), path.mkdir()
    maker.editor.file_commands.save()
    assert any("not a plain file" in message for message in maker.app.close())
    assert [work.name for work in abandoned_work(DataFolder())] == ["First"]
