"""The pause menu. It keeps to one side, so that a course maker can see each edit take effect."""

from engine.ui.widgets import Anchor, Call, Text, Widget
from game.hud.readout import Actions, carry_on_button
from game.hud.theme import MIST, NAVY, PRIMARY, button, column, heading, time_trial_button
from game.play.game_modes import PRACTICE
from game.play.games import Game
from game.screens.menu import Menu
from game.screens.screen import Frame, Screen
from game.screens.session import Session
from game.screens.settings import SettingsMenu
from game.storage.bindings import ACTIONS

WIDTH = 250
SHORTCUTS = {"respawn": "respawn", "restart": "restart", "mouse_lock": "mouse lock", "hud": "HUD buttons"}


class Pause(Menu):
    first_focus = "Resume"

    def __init__(self, session: Session, under: Screen, actions: Actions, game: Game) -> None:
        super().__init__(session, under)
        self._actions = actions
        self._game = game

    def anchors(self, frame: Frame) -> list[Anchor]:
        session = self.session
        actions = self._actions
        entries: list[Widget] = [
            button("Resume", self.back, PRIMARY, WIDTH),
            button("Respawn", Call(self.close_and, actions.respawn), width=WIDTH),
            button("Restart", Call(self.close_and, actions.restart), width=WIDTH),
        ]
        if stage := actions.stage_on_offer:
            entries.append(carry_on_button(stage, Call(self.close_and, actions.carry_on), WIDTH))
        if self._game.course.has_finish:
            entries.append(button("Show me", Call(self.close_and, actions.show_me), width=WIDTH))
            switch = Call(self.close_and, actions.switch_trial)
            entries.append(time_trial_button(session.choices.time_trial, switch, WIDTH))
            edit = Call(session.edit, self._game)
            entries.append(button("Edit" if self._game.path else "Remix", edit, width=WIDTH))
        if self._game.is_tower:
            on = self._game.mode == PRACTICE
            words = "Restart for a time" if on else "Restart as practice"
            entries.append(button("Practice", actions.switch_practice, width=WIDTH, text=words))
        if self._game.in_campaign:
            entries.append(button("World map", Call(session.open_map, self._game.level), width=WIDTH))
        entries += [
            button("Settings", self._open_settings, width=WIDTH),
            button("Back to picker", session.screens.go_home, width=WIDTH),
            button("Quit", session.screens.quit, width=WIDTH),
        ]
        hints = [
            Text(f"{labels[0]}: {does}", 14, MIST)
            for action, does in SHORTCUTS.items()
            if (labels := session.devices.labels(action))
        ]
        looks = (session.devices.labels(action) for action in ACTIONS if action.startswith("look_"))
        if firsts := [labels[0] for labels in looks if labels]:
            hints.append(Text(f"{', '.join(firsts)}: look round", 14, MIST))
        menu = column(
            heading("Paused", 34),
            column(*self._title(), width=WIDTH, align="centre"),
            *entries,
            column(*hints, align="centre"),
            gap=9,
            pad=(24, 18),
            skin=NAVY,
            align="centre",
        )
        return [Anchor(menu, 0.5 if frame.narrow else 0.04, 0.5)]

    def _title(self) -> list[Widget]:
        """What the title card said, since that leaves the screen."""
        plan = self._game.course.plan
        lines = [plan.name] if self._game.seed is None else [plan.name, plan.about]
        return [Text(" · ".join(lines), 15, MIST, centred=True, most_lines=2)]

    def act(self, action: str) -> None:
        if action in ("respawn", "restart"):
            self.back()
            self._under.act(action)

    def _open_settings(self) -> None:
        self.session.screens.append(SettingsMenu(self.session, self))
