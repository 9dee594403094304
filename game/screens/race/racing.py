"""The screen of a round: a pane for each player at this machine."""

from functools import partial
from math import ceil

from engine.events import InputEvent, Key, PadButton, PadStick
from engine.geometry import Area
from engine.scene import Scene, SplitScreen
from engine.ui.layout import plate
from engine.ui.sprites import Quads, Rect
from engine.ui.widgets import Anchor, Skin
from game.audio.sounds import GO, READY
from game.hud import HUDS
from game.hud.data import either, with_dive
from game.hud.race import GO_TICKS, race_clock, standings
from game.hud.theme import INK
from game.hud.toasts import note
from game.hud.touch import menu_button
from game.i18n import tr
from game.input.look import CameraMove
from game.race.local_racer import LocalRacer
from game.race.messages import MOST_TICKS
from game.race.room import Room
from game.screens.race.device_names import DescribedPlayers
from game.screens.race.pane import Pane
from game.screens.race.parts import emote_by_key
from game.screens.race.pause import RacePause
from game.screens.race.round_view import RoundView
from game.screens.race.seat_profiles import SeatProfiles
from game.screens.screen import Activity, Frame
from game.screens.session import Session
from game.screens.viewport import RunScreen
from game.sim.physics import TICKS_PER_SECOND
from game.storage.bindings import RESERVED
from game.view.course_view import CourseView
from game.view.outfits import Outfit

LAST_MINUTE = 60 * TICKS_PER_SECOND
DIVIDER = Skin(INK, 0)
RANK_TICKS = 15  # between looks at who is ahead
QUARTERS = [Area(x, y, x + 0.5, y + 0.5) for y in (0.0, 0.5) for x in (0.0, 0.5)]


class Racing(RunScreen):
    """Ticks the room and each local player, and shares the window among their panes."""

    activity = Activity.PLAYING

    def __init__(
        self, session: Session, room: Room, inputs: DescribedPlayers, profiles: SeatProfiles
    ) -> None:
        super().__init__(session)
        round_ = room.round
        assert round_
        self._room = room
        self._round = round_
        self._inputs = inputs
        self._round_view = RoundView(room, round_)
        self._is_split = self._round_view.is_split
        course_view = CourseView(round_.course)
        self.panes = list[Pane]()
        for seat, own in zip(room.local_seats, inputs.players, strict=True):
            local = LocalRacer(
                round_, room.seats[seat], own.controls if self._is_split else session.controls, course_view
            )
            local.player.view.outfit = Outfit(local.seat.look.hat, profiles.trail(seat))
            recording = None if self.panes else session.recording  # it is of the first player
            local.keep_score(profiles.saves(seat), recording, partial(self._say, local))
            self.panes.append(Pane(session, self._round_view, local, inputs, own, profiles.lessons(seat)))
        self.viewport = self.panes[0]
        self._first_player = self.panes[0].local
        self._follow_others()

    def intercept(self, event: InputEvent) -> bool:
        """On a split screen, each key and pad goes to the player who has it."""
        inputs = self._inputs
        action = inputs.action(event)
        if not action:
            emote_by_key(self._room, event)
        if not self._is_split:
            return False
        if inputs.join(event):
            inputs.route(event, in_play=True)
        player = inputs.player_for(event)
        if player and action:
            self.panes[inputs.players.index(player)].act(action)
        is_press = isinstance(event, Key | PadButton) and event.down
        return isinstance(event, PadStick) or (is_press and event[0] not in RESERVED)

    def act(self, action: str) -> None:
        super().act(action)
        self.panes[0].act(action)

    def look(self, move: CameraMove) -> None:
        """Turn a camera. On a split screen the mouse belongs to the player on the keyboard's left half."""
        owners = (pane for pane in self.panes if pane.input.source == "left keys")
        next(owners, self.viewport).look(move)

    def back(self) -> None:
        if self.ui.focus:
            self.ui.focus = None
        else:
            self._open_menu()

    def pause(self) -> None:
        if not self._room.online:
            self._open_menu()

    def tick(self, has_controls: bool = True) -> None:
        """Play one tick. Online, that happens under a menu too, but without the controls."""
        room = self._room
        round_ = self._round
        if room.round is not round_ or not room.is_racing:
            return
        if round_.tick <= 0 and round_.tick % TICKS_PER_SECOND == 0:
            self.session.audio.play(READY if round_.tick else GO)
        for pane in self.panes:
            pane.tick(has_controls)
        room.tick()
        if round_.tick % RANK_TICKS == 0:
            self._round_view.rank()
        self._follow_others()

    def anchors(self, frame: Frame) -> list[Anchor]:
        self._share_window(frame)
        closing_tick = self._round.closing_tick
        tick = max(self._round.tick, 0)
        is_closing = closing_tick < MOST_TICKS or closing_tick - tick < LAST_MINUTE
        left = max(ceil((closing_tick - tick) / TICKS_PER_SECOND), 0) if is_closing else None
        time = race_clock(min(tick, closing_tick) // TICKS_PER_SECOND, left)
        anchors = [Anchor(time, 0.5, 0.5 if len(self.panes) > 2 else 0)]
        if self.session.devices.touch and not self._is_split:
            if not self._first_player.is_spectator:
                player = self._first_player.player
                anchors += HUDS[self._round.course.hud].touch(player.controls, player.can_dive)
            anchors.append(menu_button(self._open_menu))
        for pane in self.panes:
            anchors += [each._replace(area=pane.area) for each in pane.hud(frame, self._help_text(pane))]
        if len(self.panes) == 3:
            anchors.append(Anchor(standings(self._round_view.lines(), 19, 8), 0.5, 0.5, area=QUARTERS[3]))
        if status := self._room.connection_status:
            anchors.append(note(status))
        return anchors

    def scene(self, frame: Frame) -> Scene | SplitScreen:
        self._share_window(frame)
        scenes = {pane.area: pane.scene(frame) for pane in self.panes}
        return scenes if self._is_split else scenes[Area()]

    def overlay(self) -> list[Quads]:
        """The widgets, over the lines between panes and a backing for a spare quarter."""
        size = self.ui.page.size
        width, height = size
        half = max(min(size) // 360, 1)
        rects = []
        if any(pane.area.left for pane in self.panes):
            rects.append(Rect(width // 2 - half, 0, 2 * half, height))
        if any(pane.area.top for pane in self.panes):
            rects.append(Rect(0, height // 2 - half, width, 2 * half))
        if len(self.panes) == 3:
            rects.append(Rect(*QUARTERS[3].pixels(size)))
        return [plate(DIVIDER, rect, 1.0) for rect in rects] + super().overlay()

    def close(self) -> None:
        for pane in self.panes:
            pane.local.leave()

    def _say(self, local: LocalRacer, news: str) -> None:
        """Show what a player has won, and on a split screen whose it is."""
        self.session.toasts.say(f"{local.seat.shown_name} · {news}" if self._is_split else news)

    def _help_text(self, pane: Pane) -> str:
        """How to play, at the start of a round or while a player has no device. Otherwise it is empty."""
        is_early = self._round.tick < GO_TICKS
        if self._is_split and pane.input.needs_device:
            return self._inputs.instructions(pane.input)
        if not is_early:
            return ""
        if self._is_split:
            return with_dive(self._inputs.instructions(pane.input), self._round.course, pane.keys.dive)
        devices = self.session.devices
        if devices.touch:
            return self._room.title
        moves = either(devices.move_labels())
        jumps = either(devices.labels("jump"))
        text = tr(
            "{course}. {move} to move, {jump} to jump.", course=self._room.title, move=moves, jump=jumps
        )
        return with_dive(text, self._round.course, pane.keys.dive)

    def _share_window(self, frame: Frame) -> None:
        """Give each pane its area. Two are side by side, since a jump needs height more than width."""
        is_wide = frame.aspect >= 1
        halves = [Area(right=0.5), Area(left=0.5)] if is_wide else [Area(bottom=0.5), Area(top=0.5)]
        areas = {1: [Area()], 2: halves}.get(len(self.panes), QUARTERS)
        for pane, area in zip(self.panes, areas, strict=False):
            pane.area = area

    def _open_menu(self) -> None:
        for pane in self.panes:
            pane.local.player.cancel_hold()
        self.session.open(RacePause, self._room, self._inputs, [pane.local for pane in self.panes])

    def _follow_others(self) -> None:
        self._round_view.follow()
        for pane in self.panes:
            pane.follow_others()
