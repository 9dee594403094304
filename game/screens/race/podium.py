"""After a round: the first three on their steps, everyone's time and points, and what to do next."""

from math import sin

from engine.camera import Camera
from engine.color import Rgba
from engine.events import InputEvent
from engine.scene import Instance
from engine.ui.widgets import Anchor, Call, Text, Widget
from game.courses.course import Course
from game.hud.laps import lap_count
from game.hud.race import banner, dot, ordinal, racer_name, seat_color
from game.hud.theme import (
    GREEN,
    MIST,
    NARROW_ASPECT,
    NAVY,
    WHITE,
    YELLOW,
    button,
    centred,
    clock,
    column,
    one_line,
    row,
)
from game.i18n import N_, tr, tr_in
from game.race.messages import EMOTES
from game.race.standings import Placing, placings
from game.screens.race.parts import emote_row, invitation, leave, runs_to_save, save_run
from game.screens.race.room_screen import Positions, RoomScreen
from game.screens.race.round_view import race_laps
from game.screens.screen import Activity, Frame, ScreenReport
from game.sim.step import start
from game.view.outfits import Outfit
from game.view.race_stages import STEPS, framing_camera, podium, podium_position

SETTLE_TICKS = 45
PLAY_PRESSES = ("enter", True), ("a", True), ("b", True)
WIDTH = 420
BUTTON_WIDTH = (WIDTH - 18) / 3


class Podium(RoomScreen):
    """The results of a round, or of a whole series."""

    def __post_init__(self) -> None:
        super().__post_init__()
        room = self.room
        self.first_focus = "Next round" if self.host else EMOTES[-1] if room.online else "Leave"
        self._is_final = room.state.is_final
        self._placings = placings(room.state)
        self._last_jump = 0
        self._finishers = [result for result in room.state.results if result.ticks is not None]
        self._is_won = self._is_final or bool(self._finishers)
        self._runs = list(room.round.local_racers.values()) if room.round else []
        round_ = room.round
        self._lap_racers = round_.racers if round_ and round_.course.laps > 1 else {}  # by seat

    @property
    def activity(self) -> Activity:
        return Activity.ANIMATED if self.state.tick > self._last_jump + SETTLE_TICKS else Activity.SETTLING

    def report(self) -> ScreenReport:
        """The first local player's run, so that a script still sees how it ended."""
        shown = super().report()
        if not self._runs:
            return shown._replace(state=start(shown.course))
        return shown._replace(course=self._runs[0].course, state=self._runs[0].state)

    def backdrop(self) -> Course:
        return podium([placing.place for placing in self._placings])

    def camera(self, tick: float, aspect: float) -> Camera:
        return framing_camera(
            13, 5 * sin(tick / 200), aspect, (0.33, 0.56) if aspect > NARROW_ASPECT else (0.5, 0.3)
        )

    def apply_outfit(self) -> None:
        for _, seat, _ in self._placings[:1]:
            self.view.actor.character = seat.costume
            self.view.outfit = Outfit(seat.look.hat)

    def tick(self) -> None:
        if self._is_won:
            self.cheer()
            self.view.emit_fireworks()
        super().tick()

    def other_figures(self, frame: Frame) -> list[Instance]:
        tick = 0.0 if frame.reduced_motion else self.view.actor.tick(frame.blend)
        figures = []
        for number, (place, seat, _) in enumerate(self._placings[1:], 1):  # the first is the view's own
            feet = podium_position(number, place)
            figures += self.figure_of(seat, feet, tick, self._is_won and place <= len(STEPS))
        return figures

    def intercept(self, event: InputEvent) -> bool:
        """Enter, A and B jump and dive too. They do nothing until whoever is still at it has stopped."""
        if self.activity is Activity.SETTLING and event[:2] in PLAY_PRESSES:
            self._last_jump = self.state.tick
            return True
        return super().intercept(event)

    def anchors(self, frame: Frame) -> list[Anchor]:
        room = self.room
        size = 17 if len(self._placings) <= 8 else 14
        time = tr_in("results", "Last round") if self._is_final else tr_in("results", "Time")
        buttons = row(
            button(N_("Lobby"), self.host.to_lobby, width=BUTTON_WIDTH) if self.host else None,
            button(N_("Save run"), Call(save_run, self.session, room), width=BUTTON_WIDTH)
            if runs_to_save(room)
            else None,
            button(N_("Leave"), Call(leave, self.session, room), width=BUTTON_WIDTH),
            gap=6,
        )
        next_up = tr("Next: {name}", name=room.title)
        again = tr("Race this world again") if self._is_final else ""
        panel = centred(
            _table_row(13, MIST, "", column(width=12), None, time, "", tr_in("results", "Points")),
            *(self._row(placing, size) for placing in self._placings),
            self._fastest_lap(),
            column(height=4),
            None
            if room.end_message or self._is_final
            else Text(next_up, 15, MIST, centred=True, most_lines=2),
            *self.start_widgets(N_("Next round"), WIDTH - 6, again),
            buttons,
            emote_row(room),
            invitation(room, WIDTH),
            gap=size / 3 - 1,
            pad=(16, 12),
            skin=NAVY,
            width=WIDTH + 32,
        )
        title = banner(self._headline(), 46)
        if frame.narrow:
            anchors = [Anchor(title, 0.5, 0), Anchor(panel, 0.5, 1)]
        else:
            anchors = [Anchor(centred(title, width=760)), Anchor(panel, 1, 0.5)]
        return anchors + self.name_tags(frame)

    @property
    def positions(self) -> Positions:
        return [
            (placing.seat, podium_position(number, placing.place))
            for number, placing in enumerate(self._placings)
        ]

    def _headline(self) -> str:
        ranked = self._placings if self._is_final else self._finishers
        winners = [each.seat.shown_name for each in ranked if each.place == 1]
        if self._is_final and len(winners) == 1:
            return tr("{name} is the champion!", name=winners[0])
        if self._is_final:
            return tr("The champions are level!")
        if len(winners) == 1:
            return tr("{name} wins!", name=winners[0])
        return tr("A dead heat!") if winners else tr("Nobody finished")

    def _fastest_lap(self) -> Widget | None:
        """Who ran the round's fastest lap, if the course has laps."""
        laps = [
            (ticks, seat.shown_name)
            for _, seat, result in self._placings
            if result and seat.id in self._lap_racers
            for ticks in race_laps(self._lap_racers[seat.id].state)
        ]
        if not laps:
            return None
        ticks, name = min(laps, key=lambda lap: lap[0])
        words = tr("Fastest lap: {time}, by {name}", time=clock(ticks), name=name)
        return Text(words, 15, YELLOW, centred=True, most_lines=2)

    def _row(self, placing: Placing, size: float) -> Widget:
        place, seat, result = placing
        # Translators: in place of a time, for one who was not in the round. Very short.
        time = tr("Sat out")
        won = ""
        if result:
            racer = self._lap_racers.get(seat.id)
            # Translators: in place of a time. Very short.
            unfinished = lap_count(racer.course, racer.state) if racer else tr("No finish")
            time = unfinished if result.ticks is None else clock(result.ticks)
            won = f"+{result.points}"
        name = racer_name(seat.shown_name, size, seat.id in self.room.local_seats)
        return _table_row(
            size, WHITE, ordinal(place), dot(seat_color(seat.color)), name, time, won, str(seat.points)
        )


def _table_row(
    size: float, color: Rgba, place: str, mark: Widget, name: Widget | None, time: str, won: str, total: str
) -> Widget:
    def cell(text: str, width: float, color: Rgba = color) -> Widget:
        return column(one_line(text, size, color) if text else None, width=width, align="end")

    return row(
        cell(place, 38),
        mark,
        column(name, width=142),
        cell(time, 104),
        cell(won, 36, GREEN),
        cell(total, 58),
        gap=6,
    )
