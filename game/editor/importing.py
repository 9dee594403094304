"""Bringing entries from one design into another, with the prefabs and the named colours that they use."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from game.courses.design import Design, NameTable, Prefab, PrefabCopy, entries_in
from game.courses.names import NAMESPACES, names_of, renamed
from game.courses.schema import NAME_LETTERS
from game.editor.draft import Draft
from game.editor.limits import check_color_count, check_prefab_count
from game.palette import PALETTE
from game.pieces.piece import Piece
from game.pieces.prop import DefaultColor

NO_EXIT = "no exit"  # a teleporter must name one, and the editor never gives a piece this id


def imported(
    draft: Draft, entries: Sequence[Piece], source: Design, is_own: bool = False
) -> tuple[Draft, tuple[Piece, ...]]:
    """The draft with all that some entries of another design use, and those entries as it would list them.

    They look as they did there. A name that means something else here gets a number, and a prefab that is
    here already is used again. Unless the design `is_own` course, its prefabs lose their outward links.
    """
    needed = prefabs_used(entries, source.prefabs)
    there = source.prefabs if is_own else _without_outward_links(entries, source.prefabs)
    every = [*entries, *(entry for name in needed for entry in source.prefabs[name].pieces)]
    colors = dict(draft.design.colors)
    color_names = {color: _color_name(color, source.colors, colors) for color in colors_used(every)}
    prefabs = dict(draft.design.prefabs)
    names: dict[str, str] = {}

    def translated(listed: Sequence[Piece]) -> tuple[Piece, ...]:
        return tuple(with_color_names(entry, color_names) for entry in with_uses_renamed(listed, names))

    for name in needed:
        prefab = Prefab(translated(there[name].pieces))
        alike = [other for other, here in draft.design.prefabs.items() if here == prefab]
        names[name] = name if name in alike else alike[0] if alike else free_key(name, prefabs)
        prefabs.setdefault(names[name], prefab)
    check_color_count(colors)
    check_prefab_count(prefabs)
    if (len(colors), len(prefabs)) != (len(draft.design.colors), len(draft.design.prefabs)):
        draft = draft.with_fields(colors=NameTable(colors), prefabs=NameTable(prefabs))
    return draft, translated(entries)


def _without_outward_links(entries: Sequence[Piece], prefabs: Mapping[str, Prefab]) -> dict[str, Prefab]:
    """The prefabs that some entries use, less the links that would catch on whatever has the same name.

    A link stays if it leads to a piece of the prefab itself, or of one that is round every copy of it.
    """
    outer_first = prefabs_used(entries, prefabs)[::-1]
    pieces = {name: prefabs[name].pieces for name in outer_first}
    for field, (_, *users) in NAMESPACES.items():
        around = {entry.use: set[str]() for entry in entries if isinstance(entry, PrefabCopy)}
        for name in outer_first:
            known = around[name] | names_of(pieces[name], field)
            for inner in {entry.use for entry in pieces[name] if isinstance(entry, PrefabCopy)}:
                around[inner] = around.get(inner, known) & known
            for user in users:
                lost = dict.fromkeys(names_of(pieces[name], user) - known, NO_EXIT if user == "to" else "")
                pieces[name] = renamed(pieces[name], [user], lost)
    return {name: Prefab(listed) for name, listed in pieces.items()}


def prefabs_used(entries: Iterable[Piece], prefabs: Mapping[str, Prefab]) -> list[str]:
    """The names of the prefabs that some entries use, however deep. Each comes after those that it uses."""
    found: dict[str, None] = {}

    def visit(listed: Iterable[Piece]) -> None:
        for entry in listed:
            if isinstance(entry, PrefabCopy) and entry.use not in found and entry.use in prefabs:
                visit(prefabs[entry.use].pieces)
                found[entry.use] = None

    visit(entries)
    return list(found)


def with_uses_renamed(entries: Iterable[Piece], names: Mapping[str, str]) -> tuple[Piece, ...]:
    """The entries, with each copy of one of these prefabs using its new name."""

    def rename(entry: Piece) -> Piece:
        if isinstance(entry, PrefabCopy) and names.get(entry.use, entry.use) != entry.use:
            return replace(entry, use=names[entry.use])
        return entry

    return tuple(map(rename, entries))


def free_key(name: str, taken: Container[str]) -> str:
    """The name for a prefab or a colour, numbered if it is taken."""
    stem = name.rstrip("0123456789").rstrip("_")[: NAME_LETTERS - 8] or "no"
    numbers = count(2)
    while name in taken:
        name = f"{stem}_{next(numbers)}"
    return name


def colors_used(entries: Iterable[Piece]) -> dict[str, None]:
    """The colours that some entries give or swap, as they are written."""
    used: list[str] = []
    for entry in entries:
        if isinstance(entry, PrefabCopy):
            used += *entry.colors, *entry.colors.values()
        elif not isinstance(entry.color, DefaultColor):
            used.append(entry.color)
    return dict.fromkeys(used)


def colors_in(design: Design) -> dict[str, None]:
    """The colours that a design's entries give or swap, in its prefabs too."""
    return colors_used((*design.pieces, *entries_in(design.prefabs)))


def _color_name(color: str, there: Mapping[str, str], here: dict[str, str]) -> str:
    """What to write here for a colour as it was written there. A name that it needs is added to `here`."""
    if color not in there:
        return PALETTE[color] if color in here and color in PALETTE else color
    others = {name for name in (*here, *PALETTE) if here.get(name) != there[color]}
    name = free_key(color, others)
    here[name] = there[color]
    return name


def with_color_names(entry: Piece, names: Mapping[str, str]) -> Piece:
    """The entry with each of its `colors_used` written as `names` has it."""
    if isinstance(entry, PrefabCopy):
        swaps = NameTable({names[old]: names[new] for old, new in entry.colors.items()})
        return entry if swaps == entry.colors else replace(entry, colors=swaps)
    if isinstance(entry.color, DefaultColor) or names[entry.color] == entry.color:
        return entry
    return replace(entry, color=names[entry.color])
