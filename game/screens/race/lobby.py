"""The lobby. It stays under the race's other screens, and opens whichever the room's phase calls for."""

from math import sin
from typing import TYPE_CHECKING, cast

from engine.camera import Camera
from engine.events import InputEvent
from engine.scene import Scene
from engine.ui.widgets import Anchor, Button, Call, Widget
from game.hud.race import banner
from game.hud.theme import (
    CHOSEN,
    NAVY,
    PLAIN,
    PRIMARY,
    button,
    caption,
    centred,
    column,
    muted,
    row,
    small_button,
)
from game.i18n import N_, NC_, tr, tr_in
from game.screens.navigation import is_start_button
from game.screens.race.course_list import CourseList
from game.screens.race.device_names import DescribedPlayers
from game.screens.race.lobby_panels import address_panel, course_panel, readiness
from game.screens.race.parts import leave
from game.screens.race.podium import Podium
from game.screens.race.racing import Racing
from game.screens.race.room_screen import Positions, RoomScreen
from game.screens.race.roster import Roster, ready_mark
from game.screens.race.seat_profiles import SeatProfiles
from game.screens.race.text_entry import PasswordField
from game.screens.screen import Activity, Frame, Screen
from game.sim.state import State
from game.view.race_stages import RACER_SPACING_METRES, ROW, framing_camera, lobby_course, lobby_position

if TYPE_CHECKING:
    from game.race.online_host import OnlineHost

CONTROLS_WIDTH = 250
STRENGTHS = {"easy": NC_("rival", "Easy"), "normal": NC_("rival", "Normal"), "hard": NC_("rival", "Hard")}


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
        self._profiles = SeatProfiles(session, room)
        self._roster = Roster(session, room, self._local_players, self._profiles, self._focus_start)
        self._shown: tuple[str, object] = "lobby", []  # the phase on screen, and its round or outcome
        self.first_focus = "Start race" if self.host else "Ready"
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
            self._racing = None
            if phase == "racing":
                self._racing = Racing(self.session, room, self._local_players, self._profiles)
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
        if host and self._roster.is_split:
            if self._local_players.join(event, True, not host.is_full or bool(host.rivals)):
                if len(host.local_seats) < len(self._local_players.players):
                    host.add_local_player()
                return True
            if self._roster.handle(event):
                return True
        if not is_start_button(event):
            return super().intercept(event)
        if host:
            self.start()
        else:
            self._roster.switch_ready(self.room.local_seats[0])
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
        return framing_camera(width, 2 * sin(tick / 240), aspect, (0.5, 0.47 if aspect > 1 else 0.42))

    def scene(self, frame: Frame) -> Scene:
        tick = self.animation_tick(frame)
        scene = self.view.course_view.scene(
            self.camera(tick, frame.aspect), frame.aspect, self.state, tick, {}, frame.reduced_motion
        )
        figures = [part for seat, feet in self.positions for part in self.figure_of(seat, feet, tick, False)]
        return scene._replace(instances=[*scene.instances, *figures])

    def anchors(self, frame: Frame) -> list[Anchor]:
        left, right = (0.5, 0.5) if frame.narrow else (0, 1)
        title: Widget = column(banner(tr("Race lobby"), 40), pad=(8, 0))
        if self._online_host:
            title = address_panel(self._online_host, self._password)
        change = Call(self.session.open, CourseList, self.host.set_playlist) if self.host else None
        return [
            Anchor(title, left, 0),
            Anchor(course_panel(self.room, change), right, 0),
            Anchor(self._controls(), right, 1),
            Anchor(self._roster.panel(frame.narrow), left, 1),
            *self.name_tags(frame),
        ]

    @property
    def positions(self) -> Positions:
        seats = self.room.state.seats
        return [(seat, lobby_position(number, len(seats))) for number, seat in enumerate(seats)]

    def _controls(self) -> Widget:
        host = self.host
        room = self.room
        parts: list[Widget] = []
        if host:
            rivals = (
                small_button(
                    f"Add {strength} rival", Call(host.add_rival, strength), text=tr_in("rival", text)
                )
                for strength, text in STRENGTHS.items()
            )
            parts += muted(tr("Add a rival"), 14), row(*rivals, gap=5)
            if any(seat.points for seat in host.state.seats):
                parts.append(small_button(N_("Clear points"), host.clear_points))
            # By pressing Start race, a host who is alone at this machine says as much as Ready does.
            others = room.state.seats if self._roster.is_split else room.state.seats[1:]
            if others:
                parts.append(readiness([seat for seat in others if not seat.is_ready]))
        parts += self.start_widgets(N_("Start race"), CONTROLS_WIDTH)
        if room.online and not self._roster.is_split:
            width = CONTROLS_WIDTH / 2 - 3 if host else CONTROLS_WIDTH
            pair = self._ready_button(width), self._leave_button(width)
            parts += [row(*pair, gap=6)] if host else pair
        else:
            parts.append(self._leave_button(CONTROLS_WIDTH))
        return centred(*parts, gap=5, pad=(10, 10), skin=NAVY, width=CONTROLS_WIDTH + 20)

    def _ready_button(self, width: float) -> Button:
        seat = self.room.seats[self.room.local_seats[0]]
        skin = CHOSEN if seat.is_ready else PLAIN if self.host else PRIMARY
        words = row(ready_mark(seat.is_ready, 22), caption(tr("Ready"), 18), gap=8)
        face = centred(words, skin=skin, width=width, height=42)
        return Button("Ready", face, Call(self._roster.switch_ready, seat.id))

    def _leave_button(self, width: float) -> Button:
        return button(N_("Leave"), Call(leave, self.session, self.room), width=width)

    def _focus_start(self) -> None:
        """Make Enter start the race, whatever was clicked last."""
        if self.host:
            self.ui.focus = "Start race"

    def _set_password(self, text: str) -> None:
        assert self._online_host
        self._online_host.admission.password = text
