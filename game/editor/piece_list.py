"""The state of the list of pieces: its search, what is folded, and what a click on a row does."""

from collections.abc import Hashable, Sequence

from game.editor.draft import Draft
from game.editor.groups import with_riders
from game.editor.layout import LocalSpace
from game.editor.piece_geometry import piece_bounds
from game.editor.piece_search import SearchIndex
from game.editor.piece_tree import Branch, PieceTree, Row, StageMap, have_same_outline, stage_map_of
from game.editor.workspace import Workspace
from game.i18n import language, tr

MOST_UNFOLDED = 40  # a course with more entries starts with its stages folded
MOST_FRAMED = 2000  # of the pieces that the camera goes to, no more than this are measured


class PieceList:
    """The rows for the workspace's draft. Call `refresh` before reading them."""

    tree: PieceTree
    rows: list[Row]
    found: Sequence[int]
    _stage_map: StageMap

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._index = SearchIndex()
        self.query = ""
        self.open_repeats: set[Hashable] = set()
        self._starts_folded = len(workspace.draft.pieces) > MOST_UNFOLDED
        self._opened: dict[Hashable, bool] = {}  # the branches that the maker has folded or unfolded
        self._opened_in_search: dict[Hashable, bool] = {}
        self._draft = workspace.draft  # that was last followed
        self._searched: tuple[str, str] | None = None  # the query, and the language that it was read in
        self._is_stale = True
        self._revealed: object = None

    def refresh(self) -> int | None:
        """Follow the draft and the search. Returns the row of an entry that was just selected elsewhere."""
        draft = self._workspace.draft
        if draft.design is not self._draft.design or (self.query, language()) != self._searched:
            self._follow(draft)
        entry = self._newly_selected()
        branch = None if entry is None else self.tree.holders.get(entry)
        while branch:
            if not self.is_open(branch):
                self.fold(branch)
            branch = branch.above
        if self._is_stale:
            self.rows = self.tree.rows(self.is_open, self.open_repeats)
            self._is_stale = False
        if entry not in self.tree.holders:
            return None
        return next(number for number, (_, item) in enumerate(self.rows) if item == entry)

    def _follow(self, draft: Draft) -> None:
        """Sort the entries again, unless an edit has left each in its place."""
        is_first = self._searched is None
        is_edited = is_first or draft.design is not self._draft.design
        stage_map = stage_map_of(draft) if is_edited else self._stage_map
        found = self._index.found(draft, self.query) if self.query else range(len(draft.pieces))
        if (
            (self.query, language()) != self._searched
            or (stage_map, found) != (self._stage_map, self.found)
            or not have_same_outline(self._draft, draft)
        ):
            self.tree = PieceTree(draft, stage_map, found)
            self._is_stale = True
        self._draft = draft
        self._searched = self.query, language()
        self._stage_map = stage_map
        self.found = found

    def search(self, query: str) -> None:
        if query.strip() != self.query:
            self.query = query.strip()
            self._opened_in_search.clear()
            self._revealed = self._revealed if self.query else None

    def is_open(self, branch: Branch) -> bool:
        """Whether a branch is unfolded. A search unfolds them all."""
        if self.query:
            return self._opened_in_search.get(branch.key, True)
        is_only_stage = len(self._stage_map[0]) == 1
        return self._opened.get(
            branch.key, branch.parent is None and (is_only_stage or not self._starts_folded)
        )

    def fold(self, branch: Branch) -> None:
        """Fold a branch, or unfold it."""
        (self._opened_in_search if self.query else self._opened)[branch.key] = not self.is_open(branch)
        self._is_stale = True

    def fold_repeat(self, entry: int) -> None:
        """List the copies of a repeat, or stop listing them."""
        self.open_repeats ^= {self._workspace.draft.entry_keys[entry]}
        self._is_stale = True

    def choose(self, entries: Sequence[int], adding: bool, step: int | None = None) -> None:
        """Select entries and look at them, or at one `step` of a repeat. `adding` adds or drops them."""
        workspace = self._workspace
        draft = workspace.draft
        free = workspace.marks.unmarked(draft, entries)
        if left := len(entries) - len(free):
            some_left = tr("Hidden or locked pieces cannot be selected. Left out: {count}.", count=left)
            workspace.say(
                some_left if entries[1:] else tr("That is hidden or locked, and so cannot be selected.")
            )
        workspace.cancel_mode()
        pieces: Sequence[int] = draft.spans(free or entries)
        if step is not None:
            pieces = draft.step_span(entries[0], step)
            workspace.clicked = pieces[0]
        if not adding:
            workspace.select(free)
        elif (chosen := set(free)).issubset(draft.selection):
            workspace.select([entry for entry in draft.selection if entry not in chosen])
        else:
            workspace.select([*draft.selection, *free])
        self._newly_selected()
        if step is None and free:
            pieces = draft.spans(with_riders(workspace.draft))
        if some := pieces[:: len(pieces) // MOST_FRAMED + 1]:
            shown = map(LocalSpace(workspace.layout, workspace.tick).piece, some)
            workspace.fly_camera.frame(piece_bounds(*shown))

    def open_copy(self, entry: int, step: int | None = None) -> None:
        """Open the prefab of a copy, whose entries are then listed."""
        self.choose([entry], False, step or 0)
        self._workspace.open_prefab()

    def _newly_selected(self) -> int | None:
        """The entry that was selected last, unless that is as it was when this was last asked."""
        draft = self._workspace.draft
        last = draft.selection[-1] if draft.selection else None
        key = (
            None
            if last is None
            else (draft.entry_keys[last], self.tree.holders.get(last, self.tree.root).key)
        )
        is_new = key != self._revealed
        self._revealed = key
        return last if is_new else None
