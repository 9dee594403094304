"""Laying the editor's panels out round the picture, and the tags that stand in it."""

from collections.abc import Callable, Iterator, Mapping

from engine.color import Rgb, rgba
from engine.geometry import Vec2, Vec3, add
from engine.ui.interface import Interface
from engine.ui.page import MARGIN
from engine.ui.widgets import Anchor, Box, Call, Skin, Text, Widget
from game.editor.arcs import JumpArc
from game.editor.draft import Same
from game.editor.mouse import Mouse
from game.editor.snapping import ANGLES, GRIDS
from game.editor.workspace import Workspace
from game.hud.theme import PILL, PLAIN, PRIMARY, column
from game.screens.editor import gizmos
from game.screens.editor.input import TOOLS
from game.screens.editor.inspector import Inspector
from game.screens.editor.palette import palette
from game.screens.editor.parts import PANEL, chip, flow
from game.screens.editor.rows import WIDTH

SIDE_WIDTH = WIDTH + 32  # the inspector's, with its margins and its scroll bar
LEAST_MIDDLE = 300
MOST_MIDDLE = 480
UNSAVED = PLAIN._replace(fill=rgba("#c96a08"))
TOOL_TIPS = (
    "Draws a box from anywhere, and drags only what is selected.",
    "Arrows that move it.",
    "Knobs that resize it.",
    "Rings that turn it.",
)


class Panels:
    """The toolbar, the palette and the inspector. They are made again only when what they show changes."""

    def __init__(
        self, ui: Interface, workspace: Workspace, commands: Mapping[str, Callable[[], object]]
    ) -> None:
        self._ui = ui
        self._workspace = workspace
        self._commands = commands
        self._inspector = Inspector(workspace)
        self._made: dict[str, tuple[object, Widget]] = {}
        self._inspected: object = None
        self._toolbar_height = 0
        self.middle_width: float = MOST_MIDDLE

    def anchors(self, room: Vec2) -> list[Anchor]:
        """`room` is the window's size, in the widgets' units."""
        workspace = self._workspace
        ui = self._ui
        document = self._workspace.document
        width, height = room[0] - 2 * MARGIN, room[1] - 2 * MARGIN
        between = width - 2 * SIDE_WIDTH - 2 * MARGIN
        self.middle_width = min(between if between >= LEAST_MIDDLE else width, MOST_MIDDLE)
        state = (
            width,
            workspace.tool,
            workspace.snap,
            bool(workspace.brush),
            document.unsaved,
            not document.past,
            not document.future,
        )
        toolbar = self._kept("toolbar", state, lambda: self._toolbar(width))
        height = max(
            (height - self._toolbar_height - 2 * MARGIN) * (1 if between >= LEAST_MIDDLE else 0.4), 60
        )

        draft = workspace.draft
        kind = workspace.brush.kind if workspace.brush else ""
        across = 3 if width > 1100 else 2
        if (
            inspected := (tuple(piece.kind for piece in draft.selected[:2]), bool(workspace.repeat))
        ) != self._inspected:
            self._inspected = inspected
            ui.offsets["inspector"] = 0.0
        fields = self._kept(
            "fields", (Same(draft), workspace.repeat, workspace.bond), self._inspector.content
        )
        state_of_palette = kind, across, height, ui.offsets.get("palette")
        return [
            Anchor(toolbar, 0.5, 0),
            Anchor(
                self._kept(
                    "palette",
                    state_of_palette,
                    lambda: palette(ui, kind, workspace.take_brush, across, height),
                ),
                0,
                0.05,
            ),
            Anchor(column(ui.scroll("inspector", fields, height - 16), pad=(10, 8), skin=PANEL), 1, 0.05),
        ]

    def _kept(self, name: str, state: object, make: Callable[[], Widget]) -> Widget:
        if name not in self._made or self._made[name][0] != state:
            self._made[name] = state, make()
        return self._made[name][1]

    def _toolbar(self, width: float) -> Widget:
        workspace = self._workspace
        document = self._workspace.document
        do = self._commands
        gap = Box(width=8)
        grid, angle = workspace.snap
        chips: list[Widget] = [
            chip("Exit", do["ctrl+w"], size=15, tip="Leaves the editor. Ctrl+W"),
            chip("Save", do["ctrl+s"], size=15, tip="Ctrl+S", skin=UNSAVED if document.unsaved else PLAIN),
            chip("Share", do["share"], size=15, tip="Makes one file of the course and its proof."),
            gap,
            chip("Undo", workspace.undo, size=15, tip="Ctrl+Z", usable=bool(document.past)),
            chip("Redo", workspace.redo, size=15, tip="Ctrl+Y", usable=bool(document.future)),
            gap,
            *(
                chip(
                    tool.title(),
                    Call(workspace.take_tool, tool),
                    tool == workspace.tool and not workspace.brush,
                    tip=f"{tip} Key {n}",
                    size=15,
                )
                for n, (tool, tip) in enumerate(zip(TOOLS, TOOL_TIPS, strict=True), 1)
            ),
            gap,
            chip(
                "Grid",
                self._next_grid,
                text=f"Grid {grid:g} m" if grid else "Grid off",
                size=15,
                tip="Hold Alt to drag freely.",
            ),
            chip("Angle", self._next_angle, text=f"Angle {angle:g}°" if angle else "Angle off", size=15),
            gap,
            chip("Keys", do["f1"], size=15, tip="F1"),
            chip(
                "Play here",
                do["shift+f5"],
                size=15,
                tip="Plays from the selected piece, or the middle of the picture. Shift+F5",
            ),
            chip("Play", do["f5"], size=15, skin=PRIMARY, tip="Plays from the start. F5"),
        ]
        rows = flow(chips, width - 24)
        self._toolbar_height = 34 * len(rows.children) - 10
        return column(rows, pad=(6, 5), skin=PANEL, width=width - 2, align="centre")

    def _next_grid(self) -> None:
        snap = self._workspace.snap
        self._workspace.snap = snap._replace(grid=GRIDS[(GRIDS.index(snap.grid) + 1) % len(GRIDS)])

    def _next_angle(self) -> None:
        snap = self._workspace.snap
        self._workspace.snap = snap._replace(angle=ANGLES[(ANGLES.index(snap.angle) + 1) % len(ANGLES)])


def tags(mouse: Mouse, arcs: list[JumpArc], stop: Vec3 | None) -> Iterator[Anchor]:
    lens = mouse.lens
    (width, height) = mouse.lens.size
    if mouse.drag and mouse.drag.words and mouse.pixel:
        yield Anchor(
            _tag(mouse.drag.words, PILL.fill[:3]),
            mouse.pixel[0] / width,
            mouse.pixel[1] / height - 0.03,
            True,
        )
    spots = [(arc.words, max(arc.points, key=lambda p: p[1]), gizmos.GRADES[arc.grade]) for arc in arcs]
    spots += [("It gets this far", stop, gizmos.GRADES["hard"])] if stop and not arcs else []
    for text, point, (red, green, blue) in spots:
        if at := lens.camera.project(add(point, (0.0, 0.3, 0.0)), lens.aspect):
            yield Anchor(_tag(text, (red * 0.66, green * 0.6, blue * 0.6)), *at, tag=True)


def _tag(text: str, color: Rgb) -> Widget:
    return column(Text(text, 14, face="heading", most_lines=1), pad=(8, 2), skin=Skin((*color, 0.95), 10))
