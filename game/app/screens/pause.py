"""The pause menu. It keeps to one side, so that a course maker can see each edit take effect."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.ui.widgets import Call, Pin, Text, Widget
from game.app.screens.screen import Menu
from game.app.screens.settings import SettingsMenu
from game.app.session import Session
from game.view.theme import CHOSEN, MIST, NAVY, PLAIN, PRIMARY, button, column, heading

if TYPE_CHECKING:
    from game.app.screens.play import Play

WIDTH = 250
SHORTCUTS = {"respawn": "respawn", "restart": "restart", "mouse_lock": "mouse lock", "hud": "HUD buttons"}


class Pause(Menu):
    first_focus = "Resume"

    def __init__(self, session: Session, play: Play) -> None:
        super().__init__(session, play)
        self._play = play

    def pins(self, narrow: bool) -> list[Pin]:
        session, play = self.session, self._play
        entries: list[Widget] = [
            button("Resume", self.back, PRIMARY, WIDTH),
            button("Respawn", Call(self._resume_with, play.respawn), width=WIDTH),
            button("Restart", Call(self._resume_with, play.restart), width=WIDTH),
        ]
        if play.run.game.goal:
            entries.append(button("Show me", Call(self._resume_with, play.show_me), width=WIDTH))
            entries.append(time_trial_button(session, Call(self._resume_with, play.switch_trial), WIDTH))
        entries += [
            button("Settings", self._open_settings, width=WIDTH),
            button("Back to picker", session.go_home, width=WIDTH),
            button("Quit", session.quit, width=WIDTH),
        ]
        hints = [
            Text(f"{session.bound_to(action)}: {does}", 14, MIST)
            for action, does in SHORTCUTS.items()
            if session.bound_to(action)
        ]
        menu = column(
            heading("Paused", 34),
            *entries,
            column(*hints, align="centre"),
            gap=9,
            pad=(24, 18),
            skin=NAVY,
            align="centre",
        )
        return [Pin(menu, 0.5 if narrow else 0.04, 0.5)]

    def act(self, action: str) -> None:
        if action in ("respawn", "restart"):
            self.back()
            self._play.act(action)

    def _resume_with(self, action: Callable[[], None]) -> None:
        self.back()
        action()

    def _open_settings(self) -> None:
        self.session.open(SettingsMenu(self.session, self))


def time_trial_button(session: Session, switch: Callable[[], object], width: float) -> Widget:
    on = session.time_trial
    return button(
        "Time trial", switch, CHOSEN if on else PLAIN, width, f"Time trial: {'on' if on else 'off'}"
    )
