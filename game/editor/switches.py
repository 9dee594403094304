"""Linking buttons to what they switch. A piece heeds one signal each way, so two buttons must share it."""

from dataclasses import replace
from typing import Any, Literal

from engine.geometry import add, facing
from game.editor.draft import Draft
from game.editor.edits import added, changed
from game.editor.names import SIGNAL_FIELDS, free_name, users_of
from game.editor.shaping import neat
from game.errors import InputError
from game.pieces.platform import Platform

Way = Literal["unless", "when"]
DOOR_METRES = 2.0


def switched(draft: Draft, buttons: list[int], way: Way, target: int) -> Draft:
    """Links buttons to a piece, or parts them if they are linked. No other link changes, or it is refused."""
    piece = draft.pieces[target]
    signal = draft.pieces[buttons[0]].turns_on
    heeded = getattr(piece, way)
    if heeded == signal:
        return _parted(draft, buttons, way, target)
    _check_unshared(draft, buttons)
    if heeded and any(other.turns_on == heeded for other in draft.with_cut):
        return _sharing(draft, buttons, heeded, target)
    ways: dict[str, Any] = {each: "" for each in ("when", "unless") if getattr(piece, each) == signal}
    ways[way] = signal
    return changed(draft, {target: replace(piece, **ways)})


def with_door(draft: Draft, yaw: float) -> Draft:
    """A wall across the way, a few steps beyond the selected button, which opens it. They ride together."""
    _check_unshared(draft, list(draft.selection))
    button = draft.selected[-1]
    x, z = facing(yaw)
    door = Platform(
        position=neat(add(button.position, (x * DOOR_METRES, 2 - button.size[1] / 2, z * DOOR_METRES))),
        size=(6.0, 4.0, 0.5),
        yaw=yaw % 180,
        color="brown",
        surface="planks",
        parent=button.parent,
        unless=button.turns_on,
    )
    return added(draft, [door])


def _parted(draft: Draft, buttons: list[int], way: Way, target: int) -> Draft:
    piece = draft.pieces[target]
    signal = getattr(piece, way)
    if _partner(draft, buttons) is not None and users_of(draft.with_cut, "turns_on", {signal}) == [target]:
        return _with_signal(draft, buttons, free_name(signal, draft.with_cut, SIGNAL_FIELDS))
    _check_unshared(draft, buttons)
    unheeded: dict[str, Any] = {way: ""}
    return changed(draft, {target: replace(piece, **unheeded)})


def _sharing(draft: Draft, buttons: list[int], signal: str, target: int) -> Draft:
    """The buttons take the signal that the piece heeds already, so that either will do."""
    if users_of(draft.with_cut, "turns_on", {draft.pieces[buttons[0]].turns_on}):
        raise InputError(
            f"Another button works that piece, by the signal “{signal}”. This one cannot share it, "
            "since it has doors of its own. Use a new button, or unlink one of them first."
        )
    if users_of(draft.with_cut, "turns_on", {signal}) != [target]:
        raise InputError(
            f"Another button works that piece and more, by the signal “{signal}”. "
            "For this one to work them all, type that as its Signal."
        )
    return _with_signal(draft, buttons, signal)


def _with_signal(draft: Draft, buttons: list[int], signal: str) -> Draft:
    field: dict[str, Any] = {"signal": signal}
    return changed(draft, {index: replace(draft.pieces[index], **field) for index in buttons})


def _partner(draft: Draft, buttons: list[int]) -> int | None:
    """Another button that has the signal of these."""
    signal = draft.pieces[buttons[0]].turns_on
    chosen = set(buttons)
    return next((i for i, p in enumerate(draft.pieces) if p.turns_on == signal and i not in chosen), None)


def _check_unshared(draft: Draft, buttons: list[int]) -> None:
    partner = _partner(draft, buttons)
    if partner is not None:
        raise InputError(
            f"Piece {partner + 1} is a button with the same signal, so its links would change too. "
            "Shift-click it to link both, or give this one a Signal of its own."
        )
