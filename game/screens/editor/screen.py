"""The editor's screen: it joins the workspace, the input, the panels, the view and the proof."""

from collections.abc import Iterator

from engine.color import rgba
from engine.events import InputEvent
from engine.geometry import Vec2, Vec3, add
from engine.scene import Scene
from engine.ui.layout import plate
from engine.ui.page import usual_scale
from engine.ui.sprites import Quads, Rect
from engine.ui.widgets import Action, Anchor, Skin, Text
from game.courses.files import MOST_BYTES
from game.courses.fixed import FixedCourse
from game.courses.memo import IdentityKey
from game.editor.document import CourseDocument
from game.editor.handles import FIRST
from game.editor.limits import too_large
from game.editor.problems import ProblemFocus
from game.editor.validation import Validation
from game.editor.workspace import Workspace
from game.hud.theme import PILL, column, row
from game.hud.toasts import MISTAKE, name_tag, note
from game.i18n import N_, tr
from game.screens.editor.cache import Cache
from game.screens.editor.draft_view import DraftView
from game.screens.editor.file_commands import FileCommands
from game.screens.editor.gizmos import GRADES, HARD, OUTCOMES
from game.screens.editor.hints import Hints, advice
from game.screens.editor.input import EditorInput
from game.screens.editor.panels import Panels
from game.screens.editor.prefab_rows import open_banner
from game.screens.editor.status import Timeline, status
from game.screens.editor.tags import clear_of, tag
from game.screens.editor.widgets import chip, width_of
from game.screens.navigation import is_press
from game.screens.screen import Activity, Frame, Screen, ScreenReport
from game.screens.session import Session, Subject
from game.sim.state import Body, State

SELECTION_BOX = Skin(rgba("#ffffff", 0.18), 0, rgba("#ffffff", 0.95), 2)
CONFLICT = N_("The file has been changed on disk. If you save, that version is kept as a copy.")


class Editor(Screen):
    """The course editor."""

    chooses_music = False  # asking would build a course for every edit

    def __init__(self, session: Session, subject: Subject) -> None:
        """Raises InputError for a file that cannot be read."""
        super().__init__()
        self.session = session
        say = session.toasts.say
        self.document = CourseDocument.open(session.folder, subject, say)
        self.workspace = workspace = Workspace(
            self.document, session.clipboard, say, session.settings.values.fov
        )
        self.validation = Validation(session.folder)
        self._timeline = Timeline()
        self._hints = Hints(session.saves)
        self.file_commands = files = FileCommands(session, workspace, self.validation, self._hints)
        keys: dict[str, Action] = {
            "ctrl+s": files.save,
            "ctrl+w": files.leave,
            "f1": files.list_keys,
            "f5": files.play,
            "shift+f5": files.play_here,
            "space": self._timeline.toggle,
        }
        self.input = EditorInput(session, self.ui, workspace, keys)
        self.mouse = self.input.mouse
        self._panels = Panels(self.ui, workspace, files)
        self._view = DraftView(workspace, self.mouse, self.validation)
        self._cache = Cache()

    def pixel_of(self, point: Vec3) -> Vec2 | None:
        """The pixel at which a world point is drawn, or None if it is off screen."""
        at = self.input.projection.pixel(point)
        return (round(at[0], 1), round(at[1], 1)) if at and Rect(0, 0, *self.input.size).holds(*at) else None

    @property
    def activity(self) -> Activity:
        is_moving = self.session.devices.held or self.workspace.fly_camera.moving or self._timeline.running
        return Activity.ANIMATED if is_moving or self._panels.loading else Activity.STILL

    def report(self) -> ScreenReport:
        workspace = self.workspace
        course = self._cache.get(FixedCourse, self.mouse.shown.plan)
        state = State(workspace.tick, Body(workspace.draft.plan.spawn))
        selected = tuple(workspace.draft.spans(workspace.draft.selection))
        return ScreenReport(course, state, workspace.fly_camera.yaw, selected, self.pixel_of)

    def intercept(self, event: InputEvent) -> bool:
        if is_press(event, "b", "start"):
            self.file_commands.leave()
            return True
        if self.mouse.drag:
            self._hints.done("drag")
        before = len(self.workspace.draft.pieces)
        used = self.input.handle(event)
        if len(self.workspace.draft.pieces) > before:
            self._hints.done("place")
        return used

    def tick(self) -> None:
        self.input.tick()
        if not self.mouse.busy:  # or what is being dragged would move from under the pointer
            self._timeline.advance()
        if self.workspace.fly_camera.moving:
            self._hints.done("fly")

    def poll(self) -> None:
        if self.session.screens[-1] is self and not self.input.busy and not self.ui.typing:
            self.document.check_disk()
        self.document.autosave()
        draft = self.workspace.draft
        self.validation.load_saved_win(draft)
        self.validation.follow(draft.plan)
        self.revision = (
            IdentityKey(draft),
            IdentityKey(self.validation.solver.verdict),
            self.workspace.fly_camera.eye,
        )

    def anchors(self, frame: Frame) -> list[Anchor]:
        self._refresh(frame)
        document = self.document
        scale = usual_scale(frame.size) * self.session.settings.values.hud_scale
        anchors, width = self._panels.layout(frame.size[0] / scale, frame.size[1] / scale)
        self.toast_width = width
        cycle = self._view.renderer.longest_cycle
        timeline = [self._timeline.row(cycle, width - 20)] if cycle else []
        design = document.draft.root.design
        verdict = status(self.ui, self.validation, design, self._show_problem, width, *timeline)
        anchors.append(Anchor(verdict, 0.5, 1))
        if document.conflict:
            load = chip("Load from disk", self.file_commands.load_from_disk, text=tr("Load it"))
            warning = row(
                column(Text(tr(CONFLICT), 14), width=width - width_of(load) - 40),
                load,
                gap=8,
                pad=(12, 8),
                skin=MISTAKE,
                width=width,
            )
            anchors.append(Anchor(warning, 0.5, 0))
        if document.unsaved and document.size > MOST_BYTES:
            warning = column(Text(too_large(document.size), 14), pad=(12, 8), skin=MISTAKE, width=width)
            anchors.append(Anchor(warning, 0.5, 0))
        if self.workspace.draft.outer:
            anchors.append(Anchor(open_banner(self.workspace, width), 0.5, 0))
        elif card := self._hints.card(width, self.session.devices):
            anchors.append(Anchor(card, 0.5, 0))
        hovered = self.ui.hovered
        tip = hovered.tip if hovered else self.mouse.advice
        if line := advice(self.workspace, self.mouse.projection, tip, width):
            anchors.append(Anchor(line, 0.5, 1))
        if self.session.devices.in_use == "pad":
            anchors.append(note(tr("The editor needs a mouse. B leaves it."), room=width))
        if document.writing:
            anchors.append(note(tr("Saving…")))
        return [*anchors, *self._tags()]

    def scene(self, frame: Frame) -> Scene:
        self._refresh(frame)
        character = self.session.choices.character(self.workspace.draft.plan)
        return self._view.scene(self.workspace.fly_camera.camera(frame.blend), frame.aspect, character)

    def overlay(self) -> list[Quads]:
        mouse = self.mouse
        groups = self.ui.overlay()
        if mouse.box_corner and mouse.pixel:
            (left, right), (top, bottom) = (
                sorted(map(round, pair)) for pair in zip(mouse.box_corner, mouse.pixel, strict=True)
            )
            groups.insert(0, plate(SELECTION_BOX, Rect(left, top, right - left, bottom - top), 1.0))
        return groups

    def back(self) -> None:
        workspace = self.workspace
        if self.input.busy:
            self.input.release_all()
        elif not workspace.cancel_mode():
            if workspace.draft.selection or workspace.point:
                workspace.select([])
            elif workspace.draft.outer:
                workspace.close_prefab()
            else:
                workspace.say(tr("To leave the editor, click Exit."))

    def pause(self) -> None:
        self.input.release_all()

    def close(self) -> None:
        self.validation.solver.close()
        self._panels.library.close()
        self.document.close()

    def _refresh(self, frame: Frame) -> None:
        """Bring everything up to date, so that nothing which is drawn names a piece of an earlier draft."""
        workspace = self.workspace
        self.input.size = frame.size
        workspace.tick = self._timeline.tick
        if not workspace.draft.selection:  # as after the file is loaded again
            workspace.repeat = workspace.link_type = None
        self.validation.follow(workspace.draft.plan)
        self.input.track_pointer()

    def _show_problem(self, problem: ProblemFocus) -> None:
        self.workspace.cancel_mode()
        self.workspace.select_pieces(problem.pieces, ("spawn",) * problem.at_spawn)
        self.workspace.frame(problem.beside)

    def _tags(self) -> Iterator[Anchor]:
        """The labels: for "Play here", a drag, and the arcs and guides or where the solver stopped."""
        workspace = self.workspace
        mouse = self.mouse
        projection = mouse.projection
        pieces = workspace.layout.pieces
        focus = workspace.focus
        verdict = self.validation.solver.verdict
        hovered = self.ui.hovered
        if hovered and hovered.action is self.file_commands.play_here:
            at: Vec2 | None = 0.5, 0.5
            if focus is not None:
                at = projection.camera.project(pieces[focus].centre(workspace.tick), projection.aspect)
            if at:
                # Translators: marks where “Play here” would start.
                yield name_tag(tr("Here"), *at)
        if mouse.drag and mouse.drag.words and mouse.pixel:
            x, y = mouse.pixel
            yield tag(mouse.drag.words, PILL.fill[:3], x / projection.size[0], y / projection.size[1] - 0.03)
        spots = [
            (arc.words, max(arc.points, key=lambda p: p[1]), GRADES[arc.grade])
            for arc in mouse.arcs(verdict.route)
        ]
        knobs = [handle.centre for handle in mouse.handles if handle.operation in FIRST]
        for guide in mouse.guides():
            spots.append((guide.words, guide.label_at, OUTCOMES[guide.outcome]))
            knobs += guide.ends
        if verdict.miss and not spots:
            stop = pieces[verdict.miss.jump.from_piece - 1]
            above = add(stop.centre(workspace.tick), (0.0, stop.size[1] / 2 + 0.5, 0.0))
            # Translators: marks the last piece that the solver reached.
            spots = [(tr("It gets this far"), above, HARD)]
        avoided = list(filter(None, map(projection.pixel, knobs)))
        width, height = projection.size
        for text, point, (red, green, blue) in spots:
            if at := projection.pixel(add(point, (0.0, 0.3, 0.0))):
                x = clear_of(avoided, text, at, self.ui.page.scale)
                yield tag(text, (red * 0.66, green * 0.6, blue * 0.6), x / width, at[1] / height)
