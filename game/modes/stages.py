"""What a course's maker has to say about where the player is."""

from game.modes.mode import Readout
from game.pieces.checkpoint import Checkpoint
from game.pieces.zone import Zone


def stage_words(now: Readout) -> tuple[str, str]:
    """A label and a hint, from the zone, the checkpoint or the course. Either may be empty."""
    label, hint = "", now.course.plan.hint
    index = now.course.checkpoints[now.state.checkpoint - 1]
    if index is not None and isinstance(pad := now.course.piece(index), Checkpoint):
        label, hint = pad.name and f"Stage {now.state.checkpoint} · {pad.name}", pad.hint or hint
    if now.state.zone is not None and isinstance(zone := now.course.piece(now.state.zone), Zone):
        label, hint = zone.name or label, zone.hint or hint
    return label, hint
