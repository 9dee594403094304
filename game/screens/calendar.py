"""The Daily calendar: the days that were played, the streak, and today's result to copy."""

from calendar import Calendar as Months
from datetime import date, timedelta
from functools import partial

from engine.color import rgba
from engine.ui.widgets import Anchor, Button, Call, Skin, Widget
from game.hud.theme import (
    CHOSEN,
    MIST,
    PRIMARY,
    WHITE,
    YELLOW,
    arrows,
    button,
    centred,
    clock,
    dialog,
    heading,
    muted,
    one_line,
    paragraph,
    row,
)
from game.i18n import N_, tr, tr_in, tr_n
from game.play.bests import Bests
from game.play.campaign import Medal
from game.play.days import best_of, streak, today, was_finished, was_on_time
from game.play.games import daily_game
from game.screens.medals import medal_icon
from game.screens.menu import Menu
from game.screens.play import Play
from game.screens.run_result import copy_result

DAY_WIDTH = 76
DAY_HEIGHT = 50
UNPLAYED = Skin(rgba("#ffffff", 0.16))
TO_COME = Skin(rgba("#ffffff", 0.06))
WEEKDAYS = N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat"), N_("Sun")
MONTHS = (
    N_("January {year}"),
    N_("February {year}"),
    N_("March {year}"),
    N_("April {year}"),
    N_("May {year}"),
    N_("June {year}"),
    N_("July {year}"),
    N_("August {year}"),
    N_("September {year}"),
    N_("October {year}"),
    N_("November {year}"),
    N_("December {year}"),
)


class Calendar(Menu):
    """A month of days, each of which plays its Daily."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._month = today().replace(day=1)
        self.first_focus = str(today())

    def content(self) -> Anchor:
        saves = self.session.saves
        month = self._month
        weeks = Months().monthdatescalendar(month.year, month.month)
        names = [centred(muted(tr(name), 14), width=DAY_WIDTH) for name in WEEKDAYS]
        title = centred(heading(tr(MONTHS[month.month - 1], year=month.year), 24), width=240)
        copy = button(N_("Copy result"), self._copy, PRIMARY) if was_on_time(saves, today()) else None
        return dialog(
            heading(
                tr_n("Daily streak: {count} day", "Daily streak: {count} days", streak(saves)), 30, YELLOW
            ),
            row(*arrows(("Earlier month", "Later month"), self._turn, title)),
            row(*names, gap=5),
            *(row(*map(self._day, week), gap=5) for week in weeks),
            paragraph(tr("A tick: finished on its day. A day begins at 00:00 UTC."), 14, MIST, 7 * DAY_WIDTH),
            row(copy, button(N_("Back"), self.back), gap=8),
            gap=5,
        )

    def _day(self, day: date) -> Widget:
        saves = self.session.saves
        cell = partial(centred, width=DAY_WIDTH, height=DAY_HEIGHT)
        if day.month != self._month.month:
            return cell()
        if day > today():
            return cell(muted(str(day.day), 17), skin=TO_COME, opacity=0.6)
        best = best_of(saves, day)
        skin = PRIMARY if was_on_time(saves, day) else CHOSEN if was_finished(saves, day) else UNPLAYED
        note = tr("Today") if day == today() else ""
        if was_finished(saves, day):
            # Translators: on a day of the calendar whose course was finished with no time. At most 9 letters.
            note = tr_in("calendar", "Finished") if best is None else clock(best)
        tick = medal_icon(Medal.FINISHED, 22) if was_on_time(saves, day) else None
        face = cell(
            row(heading(str(day.day), 17), tick), one_line(note, 13, WHITE) if note else None, skin=skin
        )
        return Button(str(day), face, Call(self._play, day))

    def _turn(self, way: int) -> None:
        month = (self._month + timedelta(days=31 if way > 0 else -1)).replace(day=1)
        self._month = min(month, today().replace(day=1))

    def _play(self, day: date) -> None:
        self.session.open(Play, daily_game(day))

    def _copy(self) -> None:
        game = daily_game(today())
        self.session.folder.flush()
        if replay := Bests(self.session.saves, game).fastest:
            copy_result(self.session, game, replay.end)
        else:
            self.session.toasts.say(tr("That run has no recording. Finish today's course again."))
