"""The Daily calendar: the days that were played, the streak, and today's result to copy."""

from calendar import Calendar as Months
from datetime import date, timedelta

from engine.color import rgba
from engine.ui.widgets import Anchor, Button, Call, Skin, Text, Widget
from game.hud.theme import (
    CHOSEN,
    MIST,
    PRIMARY,
    WHITE,
    YELLOW,
    arrow_button,
    button,
    clock,
    column,
    counted,
    dialog,
    heading,
    row,
)
from game.play.bests import Bests
from game.play.days import best_of, streak, today, was_on_time
from game.play.games import daily_game
from game.screens.launching import play
from game.screens.menu import Menu
from game.screens.play import copy_result
from game.screens.screen import Frame, Screen
from game.screens.session import Session

DAY_WIDTH = 76
DAY_HEIGHT = 50
UNPLAYED = Skin(rgba("#ffffff", 0.16))
TO_COME = Skin(rgba("#ffffff", 0.06))


class Calendar(Menu):
    def __init__(self, session: Session, under: Screen) -> None:
        super().__init__(session, under)
        self._month = today().replace(day=1)
        self.first_focus = str(today())

    def anchors(self, frame: Frame) -> list[Anchor]:
        saves = self.session.saves
        month = self._month
        weeks = Months().monthdatescalendar(month.year, month.month)
        names = [column(Text(f"{day:%a}", 14, MIST), width=DAY_WIDTH, align="centre") for day in weeks[0]]
        title = row(
            arrow_button("Earlier month", -1, Call(self._turn, -1)),
            column(heading(f"{month:%B %Y}", 24), width=240, align="centre"),
            arrow_button("Later month", 1, Call(self._turn, 1)),
        )
        copy = [button("Copy result", self._copy, PRIMARY)] if was_on_time(saves, today()) else []
        panel = dialog(
            heading(f"Daily streak: {counted(streak(saves), 'day')}", 30, YELLOW),
            title,
            row(*names, gap=5),
            *(row(*map(self._day, week), gap=5) for week in weeks),
            Text("Green: finished on its day. Blue: caught up later. A day begins at 00:00 UTC.", 14, MIST),
            row(*copy, button("Back", self.back), gap=8),
            gap=5,
        )
        return [panel]

    def _day(self, day: date) -> Widget:
        cell = column(width=DAY_WIDTH, height=DAY_HEIGHT, align="centre")
        if day.month != self._month.month:
            return cell
        if day > today():
            return cell._replace(children=(Text(str(day.day), 17, MIST),), skin=TO_COME, opacity=0.6)
        best = best_of(self.session.saves, day)
        skin = PRIMARY if was_on_time(self.session.saves, day) else UNPLAYED if best is None else CHOSEN
        note = clock(best) if best is not None else "Today" if day == today() else ""
        words = Text(str(day.day), 17, face="heading"), *[Text(note, 13, WHITE, most_lines=1)] * bool(note)
        return Button(str(day), cell._replace(children=words, skin=skin), Call(self._play, day))

    def _turn(self, way: int) -> None:
        month = (self._month + timedelta(days=31 if way > 0 else -1)).replace(day=1)
        self._month = min(month, today().replace(day=1))

    def _play(self, day: date) -> None:
        play(self.session, daily_game(day))

    def _copy(self) -> None:
        game = daily_game(today())
        self.session.folder.flush()
        if replay := Bests(self.session.saves, game).fastest:
            copy_result(self.session, game, replay.end)
        else:
            self.session.toasts.say("That run has no recording. Finish today's course again.")
