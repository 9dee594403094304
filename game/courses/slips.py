"""Better words for the common slips in writing abilities, lines, launchers and logic."""

from typing import get_args

from game.courses.problems import Problem
from game.courses.schema import canonical
from game.sim.limits import Ability, Power

# What people take for a kind of piece, each with the code of its remedy.
NOT_KINDS = {
    **dict.fromkeys(("one_way", "oneway", "one_way_platform"), "write_one_way"),
    **dict.fromkeys(("door", "gate"), "write_a_door"),
    **dict.fromkeys(get_args(Power), "write_a_powerup"),
}
OWNERS = {"delay": "button", "one_way": "platform", "needs": "finish", "gives": "powerup"}  # of each key
OFFSETS = ("end",), ("target",)


def with_slip_named(problem: Problem) -> Problem:
    """A problem in reading a file's tables, with another code or remedy if it is one of these slips."""
    code = problem.code
    field = problem.field
    values = dict(problem.values)
    value = values.get("value")
    word = canonical(value) if isinstance(value, str) else ""
    key = values.get("key")
    kind = problem.piece.kind if problem.piece else ""
    if field == ("abilities",) and code == "not_a_list":
        code = "list_abilities"
        values["example"] = word if word in get_args(Ability) else "dive"
    elif field[:1] == ("abilities",) and word == "low_gravity":
        code = "gravity_is_lent"
    elif field[:1] == ("abilities",) and "," in word:
        code = "one_to_a_string"
    elif key in get_args(Ability):
        values["detail"] = Problem("grant_or_lend", name=key)
    elif field == ("kind",) and word in NOT_KINDS:
        values["detail"] = Problem(NOT_KINDS[word], name=word)
    elif kind and not field and key in OWNERS:
        values["detail"] = Problem("only_one_kind", kind=OWNERS[key])
    elif kind == "rope" and not field and key in ("length", "height", "end"):
        values["detail"] = Problem("size_a_rope")
    elif field == ("needs",) and code == "not_text":
        code = "write_needs"
    elif field in (("signal",), ("gives",)) and isinstance(value, list):
        code = "one_to_a_piece"
    elif field in OFFSETS and code == "out_of_range":
        code = "far_offset"
    return Problem(code, *field, piece=problem.piece, **values)
