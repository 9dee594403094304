"""The screen of a round: a pane for each player at this machine."""

from engine.events import InputEvent, Key, PadButton, PadStick
from engine.geometry import Area
from engine.scene import Scene, SplitScreen
from engine.ui.sprites import Quads
from engine.ui.widgets import Anchor
from game.audio.sounds import GO, READY
from game.input.local_players import LocalPlayers
from game.input.look import CameraMove
from game.play.games import game_on
from game.play.score import Scorekeeper
from game.race.local_racer import LocalRacer
from game.race.room import Room
from game.screens.race.dashboard import Dashboard, dividers
from game.screens.race.pane import Pane
from game.screens.race.parts import emote_by_key
from game.screens.race.pause import RacePause
from game.screens.screen import Activity, Frame
from game.screens.session import Session
from game.screens.viewport import RunScreen
from game.sim.physics import TICK_SECONDS, TICKS_PER_SECOND
from game.sim.step import start
from game.storage.bindings import RESERVED
from game.view.course_view import CourseView
from game.view.follower import NO_OFFSET, Follower, starting_line
from game.view.other_racers import OtherRacer

PLACE_TICKS = 15  # between looks at who is ahead
QUARTERS = [Area(x, y, x + 0.5, y + 0.5) for y in (0.0, 0.5) for x in (0.0, 0.5)]


class Racing(RunScreen):
    """Ticks the room and each local player, and shares the window among their panes."""

    def __init__(self, session: Session, room: Room, inputs: LocalPlayers) -> None:
        super().__init__(session)
        round_ = room.round
        assert round_
        self._room = room
        self._round = round_
        self._inputs = inputs
        self._is_split = len(room.here) > 1
        course_view = CourseView(round_.course)
        self.panes = list[Pane]()
        for seat, own in zip(room.here, inputs.players, strict=True):
            controls = own.controls if self._is_split else session.controls
            self.panes.append(Pane(session, LocalRacer(round_, room.seats[seat], controls, course_view), own))
        self.viewport = self.panes[0]

        self._first = self.panes[0].local  # who owns the save
        self.view.outfit = session.choices.outfit._replace(hat=self._first.seat.look.hat)
        if self._first.racer:
            game = game_on(round_.course, round_.mode)
            self._first.score = Scorekeeper(session.saves, game, session.recording, session.toasts.say)

        self.others: dict[int, OtherRacer] = {}
        shown_aside = (seat for seat in round_.racers if self._is_split or seat not in room.here)
        line = starting_line(round_.course, start(round_.course))
        self._start_offsets = dict(zip(shown_aside, line, strict=False))
        self._leaders = round_.standings(room.seats)
        self._finish_ticks = dict[Pane, int | None]()
        self._dashboard = Dashboard(
            session,
            room,
            round_,
            self.panes,
            inputs if self._is_split else None,
            self._open_menu,
            self._watch_next,
        )
        self._follow_others()

    @property
    def activity(self) -> Activity:
        return Activity.PLAYING

    def intercept(self, event: InputEvent) -> bool:
        """On a split screen, each key and pad goes to the player who has it."""
        inputs = self._inputs
        if not inputs.action(event):
            emote_by_key(self._room, event)
        if not self._is_split:
            return False
        if inputs.join(event):
            inputs.follow(event, in_play=True)
        player = inputs.player_for(event)
        action = inputs.action(event)
        if player and action:
            self._act(self.panes[inputs.players.index(player)], action)
        is_press = isinstance(event, Key | PadButton) and event.down
        return isinstance(event, PadStick) or (is_press and event[0] not in RESERVED)

    def act(self, action: str) -> None:
        super().act(action)
        self._act(self.panes[0], action)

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
        """Online it ticks under a menu too, but without the controls."""
        room = self._room
        round_ = self._round
        if room.round is not round_ or room.table.phase != "racing":
            return
        if round_.tick <= 0 and round_.tick % TICKS_PER_SECOND == 0:
            self.session.audio.play(READY if round_.tick else GO)
        for pane in self.panes:
            pane.view.rig.auto_turn = self.session.settings.values.auto_turn
            if self._is_split and has_controls:
                pane.look(pane.input.look.advance(TICK_SECONDS, pane.input.controls.looking))
            if played := pane.local.tick(has_controls):
                pane.announce(*played)
            self._notice_finish(pane)
        room.tick()
        if round_.tick % PLACE_TICKS == 0:
            self._leaders = round_.standings(room.seats)
        self._follow_others()

    def anchors(self, frame: Frame) -> list[Anchor]:
        self._share_window(frame)
        return self._dashboard.anchors(frame, self._leaders, self.others)

    def scene(self, frame: Frame) -> Scene | SplitScreen:
        self._share_window(frame)
        scenes = {pane.area: pane.scene(frame) for pane in self.panes}
        return scenes if self._is_split else scenes[Area()]

    def overlay(self) -> list[Quads]:
        return [*dividers([pane.area for pane in self.panes], self.ui.page.size), *super().overlay()]

    def close(self) -> None:
        self._first.leave()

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
        respawn = self._first.player.respawn if self._first.is_racing and not self._is_split else None
        self.session.open(RacePause, self._room, self._inputs, respawn)

    def _act(self, pane: Pane, action: str) -> None:
        if pane.local.is_spectator and action in ("left", "right", "jump"):
            pane.watch_next(self.others, self._leaders, -1 if action == "left" else 1)
        elif action == "respawn":
            pane.local.ask_to_respawn()

    def _watch_next(self, way: int) -> None:
        self.panes[0].watch_next(self.others, self._leaders, way)

    def _follow_others(self) -> None:
        """Move every racer's figure on by one tick. One who has left stays only if they finished."""
        room = self._room
        round_ = self._round
        before = self.others
        seats = room.seats
        self.others = {}
        for seat, racer in round_.racers.items():
            if seat in seats or racer.state.finished:
                other = before.get(seat) or self._new_figure(seat)
                is_local = room.is_local(round_.entrants[seat])
                other.follower.follow(round_.course, racer.recent, max(round_.tick, 0), is_local)
                self.others[seat] = other
        for pane in self.panes:
            pane.follow_others(self.others, self._leaders, audible=not self._is_split)

    def _new_figure(self, seat: int) -> OtherRacer:
        entrant = self._round.entrants[seat]
        state = self._round.racers[seat].state
        offset = self._start_offsets.get(seat, NO_OFFSET) if state.progress.start_tick is None else NO_OFFSET
        return OtherRacer(
            Follower(state, self._round.course.forward, offset), entrant.costume, entrant.look.hat
        )

    def _notice_finish(self, pane: Pane) -> None:
        """Rank the racers again at once, since a finish card shows its place."""
        end = pane.local.player.run.state.progress.finish_tick
        if end != self._finish_ticks.get(pane):
            self._finish_ticks[pane] = end
            self._leaders = self._round.standings(self._room.seats)
