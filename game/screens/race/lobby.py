"""The lobby. It stays under the race's other screens, and opens whichever the room's phase calls for."""

from math import sin
from typing import TYPE_CHECKING, cast

from engine.camera import Camera
from engine.events import InputEvent
from engine.scene import Scene
from engine.ui.widgets import Anchor, Button, Call, Skin, Text, Widget
from game.avatars import AVATARS
from game.hud.race import banner, seat_color
from game.hud.theme import (
    MIST,
    NAVY,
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
    one_line,
    portrait,
    row,
    small_button,
    tile,
)
from game.input.local_players import MOST_PLAYERS
from game.play.trophies import Trophies
from game.play.wardrobe import earned
from game.race.messages import Appearance, Seat
from game.race.names import MOST_NAME_LETTERS
from game.screens.fields import field
from game.screens.navigation import is_start_button
from game.screens.race.course_list import CourseList
from game.screens.race.device_names import DescribedPlayers
from game.screens.race.parts import ask_to_remove, emote_row, leave, titled
from game.screens.race.podium import Podium
from game.screens.race.racing import Racing
from game.screens.race.room_screen import Positions, RoomScreen
from game.screens.race.text_entry import PasswordField
from game.screens.screen import Activity, Frame, Screen
from game.sim.state import State
from game.view.race_stages import RACER_SPACING_METRES, ROW, framing_camera, lobby_course, lobby_position

if TYPE_CHECKING:
    from game.race.online_host import OnlineHost

CONTROLS_WIDTH = 300
CHIP_WIDTH = 218


class Lobby(RoomScreen):
    """The room between rounds. It is also the stack's `LiveRace`."""

    backdrop = staticmethod(lobby_course)

    def __post_init__(self) -> None:
        super().__post_init__()
        session = self.session
        room = self.room
        # `isinstance` would need the class, whose import loads the network's libraries.
        self._online_host = cast("OnlineHost", room) if self.host and room.online else None
        self._local_players = DescribedPlayers(session, len(room.local_seats))
        self._is_split = len(room.local_seats) > 1
        self._shown: tuple[str, object] = "lobby", []  # the phase on screen, and its round or outcome
        self.first_focus = "Start race" if self.host else "Character"
        self._password = PasswordField(on_change=self._set_password)
        self._racing: Racing | None = None
        self.online = room.online
        session.screens.race = self

    def join_code(self) -> str:
        return self._online_host.admission.code if self._online_host else ""

    def ticks_behind(self) -> int:
        round_ = self.room.round
        return round_.ticks_behind if round_ and self._racing and self.room.online else 0

    def racers(self) -> list[tuple[str, State]]:
        round_ = self.room.round
        if self._shown[0] == "lobby":
            waiting = self.state._replace(tick=0)
            return [
                (seat.name, waiting._replace(body=waiting.body._replace(position=at)))
                for seat, at in self.positions
            ]
        if not round_:
            return []
        ranked = round_.standings(self.room.seats)
        return [
            (round_.entrants[seat].name, racer.state)
            for seat, racer in round_.racers.items()
            if seat in ranked
        ]

    def poll(self) -> None:
        if self in self.session.screens:
            self.room.poll()
            self._follow_room()

    def _follow_room(self) -> None:
        """Show the room's notices, and open or close screens to match its phase."""
        room = self.room
        screens = self.session.screens
        while room.notices:
            self.session.toasts.say(room.notices.pop(0))
        self.online = room.online
        phase = room.state.phase
        depth = screens.index(self)
        has_run = room.round and room.round.local_racers
        wanted = phase, room.round if phase == "racing" else room.state.outcome
        if room.end_message and (phase == "lobby" or (phase == "racing" and not has_run)):
            screens.close_down_to(depth)
        elif wanted != self._shown:
            self.ui.stop_typing()
            screens.close_down_to(depth + 1)
            self._shown = wanted
            self._racing = Racing(self.session, room, self._local_players) if phase == "racing" else None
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
        self._local_players.route(event, self.session.screens[-1].activity is Activity.PLAYING)

    def intercept(self, event: InputEvent) -> bool:
        host = self.host
        if (
            host
            and self._is_split
            and self._local_players.join(event, True, not host.is_full or bool(host.rivals))
        ):
            if len(host.local_seats) < len(self._local_players.players):
                host.add_local_player()
        elif not is_start_button(event):
            return super().intercept(event)
        elif host:
            self.start()
        return True

    def tag_height(self, number: int, is_tight: bool) -> float:
        """With a row behind, the front row's tags are at their feet. Long ones take turns to stand off."""
        stagger = 0.65 if is_tight and number % 2 else 0
        is_in_front = number < ROW < len(self.room.state.seats)
        return -0.55 - stagger if is_in_front else 2.3 + stagger

    def close(self) -> None:
        self.room.close()
        if self.session.screens.race is self:
            self.session.screens.race = None

    def camera(self, tick: float, aspect: float) -> Camera:
        width = min(len(self.room.state.seats), ROW) * RACER_SPACING_METRES + 7
        return framing_camera(width, 2 * sin(tick / 240), aspect, (0.5, 0.38 if aspect > 1 else 0.28))

    def scene(self, frame: Frame) -> Scene:
        tick = self.animation_tick(frame)
        scene = self.view.course_view.scene(
            self.camera(tick, frame.aspect), frame.aspect, self.state, tick, {}, frame.reduced_motion
        )
        figures = [part for seat, feet in self.positions for part in self.figure_of(seat, feet, tick, False)]
        return scene._replace(instances=[*scene.instances, *figures])

    def anchors(self, frame: Frame) -> list[Anchor]:
        seats = self.room.state.seats
        players = self._local_players.players
        lines = in_rows([self._chip(seat) for seat in seats], 2 if frame.narrow or len(seats) <= 6 else 4, 6)
        if self._is_split and (len(players) < MOST_PLAYERS or any(player.needs_device for player in players)):
            lines.append(column(Text(self._local_players.how_to_join(), 15, YELLOW), width=2 * CHIP_WIDTH))
        if len(seats) <= ROW:
            lines.append(column(muted("Press your portrait to change character.", 14), width=2 * CHIP_WIDTH))
        racers = navy_panel(*lines, emote_row(self.room), gap=6, pad=(10, 10))
        return [
            Anchor(column(banner("Race lobby", 40), pad=(8, 0))),
            *([Anchor(self._address_panel(self._online_host), 1, 0)] if self._online_host else []),
            Anchor(self._controls(), 0.5 if frame.narrow else 1, 1),
            Anchor(racers, 0.5 if frame.narrow else 0, 1),
            *self.name_tags(frame),
        ]

    @property
    def positions(self) -> Positions:
        seats = self.room.state.seats
        return [(seat, lobby_position(number, len(seats))) for number, seat in enumerate(seats)]

    def _address_panel(self, host: "OnlineHost") -> Widget:
        """Where friends can join, and with what code."""
        admission = host.admission
        self._password.text = admission.password  # which a removal clears
        lines: list[Widget] = [Text("No network is connected.", 18, YELLOW)]
        if host.addresses:
            first, *others = host.addresses
            lines = [
                muted("Friends join at"),
                heading(str(first), 24),
                *(Text(f"or {at}", 15) for at in others[:3]),
            ]
        if admission.code and not admission.password:
            lines += muted("with the join code"), heading(admission.code, 34, YELLOW)
            lines += self._password.widgets(190, "Or choose your own")
        else:
            lines.append(titled("Join code", *self._password.widgets(190, "None"), width=84))
        return navy_panel(*lines, gap=3, pad=(16, 10))

    def _controls(self) -> Widget:
        host = self.host
        parts: list[Widget] = [muted("Next course", 14), heading(self.room.state.title, 22, centred=True)]
        if host:
            rivals = (
                small_button(f"Add {strength} rival", Call(host.add_rival, strength), text=strength.title())
                for strength in ("easy", "normal", "hard")
            )
            parts += (
                button(
                    "Change course",
                    Call(self.session.open, CourseList, host.set_playlist),
                    width=CONTROLS_WIDTH,
                ),
                row(muted("Add a rival"), *rivals, gap=6),
            )
            if any(seat.points for seat in host.state.seats):
                parts.append(small_button("Clear points", host.clear_points))
        parts += self.start_widgets("Start race", CONTROLS_WIDTH)
        parts.append(button("Leave", Call(leave, self.session, self.room), width=CONTROLS_WIDTH))
        return centred(*parts, gap=7, pad=(14, 12), skin=NAVY, width=CONTROLS_WIDTH + 28)

    def _chip(self, seat: Seat) -> Widget:
        """A racer's portrait, name and role, with the buttons that this machine may use on them."""
        local_seats = self.room.local_seats
        number = local_seats.index(seat.id) + 1 if seat.id in local_seats else 0
        suffix = f" {number}" if number > 1 else ""
        width = CHIP_WIDTH - 56
        remove = None
        if self.host and number != 1:
            width -= 30
            cross = tile(Text("×", 18), PLAIN._replace(radius=8), 26, 30)
            remove = Button(f"Remove {seat.name}", cross, Call(self._remove, seat.id))
        face: Widget = tile(portrait(seat.costume, 30), Skin(PLAIN.fill, 9, seat_color(seat.color), 3))
        name: Widget = caption(seat.name, 15 if len(seat.name) < 12 else 13)
        if number:
            face = Button(f"Character{suffix}", face, Call(self._next_character, seat.id))
        if number and self.host:
            name = field(
                f"Name{suffix}",
                seat.name,
                Call(self.host.rename, seat.id),
                width,
                focusable=True,
                most_letters=MOST_NAME_LETTERS,
            )
        words = column(name, one_line(self._seat_note(seat, number), 12.5, MIST), width=width)
        return row(face, words, remove, gap=5, width=CHIP_WIDTH, height=46)

    def _seat_note(self, seat: Seat, number: int) -> str:
        if words := self.room.emote_of(seat.id):  # its tag may be behind a panel
            return f"“{words}”"
        if self.host and self.host.sits_out(seat.id):
            return "No route: sits out"
        role = "Computer" if seat.rival else "Host" if seat is self.room.state.seats[0] else "Guest"
        if number:
            role = (
                self._local_players.source_name(self._local_players.players[number - 1])
                if self._is_split
                else "You"
            )
        return f"{role} · {seat.points} pts" if seat.points else role

    def _next_character(self, seat: int) -> None:
        """Change to the next of the characters that are open to the player."""
        won = [item.name for item in earned(Trophies(self.session.saves).tally) if item.slot == "character"]
        names = [*AVATARS, *won]
        look = self.room.seats[seat].look
        index = names.index(look.character) + 1 if look.character in names else 0
        self.room.set_appearance(seat, Appearance(names[index % len(names)], look.hat))

    def _remove(self, seat: int) -> None:
        assert self.host
        if not self.host.is_local(self.host.seats[seat]):
            ask_to_remove(self.session, self.host, seat)
            return
        if seat in self.host.local_seats:
            del self._local_players.players[self.host.local_seats.index(seat)]
        self.host.remove(seat)

    def _set_password(self, text: str) -> None:
        assert self._online_host
        self._online_host.admission.password = text
