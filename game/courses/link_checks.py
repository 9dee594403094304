"""Mistakes in how pieces refer to one another. A replay's course is checked for them too."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from game.courses.links import MOST_PARENTS, PieceHierarchy, is_staged, names_in, parents
from game.courses.problems import CourseError, PieceRef, Problem
from game.courses.schema import shown
from game.courses.writer import as_toml
from game.pieces.checkpoint import Checkpoint
from game.pieces.hazard import Lethal
from game.pieces.piece import Piece
from game.sim.limits import listed
from game.sim.world import NameIndex
from game.spelling import nearest

JOINERS = re.compile(r" and | ?(?:,|\+|&&?) ?")  # between signals that were written as one

Mistakes = Iterator[tuple[int, Problem]]  # each with the index of its piece


def check_links(pieces: Sequence[Piece]) -> None:
    """Raise CourseError for the first mistake. Each check may rely on those before it."""
    names = names_in(pieces)
    for check in _ids, _parents, _signals, _stages:
        for index, problem in check(pieces, names):
            problem.piece = PieceRef(index, pieces[index].kind)
            raise CourseError(problem)


def _remedy(name: str, known: Collection[str], otherwise: str) -> Problem:
    """The known name that was probably meant, or else the remedy with the code `otherwise`."""
    meant = nearest(name, known)
    return Problem("did_you_mean" if meant else otherwise, name=meant or name)


def _ids(pieces: Sequence[Piece], names: NameIndex) -> Mistakes:
    for index, piece in enumerate(pieces):
        first = names.ids.get(piece.id, index)
        if first != index:
            yield index, Problem("same_id", "id", name=piece.id, other=PieceRef(first, pieces[first].kind))
    for index, piece in enumerate(pieces):
        for code, field, name in (
            ("unknown_parent", "parent", piece.parent),
            ("unknown_exit", "to", piece.leads_to),
        ):
            if name and name not in names.ids:
                remedy = _remedy(name, names.ids.keys() - {piece.id}, "add_id")
                yield index, Problem(code, field, name=name, detail=remedy)
            if name and name == piece.id:
                yield index, Problem("own_id", field, name=name)
        if piece.leads_to and isinstance(pieces[names.ids[piece.leads_to]], Lethal):
            yield index, Problem("lethal_exit", "to", name=piece.leads_to)


def _parents(pieces: Sequence[Piece], names: NameIndex) -> Mistakes:
    # For each piece that has a parent: itself and those above it, up to one more than is allowed.
    chains = {
        index: [piece, *parents(piece, pieces, names.ids, MOST_PARENTS + 1)]
        for index, piece in enumerate(pieces)
        if piece.parent
    }
    for index, chain in chains.items():
        for length, above in enumerate(chain[1:], 2):
            if above is chain[0]:
                ids = tuple(shown(piece.id) for piece in chain[:length])
                yield index, Problem("parent_loop", "parent", ids=ids)
    family = PieceHierarchy(pieces, names.ids)
    for index, chain in chains.items():
        if len(chain) > MOST_PARENTS + 1:
            yield index, Problem("too_many_parents", "parent", most=MOST_PARENTS)
        if family.piece(index).problem():
            yield index, Problem("rides_too_fast", "parent", name=chain[0].parent)


def _signals(pieces: Sequence[Piece], names: NameIndex) -> Mistakes:
    for index, piece in enumerate(pieces):
        for field, opposite in (("when", "unless"), ("unless", "when")) if piece.switched else ():
            for name in listed(getattr(piece, field)):
                if name not in names.signals:
                    remedy = _signal_remedy(name, field, opposite, names)
                    yield index, Problem("dead_signal", field, name=name, detail=remedy)
    reachable = _reachable_signals([piece for piece in pieces if piece.turns_on])
    for index, piece in enumerate(pieces):
        for name in listed(piece.when) if piece.turns_on else ():
            if name not in reachable:
                yield index, Problem("hidden_buttons", "when", name=name)


def _signal_remedy(name: str, field: str, opposite: str, names: NameIndex) -> Problem:
    parts = tuple(JOINERS.split(name))
    if all(parts) and any(part in names.signals for part in parts):
        return Problem("list_signals", name=parts[0], field=field, signals=as_toml(parts))
    negated = name.removeprefix("!").removeprefix("not ").strip()
    if negated in names.signals:  # the nearest name would reverse what was meant
        return Problem("use_opposite", opposite=opposite, name=negated)
    return _remedy(name, names.signals, "add_button")


def _reachable_signals(buttons: Sequence[Piece]) -> set[str]:
    """The signals of the buttons that are there at first, or that those bring, and so on."""
    lacking = [len(listed(button.when)) for button in buttons]
    waiting = defaultdict[str, list[int]](list)
    for number, button in enumerate(buttons):
        for name in listed(button.when):
            waiting[name].append(number)
    reached = [button.turns_on for button in buttons if not button.when]
    for signal in reached:
        for number in waiting.pop(signal, []):
            lacking[number] -= 1
            if not lacking[number]:
                reached.append(buttons[number].turns_on)
    return set(reached)


def _stages(pieces: Sequence[Piece], names: NameIndex) -> Mistakes:
    given = {1, *names.stages.values()}
    for index, piece in enumerate(pieces) if is_staged(pieces) else ():
        if isinstance(piece, Checkpoint) and not piece.stage:
            yield index, Problem("missing_stage", "stage")
    for index, stage in names.stages.items():
        if stage > 1 and stage - 1 not in given:
            yield index, Problem("stage_gap", "stage", stage=min(set(range(1, stage)) - given))
