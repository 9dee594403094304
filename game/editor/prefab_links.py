"""The links that lead out of a prefab, to an id or a signal of whatever lists a copy of it."""

from collections.abc import Sequence

from game.courses.design import PrefabCopy, entries_in
from game.courses.names import ID_FIELDS, NAMESPACES, free_name, names_of, users_of
from game.editor.draft import Draft
from game.editor.fields import title
from game.editor.importing import prefabs_used
from game.errors import InputError
from game.i18n import tr
from game.pieces.piece import Piece


def linked_to(draft: Draft, field: str, names: set[str]) -> list[int]:
    """The indices in `with_cut` of all that refers to one of these ids or signals, from a prefab too."""
    entries = draft.with_cut
    return sorted({*users_of(entries, field, names), *_copies_linked_to(draft, entries, field, names)})


def free_id(draft: Draft, wanted: str) -> str:
    """The wanted id, numbered if any entry has it or refers to it, in a prefab too."""
    return free_name(wanted, (*draft.with_cut, *entries_in(draft.design.prefabs)), ID_FIELDS)


def check_renamable(draft: Draft, entries: Sequence[Piece], others: Sequence[Piece]) -> None:
    """Raise InputError if entries need new names beside `others`, and a prefab among them uses the old."""
    for field in NAMESPACES:
        taken = names_of(entries, field) & names_of(others, field)
        for copy in _copies_linked_to(draft, entries, field, taken).values():
            raise InputError(
                tr(
                    "A piece in “{name}” is linked to one outside it, and the link would not follow. Unpack "
                    "that prefab first, or make one prefab of both ends and use that.",
                    name=title(copy.use),
                )
            )


def _copies_linked_to(
    draft: Draft, entries: Sequence[Piece], field: str, names: set[str]
) -> dict[int, PrefabCopy]:
    """The copies among some entries whose prefabs refer out to one of these names, by their indices."""
    if not names:
        return {}
    prefabs = draft.design.prefabs
    outward: dict[str, set[str]] = {}
    for name in prefabs_used(entries, prefabs):
        own = prefabs[name].pieces
        inner = (outward[entry.use] for entry in own if isinstance(entry, PrefabCopy))
        outward[name] = names_of(own, *NAMESPACES[field]).union(*inner) - names_of(own, field)
    copies = ((index, entry) for index, entry in enumerate(entries) if isinstance(entry, PrefabCopy))
    return {index: copy for index, copy in copies if not names.isdisjoint(outward[copy.use])}
