"""Mistakes in how pieces refer to one another. A replay's course is checked for them too."""

from collections.abc import Collection, Iterator, Sequence

from game.courses.links import MOST_PARENTS, Family, is_staged, names_in
from game.courses.schema import CourseError, piece_label, shown
from game.pieces.checkpoint import Checkpoint
from game.pieces.hazard import Lethal
from game.pieces.piece import Piece
from game.sim.world import Names
from game.spelling import nearest

Mistakes = Iterator[tuple[int, str, str]]  # the piece, its field, and what is wrong


def check_links(pieces: Sequence[Piece]) -> None:
    """Raises CourseError. Each check may rely on those before it."""
    names = names_in(pieces)
    for check in _ids, _parents, _signals, _stages:
        for index, field, problem in check(pieces, names):
            raise CourseError(problem, piece_label(index, pieces[index].kind), field)


def _guess(name: str, known: Collection[str], otherwise: str) -> str:
    meant = nearest(name, known)
    return f"did you mean {shown(meant)}?" if meant else otherwise


def _ids(pieces: Sequence[Piece], names: Names) -> Mistakes:
    for index, piece in enumerate(pieces):
        if piece.id and (first := names.ids[piece.id]) != index:
            yield (
                index,
                "id",
                f"{shown(piece.id)} is the same as {piece_label(first, pieces[first].kind)} has; rename one",
            )
    for index, piece in enumerate(pieces):
        for field, name in ("parent", piece.parent), ("to", piece.leads_to):
            if name and name not in names.ids:
                remedy = _guess(name, names.ids.keys() - {piece.id}, f"give one id = {shown(name)}")
                yield index, field, f"no piece has the id {shown(name)}; {remedy}"
            if name and name == piece.id:
                yield index, field, f"{shown(name)} is its own id; name another piece"
        if piece.leads_to and isinstance(pieces[names.ids[piece.leads_to]], Lethal):
            yield index, "to", f"{shown(piece.leads_to)} is lethal; name a piece that can be stood on"


def _parents(pieces: Sequence[Piece], names: Names) -> Mistakes:
    for index, piece in enumerate(pieces):
        line = [piece]
        while line[-1].parent and len(line) <= MOST_PARENTS + 1:
            line.append(pieces[names.ids[line[-1].parent]])
            if line[-1] is piece:
                loop = " rides ".join(shown(each.id) for each in line)
                yield index, "parent", f"the parents go round in a loop: {loop}; remove one"
    family = Family(pieces, names.ids, lambda piece: 0.0)
    for index, piece in enumerate(pieces):
        top = piece
        for _ in range(MOST_PARENTS):
            top = pieces[names.ids[top.parent]] if top.parent else top
        if top.parent:
            yield (
                index,
                "parent",
                f"a piece can have {MOST_PARENTS} parents above it, and this has more, or a loop",
            )
        if piece.parent and family.piece(index).problem():
            yield (
                index,
                "parent",
                f"riding {shown(piece.parent)}, it moves faster than 120 m/s; slow them down",
            )


def _signals(pieces: Sequence[Piece], names: Names) -> Mistakes:
    reveals: dict[str, list[str]] = {}  # the signals of the buttons that each signal brings
    for piece in pieces:
        if piece.turns_on:
            reveals.setdefault(piece.when, []).append(piece.turns_on)
    possible = [""]
    for signal in possible:
        possible += reveals.pop(signal, [])
    can_be_on = set(possible)
    for index, piece in enumerate(pieces):
        for field, name in ("when", piece.when), ("unless", piece.unless):
            if name and name not in names.signals:
                remedy = _guess(name, names.signals, f"add a button with signal = {shown(name)}")
                if name in names.ids and (signal := pieces[names.ids[name]].turns_on):
                    remedy = f"that is a button's id, and its signal is {shown(signal)}"
                elif (rest := name.removeprefix("!").removeprefix("not ").strip()) in names.signals:
                    remedy = (
                        f"for the opposite, write {'unless' if field == 'when' else 'when'} = {shown(rest)}"
                    )
                yield index, field, f"nothing turns the signal {shown(name)} on; {remedy}"
    for index, piece in enumerate(pieces):
        if piece.turns_on and piece.when not in can_be_on:
            yield (
                index,
                "when",
                f"nothing turns the signal {shown(piece.when)} on: its buttons are never there; remove this",
            )


def _stages(pieces: Sequence[Piece], names: Names) -> Mistakes:
    given = {1, *names.stages.values()}
    for index, piece in enumerate(pieces) if is_staged(pieces) else ():
        if isinstance(piece, Checkpoint) and not piece.stage:
            yield index, "stage", "it is missing; give a stage on all checkpoints or on none"
    for index, stage in names.stages.items():
        if stage > 1 and stage - 1 not in given:
            missing = min(set(range(1, stage)) - given)
            yield (
                index,
                "stage",
                f"no checkpoint has stage {missing}; the spawn is 1, and stages count on without gaps",
            )
