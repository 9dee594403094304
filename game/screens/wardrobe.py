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
from game.play.trophies import Tally, Trophies
from game.play.wardrobe import ITEMS, Item, Slot
from game.screens.cards import page_header
from game.screens.character_screen import CharacterScreen
from game.screens.medals import counter, padlock
from game.screens.screen import Frame
from game.sim.physics import TICKS_PER_SECOND
from game.sim.state import Body
from game.view.showcase import item_thumbnail

TILE_WIDTH = 102
LAPS = 2  # of a small circle, since a trail shows only behind someone who runs
LAP_TICKS = 75
LAP_METRES = 0.8
TITLES: dict[Slot, str] = {"character": "Characters", "hat": "Hats", "trail": "Trails"}
NEEDS = {  # in full, and as a tile has room for
    "finished": ("campaign courses finished", "won"),
    "coins": ("coins from the campaign and Lava Climb", "coins"),
    "secrets": ("secrets found", "secrets"),
    "bronze": ("bronze medals or better", "bronze"),
    "silver": ("silver medals or better", "silver"),
    "gold": ("gold medals or better", "gold"),
    "author": ("author's time beaten", "author's"),
}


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
        for slot, title in TITLES.items():
            tiles = [self._tile(item, tally) for item in ITEMS if item.slot == slot]
            sections += [heading(title, 19), *in_rows(tiles, 6 if frame.narrow else 8, 6)]
        words = muted("Choose one to wear it, and again to take it off. They change only how you look.")
        if item := self._trying:
            need = f"{item.least} {NEEDS[item.needs][0]}"
            way = f"Finish {item.course}, or win {need}" if item.course else f"It takes {need}"
            words = Text(f"Just trying it on. {way}; you have {item.have(tally)}.", 15, YELLOW)
        return [
            Anchor(button("Back", self.back, PILL), 1, 0),
            page_header("Wardrobe", rgba("#17489c", 0.85), tally),
            Anchor(navy_panel(*sections, words, gap=7, pad=(16, 14)), 0.5 if frame.narrow else 1, 1),
        ]

    def _tile(self, item: Item, tally: Tally) -> Button:
        worn = self.session.choices.worn(item.slot) == item.name
        note: Widget = heading("Wearing" if worn else "Yours", 12, GREEN)
        if not item.is_earned(tally):
            need = f"Finish {item.course}" if item.course else f"{item.least} {NEEDS[item.needs][1]}"
            note = counter(padlock(11, YELLOW), need, YELLOW, 12)
        picture = Picture(Call(item_thumbnail, item.slot, item.name), TILE_WIDTH - 8, 74, 9)
        face = centred(
            column(picture, opacity=1.0 if item.is_earned(tally) or worn else 0.55),
            caption(item.label, 15),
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
