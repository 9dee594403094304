"""What two processes do to one folder of courses at the same moment. Each marks its version with a word."""

from game.editor import course_files, values
from game.editor.document import CourseDocument
from game.storage.folder import DataFolder
from game.storage.outputs import write_keeping_old
from tests.game.editor.drafts import written

WAIT_SECONDS = 60
shared = {}


def join(barrier):
    shared["barrier"] = barrier


def wait_for_the_other():
    shared["barrier"].wait(WAIT_SECONDS)


def edited(data, path, word):
    document = CourseDocument(DataFolder(data), path, lambda message: None)
    document.edit(values.with_field(document.draft, ("about",), word))
    return document


def own_file(folder, word):
    """Each has the same name, in a folder of its own."""
    path = folder / word / "own.toml"
    path.parent.mkdir()
    path.write_text(f'format = 1\nabout = "{word}"\n')
    return path


def save_one_file(folder, word):
    document = edited(folder / word, folder / "courses" / "mine.toml", word)  # each with its own data folder
    wait_for_the_other()
    document.save()
    document.close(), written(document)


def save_new_courses(folder, word):
    document = edited(folder, None, word)
    wait_for_the_other()
    document.save()
    document.close(), written(document)


def load_from_disk(folder, word):
    document = edited(folder / word, folder / "courses" / "mine.toml", word)
    wait_for_the_other()
    document.reload()
    document.close(), written(document)


def rename_to_one_name(folder, word):
    path = own_file(folder, word).rename(folder / "courses" / f"{word}.toml")
    wait_for_the_other()
    course_files.rename(path, "Same")


def copy(folder, word):
    path = own_file(folder, word)
    wait_for_the_other()
    course_files.copy(path, folder / "courses")


def delete(folder, word):
    path = own_file(folder, word)
    wait_for_the_other()
    course_files.move_into(path, folder / "deleted")


def export(folder, word):
    data = own_file(folder, word).read_bytes()
    wait_for_the_other()
    write_keeping_old(folder / "courses" / "mine.toml", data)


ACTIONS = [save_one_file, save_new_courses, load_from_disk, rename_to_one_name, copy, delete, export]
