"""Taking one piece out of a scatter, which is a repeat over a list of places."""

from dataclasses import replace

from engine.geometry import scaled, subtract
from game.courses.copies import DECIMALS, steps
from game.courses.design import Place, Repeat, places_of, with_repeat
from game.editor.draft import Draft
from game.editor.piece_geometry import rounded_vector
from game.editor.prefabs import as_shown, written_entries
from game.errors import InputError
from game.i18n import tr
from game.pieces.checkpoint import Checkpoint
from game.pieces.piece import Piece


def taken_out(draft: Draft, piece: int) -> Draft:
    """Make an entry of the one in a scatter that gave the plan's piece at an index, and select it."""
    index = draft.expansion.entry_of(piece)
    if any(isinstance(part, Checkpoint) for part in draft.parts([index])):
        raise InputError(tr("That would change the order of its checkpoints. Unpack it instead."))
    entry = written_entries(draft)[index]
    places = places_of(entry)
    singles = list(steps(entry))
    step = draft.step_of(index, piece)
    if step:
        old = _scattered(entry, places[: step - 1] + places[step:])
        new = singles[step]
    else:  # the first keeps its id, so its riders and links
        old = singles[0]
        new = _scattered(singles[1], tuple(_measured_from(places[0], each, entry) for each in places[1:]))
    order: list[int | Piece] = list(range(len(draft.pieces)))
    order.insert(index + 1, as_shown(draft, new))
    return draft.with_pieces({index: as_shown(draft, old)}).in_order(order).selecting([index + bool(step)])


def _scattered(entry: Piece, places: tuple[Place, ...]) -> Piece:
    return with_repeat(entry, Repeat(places=places) if places else None)


def _measured_from(first: Place, place: Place, entry: Piece) -> Place:
    """One of an entry's places, as a place of the piece that is at another."""
    size = place.size or (first.size and entry.size)
    return replace(
        place,
        offset=rounded_vector(subtract(place.offset, first.offset)),
        size=size and rounded_vector(scaled(size, first.scale)),
        yaw=round(place.yaw - first.yaw, DECIMALS),
        scale=round(place.scale / first.scale, DECIMALS),
        phase=round((place.phase - first.phase) % 1, DECIMALS),
    )
