"""Keeping the colour swaps of a prefab's copies true to the colours that it has."""

from collections.abc import Mapping
from dataclasses import replace
from operator import is_

from game.courses.design import Design, NameTable, Prefab, PrefabCopy
from game.pieces.piece import Piece
from game.pieces.prop import DefaultColor


def with_swaps_mended(design: Design, changed: Mapping[str, str]) -> Design:
    """A swap of a colour that its prefab has lost moves to what that was `changed` to, or is dropped.

    The design's prefabs must have passed a census.
    """
    prefabs: dict[str, Prefab] = {}
    colors: dict[str, set[str]] = {}

    def colors_of(name: str) -> set[str]:
        if name not in colors:
            prefab = design.prefabs[name]
            entries = mended(prefab.pieces)
            prefabs[name] = prefab if entries is prefab.pieces else Prefab(entries)
            colors[name] = set().union(*map(shown, entries))
        return colors[name]

    def shown(entry: Piece) -> set[str]:
        if isinstance(entry, PrefabCopy):
            return {entry.colors.get(color, color) for color in colors_of(entry.use)}
        return set() if isinstance(entry.color, DefaultColor) else {entry.color}

    def mended_copy(copy: PrefabCopy) -> PrefabCopy:
        has = colors_of(copy.use)
        kept = {old: new for old, new in copy.colors.items() if old in has}
        moved = {
            changed[old]: new
            for old, new in copy.colors.items()
            if changed.get(old) in has and old not in has
        }
        return copy if kept == copy.colors else replace(copy, colors=NameTable(moved | kept))

    def mended(entries: tuple[Piece, ...]) -> tuple[Piece, ...]:
        after = tuple(mended_copy(entry) if isinstance(entry, PrefabCopy) else entry for entry in entries)
        return entries if all(map(is_, after, entries)) else after

    for name in design.prefabs:
        colors_of(name)
    in_order = NameTable({name: prefabs[name] for name in design.prefabs})
    return replace(design, pieces=mended(design.pieces), prefabs=in_order)
