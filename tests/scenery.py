"""Telling a course's gameplay from its scenery."""

from dataclasses import replace

from game.courses.fixed import FixedCourse
from game.courses.links import parents
from game.courses.writer import fingerprint

# Names and hints that have been reworded, with their words at first. A digest counts them as those.
FIRST_WORDS = {
    "Caps with more rings throw you higher.": "Orange caps throw you higher.",
    "Leap onto the cap with rays!": "Leap onto the purple cap!",
    "The First Gate": "The Yellow Gate",
    "A key opens the gate with its symbol.": "A key opens the gate of its own colour.",
    "The lights take turns. Each flashes before it goes out.": (
        "Red, gold, green: each light flashes before it goes out."
    ),
    "One, Two, Three": "Red, Gold, Green",
    "Jump as your light flashes. The next one is coming.": (
        "Jump as your light flashes. The other colour is coming."
    ),
    "Lava hammers hurt. Let one pass, then follow it.": "Red hammers hurt. Let one pass, then follow it.",
    "Jump low wheels. Stay under high ones.": "Jump red wheels. Stay under violet ones.",
    "Jump the low bars.": "Jump the red bars.",
    "High wheels pass overhead. Do not jump into them.": (
        "Violet wheels pass overhead. Do not jump into them."
    ),
    "Pads with double arrows are faster still.": "Blue pads are faster still.",
    "Each gate leads to the one with its symbol.": "Each gate leads to its own colour.",
    "The plate on the floor wakes the lava. Then keep climbing!": (
        "The orange plate wakes the lava. Then keep climbing!"
    ),
}


def gameplay_pieces(plan):
    """The indices of the pieces that act on the player, and of those that they ride or lead to."""
    pieces = plan.pieces
    ids = {piece.id: index for index, piece in enumerate(pieces) if piece.id}
    acting = {index for index, piece in enumerate(pieces) if not _is_for_show(piece)}
    acting |= {ids[piece.leads_to] for piece in pieces if piece.leads_to}
    ridden = {ids[parent.id] for index in acting for parent in parents(pieces[index], pieces, ids)}
    return sorted(acting | ridden)


def gameplay_digest(plan):
    """The fingerprint of a course with no scenery. It covers the fall height, which scenery may set."""
    pieces = tuple(_as_first_worded(plan.pieces[index]) for index in gameplay_pieces(plan))
    return fingerprint(
        replace(_as_first_worded(plan), pieces=pieces, fall_height=FixedCourse(plan).fall_height)
    )


def _as_first_worded(item):
    """A plan or a piece, with its first words."""
    words = {name: getattr(item, name, None) for name in ("name", "about", "hint")}
    return replace(item, **{name: FIRST_WORDS[text] for name, text in words.items() if text in FIRST_WORDS})


def _is_for_show(piece):
    return piece.kind in ("prop", "sign") or (piece.kind == "platform" and not piece.solid)
