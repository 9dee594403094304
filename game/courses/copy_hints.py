"""Better words for the common slips in writing a prefab, a copy or a repeat."""

from typing import Any

from game.courses.design import PrefabCopy
from game.courses.plan import Plan
from game.courses.problems import Problem
from game.courses.schema import canonical

TOP_KEYS = Plan.__annotations__.keys()
# The keys that people give a copy, which has none of them, each with the code of its remedy.
COPY_REMEDIES = {
    "size": "scale_a_copy",
    "color": "recolor_a_copy",
    "id": "inside_prefab",
    **dict.fromkeys(("pitch", "roll", "spin", "turn", "pivot"), "turn_a_copy"),
    **dict.fromkeys(("prefab", "name"), "write_a_copy"),
}


def with_copy_hint(problem: Problem, tables: dict[str, Any]) -> Problem:
    """A problem in reading a file's tables, with another code or remedy if it is one of these slips."""
    code = problem.code
    field = problem.field
    values = dict(problem.values)
    value = values.get("value")
    key = values.get("key")
    is_copy = problem.piece is not None and problem.piece.kind == PrefabCopy.kind
    is_misshapen = code in ("not_a_table", "not_pieces") or key == "kind"
    if not problem.piece and field[:1] == ("prefab",) and is_misshapen:
        code = "not_a_prefab"
        values["name"] = field[1] if field[1:2] not in ((), ("piece",)) else "house"
    elif code == "not_a_table" and field == ("repeat",):
        code = "not_a_repeat" if not isinstance(value, str) else "repeat_of_path"
    elif code == "unknown_choice" and field == ("kind",) and canonical(str(value)) in _prefab_names(tables):
        code = "prefab_as_kind"
    elif code == "not_a_color" and not problem.piece and field[0] == "colors" and field[-1] in TOP_KEYS:
        code = "unknown_color"
        values["detail"] = Problem("goes_at_top")
    elif is_copy and field[-1:] == ("scale",) and isinstance(value, list):
        code = "uneven_scale"
    elif is_copy and not field and key in COPY_REMEDIES:
        values["detail"] = Problem(COPY_REMEDIES[key])
    elif problem.piece and not field and key in ("prefab", "use"):
        values["detail"] = Problem("write_a_copy")
    return Problem(code, *field, piece=problem.piece, **values)


def _prefab_names(tables: dict[str, Any]) -> list[str]:
    found = (table for key, table in tables.items() if canonical(key) == "prefab" and isinstance(table, dict))
    return [canonical(name) for table in found for name in table]
