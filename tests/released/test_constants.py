"""The released replays notice a nudge to any one number that the simulation names.

test_room_to_grow.py has the control: after a harmless edit, the same loader breaks none of them.
"""

import ast
import re

import pytest

from game.sim.rules import LATEST
from tests.released.editing import ROOT, SHORT_REPLAYS, edited, first_broken

pytestmark = pytest.mark.slow

SOURCES = ("game/sim/**/*.py", "game/pieces/*.py", "game/courses/fixed.py", "game/courses/endless.py")
NOT_PHYSICS = {
    *("limits.py", "state.py", "command.py x", "command.py z", "piece.py tick"),  # limits, and first values
    *("POLE_METRES", "PAD_METRES", "BEAM_METRES", "STRIPS", "floor_parts"),  # looks
    *("HOVER_METRES", "LOW_BEAM_METRES", "LIGHT_LIFT_METRES", "nearness"),
    *("SECTION_METRES", "MOST_SECTIONS", "BOB_METRES", "BOB_TICKS", "DEGREES_A_TICK"),
    *("line_looks.py", "one_way_look.py", "finish_sign.py", "gait.py", "critter_look.py", "launcher_look.py"),
    *("power_symbols.py", "POP_TICKS", "REGROWN_TICKS", "CLOCK_PEGS", "Gate"),
    *("Stance", "Limbs", "ModeReach"),  # what a movement mode tells the view and the solver
    *("FADE_TICKS", "BEEP_TICKS"),  # and sounds
    *("STEEPEST", "STRETCH_TICKS", "MOST_POINTS", "LEAST_METRES", "SHORTEST", "LONGEST"),  # limits on files
    *("MOST_VIEWS", "FLAT"),  # a cache's size, and an allowance for rounding
    *("CORRIDOR_METRES", "MOST_RISE", "MOST_SIDESTEP"),  # Endless's shapes, which have digests of their own
    *("span", "Sweep", "endless.py coins"),  # at 0 they are not used
}  # fmt: skip
# Replays that share words with a name, or else with its file, are tried first. These names share none.
OTHER_WORDS = {
    "FOOT_METRES": "pinch",
    "NUDGE_METRES": "nudges",
    "SEARCH_BUDGET": "looks",
    "STRIDE_METRES": "crush finish",
    "SET_OFF_TICKS": "set zip lining",
    "inlays_act": "level pads",
    "kerbs_in_air": "joins",
    "acts_in_order": "triggers",
}
SIZES = {path: path.stat().st_size for path in SHORT_REPLAYS}
BROKEN = {}  # the replay that a nudge to each number broke, which is tried first for the opposite nudge


def constants():
    """Each number that is given a name at the top of a file or a class."""
    for path in sorted(path for pattern in SOURCES for path in ROOT.glob(pattern)):
        tree = ast.parse(path.read_text("utf-8"))
        for scope in (tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))):
            for name, value in assignments(scope):
                number = value.operand if isinstance(value, ast.UnaryOp) else value
                is_number = isinstance(number, ast.Constant) and type(number.value) in (int, float)
                names = name, path.name, f"{path.name} {name}", getattr(scope, "name", "")
                if is_number and NOT_PHYSICS.isdisjoint(names):
                    yield pytest.param(path, tree, name, number, id=f"{path.stem}.{name}")


def assignments(scope):
    for node in scope.body:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                yield name, value
            case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
                yield from zip((name.id for name in names), values, strict=True)


def words_shared(replay, name):
    """How many words of a replay's name begin a word of this name."""
    words = re.findall("[a-z]+", name.lower())
    return sum(any(word.startswith(part) for word in words) for part in re.split("[-_]", replay.stem))


def likeliest_first(path, name):
    """The replays, starting with the small ones that are most likely to depend on this name in this file."""
    words = OTHER_WORDS.get(name, name)
    return sorted(
        SHORT_REPLAYS, key=lambda r: (-words_shared(r, words), -words_shared(r, path.stem), SIZES[r])
    )


@pytest.mark.parametrize("direction", [-1, 1])
@pytest.mark.parametrize(("path", "tree", "name", "number"), list(constants()))
def test_a_nudge_breaks_a_released_replay(path, tree, name, number, direction, monkeypatch):
    """A nudge is 1 for a whole number, and otherwise 1%; a time in seconds moves by at least a tick."""
    value = number.value
    nudge = 1 if type(value) is int else max(value / 100, 0.017 * (name == "holds" or not value))
    monkeypatch.setattr(number, "value", value + direction * nudge)
    replays = sorted(likeliest_first(path, name), key=lambda replay: replay != BROKEN.get(number))
    with edited({path: tree}):
        BROKEN[number] = first_broken(replays)
    assert BROKEN[number], (
        f"No released replay depends on {name}. If it is physics, pin it with one in a new folder of "
        "tests/released. If it is only a look or a sound, add it to NOT_PHYSICS."
    )


@pytest.mark.parametrize("name", [name for name, value in LATEST._asdict().items() if value is True])
def test_turning_a_rule_off_breaks_a_released_replay(name):
    path = ROOT / "game/sim/rules.py"
    replays = sorted(likeliest_first(path, name), key=lambda replay: replay.parts[-3] == "v1")
    with edited({path: path.read_text("utf-8").replace(f"{name}=True", f"{name}=False")}):
        assert first_broken(replays)
