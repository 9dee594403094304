"""What practice adds to a storey: a checkpoint, and an unseen net that brings a falling player back to it."""

from game.courses.tower.storey import Storey, TowerSection
from game.pieces.button import SignalButton
from game.pieces.checkpoint import Checkpoint
from game.pieces.piece import Piece
from game.pieces.teleporter import Teleporter

NET_METRES = 3.0  # below the landing
# A teleporter is drawn on the floor of its box and framed along the edges, so one this large is out of sight.
NET_SIZE = 1000.0, 8000.0, 1000.0


def is_for_practice(piece: Piece) -> bool:
    """Whether `add_checkpoint` added this piece."""
    is_its_button = isinstance(piece, SignalButton) and piece.signal.startswith("landing")
    return is_its_button or isinstance(piece, Checkpoint | Teleporter)


def add_checkpoint(storey: Storey, section: TowerSection, number: int, is_last: bool) -> None:
    """Add a checkpoint, and a net that is on from when it is reached until the next one is."""
    spot = storey.ring(0, 0.0)
    signal = f"landing {number + 1}"
    spot.add_above(
        (4.0, 0.1, 4.0), Checkpoint, color="white", id=signal, name=section.name, hint=section.hint
    )
    # Set flush, the button shows only its cap, which the pad covers.
    spot.add_below((5.2, 0.3, 5.2), SignalButton, signal=signal)
    unless = "" if is_last else f"landing {number + 2}"
    storey.ring(0, -NET_METRES, 0.0).add_below(NET_SIZE, Teleporter, to=signal, when=signal, unless=unless)
