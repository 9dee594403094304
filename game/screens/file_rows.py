"""How a course file or a replay looks as a row of My courses."""

from datetime import datetime
from pathlib import Path

from engine.color import rgba
from engine.ui.widgets import Action, Box, Button, Icon, Skin, Text, Widget
from game.courses.files import stamp
from game.courses.reader import read_name
from game.courses.schema import NAME_LETTERS
from game.courses.words import course_words
from game.errors import InputError
from game.hud.theme import CHOSEN, MIST, WHITE, caption, clock, column, one_line, row, tile
from game.i18n import tr
from game.play.games import EARLIER_LAYOUTS, FROM_FILES
from game.play.library import KEPT_NAME, LibraryEntry, is_course, is_replay
from game.play.previews import Preview, is_discarded_work
from game.screens.cards import best_text
from game.screens.course_picture import course_picture
from game.storage.saves import Saves
from game.storage.unsaved import read_copy

WIDTH = 660
ROW_HEIGHT = 76
PICTURE_SIZE = 114, 64
WORDS_WIDTH = WIDTH - PICTURE_SIZE[0] - 76
UNCHOSEN = Skin(rgba("#ffffff", 0.07), 10)
PALE_RED = rgba("#ffdcdc")  # it can be read on a chosen row too
NO_PICTURE = Skin(rgba("#0c1638", 0.45), 8)
PENCIL = Icon(
    (
        (((0.72, 0.06), (0.94, 0.28), (0.42, 0.8), (0.2, 0.58)), WHITE),
        (((0.15, 0.64), (0.36, 0.85), (0.05, 0.95)), WHITE),
    ),
    18,
)


def listed_name(path: Path) -> str:
    """The id of a file's row: the name of the course in it, or else the file's own."""
    if is_discarded_work(path):
        work = read_copy(path)
        return (work and work.name[:NAME_LETTERS]) or path.stem
    if is_replay(path) and path.stem in EARLIER_LAYOUTS:
        return f"Old {FROM_FILES[EARLIER_LAYOUTS[path.stem]]}"
    if not is_course(path):
        return path.name
    try:
        return read_name(path) or path.stem
    except InputError:
        return path.stem


def course_facts(saves: Saves, entry: LibraryEntry | None) -> list[str]:
    """What is told of the chosen course alone, since it takes reading the file."""
    if not (entry and entry.game):
        return []
    author = entry.game.course.plan.author
    facts = (
        "" if entry.partial else best_text(saves, entry.game),  # a best is filed under the whole course
        tr("by {author}", author=author) if author else "",
        tr("Save it as UTF-8") if entry.game.warnings else "",
    )
    return list(filter(None, facts))


def row_face(path: Path, preview: Preview | None, words: Widget, chosen: bool, edit: Action | None) -> Box:
    """A file's picture and words. Keys and pads pass its pencil by, since the editor needs a mouse."""
    pencil = Button(f"Edit {path}", tile(PENCIL, UNCHOSEN, 36, 36), edit, focusable=False) if edit else None
    skin = CHOSEN if chosen else UNCHOSEN
    width, height = PICTURE_SIZE
    picture = course_picture(preview, width, width / height, NO_PICTURE)
    return row(picture, words, pencil, gap=12, pad=(4, 0), skin=skin, width=WIDTH, height=ROW_HEIGHT - 4)


def row_words(path: Path, name: str, preview: Preview | None, facts: list[str]) -> Widget:
    """A file's name, over which file it is and anything that is wrong with it."""
    if preview and preview.problem:
        note = Text(f"{path.name}: {preview.problem}", 14, PALE_RED, most_lines=2)
    elif preview and preview.plan and preview.race_ticks is not None:
        course = course_words(preview.plan, preview.plan.name)
        time = clock(preview.race_ticks)
        if path.stem in EARLIER_LAYOUTS:
            name = tr("Old {course}", course=course)
            note = one_line(tr("Your best, {time}", time=time), 14, MIST)
        else:
            name = course if course and KEPT_NAME.search(path.stem) else name
            note = one_line(tr("Replay, {time}", time=time), 14, MIST)
    elif preview and preview.unfinished:
        note = one_line(tr("{file} (not finished)", file=_which_file(path)), 14, MIST)
    else:
        note = one_line(" · ".join([*facts, _which_file(path)]), 14, MIST)
    return column(caption(name, 19), note, width=WORDS_WIDTH)


def _which_file(path: Path) -> str:
    """A file's name, or for discarded edits their time, which tells those of one course apart."""
    written = stamp(path) if is_discarded_work(path) else None
    if not written:
        return path.name
    time = f"{datetime.fromtimestamp(written[0] / 1e9):%Y-%m-%d %H:%M}"
    return tr("Edits, {time}", time=time)
