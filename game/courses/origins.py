"""Tracing a problem with an expanded piece back to what its maker wrote."""

from collections.abc import Sequence

from game.courses.census import Step, steps_to
from game.courses.copies import INHERITED
from game.courses.design import Design, PrefabCopy
from game.courses.expand import own_names
from game.courses.names import SIGNAL_FIELDS, names_of
from game.courses.problems import PieceRef, Problem
from game.sim.limits import listed
from game.spelling import nearest

# The problems of a name that leads nowhere, each with the field that would define it.
UNKNOWN_NAMES = {"unknown_parent": "id", "unknown_exit": "id", "dead_signal": "signal"}
# The problems whose `name` may be one that a copy has numbered, each with the field that holds it.
OWN_NAMES = {
    "own_id": "id",
    "lethal_exit": "to",
    "rides_too_fast": "parent",
    "hidden_buttons": "when",
    "idle_button": "signal",
}


def source_of(problem: Problem, design: Design) -> tuple[PieceRef, tuple[str | int, ...]]:
    """The entry and the field that hold the value at fault. A copy may have given it to the piece."""
    assert problem.piece
    steps = steps_to(design, problem.piece.index)
    field = problem.field[0] if problem.field else ""
    if field in ("when", "unless") and (found := _written_name(design, steps, field, problem)):
        return found[0].ref, problem.field
    if field in INHERITED:
        giver = next((step for step in reversed(steps) if getattr(step.entry, str(field))), steps[-1])
        return giver.ref, problem.field
    for step in steps if field == "color" else ():
        for old, new in step.entry.colors.items() if isinstance(step.entry, PrefabCopy) else ():
            if new == problem.values.get("value"):
                return step.ref, ("colors", old)
    return steps[-1].ref, problem.field


def _written_name(
    design: Design, steps: Sequence[Step], field: str, problem: Problem
) -> tuple[Step, str] | None:
    """The innermost step whose field has the name that a problem is about, and that name as it is written."""
    namespace = "signal" if field in SIGNAL_FIELDS else "id"
    tables = [own_names(design, step).get(namespace, {}) for step in steps[:-1]]
    for depth, step in reversed(list(enumerate(steps))):
        for written in listed(getattr(step.entry, field, "")):
            name = written
            for table in reversed(tables[:depth]):
                name = table.get(name, name)
            if name == problem.values.get("name"):
                return step, written
    return None


def entry_within(problem: Problem, design: Design) -> PieceRef | None:
    """The entry of a prefab that a copy is at odds with: by its colour, or by a field that both have."""
    if problem.code not in ("unused_color", "prefab_has_own"):
        return None
    name = problem.values.get("detail", problem).values.get("name")
    prefabs = [problem.values["prefab"]]
    for prefab in prefabs:
        for index, entry in enumerate(design.prefabs[prefab].pieces):
            if (entry.color == name) if problem.code == "unused_color" else getattr(entry, name):
                return PieceRef(index, entry.kind, prefab)
            if isinstance(entry, PrefabCopy) and entry.use not in prefabs:
                prefabs.append(entry.use)
    return None


def as_written(problem: Problem, design: Design) -> Problem:
    """The problem with the ids and signals that the file has, and not those that its copies were given."""
    if not (design.prefabs and problem.piece and problem.code in UNKNOWN_NAMES.keys() | OWN_NAMES.keys()):
        return problem
    steps = steps_to(design, problem.piece.index)
    values = dict(problem.values)
    if problem.code in OWN_NAMES:
        if found := _written_name(design, steps, OWN_NAMES[problem.code], problem):
            values["name"] = found[1]
    else:
        values["detail"] = _remedy(problem, design, steps)
    return Problem(problem.code, *problem.field, piece=problem.piece, **values)


def _remedy(problem: Problem, design: Design, steps: Sequence[Step]) -> Problem:
    """What to do about an unknown name, given that a piece sees only its own prefab's and those round it."""
    field = UNKNOWN_NAMES[problem.code]
    name = problem.values["name"]
    detail: Problem = problem.values["detail"]
    within = [step.ref.prefab for step in steps[1:]]
    seen = names_of(design.pieces, field)
    private: dict[str, str] = {}  # the prefab that has each name
    for prefab, contents in reversed(design.prefabs.items()):
        if prefab in within:
            seen |= names_of(contents.pieces, field)
        else:
            private |= dict.fromkeys(names_of(contents.pieces, field), prefab)
    if name not in private and detail.values["name"] in seen:
        return detail
    meant = name if name in private else nearest(name, sorted(seen | private.keys()))
    if meant in private and (meant == name or meant not in seen):
        return Problem(f"private_{field}", name=meant, prefab=private[meant])
    if meant:
        return Problem("did_you_mean", name=meant)
    return Problem("add_id" if field == "id" else "add_button", name=name)
