"""Linking buttons to what they switch. A piece has one signal a condition, so buttons must share it."""

from typing import Literal

from engine.geometry import add, facing
from game.courses.names import SIGNAL_FIELDS, free_name, names_of
from game.editor.draft import Draft
from game.editor.edits import added, assigned
from game.editor.piece_geometry import rounded_vector
from game.editor.prefab_links import linked_to
from game.errors import InputError
from game.i18n import tr
from game.pieces.platform import Platform

Condition = Literal["unless", "when"]
DOOR_METRES = 2.0


def with_switch_toggled(draft: Draft, buttons: list[int], condition: Condition, target: int) -> Draft:
    """Link buttons to a piece, or unlink them. It is refused if any other link would change."""
    pieces = draft.with_cut
    signal = pieces[buttons[0]].turns_on
    current = getattr(pieces[target], condition)
    is_only_user = linked_to(draft, "signal", {current}) == [target]
    if current == signal and is_only_user and _partner(draft, buttons) is not None:
        # These buttons leave, and the other keeps the piece.
        return assigned(draft, buttons, signal=free_name(signal, pieces, SIGNAL_FIELDS))
    _check_unshared(draft, buttons)
    if current == signal:
        return assigned(draft, [target], **{condition: ""})
    if current not in names_of(pieces, "signal"):
        values = {each: "" for each in ("when", "unless") if getattr(pieces[target], each) == signal}
        return assigned(draft, [target], **values, **{condition: signal})
    # Another button works the piece. These take its signal, so that either will do.
    if linked_to(draft, "signal", {signal}):
        raise InputError(
            tr(
                "Another button works that piece, by the signal “{name}”. This one cannot share it, since "
                "it has doors of its own. Use a new button, or unlink one of them first.",
                name=current,
            )
        )
    if not is_only_user:
        raise InputError(
            tr(
                "Another button works that piece and more, by the signal “{name}”. For this one to work "
                "them all, type that as its Signal.",
                name=current,
            )
        )
    return assigned(draft, buttons, signal=current)


def with_door(draft: Draft, yaw: float) -> Draft:
    """Add a wall a few steps beyond the selected button, which opens it. It has the button's parent."""
    _check_unshared(draft, list(draft.selection))
    button = draft.selected[-1]
    x, z = facing(yaw)
    offset = x * DOOR_METRES, 2 - button.size[1] / 2, z * DOOR_METRES
    door = Platform(
        position=rounded_vector(add(button.position, offset)),
        size=(6.0, 4.0, 0.5),
        yaw=yaw % 180,
        color="brown",
        surface="planks",
        parent=button.parent,
        unless=button.turns_on,
    )
    return added(draft, [door])


def _partner(draft: Draft, buttons: list[int]) -> int | None:
    """The index of another button that has the signal of these, if there is one."""
    signal = draft.pieces[buttons[0]].turns_on
    chosen = set(buttons)
    return next((i for i, p in enumerate(draft.pieces) if p.turns_on == signal and i not in chosen), None)


def _check_unshared(draft: Draft, buttons: list[int]) -> None:
    partner = _partner(draft, buttons)
    if partner is not None:
        raise InputError(
            tr(
                "Piece {number} is a button with the same signal, so its links would change too. "
                "Shift-click it to link both, or give this one a Signal of its own.",
                number=draft.number(partner),
            )
        )
