"""The pause menu. It keeps to one side, so that a course maker can see each edit take effect."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.ui.widgets import Action, Anchor, Call, Skin, Text, Widget
from game.courses.words import course_words
from game.hud.assists import QUIET, wrapping_button
from game.hud.data import RunActions, continue_button
from game.hud.theme import (
    CHOSEN,
    MIST,
    NAVY,
    PLAIN,
    PRIMARY,
    YELLOW,
    button,
    centred,
    heading,
    in_rows,
    paragraph,
    row,
)
from game.i18n import N_, tr
from game.play.assists import FULL_SPEED, SPEEDS
from game.play.game_modes import PRACTICE
from game.play.games import GAMES, Game
from game.play.solo import Solo
from game.screens.assists import AssistsMenu
from game.screens.menu import Menu
from game.screens.screen import Frame
from game.screens.settings import SettingsMenu
from game.storage.bindings import ACTIONS

WIDTH = 390
GAP = 6
SHORTCUTS = {
    "respawn": N_("{key}: respawn"),
    "restart": N_("{key}: restart"),
    "mouse_lock": N_("{key}: mouse lock"),
    "hud": N_("{key}: HUD buttons"),
}


class MenuItem(NamedTuple):
    """A button of the menu, before it is given a width."""

    id: str
    action: Action
    text: str = ""  # if that is not its id
    skin: Skin | None = None  # if that is not its group's


@dataclass(eq=False)
class Pause(Menu):
    """The menu over a solo run: Resume, then the run's own buttons, help, and everything else."""

    actions: RunActions
    solo: Solo
    game: Game  # as it was when the menu opened
    has_offer: bool = False  # whether help was being offered then

    def __post_init__(self) -> None:
        super().__post_init__()
        self.first_focus = "Show me" if self.has_offer else "Resume"

    def anchors(self, frame: Frame) -> list[Anchor]:
        actions = self.actions
        plan = self.game.course.plan
        stage = self.solo.resumable_stage
        # The title card's words are repeated here, since that leaves the screen.
        words = (plan.name,) if self.game.seed is None else (plan.name, plan.about)
        title = Text(
            " · ".join(course_words(plan, each) for each in words), 15, MIST, centred=True, most_lines=2
        )
        again = (
            MenuItem(N_("Respawn"), self.close_and(actions.respawn)),
            MenuItem(N_("Restart"), self.close_and(actions.restart)),
        )
        menu = centred(
            centred(heading(tr("Paused"), 34), title, width=WIDTH),
            button(N_("Resume"), self.back, PRIMARY, WIDTH),
            _group(PLAIN, *again),
            self._help(),
            continue_button(stage, self.close_and(actions.continue_run), WIDTH) if stage else None,
            self._others(),
            centred(*in_rows([paragraph(hint, 13, MIST, WIDTH / 2) for hint in self._shortcuts()], 2, 0)),
            gap=12,
            pad=(20, 16),
            skin=NAVY,
        )
        return [Anchor(menu, 0.5 if frame.narrow else 0.04, 0.5)]

    def act(self, action: str) -> None:
        if action in ("respawn", "restart"):
            self.back()
            self._under.act(action)

    def _help(self) -> Widget:
        actions = self.actions
        solo = self.solo
        speed = solo.assists.speed
        has_finish = self.game.course.has_finish
        assists = MenuItem(N_("Assists"), Call(self.session.open, AssistsMenu))
        if speed < FULL_SPEED:
            assists = assists._replace(text=tr("Assists: speed {percent}%", percent=speed), skin=CHOSEN)
        offered = self.has_offer and solo.assists.offers_help
        return centred(
            heading(tr("Tricky bit! Want a hand?"), 16, YELLOW, centred=True) if offered else None,
            _group(
                PLAIN,
                MenuItem(N_("Show me"), self.close_and(actions.show_me)) if has_finish else None,
                MenuItem(N_("Skip stage"), self.close_and(actions.skip_stage)) if solo.can_skip else None,
                MenuItem(N_("Slow down"), self.close_and(actions.slow_down))
                if offered and speed > SPEEDS[0]
                else None,
                MenuItem(N_("Stop offering"), self.close_and(actions.stop_offers)) if offered else None,
                MenuItem(N_("Previous checkpoint"), self.close_and(actions.go_back)),
                assists,
            ),
            gap=GAP,
            width=WIDTH,
        )

    def _others(self) -> Widget:
        session = self.session
        actions = self.actions
        game = self.game
        is_on = session.choices.time_trial
        trial = tr("Time trial: on") if is_on else tr("Time trial: off")
        with_finish = (
            MenuItem("Time trial", self.close_and(actions.switch_trial), trial, CHOSEN if is_on else None),
            MenuItem(N_("Edit") if game.path else N_("Remix"), Call(session.edit, game)),
        )
        practice = tr("Restart for a time") if game.mode == PRACTICE else tr("Restart as practice")
        # A game that starts at one click has no other way to its sheet.
        is_one_click = game.name in GAMES and not GAMES[game.name].has_sheet
        has_runs = is_one_click and (game.level or session.saves.best_distance)
        return centred(
            _group(
                QUIET,
                *(with_finish if game.course.has_finish else ()),
                MenuItem(N_("Settings"), Call(session.open, SettingsMenu)),
                MenuItem("Practice", actions.switch_practice, practice) if game.is_tower else None,
                MenuItem(N_("World map"), Call(session.open_map, game.level)) if game.in_campaign else None,
                MenuItem(N_("Best runs"), Call(session.open_sheet, game.name)) if has_runs else None,
            ),
            _group(
                QUIET,
                MenuItem(N_("Back to picker"), session.screens.go_home),
                MenuItem(N_("Quit"), session.screens.quit),
            ),
            gap=GAP,
        )

    def _shortcuts(self) -> list[str]:
        labels = self.session.devices.labels
        hints = [tr(hint, key=key) for action, hint in SHORTCUTS.items() for key in labels(action)[:1]]
        if "dive" in self.game.course.powers:
            hints[:0] = [tr("{key}: dive", key=key) for key in labels("dive")[:1]]
        if looks := [key for action in ACTIONS if action.startswith("look_") for key in labels(action)[:1]]:
            hints.append(tr("{keys}: look round", keys=", ".join(looks)))
        return hints


def _group(skin: Skin, *items: MenuItem | None) -> Widget:
    """The buttons, two to a row. An odd one has the last row to itself. Any that is None is left out."""
    present = [item for item in items if item]
    rows = []
    for first in range(0, len(present), 2):
        pair = present[first : first + 2]
        width = (WIDTH + GAP) / len(pair) - GAP
        buttons = (
            wrapping_button(each.id, each.action, each.skin or skin, width, 16, each.text) for each in pair
        )
        rows.append(row(*buttons, gap=GAP))
    return centred(*rows, gap=GAP)
