"""What to write in place of an unknown key, kind or choice."""

from collections.abc import Collection

from game.courses.plan import CameraPlan, Plan, Sky
from game.courses.problems import Problem
from game.pieces import KINDS
from game.sim.physics import Physics
from game.spelling import nearest

# Words that people reach for, each with ours. Spelling alone would not find these.
SYNONYMS = {
    "block": "platform",
    "lava": "hazard",
    "spinner": "sweeper",
    "goal": "finish",
    "spring": "bounce",
    "truss": "ladder",
    "portal": "teleporter",
    "wind": "fan",
    "switch": "button",
    "pos": "position",
    "scale": "size",
    "rotation": "yaw",
    "rotate": "yaw",
    "angle": "yaw",
    "target": "to",
    "speed": "boost",
    "wait": "pause",
    "name": "text",
}
# The remedy for each thing that is made from another kind of piece.
KIND_REMEDIES = {
    "door": "make_door",
    "key": "make_key",
    "glass": "make_glass",
    "cylinder": "make_round",
    "lift": "make_lift",
    "elevator": "make_lift",
    "pendulum": "make_pendulum",
}
# The remedy for an unknown key, in a table that has a certain other key. The first that applies is given.
KEY_REMEDIES = {
    "push": {"speed": "use_push"},
    "surface": {"transparent": "use_glass"},
    "pitch": {"tilt": "use_pitch"},
    "kind": {
        "points": "goes_in_path",
        "pause": "goes_in_path",
        "repeat": "goes_in_path",
        "axis": "goes_in_turn",
        "swing": "goes_in_turn",
        "speed": "goes_in_movement",
        "signal": "use_when",
    },
}
TABLES = {"physics": Physics, "sky": Sky, "camera": CameraPlan}


def suggest(name: str, known: Collection[str]) -> Problem:
    """The known name that was probably meant, or else all of them."""
    meant = SYNONYMS[name] if SYNONYMS.get(name) in known else nearest(name, known)
    return Problem("did_you_mean", name=meant) if meant else Problem("use_one_of", names=tuple(known))


def key_remedy(key: str, known: list[str]) -> Problem:
    """What to do about an unknown key, in a table that takes the `known` ones."""
    if SYNONYMS.get(key) in known:
        return suggest(key, known)
    for neighbour, remedies in KEY_REMEDIES.items():
        if neighbour in known and key in remedies:
            return Problem(remedies[key])
    if key in Plan.__annotations__ and key != "pieces":
        return Problem("goes_at_top")
    if "format" in known:  # the top of the file
        for table, record in TABLES.items():
            if key in record.__annotations__:
                return Problem("goes_in_table", table=table)
        if key in KINDS:
            return Problem("use_kind", name=key)
    if "kind" not in known:  # any table but a piece
        if key == "pivot":
            return Problem("goes_on_own_line")
        if "offset" not in known and key in ("kind", "position", "size", "motion"):
            return Problem("goes_in_piece", name=key)
    return suggest(key, known)
