"""After a round: the first three on their steps, everyone's time and points, and the way on."""

from math import sin

from engine.camera import Camera
from engine.color import Rgba
from engine.events import InputEvent
from engine.scene import Scene
from engine.ui.widgets import Anchor, Call, Text, Widget
from game.courses.course import Course
from game.hud.race import banner, dot, ordinal, racer_name, seat_color
from game.hud.theme import GREEN, MIST, NARROW_ASPECT, NAVY, WHITE, button, clock, column, row
from game.race.room import Room
from game.race.standings import Placing, placings
from game.screens.race.confirm import leave
from game.screens.race.gathering import Gathering, Standing
from game.screens.race.parts import emote_row, invitation, save_run
from game.screens.screen import Activity, Frame, ScreenReport
from game.screens.session import Session
from game.sim.step import start
from game.view.outfits import Outfit
from game.view.race_stages import STEPS, framing_camera, podium, podium_position

SETTLE_TICKS = 45
WIDTH = 390


class Podium(Gathering):
    def __init__(self, session: Session, room: Room) -> None:
        super().__init__(session, room)
        self.first_focus = "Next round" if self.host else "Good game!" if room.online else "Leave"
        self._results = room.table.results
        self._is_final = room.table.is_final
        self._placings = placings(room.table)
        self._places = [placing.place for placing in self._placings]
        self._last_jump = 0
        self._is_won = self._is_final or any(r.ticks is not None for r in self._results)
        self._runs = (
            [run for seat, run in room.round.racers.items() if seat in room.here] if room.round else []
        )

    @property
    def activity(self) -> Activity:
        return Activity.ANIMATED if self.state.tick > self._last_jump + SETTLE_TICKS else Activity.SETTLING

    def report(self) -> ScreenReport:
        """A script still sees how its run ended."""
        shown = super().report()
        if not self._runs:
            return shown._replace(state=start(shown.course))
        return shown._replace(course=self._runs[0].course, state=self._runs[0].state)

    def setting(self) -> Course:
        return podium(self._places)

    def camera(self, tick: float, aspect: float) -> Camera:
        return framing_camera(
            13, 5 * sin(tick / 200), aspect, (0.33, 0.56) if aspect > NARROW_ASPECT else (0.5, 0.3)
        )

    def dress(self) -> None:
        for _, seat, _ in self._placings[:1]:
            self.view.actor.character = seat.costume
            self.view.outfit = Outfit(seat.look.hat)

    def tick(self) -> None:
        if self._is_won:
            self.cheer()
            self.view.let_off_fireworks()
        super().tick()

    def scene(self, frame: Frame) -> Scene:
        scene = super().scene(frame)
        tick = self.view.actor.tick(frame.blend) * (not frame.reduced_motion)
        rest = list(zip(self._places, self.standing, strict=True))[1:]
        figures = [
            p
            for place, (seat, feet) in rest
            for p in self.figure_of(seat, feet, tick, self._is_won and place <= len(STEPS))
        ]
        return scene._replace(instances=[*scene.instances, *figures])

    def intercept(self, event: InputEvent) -> bool:
        """Enter and A are jumps too. They choose nothing until whoever is still jumping has stopped."""
        if self.activity is Activity.SETTLING and event[:2] in (("enter", True), ("a", True)):
            self._last_jump = self.view.actor.state.tick
            return True
        return super().intercept(event)

    def anchors(self, frame: Frame) -> list[Anchor]:
        room = self.room
        size = 17 if len(self._placings) <= 8 else 14
        time = "Last round" if self._is_final else "Time"
        titles = self._line(("", time, "", "Points"), 13, column(width=12), column(), MIST)
        ways = [button("Lobby", self.host.to_lobby, width=124)] if self.host else []
        if any(run.state.race_ticks for run in self._runs):
            ways.append(button("Save run", self._save_run, width=124))
        ways.append(button("Leave", Call(leave, self.session, room), width=124))
        panel = column(
            titles,
            *(self._row(placing, size) for placing in self._placings),
            column(height=4),
            *[Text(f"Next: {room.table.title}", 15, MIST, centred=True, most_lines=2)]
            * (not room.end_message),
            *self.start_widgets("Next round", WIDTH - 6),
            row(*ways, gap=6),
            *[emote_row(room)] * room.online,
            *invitation(room, WIDTH),
            gap=size / 3 - 1,
            pad=(16, 12),
            skin=NAVY,
            width=WIDTH + 32,
            align="centre",
        )
        title = Anchor(
            column(banner(self._headline, 46), width=0 if frame.narrow else 760, align="centre"),
            0.5 * frame.narrow,
            0,
        )
        return [title, Anchor(panel, *((0.5, 1) if frame.narrow else (1, 0.5))), *self.name_tags(frame)]

    @property
    def standing(self) -> Standing:
        return [
            (placing.seat, podium_position(number, placing.place))
            for number, placing in enumerate(self._placings)
        ]

    @property
    def _headline(self) -> str:
        if self._is_final:
            best = [seat.name for place, seat, _ in self._placings if place == 1]
            return f"{best[0]} is the champion!" if len(best) == 1 else "The champions are level!"
        winners = [
            result.seat.name for result in self._results if result.place == 1 and result.ticks is not None
        ]
        return (
            "Nobody finished"
            if not winners
            else f"{winners[0]} wins!"
            if len(winners) == 1
            else "A dead heat!"
        )

    def _row(self, placing: Placing, size: float) -> Widget:
        place, seat, result = placing
        time = "Sat out"
        won = ""
        if result:
            time = "No finish" if result.ticks is None else clock(result.ticks)
            won = f"+{result.points}"
        name = racer_name(seat.name, size, seat.id in self.room.here)
        cells = ordinal(place), time, won, str(seat.points)
        return self._line(cells, size, dot(seat_color(seat.color)), name, WHITE)

    def _line(self, cells: tuple[str, ...], size: float, mark: Widget, name: Widget, color: Rgba) -> Widget:
        def cell(text: str, width: float, color: Rgba = color) -> Widget:
            return column(*[Text(text, size, color, most_lines=1)] * bool(text), width=width, align="end")

        place, time, won, total = cells
        return row(
            cell(place, 38),
            mark,
            column(name, width=142),
            cell(time, 80),
            cell(won, 36, GREEN),
            cell(total, 52),
            gap=6,
        )

    def _save_run(self) -> None:
        save_run(self.session, self.room)
