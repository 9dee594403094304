"""What to write in place of an unknown key, kind or choice."""

from collections.abc import Collection

from game.courses.design import Repeat
from game.courses.plan import CameraPlan, Plan, Sky
from game.courses.problems import Problem
from game.pieces import KINDS
from game.sim.physics import Physics
from game.sim.piece_movement import Motion, Path, Turn
from game.spelling import nearest

MOST_LISTED = 40  # of the names that a remedy offers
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
    "key": "button",
    "zip": "zipline",
    "vine": "rope",
    "swing": "rope",
    "cannon": "launcher",
    "catapult": "launcher",
    "launch_pad": "launcher",
    "pickup": "powerup",
    "enemy": "critter",
    "monster": "critter",
    "animal": "critter",
    "dash": "dive",
    "all": "checkpoints",
    "ability": "gives",
    "power": "gives",
    "duration": "lasts",
    "requires": "needs",
    "pos": "position",
    "scale": "size",
    "rotation": "yaw",
    "rotate": "yaw",
    "angle": "yaw",
    "speed": "boost",
    "wait": "pause",
    "name": "text",
}
DESTINATIONS = "to", "end", "target", "destination"  # a teleporter, a zip line and a launcher have one each
TABLES = {"physics": Physics, "sky": Sky, "camera": CameraPlan, "motion": Motion, "path": Path, "turn": Turn}


def suggest(name: str, known: Collection[str]) -> Problem:
    """The known name that was probably meant, or else all of them."""
    meant = SYNONYMS[name] if SYNONYMS.get(name) in known else nearest(name, known)
    if meant:
        return Problem("did_you_mean", name=meant)
    names = tuple(known)
    return Problem("use_one_of", names=names if len(names) <= MOST_LISTED else (*names[:MOST_LISTED], "..."))


def key_remedy(key: str, known: list[str]) -> Problem:
    """What to do about an unknown key, in a table that takes the `known` ones."""
    if SYNONYMS.get(key) in known:
        return suggest(key, known)
    if key in DESTINATIONS and (own := [name for name in DESTINATIONS if name in known]):
        return Problem("did_you_mean", name=own[0])
    if key == "wait" and "delay" in known:  # on a path it means a pause
        return Problem("did_you_mean", name="delay")
    if key in Plan.__annotations__ and key != "pieces":
        return Problem("goes_at_top")
    tables = tuple(name for name in known if name in TABLES and key in TABLES[name].__annotations__)
    if tables:
        return Problem("goes_in_table", tables=tables)
    if "kind" in known and "repeat" not in known:  # a piece that has none is read without that field
        known = [*known, "repeat"]
    if key in Repeat.__annotations__ and "repeat" in known:
        return Problem("goes_in_table", tables=("repeat",))
    if key in ("kind", *KINDS) and "kind" not in known:
        return Problem("goes_in_piece")
    return suggest(key, known)
