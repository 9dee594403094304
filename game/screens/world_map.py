"""The campaign's map: a world at a time, with what is done and what is next."""

from functools import cached_property

from engine.camera import Camera
from engine.color import rgba
from engine.geometry import clamp
from engine.ui.widgets import Anchor, Button, Call, Text, Widget
from game.courses.course import Course
from game.hud.theme import (
    CHOSEN,
    INK,
    MIST,
    NAVY,
    PILL,
    PRIMARY,
    SLATE,
    YELLOW,
    button,
    clock,
    column,
    counted,
    heading,
    in_rows,
    row,
    time_trial_button,
)
from game.play.campaign import CampaignWorld, Level, campaign, world_of, worlds
from game.play.games import find_game
from game.play.trophies import OPEN_AHEAD, Trophies
from game.screens.cards import BEST, CARD, small_button, tally_row
from game.screens.ending import Ending
from game.screens.launching import play, race_author, watch_best
from game.screens.medals import coin_icon, counter, medal_icon, medal_times, padlock
from game.screens.screen import Frame
from game.screens.session import Session
from game.screens.showroom import Showroom
from game.screens.wardrobe import Wardrobe
from game.sim.state import Body
from game.view.world_map import IslandMap, LevelStatus, map_camera

CARD_WIDTH = 236
HOPS_A_TICK = 1 / 16
LOCKED = CARD._replace(fill=rgba("#c5cde0", 0.92))


class WorldMap(Showroom):
    def __init__(self, session: Session, level: Level | None = None) -> None:
        """It opens at this course, or else at the next to be played."""
        super().__init__(session)
        self._trophies = Trophies(session.saves)
        self._level = level or self._trophies.next  # the one that is described, and stood on
        self._world = world_of(self._level)
        self.first_focus = self._level.id
        self._place = float(self._world.levels.index(self._level))
        self._attention: tuple[str | None, ...] = None, None  # the keys of the focused and the hovered button

    @cached_property
    def _islands(self) -> IslandMap:
        return IslandMap(self._world.number, {level.id: self._mark(level) for level in self._world.levels})

    def setting(self) -> Course:
        return self._islands.course

    def camera(self, tick: float, aspect: float) -> Camera:
        return map_camera(aspect)

    def next_body(self) -> Body:
        step = clamp(self._world.levels.index(self._level) - self._place, -HOPS_A_TICK, HOPS_A_TICK)
        self._place += step
        return self._islands.body_at(self._place, step / HOPS_A_TICK)

    def anchors(self, frame: Frame) -> list[Anchor]:
        session = self.session
        level = self._follow_attention()
        trophies = self._trophies
        corner = [
            time_trial_button(session.choices.time_trial, session.choices.switch_trial, 160),
            button("Wardrobe", self._open_wardrobe, PILL),
            *([button("The end", self._open_ending, PILL)] if trophies.medal(campaign()[-1]) else []),
            button("Back", self.back, PILL),
        ]
        title = Text(self._world.name, 50, face="heading", shadow=rgba("#17213f", 0.8), most_lines=1)
        words = column(
            heading(f"{level.id}  {level.name}", 20), Text(self._about(level), 15, MIST), width=470
        )
        details = (column if frame.narrow else row)(
            words, medal_times(level, trophies.medal(level)), gap=10, pad=(18, 8), skin=NAVY
        )
        cards = in_rows([self._card(each) for each in self._world.levels], 3 if frame.narrow else 5, 12)
        return [
            Anchor(row(*corner, gap=8), 1, 0),
            Anchor(column(title, tally_row(trophies.tally), gap=2, pad=(8, 0)), 0, 0),
            Anchor(row(*map(self._tab, worlds()), gap=8), 1, 0),
            Anchor(column(details, *cards, gap=10, align="centre"), 0.5, 1),
        ]

    def _follow_attention(self) -> Level:
        """The course whose card the mouse or the focus came to last."""
        before = self._attention
        hovered = self.ui.hovered
        self._attention = self.ui.focus, hovered.key if hovered else None
        for key, old in zip(self._attention, before, strict=True):
            if key and key != old:
                self._level = next(
                    (each for each in self._world.levels if key.endswith(each.id)), self._level
                )
        return self._level

    def _mark(self, level: Level) -> LevelStatus:
        if self._trophies.medal(level):
            return "finished"
        if level == self._trophies.next:
            return "next"
        return "open" if self._trophies.is_open(level) else "locked"

    def _about(self, level: Level) -> str:
        if self._trophies.is_open(level):
            return level.about
        wanted = campaign().index(level) - OPEN_AHEAD + 1 - self._trophies.finished
        return f"Finish any {counted(wanted, 'more course')} to open it."

    def _tab(self, world: CampaignWorld) -> Button:
        done = sum(bool(self._trophies.medal(level)) for level in world.levels)
        is_open = any(map(self._trophies.is_open, world.levels))
        note = Text(f"{done}/{len(world.levels)}", 14, YELLOW, "heading") if is_open else padlock(16)
        skin = CHOSEN if world == self._world else PILL._replace(radius=12)
        face = row(Text(world.name, 17, face="heading"), note, gap=7, pad=(12, 0), skin=skin, height=42)
        return Button(world.name, face, Call(self._turn_to, world))

    def _card(self, level: Level) -> Widget:
        trophies = self._trophies
        best = self.session.saves.best_time(level.fingerprint)
        is_open = trophies.is_open(level)
        medal = trophies.medal(level)
        inside = CARD_WIDTH - 12
        is_next = self._mark(level) == "next"
        badge = column(Text("Next", 14, face="heading"), pad=(9, 3), skin=PRIMARY)
        names = column(
            Text(level.id, 15, SLATE, "heading"), Text(level.name, 16, INK, "heading", most_lines=1)
        )
        sign = padlock(30, SLATE) if not is_open else medal_icon(medal, 38)
        coins = counter(coin_icon(18), f"{trophies.coins(level)}/{level.coins}", INK, 15)
        found = [coin_icon(18, secret=True)] * trophies.has_secret(level)
        time = [Text(f"Best: {clock(best)}", 15, BEST)] if best is not None else [badge] * is_next
        face = column(
            row(names._replace(width=inside - 50), sign),
            row(row(coins, *found, gap=4, width=88), *time, height=26),
            pad=(6, 3),
            width=inside,
        )
        chips = [
            *[small_button("Play", level.id, Call(self._play, level), PRIMARY)] * (is_open and best is None),
            *[small_button("Watch", level.id, Call(self._watch, level))] * (best is not None),
            *[small_button("Race author", level.id, Call(self._race, level))] * is_open,
        ]
        return column(
            Button(level.id, face, Call(self._play, level)),
            row(*chips, gap=5, pad=(4, 0), height=30),
            gap=4,
            pad=(6, 6),
            skin=CARD if is_open else LOCKED,
        )

    def _turn_to(self, world: CampaignWorld) -> None:
        if world != self._world:
            level = self._trophies.next if self._trophies.next in world.levels else world.levels[0]
            turned = WorldMap(self.session, level)
            turned.ui.focus = world.name
            self.session.screens[-1] = turned

    def _play(self, level: Level) -> None:
        self._level = level
        if self._trophies.is_open(level):
            play(self.session, find_game(level.id))

    def _race(self, level: Level) -> None:
        race_author(self.session, find_game(level.id))

    def _watch(self, level: Level) -> None:
        watch_best(self.session, find_game(level.id))

    def _open_wardrobe(self) -> None:
        self.session.screens.append(Wardrobe(self.session))

    def _open_ending(self) -> None:
        self.session.screens.append(Ending(self.session))
