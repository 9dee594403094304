"""The campaign's map: a world at a time, with what is done and what is next."""

from engine.camera import Camera
from engine.color import rgba
from engine.events import InputEvent
from engine.geometry import clamp
from engine.ui.widgets import Action, Anchor, Button, Call, Skin, Widget
from game.courses.course import Course
from game.courses.words import our_words
from game.hud.theme import (
    CHOSEN,
    INK,
    NAVY,
    PILL,
    PLAIN,
    PRIMARY,
    SLATE,
    YELLOW,
    button,
    caption,
    centred,
    clock,
    column,
    heading,
    in_rows,
    muted,
    one_line,
    row,
    time_trial_button,
)
from game.i18n import N_, tr, tr_in, tr_n
from game.play.campaign import CampaignWorld, Level, campaign, world_of, worlds
from game.play.games import GAMES, PLAYGROUND, find_game
from game.play.trophies import OPEN_AHEAD, Trophies
from game.screens.cards import BEST, CARD, page_header, play_level, watch_best
from game.screens.character_screen import CharacterScreen
from game.screens.ending import Ending
from game.screens.medals import coin_icon, counter, medal_icon, medal_times, padlock
from game.screens.navigation import tab_step
from game.screens.screen import Frame
from game.screens.session import Session
from game.screens.wardrobe import Wardrobe
from game.sim.state import Body
from game.view.world_map import IslandMap, LevelStatus, map_camera

CARD_WIDTH = 236
HOPS_A_TICK = 1 / 16
LOCKED = CARD._replace(fill=rgba("#c5cde0", 0.92))


class WorldMap(CharacterScreen):
    """One world's islands, with a card for each course. The character hops to the selected one."""

    def __init__(self, session: Session, level: Level | None = None) -> None:
        """Open at this course, or else at the next to be played."""
        super().__init__(session)
        self._trophies = Trophies(session.saves)
        self._level = level or self._trophies.next  # the one that is described, and stood on
        self._world = world_of(self._level)
        self.first_focus = self._level.id
        self._islands = IslandMap(
            self._world.number, {each.id: self._status(each) for each in self._world.levels}
        )
        self._place = float(self._world.levels.index(self._level))  # of the character, along the islands
        self._last_keys: tuple[str | None, ...] = None, None  # of the focused and the hovered button
        self._button_levels: dict[str | None, Level] = {}  # the course whose card each button is on, by key

    def backdrop(self) -> Course:
        return self._islands.course

    def camera(self, tick: float, aspect: float) -> Camera:
        return map_camera(aspect)

    def next_body(self) -> Body:
        step = clamp(self._world.levels.index(self._level) - self._place, -HOPS_A_TICK, HOPS_A_TICK)
        self._place += step
        return self._islands.body_at(self._place, step / HOPS_A_TICK)

    def anchors(self, frame: Frame) -> list[Anchor]:
        session = self.session
        level = self._selected_level()
        trophies = self._trophies
        corner = row(
            time_trial_button(session.choices.time_trial, session.choices.switch_trial, 200),
            button(GAMES[PLAYGROUND].title, Call(session.open_sheet, PLAYGROUND), PILL),
            button(N_("Wardrobe"), Call(session.open, Wardrobe), PILL),
            button(N_("The end"), Call(session.open, Ending), PILL)
            if trophies.medal(campaign()[-1])
            else None,
            button(N_("Back"), self.back, PILL),
            gap=8,
        )
        name = our_words(level.name)
        words = column(heading(f"{level.id}  {name}", 20), muted(self._about(level)), width=470)
        details = (column if frame.narrow else row)(
            words, medal_times(level, trophies.medal(level)), gap=10, pad=(18, 8), skin=NAVY
        )
        cards = in_rows([self._card(each) for each in self._world.levels], 3 if frame.narrow else 5, 12)
        return [
            Anchor(corner, 1, 0),
            page_header(our_words(self._world.name), rgba("#17213f", 0.8), trophies.tally),
            Anchor(row(*map(self._tab, worlds()), gap=8), 1, 0),
            Anchor(centred(details, *cards, gap=10), 0.5, 1),
        ]

    def intercept(self, event: InputEvent) -> bool:
        """A pad's shoulder buttons turn to the world before or after."""
        step = tab_step(event)
        if step:
            every = worlds()
            self._turn_to(every[(every.index(self._world) + step) % len(every)], keeps_tab=False)
        return bool(step)

    def _selected_level(self) -> Level:
        """The course whose card the mouse or the focus came to last."""
        hovered = self.ui.hovered
        keys = self.ui.focus, hovered.key if hovered else None
        for key, old in zip(keys, self._last_keys, strict=True):
            if key != old:
                self._level = self._button_levels.get(key, self._level)
        self._last_keys = keys
        return self._level

    def _status(self, level: Level) -> LevelStatus:
        if self._trophies.medal(level):
            return "finished"
        if level == self._trophies.next:
            return "next"
        return "open" if self._trophies.is_open(level) else "locked"

    def _about(self, level: Level) -> str:
        if self._trophies.is_open(level):
            return our_words(level.about)
        wanted = campaign().index(level) - OPEN_AHEAD + 1 - self._trophies.finished
        return tr_n(
            "Finish any {count} more course to open it.",
            "Finish any {count} more courses to open it.",
            wanted,
        )

    def _tab(self, world: CampaignWorld) -> Button:
        done = sum(bool(self._trophies.medal(level)) for level in world.levels)
        is_open = any(map(self._trophies.is_open, world.levels))
        note = heading(f"{done}/{len(world.levels)}", 14, YELLOW) if is_open else padlock(16)
        skin = CHOSEN if world == self._world else PILL._replace(radius=12)
        face = row(heading(our_words(world.name), 17), note, gap=7, pad=(12, 0), skin=skin, height=42)
        return Button(world.name, face, Call(self._turn_to, world))

    def _card(self, level: Level) -> Widget:
        trophies = self._trophies
        best = self.session.saves.best_time(level.bests_key)
        is_open = trophies.is_open(level)
        is_next = self._status(level) == "next"
        play = Call(self._play, level)
        chips = []
        time: Widget | None = None
        if best is not None:
            time = one_line(tr("Best: {time}", time=clock(best)), 15, BEST)
            chips.append(_chip(f"Watch {level.id}", tr("Watch"), Call(self._watch, level), 82))
        elif is_open:
            chips.append(_chip(f"Play {level.id}", tr("Play"), play, 82, PRIMARY if is_next else PLAIN))
        if is_next:
            # Translators: marks the course to play next.
            time = caption(tr_in("the course to play", "Next"), 15, SLATE)
        elif best is None and trophies.medal(level):
            time = one_line(tr("Finished"), 15, BEST)
        if is_open:
            race = Call(play_level, self.session, level, True)
            chips.append(_chip(f"Race author {level.id}", tr("Race author"), race, 129))
        inside = CARD_WIDTH - 12
        names = column(
            heading(level.id, 15, SLATE), caption(our_words(level.name), 16, INK), width=inside - 50
        )
        icon = medal_icon(trophies.medal(level), 38) if is_open else padlock(30, SLATE)
        coins = counter(coin_icon(18), f"{trophies.coins(level)}/{level.coins}", INK, 15)
        secret = coin_icon(18, secret=True) if trophies.has_secret(level) else None
        face = column(
            row(names, icon),
            row(row(coins, secret, gap=4, width=80), time, height=26),
            pad=(6, 3),
            width=inside,
        )
        main = Button(level.id, face, play)
        self._button_levels |= {each.key: level for each in (main, *chips)}
        foot = row(*chips, gap=5, pad=(4, 0), height=30)
        return column(main, foot, gap=7, pad=(6, 6), skin=CARD if is_open else LOCKED)

    def _turn_to(self, world: CampaignWorld, keeps_tab: bool = True) -> None:
        """Show another world. The focus is on its tab, or else on one of its courses."""
        if world != self._world:
            level = self._trophies.next if self._trophies.next in world.levels else world.levels[0]
            turned = WorldMap(self.session, level)
            turned.ui.focus = world.name if keeps_tab else None
            self.session.screens[-1] = turned

    def _play(self, level: Level) -> None:
        self._level = level
        if self._trophies.is_open(level):
            play_level(self.session, level)

    def _watch(self, level: Level) -> None:
        watch_best(self.session, find_game(level.id))


def _chip(id_: str, text: str, action: Action, width: float, skin: Skin = PLAIN) -> Button:
    """A small button of a set width, so that the cards are alike in every language."""
    face = centred(caption(text, 14), pad=(3, 0), skin=skin._replace(radius=9), width=width, height=30)
    return Button(id_, face, action)
