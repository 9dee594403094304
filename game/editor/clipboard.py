"""Cut, copy and paste. The first paste after a cut is a move, which keeps every link. Any other is a copy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from game.courses.clip import Clip
from game.courses.design import NameTable
from game.courses.links import names_in
from game.courses.names import ID_FIELDS, free_name, names_of, renamed, with_own_names
from game.editor import edits, stages
from game.editor.draft import Cut, Draft
from game.editor.groups import deck_entry, selected_group, with_riders
from game.editor.importing import imported
from game.editor.links import riding
from game.editor.piece_geometry import piece_bounds
from game.editor.placing import DropSpot
from game.editor.prefab_colors import with_swaps_mended
from game.editor.prefab_links import check_renamable
from game.editor.transforms import moved_to
from game.editor.winches import with_winches_stopped
from game.pieces.piece import Piece

FindSpot = Callable[[Piece], DropSpot | None]  # where the pointer would place a piece


@dataclass
class Clipboard:
    """One open course's use of the clipboard."""

    clip: Clip
    _copied: tuple[Piece, ...] = ()  # what this course last put in it
    _scope: str = ""  # the prefab that was open then, whose names the links are

    def copy(self, draft: Draft) -> Draft:
        """Copy the selection and its riders. Anything that was cut before is then as if deleted."""
        draft = edits.without_cut(draft)
        self._copied = selected_group(draft)
        self._scope = draft.scope
        self.clip.design = replace(draft.design, pieces=self._copied)
        return draft

    def cut(self, draft: Draft) -> Draft:
        """Copy the selection and its riders, and move them from the course to `Draft.cut`."""
        draft = self.copy(draft)
        gone = sorted(with_riders(draft))
        numbers = dict(names_in(draft.pieces).stages)
        origins = [draft.origins[index] for index in gone]
        cut_stages = [numbers[index] for index in gone if index in numbers]
        cut = Cut(self._copied, self._copied, origins, cut_stages, numbers)
        return edits.removed(draft.selecting(gone)._replace(cut=cut))

    def paste(self, draft: Draft, find_spot: FindSpot, tick: float) -> Draft:
        """Add the pieces, with the lowest of them at the pointer, or else where they were.

        On a moving deck they ride that. Anywhere else a copy stands still, as a new piece would.
        """
        before = draft
        source = self.clip.design
        if not source.pieces:
            return draft
        is_own = source.pieces is self._copied
        if is_own:  # a prefab or a colour that has been edited since is still the same one
            prefabs = NameTable(source.prefabs | draft.design.prefabs)
            source = replace(source, prefabs=prefabs, colors=NameTable(source.colors | draft.design.colors))
        cut = draft.cut if is_own and draft.cut and draft.cut.copied is self._copied else None
        source = with_swaps_mended(replace(source, pieces=cut.pieces) if cut else source, {})
        draft, entries = imported(draft, source.pieces, source, is_own)
        if cut:
            origins = *draft.origins, *cut.origins
            draft = edits.appended(draft, entries)._replace(origins=origins, cut=None)
        else:
            pieces = _without_lost_links(entries, draft.with_cut, is_own and draft.scope == self._scope)
            check_renamable(draft, pieces, draft.with_cut)
            draft = edits.appended(draft, with_own_names([pieces], draft.with_cut))
        lowest = min(draft.selection, key=lambda index: piece_bounds(draft.pieces[index])[1])
        if spot := find_spot(draft.pieces[lowest]):
            if spot.deck is not None or not cut:
                draft = riding(draft, deck_entry(before, spot.deck))
            draft = moved_to(draft, lowest, spot.point, tick)
        return stages.restored(draft, cut) if cut else stages.with_new_checkpoints_ordered(draft)


def _without_lost_links(pieces: Sequence[Piece], others: Sequence[Piece], is_own: bool) -> Sequence[Piece]:
    """Break links to what is not in this course, or they would catch on whatever has the same name."""
    both = *pieces, *others
    known = both if is_own else pieces
    no_exit = free_name("exit", both, ID_FIELDS)
    pieces = with_winches_stopped(pieces, names_of(pieces, "when") - names_of(known, "signal"))
    for field, users, name in (
        ("id", ["parent"], ""),
        ("signal", ["when", "unless"], ""),
        ("id", ["to"], no_exit),
    ):
        lost = names_of(pieces, *users) - names_of(known, field)
        pieces = renamed(pieces, users, dict.fromkeys(lost, name))
    return pieces
