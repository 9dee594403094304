"""What may differ between versions of the rules. A run keeps the version that it began with.

A replay names its version and is verified under it for ever, so a released row of RULES never changes.
To change how the player moves, add a field whose default is the old behaviour, and a row that sets it.
"""

from typing import NamedTuple


class Rules(NamedTuple):
    """One version of the rules. Each default is the behaviour of version 1."""

    version: int
    coyote_ticks: int = 7  # 0.12 s: a jump still works this long after leaving an edge
    buffer_ticks: int = 6  # 0.10 s: a jump pressed this long before landing is kept
    speed_up_ticks: int = 6  # 0.10 s from rest to top speed, and back
    ledge_metres: float = 0.12  # a jump that falls this short of a ledge still lands on it
    escape_metres: float = 1.0  # a solid that appears around the body moves it this far, or crushes it
    lifts_throw: bool = False  # a jump from a rising floor clears it by the usual height
    hops_ride: bool = False  # a jump goes along with the floor that it left, until the player steers
    inlays_act: bool = False  # of level floors, the one that is drawn on top acts
    kerbs_in_air: bool = False  # a kerb that can be walked over does not stop a hop either
    pinches_slide: bool = False  # where the way ahead is too low, the body slides along the limit
    solids_shield: bool = False  # a trigger does not reach beyond its piece through a solid
    safe_respawns: bool = False  # where the usual spot is not safe, the player comes back at one that is
    acts_in_order: bool = False  # triggers act as the body meets them, and not all at the end of the tick
    ties_by_place: bool = False  # between pieces that tie, their places decide and not the file's order
    teleporters_wait: bool = False  # nobody is sent to a floor that is away
    gaps_block: bool = False  # a push or a shove takes the body through no gap that is too narrow for it
    winds_add: bool = False  # a wind adds to the speed that is already carried
    hazards_always_hurt: bool = False  # even one that lies over the checkpoint at a respawn
    waits_look_again: bool = False  # someone who waits to respawn is tried at the other spots again


SECOND = Rules(
    2,
    lifts_throw=True,
    hops_ride=True,
    inlays_act=True,
    kerbs_in_air=True,
    pinches_slide=True,
    solids_shield=True,
    safe_respawns=True,
)
THIRD = SECOND._replace(
    version=3,
    acts_in_order=True,
    ties_by_place=True,
    teleporters_wait=True,
    gaps_block=True,
    winds_add=True,
    hazards_always_hurt=True,
)
FOURTH = THIRD._replace(version=4, waits_look_again=True)
RULES = {rules.version: rules for rules in (Rules(1), SECOND, THIRD, FOURTH)}
FIRST = RULES[1]
LATEST = RULES[max(RULES)]
