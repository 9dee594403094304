"""The pause menu. It keeps to one side, so that a course maker can see each edit take effect."""

from dataclasses import dataclass
from functools import partial

from engine.ui.widgets import Anchor, Call, Text
from game.hud.data import RunActions, continue_button
from game.hud.theme import MIST, NAVY, PRIMARY, button, centred, heading, muted, time_trial_button
from game.play.game_modes import PRACTICE
from game.play.games import Game
from game.play.solo import Solo
from game.screens.menu import Menu
from game.screens.screen import Frame
from game.screens.settings import SettingsMenu
from game.storage.bindings import ACTIONS

WIDTH = 250
SHORTCUTS = {"respawn": "respawn", "restart": "restart", "mouse_lock": "mouse lock", "hud": "HUD buttons"}


@dataclass(eq=False)
class Pause(Menu):
    """The menu over a solo run."""

    actions: RunActions
    solo: Solo
    game: Game  # as it was when the menu opened

    first_focus = "Resume"

    def anchors(self, frame: Frame) -> list[Anchor]:
        session = self.session
        actions = self.actions
        game = self.game
        plan = game.course.plan
        stage = self.solo.resumable_stage
        wide = partial(button, width=WIDTH)
        # The title card's words are repeated here, since that leaves the screen.
        title = plan.name if game.seed is None else f"{plan.name} · {plan.about}"
        with_finish = (
            wide("Show me", self.close_and(actions.show_me)),
            time_trial_button(session.choices.time_trial, self.close_and(actions.switch_trial), WIDTH),
            wide("Edit" if game.path else "Remix", Call(session.edit, game)),
        )
        practice = "Restart for a time" if game.mode == PRACTICE else "Restart as practice"
        labels = session.devices.labels
        hints = [f"{key}: {does}" for action, does in SHORTCUTS.items() for key in labels(action)[:1]]
        if looks := [key for action in ACTIONS if action.startswith("look_") for key in labels(action)[:1]]:
            hints.append(f"{', '.join(looks)}: look round")
        menu = centred(
            heading("Paused", 34),
            centred(Text(title, 15, MIST, centred=True, most_lines=2), width=WIDTH),
            wide("Resume", self.back, PRIMARY),
            wide("Respawn", self.close_and(actions.respawn)),
            wide("Restart", self.close_and(actions.restart)),
            continue_button(stage, self.close_and(actions.continue_run), WIDTH) if stage else None,
            *(with_finish if game.course.has_finish else ()),
            wide("Practice", actions.switch_practice, text=practice) if game.is_tower else None,
            wide("World map", Call(session.open_map, game.level)) if game.in_campaign else None,
            wide("Settings", Call(session.open, SettingsMenu)),
            wide("Back to picker", session.screens.go_home),
            wide("Quit", session.screens.quit),
            centred(*(muted(hint, 14) for hint in hints)),
            gap=9,
            pad=(24, 18),
            skin=NAVY,
        )
        return [Anchor(menu, 0.5 if frame.narrow else 0.04, 0.5)]

    def act(self, action: str) -> None:
        if action in ("respawn", "restart"):
            self.back()
            self._under.act(action)
