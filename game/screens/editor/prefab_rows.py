"""What the editor's panels show of prefabs: a copy's name, the commands, and the banner over an open one."""

from collections.abc import Iterator, Sequence

from engine.color import rgba
from engine.ui.widgets import Button, Call, Text, Widget
from game.courses.design import PrefabCopy, places_of, repeat_of
from game.editor.fields import title
from game.editor.prefab_library import keep
from game.editor.prefabs import copy_count, renamed_prefab
from game.editor.repeat import without_repeats
from game.editor.words import field_label
from game.editor.workspace import Workspace
from game.errors import InputError
from game.hud.theme import PRIMARY, column, heading, row
from game.i18n import N_, tr, tr_n
from game.pieces.piece import Piece
from game.screens.editor.rows import ROOM, labelled
from game.screens.editor.widgets import PANEL, chip, width_of
from game.screens.fields import field

BANNER = PANEL._replace(fill=rgba("#5b23a8", 0.96))


def copy_rows(workspace: Workspace, copy: PrefabCopy) -> Iterator[Widget]:
    """The rows that head the inspector for one copy."""
    yield labelled(field_label("name"), name_field(workspace, copy.use))


def name_field(workspace: Workspace, name: str) -> Button:
    """The field that renames a prefab."""
    rename = Call(workspace.edit, renamed_prefab, name)
    return field("Prefab name", title(name), rename, ROOM)._replace(
        tip=tr("The prefab's name, in every copy.")
    )


def prefab_commands(workspace: Workspace, entries: Sequence[Piece]) -> Iterator[Widget]:
    """The buttons that make, open and unpack, where they apply to the selected entries."""
    has_copy = any(isinstance(entry, PrefabCopy) for entry in entries)
    has_repeat = any(map(repeat_of, entries))
    if len(entries) == 1 and has_copy:
        tip = tr("Edits its pieces where they are, and every copy changes. Enter, or click it again.")
        yield chip("Open prefab", workspace.open_prefab, tip, tr("Open"), skin=PRIMARY)
        yield chip(
            N_("Keep in library"), Call(_keep, workspace), tr("Keeps it as it looks, to use in any course.")
        )
    else:
        tip = tr("Makes one thing of it, to use many times. Ctrl+P")
        # Translators: a prefab is a named set of pieces, of which a course can hold many copies.
        yield chip(N_("Make prefab"), Call(_make_and_name, workspace), tip)
    if has_copy or has_repeat:
        yield chip(
            N_("Unpack"), workspace.unpack, tr("Takes it apart, so that each part can differ. Ctrl+Shift+P")
        )
    if len(entries) == 1 and places_of(entries[0]):
        tip = tr("Frees the one that you clicked, and keeps the rest together.")
        yield chip(N_("Take one out"), workspace.take_out, tip)
    if has_repeat:
        yield chip(N_("Remove repeat"), Call(workspace.edit, without_repeats), tr("Keeps only the first."))


def _make_and_name(workspace: Workspace) -> None:
    before = workspace.draft
    workspace.make_prefab()
    workspace.asks_for_name = workspace.draft is not before


def _keep(workspace: Workspace) -> None:
    draft = workspace.draft
    copy = draft.selected[0]
    assert isinstance(copy, PrefabCopy)
    try:
        workspace.say(keep(copy, draft.design, workspace.document.folder.prefabs))
    except InputError as error:
        workspace.say(str(error))


def open_banner(workspace: Workspace, width: float) -> Widget:
    """Says which prefab is open, and how many copies change with it."""
    draft = workspace.draft
    assert draft.outer
    prefab = draft.outer.prefab
    count = copy_count(draft.root.design, prefab.name)
    words = tr("This is its only copy.")
    if count > 1:
        words = tr_n("Its {count} copy changes as you work.", "All {count} copies change as you work.", count)
    if getattr(draft.closed.pieces[prefab.entry], "colors", None):
        words += " " + tr("This one has colours of its own.")
    done = chip(
        "Close prefab", workspace.close_prefab, tr("Esc, or click outside it."), tr("Done"), skin=PRIMARY
    )
    text = column(
        heading(tr("Editing “{name}”", name=title(prefab.name)), 16),
        Text(words, 13),
        width=width - width_of(done) - 40,
    )
    return row(text, done, gap=8, pad=(12, 7), skin=BANNER, width=width)
