"""The editor's screen: it joins the bench, the hands, the panels and the proof."""

from engine.color import rgba
from engine.events import InputEvent, PadButton
from engine.geometry import Vec2, Vec3, add
from engine.scene import Scene
from engine.ui.layout import plate
from engine.ui.page import usual_scale
from engine.ui.sprites import Quads, Rect
from engine.ui.widgets import Pin, Skin, Text, Widget
from game.courses.course import Course
from game.courses.files import MOST_BYTES
from game.courses.fixed import FixedCourse
from game.editor.bench import Bench
from game.editor.document import Document
from game.editor.draft import Same
from game.editor.problems import Problem
from game.editor.proof import Proof
from game.editor.size import too_large
from game.hud.theme import column, row
from game.hud.toasts import MISTAKE, name_tag
from game.screens.editor.errands import Errands
from game.screens.editor.hands import Hands
from game.screens.editor.hints import Hints, advice, flying_keys
from game.screens.editor.panels import Panels, tags
from game.screens.editor.parts import chip
from game.screens.editor.picture import Picture
from game.screens.editor.status import Timeline, status
from game.screens.screen import Screen
from game.screens.session import Session, Subject
from game.sim.state import Body, State

BOX = Skin(rgba("#ffffff", 0.18), 0, rgba("#ffffff", 0.95), 2)
CLASH = "The file has been changed on disk. If you save, that version is kept as a copy."


class Editor(Screen):
    def __init__(self, session: Session, subject: Subject) -> None:
        """Raises InputError for a file that cannot be read."""
        super().__init__()
        self.session = session
        say = session.toasts.say
        self.document = Document.open(session.folder, subject, say)
        self.bench = Bench(self.document, session.clipboard, say, session.settings.values.fov)
        self.proof = Proof(session.folder)
        self._timeline = Timeline()
        self._hints = Hints(session.saves)
        self.errands = Errands(session, self, self.bench, self.proof, self._hints)
        commands = self.errands.commands | {"space": self._timeline.toggle}
        self._hands = Hands(session, self.ui, self.bench, commands)
        self._panels = Panels(self.ui, self.bench, commands)
        self._picture = Picture(self.bench, self._hands.mouse, self.proof)
        self._course: Course | None = None

    @property
    def course(self) -> Course:
        plan = self._hands.mouse.shown.plan
        if self._course is None or self._course.plan is not plan:
            self._course = FixedCourse(plan)
        return self._course

    @property
    def state(self) -> State:
        return State(self.bench.tick, Body(self.bench.draft.plan.spawn))

    @property
    def yaw(self) -> float:
        return self.bench.flight.yaw

    @property
    def subject(self) -> object:
        return Same(self.bench.draft), Same(self.proof.prover.verdict), self.bench.flight.eye

    @property
    def selection(self) -> tuple[int, ...]:
        return self.bench.draft.selection

    def pixel_of(self, point: Vec3) -> Vec2 | None:
        at = self._hands.lens.pixel(point)
        return (round(at[0], 1), round(at[1], 1)) if at and Rect(0, 0, *self.size).holds(*at) else None

    @property
    def still(self) -> bool:
        return not (self._hands.active or self._timeline.running)

    def intercept(self, event: InputEvent) -> bool:
        if event == PadButton("b", True):
            self.errands.leave()
            return True
        self._hands.size, dragging = self.size, self._hands.mouse.drag
        before = len(self.bench.draft.pieces)
        used = self._hands.handle(event)
        self._hints.done("place" if len(self.bench.draft.pieces) > before else "drag" if dragging else "")
        return used

    def repeat(self, key: str) -> None:
        self._hands.repeat(key)

    def tick(self) -> None:
        self._hands.tick()
        if not self._hands.mouse.busy:  # or what is being dragged would move from under the pointer
            self._timeline.advance()
        self._hints.done("fly" if self.bench.flight.moving else "")

    def poll(self) -> None:
        if self.session.screens[-1] is self and not self._hands.busy and not self.ui.typing:
            self.document.follow_disk()
        self.document.keep_copy()
        self.proof.recall(self.bench.draft)
        self.proof.follow(self.bench.draft.plan)

    def pins(self, narrow: bool) -> list[Pin]:
        bench = self.bench
        mouse = self._hands.mouse
        scale = usual_scale(self.size) * self.session.settings.values.hud_scale
        self._refresh()
        pins = self._panels.pins((self.size[0] / scale, self.size[1] / scale))
        width = self.toast_width = self._panels.middle_width
        cycle = self._picture.surroundings.longest_cycle
        verdict = self.proof.prover.verdict
        time = [self._timeline.row(cycle, width - 20)] if cycle else []
        pins.append(Pin(status(self.ui, self.proof, self._show, width, *time), 0.5, 1))
        if self.document.clash:
            pins.append(Pin(self._clash(width), 0.5, 0))
        if self.document.unsaved and self.document.size > MOST_BYTES:
            words = Text(too_large(self.document.size), 14)
            pins.append(Pin(column(words, pad=(12, 8), skin=MISTAKE, width=width), 0.5, 0))
        if card := self._hints.card(width, flying_keys(self.session.devices)):
            pins.append(Pin(card, 0.5, 0))
        hovered = self.ui.hovered
        if line := advice(bench, mouse.lens, hovered.tip if hovered else "", width):
            pins.append(Pin(line, 0.5, 1))
        if hovered and hovered.label == "Play here":
            pins += self._here_tag()
        stop = bench.layout.pieces[verdict.miss.jump.from_piece - 1] if verdict.miss else None
        over = add(stop.centre(bench.tick), (0.0, stop.size[1] / 2 + 0.5, 0.0)) if stop else None
        return [*pins, *tags(mouse, mouse.arcs(verdict.route), over)]

    def scene(self, blend: float, aspect: float, fov: float, reduced_motion: bool) -> Scene:
        self._refresh()
        character = self.session.choices.character(self.bench.draft.plan)
        return self._picture.scene(self.bench.flight.camera(blend), aspect, character)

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
        elif not self.bench.put_down():
            if not (self.selection or self.bench.point):
                self.session.toasts.say("To leave the editor, click Exit.")
            self.bench.select([])

    def start_button(self) -> None:
        self.errands.leave()

    def pause(self) -> None:
        self._hands.let_go()

    def close(self) -> None:
        self.proof.prover.close()
        self.document.close()

    def _refresh(self) -> None:
        """Nothing that is drawn may name a piece of an earlier draft."""
        self._hands.size, self.bench.tick = self.size, self._timeline.tick
        if not self.selection:  # as after the file is loaded again
            self.bench.repeat = self.bench.bond = None
        self.proof.follow(self.bench.draft.plan)
        self._hands.aim()

    def _show(self, problem: Problem) -> None:
        self.bench.put_down()
        self.bench.select(problem.pieces, ("spawn",) * problem.at_spawn)
        self.bench.frame(problem.beside)

    def _here_tag(self) -> list[Pin]:
        bench = self.bench
        lens = self._hands.lens
        at: Vec2 | None = 0.5, 0.5
        if self.selection:
            at = lens.camera.project(bench.layout.pieces[self.selection[-1]].centre(bench.tick), lens.aspect)
        return [name_tag("Here", *at)] if at else []

    def _clash(self, width: float) -> Widget:
        load = chip("Load from disk", self.errands.commands["load"], text="Load it")
        return row(
            column(Text(CLASH, 14), width=width - 100), load, gap=8, pad=(12, 8), skin=MISTAKE, width=width
        )
