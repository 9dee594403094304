"""The wardrobe. What is not yet earned can be tried on, but not worn out."""

from math import cos, sin, tau

from engine.color import rgba
from engine.ui.widgets import Anchor, Button, Call, Picture, Text, Widget
from game.hud.theme import (
    CHOSEN,
    GREEN,
    PILL,
    PLAIN,
    YELLOW,
    avatar_buttons,
    button,
    caption,
    centred,
    column,
    heading,
    in_rows,
    muted,
    navy_panel,
    row,
)
from game.i18n import N_, tr, tr_in
from game.play.trophies import Tally, Trophies
from game.play.wardrobe import ITEMS, Item, Slot, need_in_brief, need_in_full
from game.screens.cards import page_header
from game.screens.character_screen import CharacterScreen
from game.screens.medals import counter, padlock
from game.screens.screen import Frame, ScreenReport
from game.sim.physics import TICKS_PER_SECOND
from game.sim.state import Body
from game.view.showcase import item_thumbnail

TILE_WIDTH = 108
LAPS = 2  # of a small circle, since a trail shows only behind someone who runs
LAP_TICKS = 75
LAP_METRES = 0.8
TITLES: dict[Slot, str] = {"character": N_("Characters"), "hat": N_("Hats"), "trail": N_("Trails")}


class Wardrobe(CharacterScreen):
    """Characters, hats and trails, each a tile that puts it on or takes it off."""

    first_focus = ITEMS[0].label

    _trying: Item | None = None
    _run_ticks = 0

    def apply_outfit(self) -> None:
        super().apply_outfit()
        item = self._trying
        if item and item.slot == "character":
            self.view.actor.character = item.name
        elif item:
            self.view.outfit = self.view.outfit._replace(**{str(item.slot): item.name})

    def report(self) -> ScreenReport:
        """The report, without the finish that makes the character cheer."""
        return super().report()._replace(state=self.state.with_progress(finish_tick=None))

    def next_body(self) -> Body:
        self._run_ticks = max(self._run_ticks - 1, 0)
        angle = tau * self._run_ticks / LAP_TICKS
        speed = tau * LAP_METRES * TICKS_PER_SECOND / LAP_TICKS
        position = LAP_METRES * sin(angle), 0.0, LAP_METRES * (cos(angle) - 1)
        velocity = (-speed * cos(angle), 0.0, speed * sin(angle)) if self._run_ticks else (0.0, 0.0, 0.0)
        return Body(position, velocity, ground=0)

    def anchors(self, frame: Frame) -> list[Anchor]:
        tally = Trophies(self.session.saves).tally
        sections = list[Widget]()
        across = 6 if frame.narrow else 8
        for slot, title in TITLES.items():
            tiles = [self._tile(item, tally) for item in ITEMS if item.slot == slot]
            sections.append(heading(tr(title), 19))
            if slot == "character":
                sections.append(self._avatars())
            sections += in_rows(tiles, across, 6)
        words = muted(tr("Choose one to wear it, and again to take it off. They change only how you look."))
        if self._trying:
            words = Text(need_in_full(self._trying, tally), 15, YELLOW)
        sections.append(column(words, width=across * (TILE_WIDTH + 6) - 6))
        return [
            Anchor(button(N_("Back"), self.back, PILL), 1, 0),
            page_header(tr("Wardrobe"), rgba("#17489c", 0.85), tally),
            Anchor(navy_panel(*sections, gap=7, pad=(16, 14)), 0.5 if frame.narrow else 1, 1),
        ]

    def _avatars(self) -> Widget:
        """The three characters that everyone has, and the choice of leaving each game its own."""
        choices = self.session.choices
        own = not (choices.everywhere or choices.worn("character"))
        chosen = None if own else choices.character(self.view.course.plan)
        return row(
            *avatar_buttons(chosen, self._choose_avatar),
            # Translators: each game is played as its own character, rather than as one that is chosen.
            button(N_("Game's own"), Call(self._choose_avatar, None), CHOSEN if own else PLAIN),
            gap=6,
        )

    def _choose_avatar(self, name: str | None) -> None:
        self._trying = None
        self.session.choices.choose_for_every_game(name)
        self.cheer()

    def _tile(self, item: Item, tally: Tally) -> Button:
        worn = self.session.choices.worn(item.slot) == item.name
        note: Widget = caption(
            tr_in("wardrobe", "Wearing") if worn else tr_in("wardrobe", "Yours"), 12, GREEN
        )
        if not item.is_earned(tally):
            note = counter(padlock(11, YELLOW), need_in_brief(item), YELLOW, 12)
        picture = Picture(Call(item_thumbnail, item.slot, item.name), TILE_WIDTH - 8, 70, 9)
        face = centred(
            column(picture, opacity=1.0 if item.is_earned(tally) or worn else 0.55),
            caption(tr(item.label), 15),
            row(note, height=18),
            pad=(4, 4),
            skin=CHOSEN if worn else PLAIN,
            width=TILE_WIDTH,
        )
        return Button(item.label, face, Call(self._choose, item))

    def _choose(self, item: Item) -> None:
        choices = self.session.choices
        self._trying = None
        if choices.worn(item.slot) == item.name:
            choices.wear(item.slot, "")
            return
        if item.is_earned(Trophies(self.session.saves).tally):
            choices.wear(item.slot, item.name)
        else:
            self._trying = item
        if item.slot == "trail":
            self._run_ticks = self._run_ticks % LAP_TICKS + LAPS * LAP_TICKS
        else:
            self.cheer()
