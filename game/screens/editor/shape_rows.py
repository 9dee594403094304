"""The inspector's rows that change the selection as a whole: its scale, and its kind."""

from collections.abc import Iterator, Sequence

from engine.ui.widgets import Call, Widget
from game.courses.design import PrefabCopy
from game.editor.kinds import with_kind
from game.editor.scaling import scaled_selection
from game.editor.words import choice_label
from game.editor.workspace import Workspace
from game.hud.theme import column
from game.i18n import N_, tr
from game.pieces import KINDS
from game.pieces.piece import Piece
from game.screens.editor.rows import ROOM, WIDTH, labelled, parse_number
from game.screens.editor.widgets import chip, flow
from game.screens.fields import WELL, field

SCALE_STEP = 1.25


def scale_row(workspace: Workspace) -> Widget:
    """Buttons and a field that scale the selection and its riders as one."""
    scale = Call(workspace.edit, scaled_selection)
    typed = field("Scale by", "", Call(_type_factor, workspace), 42, 13, "× 1")
    controls = (
        typed._replace(tip=tr("Type a factor: 2 doubles it all, and 0.5 halves it.")),
        chip(N_("Smaller"), Call(scale, 1 / SCALE_STEP), tr("Shrinks it all as one, about its base.")),
        chip(
            N_("Larger"),
            Call(scale, SCALE_STEP),
            tr("Enlarges it all as one. So do the Resize tool's arrows."),
        ),
    )
    return labelled(tr("Scale all"), flow(controls, ROOM))


def kind_command(workspace: Workspace, entries: Sequence[Piece]) -> Iterator[Widget]:
    """The button that shows the kinds, unless a prefab's copy is selected."""
    if not any(isinstance(entry, PrefabCopy) for entry in entries):
        tip = tr("Makes it another kind of piece, in the same place.")
        yield chip(N_("Change kind"), Call(_toggle_kinds, workspace), tip, on=workspace.shows_kinds)


def kind_choices(workspace: Workspace, entries: Sequence[Piece]) -> Widget:
    """A button for each kind that the selection could become."""
    kinds = {entry.kind for entry in entries}
    chips = (
        chip(
            f"Change to {kind}",
            Call(_change_kind, workspace, kind),
            "",
            choice_label("kind", kind),
            kinds == {kind},
            12,
        )
        for kind in KINDS
    )
    return column(flow(chips, WIDTH - 10, 3), pad=(5, 5), skin=WELL, width=WIDTH)


def _toggle_kinds(workspace: Workspace) -> None:
    workspace.shows_kinds = not workspace.shows_kinds


def _change_kind(workspace: Workspace, kind: str) -> None:
    workspace.cancel_mode()
    workspace.shows_kinds = not workspace.edit(with_kind, kind)


def _type_factor(workspace: Workspace, text: str) -> None:
    factor = parse_number(text.strip("×xX* "))
    if factor is not None:
        workspace.edit(scaled_selection, factor)
    elif text.strip():
        workspace.say(tr("“{text}” is not a number. Type one such as 2.5.", text=text[:40]))
