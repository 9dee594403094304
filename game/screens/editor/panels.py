"""The toolbar, and the places of the tabs and the inspector on either side of the picture."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.color import rgba
from engine.ui.interface import Interface
from engine.ui.page import MARGIN
from engine.ui.widgets import Anchor, Box, Call, Widget
from game.courses.design import PrefabCopy
from game.courses.memo import IdentityKey
from game.editor.brushes import brush_of
from game.editor.snapping import ANGLES, GRIDS, Snap
from game.editor.workspace import Workspace
from game.hud.theme import PLAIN, PRIMARY, column, row
from game.i18n import N_, NC_, tr, tr_in
from game.screens.editor.cache import Cache
from game.screens.editor.file_commands import FileCommands
from game.screens.editor.input import TOOLS
from game.screens.editor.inspector import inspector
from game.screens.editor.library_panel import LibraryPanel
from game.screens.editor.list_panel import MARKED_HEIGHT, ListPanel, marked_notices
from game.screens.editor.palette import palette
from game.screens.editor.prefab_rows import name_field
from game.screens.editor.rows import WIDTH
from game.screens.editor.widgets import PANEL, chip, flow, width_of

SIDE_WIDTH = WIDTH + 32  # the inspector's, with its margins and its scroll bar
LEAST_MIDDLE = 300
MOST_MIDDLE = 480
UNSAVED = PLAIN._replace(fill=rgba("#c96a08"))
TABS_HEIGHT = 30
TOOLBAR_SIZES = 15, 14, 13
GROUP_GAP = 14
LONGEST_SNAP = Snap(0.25, 45.0)  # to write: the toolbar's size allows for it, and so never jumps

# Makes a tab's content in every frame, given its width (less a scroll bar's) and its greatest height.
Tab = Callable[[float, float], Widget]


@dataclass(eq=False)
class Panels:
    """The toolbar, the tabs and the inspector. They are made again only when what they show changes."""

    ui: Interface
    workspace: Workspace
    files: FileCommands

    def __post_init__(self) -> None:
        self._cache = Cache()
        self._inspected: object = None
        self.library = LibraryPanel(self.ui, self.workspace)
        self._tabs: dict[str, Tab] = {
            # Translators: three tabs that share a narrow panel.
            NC_("tab", "Pieces"): self._palette,
            NC_("tab", "Prefabs"): self.library.prefab_panel,
            NC_("tab", "List"): ListPanel(self.ui, self.workspace, self.files.session.devices).content,
        }
        self._tab = "Pieces"
        self._across = 3  # the palette's columns

    @property
    def loading(self) -> bool:
        """Whether pictures are coming, for which even a still editor needs frames."""
        return self._tab == "Prefabs" and self.library.loading

    def layout(self, width: float, height: float) -> tuple[list[Anchor], float]:
        """The panels, and the width left between them. Sizes are in the widgets' units."""
        workspace = self.workspace
        document = workspace.document
        draft = workspace.draft
        ui = self.ui
        width -= 2 * MARGIN
        kind = workspace.brush and brush_of(workspace.brush)
        shown = workspace.tool, workspace.snap, kind, document.unsaved, not document.past, not document.future
        chips = self._cache.get(self._toolbar, width - 24, key=shown)
        self._across = 3 if width > 1100 else 2
        fields = self._cache.get(
            inspector,
            workspace,
            key=(
                IdentityKey(draft),
                workspace.repeat,
                workspace.link_type,
                workspace.color,
                workspace.shows_kinds,
            ),
        )
        inspected = [piece.kind for piece in draft.selected[:2]], bool(workspace.repeat)
        if inspected != self._inspected:
            self._inspected = inspected
            ui.offsets["inspector"] = 0.0
        self._ask_for_name()

        height -= 34 * len(chips.children) - 10 + 4 * MARGIN
        middle = width - 2 * SIDE_WIDTH - 2 * MARGIN
        if middle < LEAST_MIDDLE:  # the middle panels then go under the side ones
            middle = width
            height *= 0.4
        height = max(height, 60 + TABS_HEIGHT)
        tabs = self._cache.get(self._tab_chips, self._tab)
        notices = self._cache.get(marked_notices, workspace, workspace.layout)
        room = max(height - 12 - TABS_HEIGHT - MARKED_HEIGHT * len(notices), 48)
        content = self._tabs[self._tab](min(WIDTH, width - SIDE_WIDTH - 36), room)
        return [
            Anchor(column(chips, pad=(6, 5), skin=PANEL, width=width - 2, align="centre"), 0.5, 0),
            Anchor(column(tabs, content, *notices, gap=4, pad=(6, 6), skin=PANEL), 0, 0.05),
            Anchor(column(ui.scroll("inspector", fields, height - 16), pad=(10, 8), skin=PANEL), 1, 0.05),
        ], min(middle, MOST_MIDDLE)

    def _ask_for_name(self) -> None:
        """Start typing the name of a prefab that was just made, whose letters would otherwise be commands."""
        workspace = self.workspace
        if workspace.asks_for_name:
            workspace.asks_for_name = False
            match workspace.draft.selected:
                case [PrefabCopy(use=name)]:
                    self.ui.offsets["inspector"] = 0.0
                    self.ui.start_typing(name_field(workspace, name))

    def _tab_chips(self, shown: str) -> Widget:
        chips = (
            chip(f"{name} tab", Call(setattr, self, "_tab", name), text=tr_in("tab", name), on=name == shown)
            for name in self._tabs
        )
        return row(*chips, gap=4)

    def _palette(self, width: float, height: float) -> Widget:
        brush = self.workspace.brush
        kinds = self._cache.get(palette, self.workspace, brush and brush_of(brush), self._across)
        return self.ui.scroll("palette", kinds, height)

    def _toolbar(self, width: float) -> Box:
        """One row, in smaller letters if that is enough. Otherwise several, with no group split."""
        fitting = (
            size
            for size in TOOLBAR_SIZES
            if len(flow(self._tool_groups(size, LONGEST_SNAP), width, GROUP_GAP).children) == 1
        )
        groups = self._tool_groups(next(fitting, TOOLBAR_SIZES[1]), self.workspace.snap)
        return flow(groups, width, GROUP_GAP)._replace(gap=4, align="centre")

    def _tool_groups(self, size: int, snap: Snap) -> list[Box]:
        workspace = self.workspace
        document = workspace.document
        files = self.files
        sized = partial(chip, size=size)
        grid, angle = snap
        in_hand = None if workspace.brush else workspace.tool
        tools = (
            sized(
                label,
                Call(workspace.set_tool, tool),
                # Translators: a tool's tip, and the number key that chooses it.
                tr("{tip} Key {number}", tip=tr(tip), number=number),
                tr_in("tool", label),
                tool == in_hand,
            )
            for number, (tool, (label, tip)) in enumerate(TOOLS.items(), 1)
        )
        groups = [
            [
                # Translators: leaves the editor. The toolbar's buttons should be short.
                sized(N_("Exit"), files.leave, tr("Leaves the editor. Ctrl+W")),
                sized(N_("Save"), files.save, tr("Ctrl+S"), skin=UNSAVED if document.unsaved else PLAIN),
                sized(N_("Share"), files.share, tr("Makes one file of the course and its proof.")),
            ],
            [
                sized(N_("Undo"), workspace.undo, tr("Ctrl+Z"), usable=bool(document.past)),
                sized(N_("Redo"), workspace.redo, tr("Ctrl+Y"), usable=bool(document.future)),
            ],
            list(tools),
            [
                sized(
                    "Grid",
                    Call(self._next_snap, "grid", GRIDS),
                    tr("Hold Alt to drag freely."),
                    # Translators: the step to which moving snaps.
                    tr("Grid {size} m", size=format(grid, "g")) if grid else tr("Grid off"),
                ),
                sized(
                    "Angle",
                    Call(self._next_snap, "angle", ANGLES),
                    # Translators: the step to which turning snaps.
                    text=tr("Angle {degrees}°", degrees=format(angle, "g")) if angle else tr("Angle off"),
                ),
            ],
            [
                # Translators: lists the keyboard's keys.
                sized(N_("Keys"), files.list_keys, "F1"),
                sized(
                    N_("Play here"),
                    files.play_here,
                    tr("Plays from the selected piece, or the middle of the picture. Shift+F5"),
                ),
                sized(N_("Play"), files.play, tr("Plays from the start. F5"), skin=PRIMARY),
            ],
        ]
        return [row(*chips, gap=4, width=sum(width_of(each) + 4 for each in chips) - 4) for chips in groups]

    def _next_snap(self, name: str, steps: tuple[float, ...]) -> None:
        snap = self.workspace.snap
        following = (steps.index(getattr(snap, name)) + 1) % len(steps)
        self.workspace.snap = snap._replace(**{name: steps[following]})
