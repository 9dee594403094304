"""The lobby. It stays under the race's other screens, and opens whichever the room's phase calls for."""

from math import sin
from typing import TYPE_CHECKING

from engine.camera import Camera
from engine.events import InputEvent
from engine.scene import Scene
from engine.ui.widgets import Anchor, Button, Call, Skin, Text, Widget
from game.courses.course import Course
from game.hud.race import banner, seat_color
from game.hud.theme import (
    MIST,
    NAVY,
    PLAIN,
    YELLOW,
    button,
    column,
    heading,
    in_rows,
    portrait,
    row,
)
from game.input.local_players import MOST_PLAYERS, LocalPlayers
from game.race.messages import Seat
from game.race.names import MOST_NAME_LETTERS
from game.race.room import Room
from game.screens.cards import small_button
from game.screens.fields import field
from game.screens.navigation import is_start_button
from game.screens.race.confirm import ask_to_remove, leave
from game.screens.race.course_list import CourseList
from game.screens.race.device_names import how_to_join, source_name
from game.screens.race.gathering import Gathering, Standing
from game.screens.race.keypad import offer_keypad
from game.screens.race.parts import emote_row, next_look, racers_in, titled
from game.screens.race.password import PasswordField
from game.screens.race.podium import Podium
from game.screens.race.racing import Racing
from game.screens.screen import Activity, Frame, Screen
from game.screens.session import Session
from game.sim.state import State
from game.view.race_stages import RACER_SPACING_METRES, ROW, framing_camera, lobby_course, lobby_position

if TYPE_CHECKING:
    from game.race.host_connection import HostConnection

SIDE = 300
CHIP = 218


class Lobby(Gathering):
    def __init__(self, session: Session, room: Room, connection: "HostConnection | None" = None) -> None:
        super().__init__(session, room)
        self._connection = connection
        self._party = LocalPlayers(session.settings, len(room.here))
        self._is_shared = len(room.here) > 1
        self._shown: tuple[str, object] = "lobby", []
        self.first_focus = "Start race" if self.host else "Character"
        self._password_field = PasswordField(self._set_password)
        self._racing: Racing | None = None
        self.online = room.online
        session.screens.race = self

    def join_code(self) -> str:
        return self._connection.admission.code if self._connection else ""

    def ticks_behind(self) -> int:
        round_ = self.room.round
        return round_.ticks_behind if round_ and self._racing and self.room.online else 0

    def racers(self) -> list[tuple[str, State]]:
        if self._shown[0] != "lobby":
            return racers_in(self.room)
        waiting = self.state._replace(tick=0)
        return [
            (seat.name, waiting._replace(body=waiting.body._replace(position=at)))
            for seat, at in self.standing
        ]

    def poll(self) -> None:
        if self in self.session.screens:
            self.room.poll()
            self._follow_room()

    def _follow_room(self) -> None:
        room = self.room
        screens = self.session.screens
        while room.news:
            self.session.toasts.say(room.news.pop(0))
        self.online = room.online
        phase = room.table.phase
        here = screens.index(self)
        has_run = room.round and room.here[0] in room.round.racers
        if room.end_message and (phase == "lobby" or (phase == "racing" and not has_run)):
            screens.close_down_to(here)
        elif (wanted := (phase, room.round if phase == "racing" else room.table.outcome)) != self._shown:
            self.ui.stop_typing()
            screens.close_down_to(here + 1)
            self._shown = wanted
            self._racing = Racing(self.session, room, self._party) if phase == "racing" else None
            if phase != "lobby":
                screens.append(self._racing or Podium(self.session, room))

    def tick(self) -> None:
        super().tick()
        self.poll()

    def after_tick(self, top: Screen) -> None:
        if top is self or self not in self.session.screens:
            return
        if self._racing and self.room.online and top is not self._racing:
            self._racing.tick(has_controls=False)
        self._follow_room()

    def notice(self, event: InputEvent) -> None:
        self._party.follow(event, self.session.screens[-1].activity is Activity.PLAYING)

    def intercept(self, event: InputEvent) -> bool:
        host = self.host
        if host and self._is_shared and self._party.join(event, True, not host.is_full or bool(host.rivals)):
            if len(host.here) < len(self._party.players):
                host.add_local_player()
        elif not is_start_button(event):
            return offer_keypad(self.session, self, event) or super().intercept(event)
        elif host:
            self.start()
        return True

    def tag_height(self, number: int, is_tight: bool) -> float:
        """With a row behind, the front row's are at their feet. Long ones take turns to be higher."""
        is_in_front = number < ROW < len(self.room.table.seats)
        return (
            (-0.55 - 0.65 * (number % 2) * is_tight) if is_in_front else 2.3 + 0.65 * (number % 2) * is_tight
        )

    def close(self) -> None:
        self.room.close()
        if self.session.screens.race is self:
            self.session.screens.race = None

    def setting(self) -> Course:
        return lobby_course()

    def camera(self, tick: float, aspect: float) -> Camera:
        count = len(self.room.table.seats)
        return framing_camera(
            min(count, ROW) * RACER_SPACING_METRES + 7,
            2 * sin(tick / 240),
            aspect,
            (0.5, 0.38 if aspect > 1 else 0.28),
        )

    def scene(self, frame: Frame) -> Scene:
        tick = 0.0 if frame.reduced_motion else self.state.tick + frame.blend
        scene = self.view.course_view.scene(
            self.camera(tick, frame.aspect), frame.aspect, self.state, tick, {}, frame.reduced_motion
        )
        figures = [part for seat, feet in self.standing for part in self.figure_of(seat, feet, tick, False)]
        return scene._replace(instances=[*scene.instances, *figures])

    def anchors(self, frame: Frame) -> list[Anchor]:
        seats = self.room.table.seats
        chips = in_rows([self._chip(seat) for seat in seats], 2 if frame.narrow or len(seats) <= 6 else 4, 6)
        hint = [Text(how_to_join(self.session, self._party), 15, YELLOW)] * (
            self._is_shared and self._has_room
        )
        hint += [Text("Press your portrait to change character.", 14, MIST)] * (len(seats) <= ROW)
        emotes = [emote_row(self.room)] * self.room.online
        racers = column(
            *chips, *(column(each, width=2 * CHIP) for each in hint), *emotes, gap=6, pad=(10, 10), skin=NAVY
        )
        anchors = [Anchor(column(banner("Race lobby", 40), pad=(8, 0)), 0, 0), *self._address_pins()]
        return [
            *anchors,
            Anchor(self._controls(), 0.5 if frame.narrow else 1, 1),
            Anchor(racers, 0.5 * frame.narrow, 1),
            *self.name_tags(frame),
        ]

    @property
    def standing(self) -> Standing:
        seats = self.room.table.seats
        return [(seat, lobby_position(number, len(seats))) for number, seat in enumerate(seats)]

    @property
    def _has_room(self) -> bool:
        players = self._party.players
        return len(players) < MOST_PLAYERS or any(hands.needs_device for hands in players)

    def _address_pins(self) -> list[Anchor]:
        connection = self._connection
        if not connection:
            return []
        admission = connection.admission
        lines: list[Widget] = [Text("No network is connected.", 18, YELLOW)]
        if connection.addresses:
            first, *others = connection.addresses
            lines = [Text("Friends join at", 15, MIST), heading(str(first), 24)]
            lines += [Text(f"or {at}", 15) for at in others[:3]]
        if admission.code and not admission.password:
            lines += Text("with the join code", 15, MIST), heading(admission.code, 34, YELLOW)
            lines += self._password_field.widgets("", 190, "Or choose your own")
        else:
            lines.append(
                titled("Join code", *self._password_field.widgets(admission.password, 190, "None"), width=84)
            )
        return [Anchor(column(*lines, gap=3, pad=(16, 10), skin=NAVY), 1, 0)]

    def _controls(self) -> Widget:
        host = self.host
        course = heading(self.room.table.title, 22, centred=True)
        parts: list[Widget] = [Text("Next course", 14, MIST), course]
        if host:
            adders = (
                small_button(strength.title(), "", Call(host.add_rival, strength))._replace(
                    id=f"Add {strength} rival"
                )
                for strength in ("easy", "normal", "hard")
            )
            parts += (
                button("Change course", self._open_courses, width=SIDE),
                row(Text("Add a rival", 15, MIST), *adders, gap=6),
            )
            if any(seat.points for seat in host.table.seats):
                parts.append(small_button("Clear points", "", host.clear_points))
        parts += (
            *self.start_widgets("Start race", SIDE),
            button("Leave", Call(leave, self.session, self.room), width=SIDE),
        )
        return column(*parts, gap=7, pad=(14, 12), skin=NAVY, width=SIDE + 28, align="centre")

    def _chip(self, seat: Seat) -> Widget:
        room = self.room
        host = self.host
        number = room.here.index(seat.id) + 1 if seat.id in room.here else 0
        suffix = f" {number}" if number > 1 else ""
        skin = Skin(PLAIN.fill, 9, seat_color(seat.color), 3)
        face: Widget = column(portrait(seat.costume, 30), skin=skin, width=42, height=42, align="centre")
        can_remove = host and number != 1
        width = CHIP - 56 - 30 * bool(can_remove)
        name: Widget = Text(seat.name, 15 if len(seat.name) < 12 else 13, face="heading", most_lines=1)
        if number:
            face = Button(f"Character{suffix}", face, Call(self._dress, seat.id))
        if number and host:
            name = field(f"Name{suffix}", seat.name, Call(self._rename, seat.id), width, 14)
            name = name._replace(entry=name.entry and name.entry._replace(most_letters=MOST_NAME_LETTERS))
        words = column(name, Text(self._note_on(seat, number), 12.5, MIST, most_lines=1), width=width)
        cross = column(Text("×", 18), skin=PLAIN._replace(radius=8), width=26, height=30, align="centre")
        remove = [Button(f"Remove {seat.name}", cross, Call(self._remove, seat.id))] if can_remove else []
        return row(face, words, *remove, gap=5, width=CHIP, height=46)

    def _note_on(self, seat: Seat, number: int) -> str:
        if words := self.room.emote_of(seat.id):  # its tag may be behind a panel
            return f"“{words}”"
        if self.host and self.host.sits_out(seat.id):
            return "No route: sits out"
        role = "Computer" if seat.rival else "Host" if seat is self.room.table.seats[0] else "Guest"
        if number:
            hands = self._party.players[number - 1]
            role = source_name(self.session, self._party, hands) if self._is_shared else "You"
        return f"{role} · {seat.points} pts" if seat.points else role

    def _dress(self, seat: int) -> None:
        self.room.set_appearance(seat, next_look(self.session, self.room.seats[seat].look))

    def _rename(self, seat: int, text: str) -> None:
        if self.host and seat in self.host.seats:
            self.host.rename(seat, text)

    def _remove(self, seat: int) -> None:
        assert self.host
        if not self.host.is_local(self.host.seats[seat]):
            ask_to_remove(self.session, self.host, seat)
            return
        if seat in self.host.here:
            del self._party.players[self.host.here.index(seat)]
        self.host.remove(seat)

    def _set_password(self, text: str) -> None:
        assert self._connection
        self._connection.admission.password = text

    def _open_courses(self) -> None:
        assert self.host
        self.session.screens.append(CourseList(self.session, self, self.host.choose))
