"""Finding the entries that are like the selected ones."""

from game.courses.design import PrefabCopy
from game.editor.draft import Draft
from game.editor.fields import fields_of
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
    kinds = {entry.kind for entry in draft.selected}
    which = f"every {kinds.pop()}" if len(kinds) == 1 else "all of these kinds"
    if whole_kind:
        return f"Selected {which}: {count:,}."
    found = f"Selected {count:,} that are alike." if count > 1 else "No other is like it."
    return f"{found} Press again for {which}."


def _look(entry: Piece) -> object:
    """A copy's prefab, or a piece's kind, its colour, and its choices such as a model or a surface."""
    if isinstance(entry, PrefabCopy):
        return entry.use
    choices = (getattr(entry, name) for name, field in fields_of(entry).items() if field.choices)
    return entry.kind, entry.color, isinstance(entry.color, DefaultColor), *choices
