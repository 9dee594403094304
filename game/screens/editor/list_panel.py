"""The List tab, and the buttons that say what is hidden or locked. Only the rows in view are made."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from engine.color import rgba
from engine.geometry import clamp
from engine.ui.interface import Interface
from engine.ui.widgets import Action, Box, Button, Call, Skin, Text, Widget
from game.courses.design import PrefabCopy, repeat_of
from game.courses.memo import IdentityKey
from game.editor.fields import title
from game.editor.layout import Layout
from game.editor.marks import Mark, Mask
from game.editor.piece_list import PieceList
from game.editor.piece_search import label, name_of, shown_color
from game.editor.piece_tree import Branch, RepeatRow, Row
from game.editor.words import with_label
from game.editor.workspace import Workspace
from game.hud.theme import CHOSEN, MIST, WHITE, caption, centred, column, one_line, row, triangle
from game.i18n import N_, tr, tr_in
from game.input.devices import Devices
from game.screens.editor.cache import Cache
from game.screens.editor.list_icons import mark_icon, swatch
from game.screens.editor.widgets import chip, flow, text_width, width_of
from game.screens.fields import FAINT, field

ROW_HEIGHT = 24
HEAD_HEIGHT = 31  # of the search field, and of each line under it
INDENT = 8
MOST_INDENTS = 4
FOLD_WIDTH = 18
MARK_WIDTH = 23
MARKED_HEIGHT = 30
SELECTED = Skin(CHOSEN.fill, 5)
STAGE = Skin(rgba("#ffffff", 0.13), 5)
NOTICE = Skin(rgba("#6b4a06"), 7, rgba("#ffdd55", 0.7), 1)
VERBS: dict[Mark, tuple[str, str]] = {
    "hidden": ("Hide", "Show"),
    "locked": ("Lock", "Unlock"),
}  # for buttons' ids
NOTICES: dict[Mark, tuple[str, str]] = {  # the words of the button that clears a mark, and its keys
    "hidden": (N_("Hidden: {count} · Show all"), N_("Shift+H")),
    "locked": (N_("Locked: {count} · Unlock all"), N_("Shift+L")),
}
TIPS: dict[Mark, str] = {
    "hidden": N_("Hides or shows it, only in the editor. H hides the selection."),
    "locked": N_("A locked piece can be built on, but not selected. L locks the selection."),
}
SEARCH_TIP = N_("Finds a kind, model, prefab, id, signal, colour, text or number.")


@dataclass(eq=False)
class ListPanel:
    """Draws a `PieceList`."""

    ui: Interface
    workspace: Workspace
    devices: Devices

    def __post_init__(self) -> None:
        self._list = PieceList(self.workspace)
        self._cache = Cache()
        self._typed = ""
        self._scope = ""
        self._left: dict[str, tuple[str, float]] = {}  # each scope's search and scrolling, as it was left

    def content(self, width: float, height: float) -> Widget:
        """The search field, and the rows under it."""
        workspace = self.workspace
        draft = workspace.draft
        self._follow_scope(draft.scope)
        revealed = self._list.refresh()
        rows = self._list.rows
        head = self._cache.get(self._head, width + 12, self._typed, len(self._list.found), draft.scope)
        height = max(height - HEAD_HEIGHT * len(head.children), 2 * ROW_HEIGHT)
        offset = self.ui.offsets.get("list", 0.0)
        if revealed is not None and not offset <= revealed * ROW_HEIGHT <= offset + height - ROW_HEIGHT:
            offset = revealed * ROW_HEIGHT - height // 2
        offset = self.ui.offsets["list"] = clamp(offset, 0.0, max((len(rows) + 1) * ROW_HEIGHT - height, 0.0))
        first = int(offset // ROW_HEIGHT)
        in_view = rows[first : first + ceil(height / ROW_HEIGHT) + 2]
        state = IdentityKey(rows), IdentityKey(draft), IdentityKey(workspace.marks), workspace.clicked, width
        made = self._cache.get(self._no_rows, key=state)
        for each in in_view:
            if each not in made:
                made[each] = self._row(each, width)
        above = Box(width=width, height=first * ROW_HEIGHT)
        below = Box(height=(len(rows) - first - len(in_view)) * ROW_HEIGHT)
        body = column(above, *map(made.__getitem__, in_view), below)
        return column(head, self.ui.scroll("list", body, height), gap=4)

    def _no_rows(self) -> dict[Row, Widget]:
        return {}

    def _follow_scope(self, scope: str) -> None:
        """An open prefab has a search and a scroll of its own, and the course gets its own back."""
        if scope != self._scope:
            self._left[self._scope] = self._typed, self.ui.offsets.get("list", 0.0)
            self._scope = scope
            typed, offset = self._left.pop(scope, ("", 0.0))
            self._search(typed)
            self.ui.offsets["list"] = offset

    def _search(self, typed: str) -> None:
        if typed != self._typed:
            self._typed = typed
            self._list.search(typed)
            self.ui.offsets["list"] = 0.0

    def _head(self, width: float, typed: str, found: int, scope: str) -> Box:
        box = field(
            "Search pieces", typed, self._search, width - 31, empty=tr("Search"), live=True, most_letters=60
        )
        clear = chip(
            "Clear search", Call(self._search, ""), tr("Clears the search."), "×", usable=bool(typed)
        )
        lines: list[Widget] = [row(box._replace(tip=tr(SEARCH_TIP)), clear, gap=4)]
        if typed.strip():
            select = [chip(N_("Select all found"), self._select_found)] if found else []
            words = tr("Found: {count}", count=found) if found else tr("None found")
            least = text_width(words, 13) + 4
            count = column(
                one_line(words, 13, MIST), width=max(width - 4 - sum(map(width_of, select)), least), height=27
            )
            lines += flow((count, *select), width).children
        if scope:
            back = chip("Leave prefab", self.workspace.close_prefab, tr("Closes the prefab."), tr("Back"))
            lines.append(
                row(back, column(caption(title(scope), 14), width=width - width_of(back) - 12), gap=8)
            )
        return column(*lines, gap=4)

    def _select_found(self) -> None:
        self._choose(self._list.found)

    def _choose(self, entries: Sequence[int], step: int | None = None) -> None:
        self._list.choose(entries, self.devices.holds("shift") or self.devices.holds("ctrl"), step)

    def _click_branch(self, branch: Branch) -> None:
        """A group is selected. A stage folds, or with Shift, is added to the selection."""
        if branch.parent is None and not self.devices.holds("shift"):
            self._list.fold(branch)
        else:
            is_whole = (
                branch.parent is not None and branch.children[0] == branch.parent and not self._list.query
            )
            is_free = is_whole and self.workspace.marks.unmarked(self.workspace.draft, branch.entries[:1])
            self._choose(branch.entries[:1] if is_free else branch.entries)

    def _row(self, shown: Row, width: float) -> Widget:
        depth, item = shown
        indent = INDENT * min(depth, MOST_INDENTS)
        room = width - indent - FOLD_WIDTH - 2 * MARK_WIDTH
        if isinstance(item, Branch):
            return self._branch_row(item, indent, room)
        entry, step = item if isinstance(item, RepeatRow) else (item, None)
        workspace = self.workspace
        draft = workspace.draft
        piece = draft.pieces[entry]
        is_copy = isinstance(piece, PrefabCopy)
        span = draft.span(entry) if step is None else draft.step_span(entry, step)
        id_ = f"piece {span.start + 1}" if step is None else f"copy {span.start + 1}"
        name, detail, surface = label(piece)
        lead = None
        if step is not None:
            name = f"{name_of(piece)} {step + 1}"
            detail = surface = ""
        if step is None and repeat_of(piece):
            is_open = draft.entry_keys[entry] in self._list.open_repeats
            lead = _fold_button(id_, Call(self._list.fold_repeat, entry), is_open)
        elif is_copy:
            tip = tr("Opens the prefab, and lists its pieces.")
            lead = _cell(
                f"Open {id_}", caption("»", 16), Call(self._list.open_copy, entry, step), tip, FOLD_WIDTH
            )
        color = shown_color(draft.plan.pieces[span.start]) if span else "white"
        is_hidden = draft.entry_keys[entry] in workspace.marks.hidden
        face = _face(swatch(color, is_copy), name, detail, f"#{span.start + 1}", room, is_hidden, surface)
        is_selected = entry in draft.selection and (step is None or workspace.focus in span)
        return row(
            Box(width=indent),
            lead or Box(width=FOLD_WIDTH),
            Button(
                id_.capitalize(),
                face,
                Call(self._choose, (entry,), step),
                focusable=False,
                tip=_tip(name, detail or surface),
            ),
            *(self._mark_buttons(id_, [entry]) if step is None else [Box(width=2 * MARK_WIDTH)]),
            skin=SELECTED if is_selected else None,
        )

    def _branch_row(self, branch: Branch, indent: float, room: float) -> Widget:
        draft = self.workspace.draft
        entries = branch.entries
        stage = branch.stage
        is_hidden = self.workspace.marks.hidden.issuperset(map(draft.entry_keys.__getitem__, entries))
        if branch.parent is None:
            assert stage
            id_ = f"stage {stage.number}"
            name = (
                f"{stage.number} · {stage.name}" if stage.name else tr("Stage {number}", number=stage.number)
            )
            face = _face(None, name, "", f"({len(entries)})", room, is_hidden)
            tip = tr("{name}. Shift-click selects its pieces.", name=name)
        else:
            id_ = f"group {draft.number(branch.parent)}" + (f" in stage {stage.number}" if stage else "")
            parent = draft.pieces[branch.parent]
            name = title(parent.id)
            icon = swatch(shown_color(draft.plan.pieces[draft.span(branch.parent).start]), True)
            # Translators: a noun, beside the group's name.
            aside = tr_in("list of pieces", "group")
            face = _face(icon, name, "", f"({len(entries)})", room, is_hidden, aside)
            number = draft.number(branch.parent)
            if stage:
                tip = tr("What rides piece {number}, “{name}”, in this stage.", number=number, name=name)
            else:
                tip = tr("What rides piece {number}, “{name}”.", number=number, name=name)
        is_open = self._list.is_open(branch)
        is_selected = not is_open and not set(entries).isdisjoint(draft.selection)
        skin = STAGE if branch.parent is None else None
        return row(
            Box(width=indent),
            _fold_button(id_, Call(self._list.fold, branch), is_open),
            Button(id_.capitalize(), face, Call(self._click_branch, branch), focusable=False, tip=tip),
            *self._mark_buttons(id_, entries),
            skin=SELECTED._replace(fill=(*SELECTED.fill[:3], 0.5)) if is_selected else skin,
        )

    def _mark_buttons(self, id_: str, entries: Sequence[int]) -> list[Widget]:
        """The eye and the padlock. A click marks all the entries, or if all are marked, none."""
        workspace = self.workspace
        keys = workspace.draft.entry_keys
        first = workspace.draft.span(entries[0])
        buttons: list[Widget] = []
        for mark, (verb, _) in VERBS.items():
            marked = workspace.marks.of(mark)
            count = len(marked.intersection(map(keys.__getitem__, entries))) if marked else 0
            on = count == len(entries)
            switch = Call(workspace.set_mark, mark, tuple(entries), not on)
            is_within = _mask(workspace.layout, mark)[first.start : first.stop].any()  # as a copy's roof is
            icon = mark_icon(mark, on, bool(count or is_within) and not on)
            buttons.append(_cell(f"{verb} {id_}", icon, switch, tr(TIPS[mark]), MARK_WIDTH))
        return buttons


def marked_notices(workspace: Workspace, layout: Layout) -> list[Widget]:
    """A button for what is hidden, if anything is, and one for what is locked. Each clears its mark."""
    notices: list[Widget] = []
    for mark, (_, verb) in VERBS.items():
        if count := int(_mask(layout, mark).sum()):
            message, keys = NOTICES[mark]
            words = caption(tr(message, count=count), 13)
            face = row(mark_icon(mark, True), words, gap=6, pad=(7, 0), skin=NOTICE, height=MARKED_HEIGHT - 4)
            clear = Call(workspace.clear_marks, mark)
            notices.append(Button(f"{verb} all", face, clear, focusable=False, tip=tr(keys)))
    return notices


def _mask(layout: Layout, mark: Mark) -> Mask:
    return layout.hidden if mark == "hidden" else layout.locked


def _cell(id_: str, content: Widget, action: Action, tip: str, width: float) -> Button:
    return Button(id_, centred(content, width=width, height=ROW_HEIGHT), action, focusable=False, tip=tip)


def _fold_button(id_: str, fold: Action, is_open: bool) -> Button:
    return _cell(f"Fold {id_}", triangle((0, 1) if is_open else (1, 0), 11), fold, "", FOLD_WIDTH)


def _face(
    icon: Widget | None, name: str, detail: str, number: str, width: float, is_faint: bool, aside: str = ""
) -> Widget:
    """A row's words. The detail has whatever room the name leaves, or else the `aside` does if it fits."""
    number_width = text_width(number, 11) + 8
    room = width - number_width - (19 if icon else 0)
    color = FAINT if is_faint else WHITE
    words: list[Text] = [one_line(name, 13, color) if icon else caption(name, 13, color)]
    left = room - text_width(name, 13)
    if (detail or aside) and left > (30 if detail else text_width(aside, 12) + 12):
        words.append(one_line(detail or aside, 12, FAINT if is_faint else MIST))
    return row(
        column(icon, width=19) if icon else None,
        row(*words, gap=5, width=room),
        column(one_line(number, 11, MIST), width=number_width, align="end"),
        height=ROW_HEIGHT,
    )


def _tip(name: str, detail: str) -> str:
    """A row's words in full, if they are long enough to be cut short."""
    words = with_label(name, detail) if detail else name
    return words if len(name + detail) > 14 else ""
