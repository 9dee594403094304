"""The editor's screen: it joins the bench, the hands, the panels and the proof."""

from engine.color import rgba
from engine.events import InputEvent, KeyRepeat, PadButton
from engine.geometry import Vec2, Vec3, add
from engine.scene import Scene
from engine.ui.layout import plate
from engine.ui.page import usual_scale
from engine.ui.sprites import Quads, Rect
from engine.ui.widgets import Anchor, Skin, Text, Widget
from game.courses.course import Course
from game.courses.files import MOST_BYTES
from game.courses.fixed import FixedCourse
from game.editor.document import Document
from game.editor.draft import Same
from game.editor.problems import Culprits
from game.editor.proof import Proof
from game.editor.size import too_large
from game.editor.workspace import Workspace
from game.hud.theme import column, row
from game.hud.toasts import MISTAKE, name_tag
from game.screens.editor.draft_view import DraftView
from game.screens.editor.file_commands import FileCommands
from game.screens.editor.hints import Hints, advice, flying_keys
from game.screens.editor.input import EditorInput
from game.screens.editor.panels import Panels, tags
from game.screens.editor.parts import chip
from game.screens.editor.status import Timeline, status
from game.screens.navigation import is_start_button
from game.screens.screen import Activity, Frame, Screen, ScreenReport
from game.screens.session import Session, Subject
from game.sim.state import Body, State

BOX = Skin(rgba("#ffffff", 0.18), 0, rgba("#ffffff", 0.95), 2)
CLASH = "The file has been changed on disk. If you save, that version is kept as a copy."


class Editor(Screen):
    chooses_music = False  # asking would build a course for every edit

    def __init__(self, session: Session, subject: Subject) -> None:
        """Raises InputError for a file that cannot be read."""
        super().__init__()
        self.session = session
        say = session.toasts.say
        self.document = Document.open(session.folder, subject, say)
        self.workspace = Workspace(self.document, session.clipboard, say, session.settings.values.fov)
        self.proof = Proof(session.folder)
        self._timeline = Timeline()
        self._hints = Hints(session.saves)
        self.file_commands = FileCommands(session, self, self.workspace, self.proof, self._hints)
        commands = self.file_commands.commands | {"space": self._timeline.toggle}
        self._hands = EditorInput(session, self.ui, self.workspace, commands)
        self._panels = Panels(self.ui, self.workspace, commands)
        self._picture = DraftView(self.workspace, self._hands.mouse, self.proof)
        self._course: Course | None = None

    @property
    def course(self) -> Course:
        plan = self._hands.mouse.shown.plan
        if self._course is None or self._course.plan is not plan:
            self._course = FixedCourse(plan)
        return self._course

    @property
    def selection(self) -> tuple[int, ...]:
        return self.workspace.draft.selection

    def pixel_of(self, point: Vec3) -> Vec2 | None:
        at = self._hands.lens.pixel(point)
        return (round(at[0], 1), round(at[1], 1)) if at and Rect(0, 0, *self._hands.size).holds(*at) else None

    @property
    def activity(self) -> Activity:
        return Activity.ANIMATED if self._hands.active or self._timeline.running else Activity.STILL

    def report(self) -> ScreenReport:
        workspace = self.workspace
        state = State(workspace.tick, Body(workspace.draft.plan.spawn))
        return ScreenReport(self.course, state, workspace.flight.yaw, self.selection, self.pixel_of)

    def intercept(self, event: InputEvent) -> bool:
        if isinstance(event, KeyRepeat):
            self._hands.repeat(event.name)
            return True
        if event == PadButton("b", True) or is_start_button(event):
            self.file_commands.leave()
            return True
        dragging = self._hands.mouse.drag
        before = len(self.workspace.draft.pieces)
        used = self._hands.handle(event)
        self._hints.done("place" if len(self.workspace.draft.pieces) > before else "drag" if dragging else "")
        return used

    def tick(self) -> None:
        self._hands.tick()
        if not self._hands.mouse.busy:  # or what is being dragged would move from under the pointer
            self._timeline.advance()
        self._hints.done("fly" if self.workspace.flight.moving else "")

    def poll(self) -> None:
        if self.session.screens[-1] is self and not self._hands.busy and not self.ui.typing:
            self.document.follow_disk()
        self.document.keep_copy()
        self.proof.load_saved_clear(self.workspace.draft)
        self.proof.follow(self.workspace.draft.plan)
        self.revision = Same(self.workspace.draft), Same(self.proof.solver.verdict), self.workspace.flight.eye

    def anchors(self, frame: Frame) -> list[Anchor]:
        workspace = self.workspace
        mouse = self._hands.mouse
        scale = usual_scale(frame.size) * self.session.settings.values.hud_scale
        self._refresh(frame)
        anchors = self._panels.anchors((frame.size[0] / scale, frame.size[1] / scale))
        width = self.toast_width = self._panels.middle_width
        cycle = self._picture.surroundings.longest_cycle
        verdict = self.proof.solver.verdict
        time = [self._timeline.row(cycle, width - 20)] if cycle else []
        anchors.append(Anchor(status(self.ui, self.proof, self._show, width, *time), 0.5, 1))
        if self.document.clash:
            anchors.append(Anchor(self._clash(width), 0.5, 0))
        if self.document.unsaved and self.document.size > MOST_BYTES:
            words = Text(too_large(self.document.size), 14)
            anchors.append(Anchor(column(words, pad=(12, 8), skin=MISTAKE, width=width), 0.5, 0))
        if card := self._hints.card(width, flying_keys(self.session.devices)):
            anchors.append(Anchor(card, 0.5, 0))
        hovered = self.ui.hovered
        if line := advice(workspace, mouse.lens, hovered.tip if hovered else "", width):
            anchors.append(Anchor(line, 0.5, 1))
        if hovered and hovered.id == "Play here":
            anchors += self._here_tag()
        stop = workspace.layout.pieces[verdict.miss.jump.from_piece - 1] if verdict.miss else None
        over = add(stop.centre(workspace.tick), (0.0, stop.size[1] / 2 + 0.5, 0.0)) if stop else None
        return [*anchors, *tags(mouse, mouse.arcs(verdict.route), over)]

    def scene(self, frame: Frame) -> Scene:
        self._refresh(frame)
        character = self.session.choices.character(self.workspace.draft.plan)
        return self._picture.scene(self.workspace.flight.camera(frame.blend), frame.aspect, character)

    def overlay(self) -> list[Quads]:
        mouse = self._hands.mouse
        groups = self.ui.overlay()
        if mouse.box_corner and mouse.pixel:
            (left, right), (top, bottom) = (
                sorted(map(round, pair)) for pair in zip(mouse.box_corner, mouse.pixel, strict=True)
            )
            groups.insert(0, plate(BOX, Rect(left, top, right - left, bottom - top), 1.0))
        return groups

    def back(self) -> None:
        if self._hands.busy:
            self._hands.let_go()
        elif not self.workspace.put_down():
            if not (self.selection or self.workspace.point):
                self.session.toasts.say("To leave the editor, click Exit.")
            self.workspace.select([])

    def pause(self) -> None:
        self._hands.let_go()

    def close(self) -> None:
        self.proof.solver.close()
        self.document.close()

    def _refresh(self, frame: Frame) -> None:
        """Nothing that is drawn may name a piece of an earlier draft."""
        self._hands.size = frame.size
        self.workspace.tick = self._timeline.tick
        if not self.selection:  # as after the file is loaded again
            self.workspace.repeat = self.workspace.bond = None
        self.proof.follow(self.workspace.draft.plan)
        self._hands.aim()

    def _show(self, problem: Culprits) -> None:
        self.workspace.put_down()
        self.workspace.select(problem.pieces, ("spawn",) * problem.at_spawn)
        self.workspace.frame(problem.beside)

    def _here_tag(self) -> list[Anchor]:
        workspace = self.workspace
        lens = self._hands.lens
        at: Vec2 | None = 0.5, 0.5
        if self.selection:
            at = lens.camera.project(
                workspace.layout.pieces[self.selection[-1]].centre(workspace.tick), lens.aspect
            )
        return [name_tag("Here", *at)] if at else []

    def _clash(self, width: float) -> Widget:
        load = chip("Load from disk", self.file_commands.commands["load"], text="Load it")
        return row(
            column(Text(CLASH, 14), width=width - 100), load, gap=8, pad=(12, 8), skin=MISTAKE, width=width
        )
