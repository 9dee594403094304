"""The inspector's swatches: for one colour, for a copy's colours, and for the course's named ones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from engine.color import rgba
from engine.ui.widgets import Action, Box, Button, Call, Skin, Text, Widget
from game.courses.design import Design, PrefabCopy
from game.courses.expand import template_of
from game.editor.prefabs import title
from game.editor.workspace import Workspace
from game.hud.theme import MIST, WHITE, column
from game.palette import PALETTE
from game.screens.editor.widgets import flow
from game.screens.fields import field

MOST_SWATCHES = 60


def color_picker(
    id_: str, value: str | None, put: Callable[[str], object], names: Mapping[str, str], room: float
) -> Widget:
    """The palette, the course's named colours, and a field to type in. `value` is None if they differ."""

    def swatches(colors: Sequence[str]) -> Box:
        each = (_swatch(f"{id_} {name}", name, names, name == value, Call(put, name)) for name in colors)
        return flow(each, room + 1, 1)

    own = [name for name in names if name not in PALETTE][:MOST_SWATCHES]
    typed = field(id_, title(value or ""), put, room, empty="mixed")
    return column(swatches(list(PALETTE)), *[swatches(own)] * bool(own), typed, gap=3)


def color_table(workspace: Workspace, records: Sequence[Any], room: float) -> Iterator[Widget]:
    """The colours of some copies of one prefab, or a design's named ones, and a picker for the chosen one."""
    design = workspace.draft.design
    first = records[0]
    if isinstance(first, Design):
        colors = list(first.colors)
    elif all(isinstance(copy, PrefabCopy) and copy.use == first.use for copy in records):
        colors = template_of(first.use, design.prefabs).colors
    else:
        colors = []
    if not colors:
        return
    # A named colour stands for one from the palette, and never for another name.
    names = {} if isinstance(first, Design) else design.colors
    swatches = []
    for color in colors[:MOST_SWATCHES]:
        choose = Call(_choose, workspace, color)
        swatch = _swatch(
            f"Swap {color}", first.colors.get(color, color), names, color == workspace.color, choose
        )
        swatches.append(swatch._replace(tip=f"Changes {title(color)}."))
    yield flow(swatches, room + 1, 1)
    if workspace.color in colors:
        color = workspace.color
        put = Call(workspace.set_field, ("colors", color))
        yield Text(f"Make {title(color)}:", 13, MIST)
        yield color_picker("Color", first.colors.get(color, color), put, names, room)


def _choose(workspace: Workspace, color: str) -> None:
    workspace.color = "" if color == workspace.color else color


def _swatch(id_: str, color: str, names: Mapping[str, str], is_chosen: bool, action: Action) -> Button:
    shown = names.get(color, color)
    shown = PALETTE.get(shown, shown)
    fill = rgba(shown if shown.startswith("#") else PALETTE["gray"])  # a name that only a copy gives a colour
    box = Box(skin=Skin(fill, 4, WHITE, 3 * is_chosen), width=17.5, height=20)
    return Button(id_, box, action, focusable=False, tip=title(color).capitalize())
