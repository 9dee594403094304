"""Playing with no window: the same app, driven by JSON lines."""

import json
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Event
from typing import Any

from engine.errors import MachineError
from engine.events import MOUSE, SCRIPT_PAD, Key, PadStick, Pointer, TextTyped, Wheel, mouse_button
from engine.geometry import Vec2, facing
from engine.gfx.driver import driver_name
from engine.gfx.renderer import Renderer
from engine.host.images import png_bytes
from engine.host.offscreen import offscreen_context
from engine.quality import HIGH, QUALITIES
from game.app import crash
from game.app.app import App
from game.cli.console import say
from game.cli.requests import Request, parse_request
from game.errors import InputError
from game.sim.movement_modes import current_mode
from game.sim.signals import names_on
from game.spelling import did_you_mean
from game.storage.files import write_file
from game.storage.outputs import check_replaceable

PNG_SIGNATURE = b"\x89PNG"
POLL_SECONDS = 0.015

Reply = dict[str, Any]


def _offscreen_renderer() -> Renderer:
    ctx = offscreen_context()
    crash.driver = driver_name(ctx)
    return Renderer(ctx, HIGH)


def _changes(held: tuple[str, ...], wanted: tuple[str, ...]) -> list[tuple[str, bool]]:
    """Each key or button that changes, and whether it goes down. Releases come first."""
    return [(name, name in wanted) for name in (*held, *wanted) if (name in held) != (name in wanted)]


class Headless:
    """Turns each request into input events and ticks, and answers with the app's state."""

    def __init__(self, app: App, open_renderer: Callable[[], Renderer] = _offscreen_renderer) -> None:
        self.app = app
        self._renderer = cache(open_renderer)  # it is opened for the first screenshot
        self._last_request = Request()  # its keys and mouse buttons are still down
        self._pointer: Vec2 = -1.0, -1.0
        app.scripted = True
        self._shown = app.screen  # the last screen, which still answers after Quit

    def serve(self, lines: Iterable[bytes]) -> None:
        """Print the state, and then a reply to each line, until the lines end or the app quits."""
        say(json.dumps(self.state()))
        lines = iter(lines)
        while self.app.running:
            line = self._wait_for_line(lines)
            if line is None:
                return
            if line.strip():
                say(json.dumps(self.answer(line)))

    def answer(self, line: bytes) -> Reply:
        """The reply to one line: the state after its request, or an error."""
        try:
            return self._carry_out(parse_request(line))
        except (InputError, MachineError) as error:
            return {"error": str(error)}

    def state(self, pieces: bool = False) -> Reply:
        """The fields that docs/commands.md lists. With `pieces`, it lists those near the player too."""
        if self.app.running:
            self.app.arrange()
            self._shown = self.app.screen
        ui = self._shown.ui
        course, state, yaw, selection, pixel_of = self._shown.report()
        movement = current_mode(course, state).movement
        reply: Reply = {
            "tick": state.tick,
            "position": state.body.position,
            "velocity": state.body.velocity,
            "grounded": state.body.ground is not None,
            "climbing": movement == "ladder",
            "movement": movement,
            "signals": sorted(names_on(course, state)),
            "finished": state.finished,
            "heading": facing(yaw),
            "distance": int(state.distance),
            "checkpoint": state.progress.checkpoint,
            "lap": state.progress.lap,
            "coins": len(state.progress.coins),
            "respawns": state.progress.respawns,
            "texts": ui.texts,
            "buttons": [button.id for button, _ in ui.buttons if button.id],
        }
        if selection is not None:
            reply["selection"] = sorted(index + 1 for index in selection)
        if race := self.app.session.screens.race:
            reply["racers"] = [
                {
                    "name": name,
                    "position": racer.body.position,
                    "checkpoint": racer.progress.checkpoint,
                    "finished": racer.finished,
                    "race_ticks": racer.progress.finish_tick or racer.tick,
                }
                | ({"lap": racer.progress.lap} if course.laps > 1 else {})
                for name, racer in race.racers()
            ]
            if code := race.join_code():
                reply["join_code"] = code
        if pieces:
            now = course if pixel_of else course.under(state)
            reply["pieces"] = []
            for index, piece in course.loaded(state.body.position):
                centre = now.piece(index).centre(state.tick)
                listed = {"kind": piece.kind, "position": centre, "size": piece.size}
                reply["pieces"].append(listed | {"screen": pixel_of(centre)} if pixel_of else listed)
        return reply

    def _wait_for_line(self, lines: Iterator[bytes]) -> bytes | None:
        """The next line, or None. Meanwhile a race's other machines get their answers, but no tick passes."""

        def poll() -> None:
            while not done.wait(POLL_SECONDS):
                self.app.poll()

        done = Event()
        with ThreadPoolExecutor(1) as thread:
            polling = thread.submit(poll) if self.app.session.screens.online else None
            try:
                line = next(lines, None)
            finally:
                done.set()
        if polling:
            polling.result()
        return line

    def _carry_out(self, request: Request) -> Reply:
        app = self.app
        # Whatever can fail comes first, so that a bad request changes nothing.
        target = None if request.click is None else self._button_middle(request.click)
        if request.screenshot:
            check_replaceable(request.screenshot, PNG_SIGNATURE, "PNG picture")
            self._renderer()

        app.poll()
        if target:
            app.handle(Pointer(MOUSE, "down", *target))
            app.handle(Pointer(MOUSE, "up", *target))
            app.handle(Pointer(MOUSE, "move", *self._pointer))
        for name, down in _changes(self._last_request.keys, request.keys):
            app.handle(Key(name, down))
        if request.pointer:
            self._pointer = request.pointer
            app.handle(Pointer(MOUSE, "move", *request.pointer))
        for name, down in _changes(self._last_request.mouse, request.mouse):
            for event in mouse_button(name, down, *self._pointer):
                app.handle(event)
        if request.wheel:
            app.handle(Wheel(request.wheel))
        if request.text:
            app.handle(TextTyped(request.text))
        # A split screen's players have controls of their own, so the session's may not know of the last move.
        if request.move != self._last_request.move or request.move != app.session.controls.stick:
            app.handle(PadStick("left", *request.move, SCRIPT_PAD))
        self._last_request = request
        for _ in range(request.ticks):
            app.tick()
        app.poll()
        if request.screenshot and app.running:
            renderer = self._renderer()
            renderer.set_quality(QUALITIES.get(app.session.settings.values.quality, HIGH))
            write_file(request.screenshot, png_bytes(renderer.capture(*app.frame(), app.size)))
        return self.state(request.pieces)

    def _button_middle(self, id_: str) -> Vec2:
        """The pixel in the middle of the button with this id, in this case if there is one, or in any."""
        self.app.arrange()
        rects = {button.id: rect for button, rect in self.app.screen.ui.buttons if button.id}
        matches = [known for known in rects if known.lower() == id_.lower()]
        if not matches:
            raise InputError(f"There is no button {id_[:80]!r} on the screen.{did_you_mean(id_, rects)}")
        return rects[id_ if id_ in rects else matches[0]].middle
