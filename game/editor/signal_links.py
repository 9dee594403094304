"""Linking buttons to what they switch, and choosing whether a door needs any of its buttons or all."""

from typing import Literal

from engine.geometry import Vec3, above, add, dot, facing, scaled, subtract
from game.courses.names import SIGNAL_FIELDS, free_name, names_of
from game.editor.draft import Draft
from game.editor.edits import added, appended, assigned
from game.editor.groups import riders_by_parent
from game.editor.layout import Layout, LocalSpace
from game.editor.piece_geometry import rounded_vector
from game.editor.placing import floor_near
from game.editor.prefab_links import free_id, linked_to
from game.editor.winches import is_winch, new_winch, winch_of
from game.errors import InputError
from game.i18n import tr
from game.pieces.platform import Platform
from game.sim.limits import listed, unlisted

Condition = Literal["unless", "when"]
DOOR_SIZE = 6.0, 4.0, 0.5
DOOR_METRES = 2.0, 1.7, 1.45, 1.2, 0.95, 0.7  # beyond its furthest button, tried in turn


def with_switch_toggled(draft: Draft, buttons: list[int], condition: Condition, target: int) -> Draft:
    """Add the buttons' signals to a piece's, or if it has them all, take them out.

    A door that rides a winch is linked by that. It is refused if any other link would change.
    """
    winch = winch_of(draft.pieces, target) if condition == "unless" else None
    if winch is not None:
        condition = "when"
        target = winch
    piece = draft.pieces[target]
    signals = names_of([draft.pieces[index] for index in buttons], "signal")
    current = names_of([piece], condition)
    is_only_user = len(signals) == 1 and linked_to(draft, "signal", signals) == [target]
    if signals <= current and is_only_user and _partner(draft, buttons) is not None:
        # These buttons leave, and the other keeps the piece.
        return assigned(draft, buttons, signal=free_name(min(signals), draft.with_cut, SIGNAL_FIELDS))
    _check_unshared(draft, buttons)
    if signals == current and winch is not None:
        return _without_winch(assigned(draft, [winch], when=""), winch)
    values = {each: unlisted(names_of([piece], each) - signals) for each in ("when", "unless")}
    if not signals <= current:
        values[condition] = unlisted(current | signals)
    return assigned(draft, [target], **values)


def with_door(draft: Draft, yaw: float) -> Draft:
    """Add a wall a few steps beyond the selected buttons and midway between them. It needs them all."""
    _check_unshared(draft, list(draft.selection))
    signals = names_of(draft.selected, "signal")
    x, z = facing(yaw)
    ahead = x, 0.0, z
    across = -z, 0.0, x
    button = max(draft.selected, key=lambda each: dot(each.position, ahead))
    sides = [dot(subtract(each.position, button.position), across) for each in draft.selected]
    foot = add(above(button.position, -button.size[1] / 2), scaled(across, (min(sides) + max(sides)) / 2))
    metres = _room_ahead(draft, foot, ahead) if len(signals) > 1 else DOOR_METRES[0]
    door = Platform(
        position=rounded_vector(above(add(foot, scaled(ahead, metres)), DOOR_SIZE[1] / 2)),
        size=DOOR_SIZE,
        yaw=yaw % 180,
        color="brown",
        surface="planks",
        parent=button.parent,
        unless=unlisted(signals),
    )
    draft = added(draft, [door])
    return needing_all(draft, draft.selection[0]) if len(signals) > 1 else draft


def _room_ahead(draft: Draft, foot: Vec3, ahead: Vec3) -> float:
    """How far ahead a sliding door can stand, and still have floor to sink into."""
    space = LocalSpace(Layout(draft.plan), 0)
    backs = {metres: add(foot, scaled(ahead, metres + DOOR_SIZE[2] / 2)) for metres in DOOR_METRES}
    return next((metres for metres, back in backs.items() if floor_near(space, back, 0.5)), DOOR_METRES[0])


def shared_door(draft: Draft) -> int | None:
    """The one door with several buttons that the selection is, or works. A winch stands for its door."""
    pieces = draft.pieces
    signals = names_of(draft.selected, "signal")
    entries = linked_to(draft, "signal", signals) if signals else draft.selection
    doors = set[int]()
    for index in entries:
        if index < len(pieces):
            winch = winch_of(pieces, index)
            if len(listed(pieces[index].unless if winch is None else pieces[winch].when)) > 1:
                doors.add(index if winch is None else winch)
    return doors.pop() if len(doors) == 1 else None


def needing_all(draft: Draft, door: int) -> Draft:
    """Put a door on a winch, so that it opens only once all of its buttons are down."""
    if is_winch(draft.pieces[door]):
        return draft
    winch = new_winch(draft.pieces[door], draft.parts([door]), free_id(draft, "winch"))
    after = appended(assigned(draft, [door], unless="", parent=winch.id), [winch])
    return after if door in draft.selection else after.selecting(draft.selection)


def needing_any(draft: Draft, door: int) -> Draft:
    """Take a door off its winch, so that any one of its buttons takes it away."""
    return _without_winch(draft, door) if is_winch(draft.pieces[door]) else draft


def _without_winch(draft: Draft, index: int) -> Draft:
    """Remove a winch. What rode it has its parent, and is gone while any of its signals is on."""
    winch = draft.pieces[index]
    riders = riders_by_parent(draft.pieces).get(winch.id, ())
    if any(user not in riders for user in linked_to(draft, "id", {winch.id})):
        raise InputError(tr("Other pieces ride this one or lead to it, so it needs an id."))
    for rider in riders:
        signals = *listed(draft.pieces[rider].unless), *listed(winch.when)
        draft = assigned(draft, [rider], parent=winch.parent, unless=unlisted(signals))
    return (draft.selecting(riders) if index in draft.selection else draft).without({index})


def _partner(draft: Draft, buttons: list[int]) -> int | None:
    """The index of another button that has the signal of one of these, if there is one."""
    signals = {draft.pieces[index].turns_on for index in buttons}
    chosen = set(buttons)
    return next((i for i, p in enumerate(draft.pieces) if p.turns_on in signals and i not in chosen), None)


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
