"""What each difficulty changes."""

from typing import NamedTuple


class Difficulty(NamedTuple):
    reach: float  # the largest share of a full jump that any gap may need
    block_metres: float  # the width of an ordinary block
    beam_metres: float
    pace: float  # multiplies the speed of whatever moves, turns or vanishes
    stages: int


LEVELS = {
    "easy": Difficulty(reach=0.60, block_metres=3.8, beam_metres=1.7, pace=0.8, stages=8),
    "normal": Difficulty(reach=0.75, block_metres=3.2, beam_metres=1.2, pace=1.0, stages=8),
    "hard": Difficulty(reach=0.90, block_metres=2.6, beam_metres=0.8, pace=1.25, stages=9),
}
