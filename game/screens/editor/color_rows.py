"""The inspector's swatches: for one colour, for a copy's colours, and for the course's named ones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import prod

from engine.color import rgba
from engine.ui.widgets import Action, Box, Button, Call, Skin, Text, Widget
from game.courses.design import PrefabCopy
from game.courses.expand import template_of
from game.editor.fields import NAME, title
from game.editor.named_colors import named_color, unnamed_color
from game.editor.words import (
    choice_label,
    color_label,
    field_label,
    typed_color,
)
from game.editor.workspace import Workspace
from game.hud.theme import CHOSEN, PLAIN, WHITE, column, row
from game.i18n import tr, tr_in
from game.palette import PALETTE, is_literal
from game.pieces.piece import Piece
from game.pieces.prop import DefaultColor
from game.screens.editor.widgets import beside_label, chip, flow, text_width, width_of
from game.screens.fields import WELL, field

MOST_SWATCHES = 60
MOST_LABELLED = 8  # in a picker; more named colours than this are bare swatches
LABEL_LETTERS = 16
PICKER_WIDTH = 188
TYPED_WIDTH = 92  # of the field for a colour, where another control is beside it


def color_picker(
    id_: str, value: str | None, put: Callable[[str], object], names: Mapping[str, str], *beside: Widget
) -> Widget:
    """The palette, a field to type in, and the course's named colours. `value` is None if they differ."""

    def swatch(color: str) -> Button:
        box = _patch(color, names, 17.5, 20, 3 * (color == value))
        return Button(f"{id_} {color}", box, Call(put, color), focusable=False, tip=title(color_label(color)))

    def labelled(name: str) -> Button:
        return _labelled_swatch(f"{id_} {name}", name, name, names, name == value, Call(put, name))

    def put_typed(text: str) -> None:
        put(text if text in names else typed_color(text))

    width = TYPED_WIDTH if beside else PICKER_WIDTH
    typed = field(id_, title(color_label(value or "")), put_typed, width, empty=tr("mixed"))
    rows = [flow(map(swatch, PALETTE), PICKER_WIDTH + 1, 1), flow((typed, *beside), PICKER_WIDTH + 1)]
    own = [name for name in names if name not in PALETTE][:MOST_SWATCHES]
    if len(own) > MOST_LABELLED:
        rows.append(flow(map(swatch, own), PICKER_WIDTH + 1, 1))
    elif own:
        rows.append(flow(map(labelled, own), PICKER_WIDTH, 3))
    return column(*rows, gap=3)


def naming_control(workspace: Workspace, color: str) -> Iterator[Widget]:
    """A field that gives a colour a name, or if it has one, a button that leads to that."""
    if isinstance(color, DefaultColor):
        return
    if color in workspace.draft.design.colors:
        tip = tr(
            "Shows the course's named colours, to change all that is “{name}” at once.", name=title(color)
        )
        yield chip("Change named color", Call(_show_named, workspace, color), tip, tr("Change all"))
    elif is_literal(color):
        name = Call(_name, workspace, color)
        tip = tr("Type a name, such as “roof”. All that has this colour can then be changed at once.")
        # Translators: in a small, empty field, which gives a colour a name.
        empty = tr("name it…")
        width = max(TYPED_WIDTH, text_width(empty, 14) + 18)
        yield field("Name the color", "", name, width, empty=empty)._replace(tip=tip)


def named_colors(workspace: Workspace, room: float) -> Widget | None:
    """The course's named colours, with the controls for the chosen one."""
    colors = workspace.draft.design.colors
    name = workspace.color
    swatches = {each: _choice(workspace, each, each, colors[each], {}) for each in colors}
    if name not in colors:
        return _table(swatches, room, "", {}) if colors else None
    tip = tr("Removes the name. What used it keeps the colour.")
    remove = chip("Remove color name", Call(workspace.edit, unnamed_color, name), tip, tr("Remove"))
    rename = field(
        "Color name", title(name), Call(_name, workspace, name), PICKER_WIDTH - width_of(remove) - 8
    )
    # A named colour stands for one from the palette, and never for another name.
    picker = color_picker("Color", colors[name], Call(workspace.set_field, ("colors", name)), {})
    controls = row(rename._replace(tip=tr("Its name, wherever it is used.")), remove, gap=4)
    return _table(swatches, room, name, {field_label("color"): picker, field_label("name"): controls})


def swapped_colors(workspace: Workspace, copies: Sequence[PrefabCopy], room: float) -> Widget | None:
    """The colours of some copies, if they are of one prefab, with the controls for the chosen one."""
    design = workspace.draft.design
    first = copies[0]
    template = template_of(first.use, design.prefabs)
    if not template.colors or any(copy.use != first.use for copy in copies):
        return None
    swatches = {}
    for color in template.colors[:MOST_SWATCHES]:
        is_unnamed = is_literal(color) and color not in design.colors
        label = _largest(template.pieces, color) if is_unnamed else color
        swatches[color] = _choice(workspace, color, label, first.colors.get(color, color), design.colors)
    color = workspace.color
    if color not in swatches:
        return _table(swatches, room, "", {})
    put = Call(workspace.set_field, ("colors", color))
    values = {copy.colors.get(color, color) for copy in copies}
    beside = list(naming_control(workspace, color))
    if values != {color}:
        beside = [
            chip(
                "Reset color",
                Call(put, color),
                tr("Gives it the prefab's own colour again."),
                tr_in("colour", "Reset"),
            )
        ]
    value = values.pop() if len(values) == 1 else None
    picker = color_picker("Color", value, put, design.colors, *beside)
    return _table(
        swatches, room, color, {tr("In these copies") if copies[1:] else tr("In this copy"): picker}
    )


def _table(
    swatches: Mapping[str, Button], room: float, chosen: str, controls: Mapping[str, Widget]
) -> Widget:
    """Swatches in rows, with some labelled controls just under the row of the chosen one."""
    rows: list[Widget] = []
    for line in flow(swatches.values(), room, 3).children:
        rows.append(line)
        if isinstance(line, Box) and swatches.get(chosen) in line.children:
            label_width = room - PICKER_WIDTH - 14
            inner = (beside_label(label, label_width, control, 3) for label, control in controls.items())
            rows.append(column(*inner, gap=4, pad=(6, 6), skin=WELL, width=room))
    return column(*rows, gap=3)


def _largest(pieces: Sequence[Piece], color: str) -> str:
    """A word for the largest of the pieces that have a colour. "Platform" would tell none apart."""
    piece = max((piece for piece in pieces if piece.color == color), key=lambda piece: prod(piece.size))
    if piece.plain and color in PALETTE:
        return color_label(color)
    field = "surface" if piece.plain else "model"
    if hasattr(piece, field):
        return choice_label(field, getattr(piece, field))
    return choice_label("kind", piece.kind)


def _choice(workspace: Workspace, key: str, label: str, color: str, names: Mapping[str, str]) -> Button:
    """The swatch that shows or hides the controls for one colour of a table."""
    choose = Call(_choose, workspace, key)
    swatch = _labelled_swatch(f"Swap {key}", label, color, names, key == workspace.color, choose)
    name = key if key in workspace.draft.design.colors else color_label(key)
    return swatch._replace(tip=tr("Changes what is “{name}”.", name=title(name)))


def _choose(workspace: Workspace, color: str) -> None:
    workspace.color = "" if color == workspace.color else color


def _show_named(workspace: Workspace, name: str) -> None:
    while workspace.draft.outer:
        workspace.close_prefab()
    workspace.select([])
    workspace.color = name


def _name(workspace: Workspace, color: str, typed: str) -> None:
    is_left_empty = not typed.strip() and color not in workspace.draft.design.colors
    if not is_left_empty and workspace.edit(named_color, color, typed) and workspace.color == color:
        workspace.color = NAME.checked(typed)


def _labelled_swatch(
    id_: str, label: str, color: str, names: Mapping[str, str], is_chosen: bool, action: Action
) -> Button:
    words = title(label) if len(label) <= LABEL_LETTERS else title(label[: LABEL_LETTERS - 1]) + "…"
    box = row(
        _patch(color, names, 16, 16, 1),
        Text(words, 12, WHITE, "heading", most_lines=1),
        gap=4,
        pad=(4, 4),
        skin=(CHOSEN if is_chosen else PLAIN)._replace(radius=7),
        width=text_width(words, 12, "heading") + 32,
    )
    return Button(id_, box, action, focusable=False)


def _patch(color: str, names: Mapping[str, str], width: float, height: float, rim: float) -> Box:
    shown = names.get(color, color)
    shown = PALETTE.get(shown, shown)
    fill = rgba(shown if shown.startswith("#") else PALETTE["gray"])  # a name that only a copy gives a colour
    return Box(skin=Skin(fill, 4, WHITE, rim), width=width, height=height)
