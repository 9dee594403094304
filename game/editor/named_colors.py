"""Giving a colour a name, renaming it and removing the name. None of these changes how the course looks."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from game.courses.design import NameTable, Prefab
from game.courses.expand import SKY_COLORS
from game.editor.draft import Draft
from game.editor.fields import NAME, title
from game.editor.importing import colors_in, colors_used, with_color_names
from game.editor.limits import check_color_count
from game.editor.prefabs import opened
from game.errors import InputError
from game.i18n import tr
from game.palette import PALETTE, is_literal, rgb
from game.pieces.piece import Piece


def named_color(draft: Draft, color: str, typed: str) -> Draft:
    """Give a colour a name, or a named one another. Every piece and swap that has it then uses that."""
    name = NAME.checked(typed)
    design = draft.root.design
    colors = design.colors
    if name == color and color in colors:
        return draft
    if is_literal(name):
        raise InputError(
            tr("“{name}” is a colour already. Name it for what it paints, such as “roof”.", name=title(name))
        )
    if color not in colors and colors.get(name) == color:
        return _respelled(draft, color, name, colors)
    if name in colors or name in colors_in(design):
        raise InputError(
            tr("The course has another colour called “{name}”. Choose another name.", name=title(name))
        )
    if color in colors:
        table = {name if old == color else old: value for old, value in colors.items()}
    else:
        table = {**colors, name: color}
    check_color_count(table)
    return _respelled(draft, color, name, table)


def unnamed_color(draft: Draft, name: str) -> Draft:
    """Remove a colour's name. What used it keeps the colour."""
    table = dict(draft.design.colors)
    color = table.pop(name)
    # In hex it stays apart from the palette's colour, which a name may hide, or a copy may swap.
    for spelling in color, PALETTE.get(color, color):
        after = _respelled(draft, name, spelling, table)
        if spelling not in table and _paint(after) == _paint(draft):
            return after
    raise InputError(
        tr(
            "A prefab has this colour both with and without the name “{name}”, and a copy swaps only "
            "one of them. Give one of them another colour first.",
            name=title(name),
        )
    )


def _paint(draft: Draft) -> list[object]:
    return [rgb(piece.color) for piece in draft.plan.pieces]


def _respelled(draft: Draft, old: str, new: str, table: Mapping[str, str]) -> Draft:
    """The draft with another table of names, and `new` written wherever `old` was. Open prefabs stay open."""

    def respell(entries: tuple[Piece, ...]) -> tuple[Piece, ...]:
        names = {color: new if color == old else color for color in colors_used(entries)}
        return tuple(with_color_names(entry, names) for entry in entries) if old in names else entries

    cut = draft.cut and draft.cut._replace(pieces=respell(draft.cut.pieces))
    if draft.outer:
        after = opened(_respelled(draft.closed, old, new, table), draft.expansion.starts[0])
        cut = cut and cut._replace(origins=[None] * len(cut.origins))  # the prefab no longer lists them
        return after._replace(selection=draft.selection, cut=cut)
    design = draft.design
    prefabs = NameTable[Prefab]()
    for name, prefab in design.prefabs.items():
        entries = respell(prefab.pieces)
        prefabs[name] = prefab if entries is prefab.pieces else Prefab(entries)
    # The sky follows a name that it uses, but is given none.
    sky: dict[str, Any] = {
        n: new for n in SKY_COLORS if getattr(design.sky, n) == old and old in design.colors
    }
    after = draft.with_fields(
        pieces=respell(design.pieces),
        prefabs=prefabs,
        colors=NameTable(table),
        sky=replace(design.sky, **sky),
    )
    return after._replace(cut=cut)
