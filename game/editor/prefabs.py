"""Making a prefab, and opening, renaming and unpacking one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from game.courses.copies import Move, inheriting, recolored, steps
from game.courses.design import (
    Design,
    NameTable,
    Prefab,
    PrefabCopy,
    entries_in,
    is_packed,
    repeat_count,
    repeat_of,
)
from game.courses.expand import SKY_COLORS
from game.courses.names import NAMESPACES, names_of, renamed, with_own_names
from game.editor.draft import Draft, Outer
from game.editor.fields import NAME, checked_piece, title
from game.editor.groups import with_riders
from game.editor.importing import colors_in, colors_used, free_key, prefabs_used, with_uses_renamed
from game.editor.limits import check_prefab_count
from game.editor.open_prefab import OpenPrefab
from game.editor.piece_geometry import middle, piece_bounds, rounded_vector
from game.editor.prefab_colors import with_swaps_mended
from game.editor.prefab_links import check_renamable, linked_to
from game.editor.words import choice_label
from game.errors import InputError
from game.i18n import tr
from game.pieces.checkpoint import Checkpoint
from game.pieces.piece import Piece
from game.sim.limits import listed, unlisted


def made_prefab(draft: Draft, name: str = "prefab") -> Draft:
    """Put a copy of a new prefab in the place of the selection and its riders.

    Checkpoints stay outside, since each has a place of its own in the course's order.
    """
    members = sorted(i for i in with_riders(draft) if not isinstance(draft.pieces[i], Checkpoint))
    if not members:
        raise InputError(tr("Select some pieces to make a prefab of. Checkpoints stay outside one."))
    _check_closed(draft, members)
    box = piece_bounds(*draft.parts(members))
    x, _, z = middle(box)
    base = Piece(position=(x, box[1], z))
    origin = rounded_vector((draft.outer.prefab.move.undone(base) if draft.outer else base).position)
    written = written_entries(draft)
    entries = [Move(origin).undone(written[index]) for index in members]
    links = _shared_links(entries)
    for field, targets in links.items():
        entries = list(renamed(entries, [field], dict.fromkeys(listed(targets), "")))
    name = free_key(name, draft.design.prefabs)
    prefabs = NameTable({**draft.design.prefabs, name: Prefab(tuple(entries))})
    check_prefab_count(prefabs)
    first = members[0]
    gone = set(members)
    later = (index for index in range(first, len(draft.pieces)) if index not in gone)
    copy = as_shown(draft, PrefabCopy(use=name, position=origin, **links))
    draft = draft.with_keys(name, map(draft.entry_keys.__getitem__, members))
    return draft.in_order([*range(first), copy, *later]).with_fields(prefabs=prefabs).selecting([first])


def written_entries(draft: Draft) -> tuple[Piece, ...]:
    """The entries along an open prefab's own axes, where its copy's turn and stretch cannot distort them."""
    return draft.closed.design.prefabs[draft.scope].pieces if draft.outer else draft.pieces


def as_shown(draft: Draft, written: Piece) -> Piece:
    """An entry as the draft lists it. Raises InputError if a file could not hold that."""
    return checked_piece(draft.outer.prefab.move.applied(written) if draft.outer else written)


def _shared_links(entries: Sequence[Piece]) -> dict[str, Any]:
    """The outside parent and signals that the entries all have. They go to the copy, so others can differ."""
    parents = {entry.parent for entry in entries} - names_of(entries, "id")
    found: dict[str, Any] = {"parent": parents.pop()} if len(parents) == 1 else {}
    for field in "when", "unless":
        shared = set.intersection(*(names_of([entry], field) for entry in entries))
        found[field] = unlisted(shared - names_of(entries, "signal"))
    return found


def _check_closed(draft: Draft, members: Sequence[int]) -> None:
    """Raise InputError if an id or a signal of these entries is used outside them, as it would be private."""
    chosen = set(members)
    inside = [draft.pieces[index] for index in members]
    for field in NAMESPACES:
        own = names_of(inside, field)
        buttons = (index for index, entry in enumerate(draft.with_cut) if getattr(entry, field, "") in own)
        for index in *linked_to(draft, field, own), *buttons:
            if index >= len(draft.pieces):
                raise InputError(tr("A piece that you have cut is linked to these. Paste it first."))
            if index not in chosen:
                raise InputError(
                    tr(
                        "Piece {number} ({kind}) is linked to these, and a prefab keeps its links to itself. "
                        "Select it too, if it is no checkpoint, or unlink it.",
                        number=draft.number(index),
                        kind=choice_label("kind", draft.pieces[index].kind),
                    )
                )


def opened(draft: Draft, piece: int) -> Draft:
    """Open the prefab of the copy that gave the plan's piece at an index, with nothing selected."""
    index = draft.entry_of(piece)
    assert index is not None
    entry = draft.pieces[index]
    step = draft.step_of(index, piece)
    copy = next(islice(steps(entry), step, None))
    assert isinstance(copy, PrefabCopy)
    prefab = OpenPrefab(draft.design, copy.use, index, step, copy)
    origins = tuple(range(len(prefab.design.pieces)))
    outer = Outer(draft.selecting([index]), prefab)
    return Draft(prefab.design, draft.source, origins, outer=outer, keys=draft.keys)


def copy_count(design: Design, name: str) -> int:
    """How many copies of a prefab the course shows."""
    within = {name: 1}

    def count(entries: Sequence[Piece]) -> int:
        total = 0
        for entry in entries:
            if isinstance(entry, PrefabCopy):
                if entry.use not in within:
                    within[entry.use] = count(design.prefabs[entry.use].pieces)
                total += within[entry.use] * repeat_count(entry)
        return total

    return count(design.pieces)


def renamed_prefab(draft: Draft, old: str, typed: str) -> Draft:
    """Give a prefab another name, in every copy too."""
    if draft.outer:
        raise InputError(tr("Close the prefab that is open, and then rename this one."))
    new = NAME.checked(typed)
    if new == old:
        return draft
    if new in draft.design.prefabs:
        raise InputError(
            tr("The course has another prefab called “{name}”. Choose another name.", name=title(new))
        )
    names = {old: new}
    draft = draft.with_keys(new, draft.keys_in(old))
    prefabs = NameTable[Prefab]()
    for name, prefab in draft.design.prefabs.items():
        entries = with_uses_renamed(prefab.pieces, names)
        prefabs[names.get(name, name)] = prefab if entries == prefab.pieces else Prefab(entries)
    cut = draft.cut and draft.cut._replace(pieces=with_uses_renamed(draft.cut.pieces, names))
    return draft.with_fields(pieces=with_uses_renamed(draft.pieces, names), prefabs=prefabs)._replace(cut=cut)


def without_prefab(draft: Draft, name: str) -> Draft:
    """Remove a prefab that has no copy, and the named colours that only it used."""
    prefabs = draft.root.design.prefabs
    for other, prefab in prefabs.items():
        if name in prefabs_used(prefab.pieces, prefabs):
            raise InputError(tr("It is a part of “{name}”. Remove that first.", name=title(other)))
    if draft.outer:
        raise InputError(tr("Close the prefab that is open, and then remove this one."))
    if name in prefabs_used(draft.with_cut, prefabs):
        raise InputError(tr("You have cut a copy of it, which is still to be pasted."))
    after = draft.with_fields(prefabs=NameTable({key: prefabs[key] for key in prefabs if key != name}))
    design = replace(after.design, pieces=after.with_cut)
    sky = (getattr(design.sky, field) for field in SKY_COLORS)
    unused = set(colors_used(prefabs[name].pieces)).difference(colors_in(design), sky)
    return after.with_fields(colors=NameTable({k: v for k, v in design.colors.items() if k not in unused}))


def unpacked(draft: Draft) -> Draft:
    """Make each selected repeat its single entries, and each other copy its prefab's entries.

    A prefab that then has no copy is removed, since its pieces are all there.
    """
    chosen = {index for index in draft.selection if is_packed(draft.pieces[index])}
    if not chosen:
        return draft
    named = [entry for entry in draft.with_cut if names_of([entry], *NAMESPACES["id"], *NAMESPACES["signal"])]
    order: list[int | Piece] = []
    selection: list[int] = []
    for index, entry in enumerate(written_entries(draft)):
        if index not in chosen:
            order.append(index)
            continue
        entries = [as_shown(draft, each) for each in _unpacked(entry, draft, named)]
        selection += range(len(order), len(order) + len(entries))
        order += entries
    after = draft.in_order(order).selecting(selection)
    after = after._replace(design=with_swaps_mended(after.design, {}))
    uses = {entry.use for entry in draft.selected if isinstance(entry, PrefabCopy)}
    course = after.root.design
    entries = [*course.pieces, *after.with_cut, *entries_in(course.prefabs)]
    unused = uses.difference(prefabs_used(entries, course.prefabs)) if not draft.outer else set()
    kept = {name: prefab for name, prefab in after.design.prefabs.items() if name not in unused}
    return after.with_fields(prefabs=NameTable(kept))


def _is_turned(entry: Piece) -> bool:
    """Whether a copy or a repeat lies aslant, so that only its single pieces can keep a stretch."""
    repeat = repeat_of(entry)
    if repeat and (repeat.yaw or repeat.bend or any(place.yaw for place in repeat.places)):
        return True
    return isinstance(entry, PrefabCopy) and entry.yaw % 90 != 0


def _unpacked(entry: Piece, draft: Draft, named: list[Piece]) -> list[Piece]:
    """What stands for one entry. Its names differ from those of the `named` pieces, which it then joins."""
    if repeat_of(entry) or not isinstance(entry, PrefabCopy):
        return list(steps(entry))
    move = Move.of(entry)
    own: Sequence[Piece] = draft.design.prefabs[entry.use].pieces
    check_renamable(draft, own, named)
    own = with_own_names([own], named)
    named += (each for each in own if each.id or each.turns_on)
    while move.scale[0] != move.scale[2] and any(map(_is_turned, own)):
        own = list(chain(*(_unpacked(each, draft, named) if _is_turned(each) else [each] for each in own)))
    return [inheriting(move.applied(recolored(each, entry.colors)), entry) for each in own]
