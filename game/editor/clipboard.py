"""Cut, copy and paste. The first paste after a cut is a move, which keeps every link. Any other is a copy."""

from collections.abc import Callable, Sequence

from game.editor import edits, stages
from game.editor.draft import Cut, Draft
from game.editor.groups import decks_ridden, family, tops, with_riders
from game.editor.links import boarding
from game.editor.names import ID_FIELDS, free_name, mentioned, names_of, renamed, with_own_names
from game.editor.placing import Landing
from game.editor.shaping import box_round
from game.editor.transforms import put_down
from game.pieces.piece import Piece

Aim = Callable[[Piece], Landing | None]  # where the pointer would place a piece


class Clipboard:
    def __init__(self, pieces: list[Piece]) -> None:
        """The list is shared by every course that is opened."""
        self._pieces = pieces
        self._taken: tuple[Piece, ...] = ()  # what this course last put in it

    def copy(self, draft: Draft) -> Draft:
        """The selection and its riders replace anything that was cut. That is then as if deleted."""
        if draft.cut:
            draft = edits.unlinked_from(draft._replace(cut=None), draft.cut.pieces)
        self._taken = tuple(family(draft))
        self._pieces[:] = self._taken
        return draft

    def cut(self, draft: Draft) -> Draft:
        draft = self.copy(draft)
        gone = sorted(with_riders(draft))
        numbers = stages.numbers(draft)
        cut = Cut(
            taken=self._taken,
            pieces=self._taken,
            origins=tuple(draft.origins[index] for index in gone),
            stages=tuple(numbers[index] for index in gone if index in numbers),
            stages_left=numbers,
        )
        return edits.removed(draft._replace(selection=tuple(gone), cut=cut))

    def paste(self, draft: Draft, aim: Aim, tick: float) -> Draft:
        """Where the lowest of the pieces would be placed, or else where they were."""
        if not self._pieces:
            return draft
        is_home = list(map(id, self._pieces)) == list(map(id, self._taken))
        cut = draft.cut
        if is_home and cut and cut.taken is self._taken:
            draft = edits.appended(draft._replace(cut=None), cut.pieces)
            draft = draft._replace(origins=(*draft.origins[: -len(cut.pieces)], *cut.origins))
            return stages.restored(_landed(draft, aim, tick, is_copy=False), cut)
        pieces = _without_lost_links(self._pieces, draft.with_cut, is_home)
        draft = edits.appended(draft, list(with_own_names([pieces], draft.with_cut)))
        return stages.with_new_checkpoints_ordered(_landed(draft, aim, tick, is_copy=True))


def _without_lost_links(pieces: Sequence[Piece], others: Sequence[Piece], is_home: bool) -> Sequence[Piece]:
    """A link to something that is not in this course must not catch on whatever has the same name."""
    known = [*pieces, *others] if is_home else pieces
    ids = names_of(known, "id")
    lost_parents = dict.fromkeys(names_of(pieces, "parent") - ids, "")
    lost_signals = dict.fromkeys(mentioned(pieces, ("when", "unless")) - names_of(known, "turns_on"), "")
    no_exit = free_name("exit", [*pieces, *others], ID_FIELDS)
    lost_exits = dict.fromkeys(names_of(pieces, "leads_to") - ids, no_exit)
    for fields, names in (
        (("parent",), lost_parents),
        (("when", "unless"), lost_signals),
        (("to",), lost_exits),
    ):
        pieces = [renamed(piece, fields, names) for piece in pieces]
    return pieces


def _landed(draft: Draft, aim: Aim, tick: float, is_copy: bool) -> Draft:
    """On a moving deck the selection rides that. Anywhere else a copy stands still, as a new piece would."""
    lowest = min(draft.selection, key=lambda index: box_round([draft.pieces[index]])[1])
    landing = aim(draft.pieces[lowest])
    if landing is None:
        return draft
    parents: dict[int, str] = {}
    if landing.deck is not None:
        draft, parents = boarding(draft, landing.deck)
    elif is_copy:
        decks = decks_ridden(draft.pieces, tops(draft))
        parents = {index: "" for index, deck in decks.items() if deck is not None}
    return put_down(draft, parents, lowest, landing.point, tick)
