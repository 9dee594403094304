"""No version of a course is lost: not its original bytes, another editor's save, or discarded work."""

import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from game.cli.main import main
from game.courses.fixed import FixedCourse
from game.courses.reader import parse_fields, read_name
from game.editor import course_files, values
from game.editor.document import CourseDocument
from game.errors import InputError
from game.replay.recorder import record
from game.storage import locks
from game.storage.folder import DataFolder
from game.storage.unsaved import abandoned_work, discarded_copies, read_copy
from tests.driver import Driver
from tests.game.editor import concurrent_actions
from tests.game.editor.drafts import TYPED, written

NOT_UNICODE = {
    "cp1251": TYPED.replace("Quirks", "Полоса препятствий").encode("cp1251"),
    "Shift-JIS in a comment": TYPED.replace("My course", "私のコース").encode("cp932"),
    "broken UTF-8": TYPED.replace("Quirks", "Полоса препятствий").encode().replace(b"\xd0\xbe", b"\xd0", 1),
    "a stray byte after a mark": TYPED.encode("utf-8-sig").replace(b"gently", b"gently \xff"),
}


def opened(subject, said=None):
    return CourseDocument.open(DataFolder(), subject, (said if said is not None else []).append)


def write_about(document, words):
    document.edit(values.with_field(document.draft, ("about",), words))


def left_open(path, words):
    document = opened(path)
    write_about(document, words)
    document.close(), written(document)
    return next(work for work in abandoned_work(DataFolder()) if words in work.text)


def discarded_words():
    return {parse_fields(read_copy(copy).text, "").about for copy in discarded_copies(DataFolder())}


def save(path, said):
    document = opened(path, said)
    write_about(document, "Edited")
    document.save(), written(document)
    return document


def share(path, said):
    document = opened(path, said)
    write_about(document, "Edited")
    document.share(record(FixedCourse(document.draft.plan), []), lambda shared: None), written(document)
    return document


def reload_and_save(path, said):
    original = path.read_bytes()
    path.write_text(TYPED)
    document = opened(path, said)
    path.write_bytes(original)
    document.check_disk()
    write_about(document, "Edited")
    document.save(), written(document)
    return document


def restore_and_save(path, said):
    document = opened(left_open(path, "Edited"), said)
    document.save(), written(document)
    return document


def save_after_it_is_deleted(path, said):
    document = opened(path, said)
    path.unlink()
    write_about(document, "Edited")
    document.save(), written(document)
    return document


@pytest.mark.slow
@pytest.mark.parametrize("way", [save, share, reload_and_save, restore_and_save, save_after_it_is_deleted])
@pytest.mark.parametrize("form", NOT_UNICODE)
def test_saving_keeps_the_bytes_of_a_file_that_was_not_unicode_once_and_says_where(path, form, way):
    path.write_bytes(NOT_UNICODE[form])
    said = []
    document = way(path, said)
    assert "The original is kept as mine.toml.1.bak" in said[-1]
    document.undo(), document.save(), written(document)
    document.redo(), document.save(), document.close(), written(document)
    assert [each.read_bytes() for each in path.parent.glob("*.bak")] == [NOT_UNICODE[form]]
    assert "Edited" in path.read_text("utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_unicode_file_needs_no_backup(path, encoding):
    path.write_text(TYPED.replace("Quirks", "Полоса \ufffd"), encoding)
    document = save(path, [])
    document.close(), written(document)
    assert list(path.parent.iterdir()) == [course_files.rename(path, "Mine").path]


def test_rename_keeps_the_original_beside_the_new_name_and_says_so():
    with Driver() as game:
        folder = game.app.session.folder.courses
        folder.mkdir(parents=True)
        (folder / "old.toml").write_bytes(NOT_UNICODE["cp1251"])
        game.send(click="My courses"), game.send(click="Rename"), game.send(text="New")
        assert any("kept as new.toml.1.bak" in text for text in game.send(keys=["enter"])["texts"])
    assert (folder / "new.toml.1.bak").read_bytes() == NOT_UNICODE["cp1251"]
    assert read_name(folder / "new.toml") == "New"


def test_export_keeps_the_original_even_under_the_longest_name(path, capsys):
    path = path.with_name("n" * 250 + ".toml") if sys.platform != "win32" else path
    path.write_bytes(NOT_UNICODE["cp1251"])
    assert main(["export", str(path), str(path)]) == 0
    (kept,) = path.parent.glob("*.bak")
    assert kept.read_bytes() == NOT_UNICODE["cp1251"] and kept.name in capsys.readouterr().out


def test_each_discarded_copy_is_kept_and_a_restore_replaces_none(path):
    left_open(path, "First").discard()
    document = opened(path)
    write_about(document, "Second")
    document.abandon(), document.close(), written(document)
    document = opened(left_open(path, "Saved"))
    document.save(), document.close(), written(document)
    assert discarded_words() == {"First", "Second"}
    assert "Second" in read_copy(DataFolder().unsaved / "discarded.bak").text
    assert abandoned_work(DataFolder()) == []


def test_restored_work_that_is_undone_or_restored_over_is_set_aside(path):
    first, second = left_open(path, "First"), left_open(path, "Second")
    document = opened(first)
    document.restore(second)
    document.undo(), document.undo(), document.close(), written(document)
    assert discarded_words() == {"First", "Second"}


def test_work_that_cannot_be_set_aside_is_still_offered_back(path):
    work = left_open(path, "Mine")
    (DataFolder().unsaved / "discarded.bak").mkdir()
    with pytest.raises(InputError, match="Cannot write"):
        work.discard()
    assert abandoned_work(DataFolder()) == [work]


@pytest.mark.slow
def test_two_processes_that_write_at_the_same_moment_lose_nothing_and_leave_no_lock(tmp_path):
    context = get_context("spawn")
    barrier = context.Barrier(2)
    with ProcessPoolExecutor(2, context, concurrent_actions.join, (barrier,)) as pool:
        for number, action in enumerate(concurrent_actions.ACTIONS * 4):
            folder = tmp_path / str(number)
            (folder / "courses").mkdir(parents=True)
            (folder / "courses" / "mine.toml").write_text(TYPED)
            list(pool.map(action, [folder] * 2, ["one", "other"]))
            files = [each for name in ("courses", "deleted") for each in (folder / name).glob("*")]
            texts = [each.read_text("utf-8") for each in files]
            assert {parse_fields(text, "").about for text in texts} >= {"one", "other"}, action.__name__
            assert not any(each.name.startswith(".") or each.suffix == ".lock" for each in files)


def test_a_folder_that_stays_locked_is_named_and_left_alone(path, monkeypatch):
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0.05)
    with locks.folders_locked(path.parent), pytest.raises(InputError, match="still writing there"):
        course_files.rename(path, "New")
    assert path.read_text() == TYPED
