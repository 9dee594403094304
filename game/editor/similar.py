"""Finding the entries that are like the selected ones."""

from game.courses.design import PrefabCopy
from game.editor.draft import Draft
from game.editor.fields import fields_of
from game.i18n import tr
from game.pieces.piece import Piece
from game.pieces.prop import DefaultColor


def similar(draft: Draft, whole_kind: bool) -> list[int]:
    """The indices of the selection, and then of all that looks like any of it, or is just of its kind."""

    def likeness(entry: Piece) -> object:
        return entry.kind if whole_kind else _look(entry)

    wanted = set(map(likeness, draft.selected))
    found = (index for index, entry in enumerate(draft.pieces) if likeness(entry) in wanted)
    return list(dict.fromkeys((*draft.selection, *found)))


def found_text(draft: Draft, whole_kind: bool) -> str:
    """What the maker is told, once `similar` has been selected."""
    count = len(draft.selection)
    is_one_kind = len({entry.kind for entry in draft.selected}) == 1
    if whole_kind and is_one_kind:
        return tr("Selected all of this kind: {count}.", count=count)
    if whole_kind:
        return tr("Selected all of these kinds: {count}.", count=count)
    found = (
        tr("Selected all that are alike: {count}.", count=count) if count > 1 else tr("No other is like it.")
    )
    again = (
        tr("Press again for all of this kind.") if is_one_kind else tr("Press again for all of these kinds.")
    )
    return f"{found} {again}"


def _look(entry: Piece) -> object:
    """A copy's prefab, or a piece's kind, its colour, and its choices such as a model or a surface."""
    if isinstance(entry, PrefabCopy):
        return entry.use
    choices = (getattr(entry, name) for name, field in fields_of(entry).items() if field.choices)
    return entry.kind, entry.color, isinstance(entry.color, DefaultColor), *choices
