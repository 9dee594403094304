"""A round as it is played: a pane for each player here, and the clock that they share."""

from engine.events import InputEvent, Key, PadButton, PadStick
from engine.geometry import Area
from engine.scene import Scene, Split
from engine.ui.sprites import Quads
from engine.ui.widgets import Anchor
from game.audio.sounds import GO, READY
from game.audio.soundtrack import play_tick
from game.input.local_players import LocalPlayers
from game.input.look import CameraMove
from game.play.games import game_on
from game.play.score import Scorekeeper
from game.race.room import Room
from game.screens.race.dashboard import Dashboard, dividers
from game.screens.race.pane import Pane
from game.screens.race.parts import emote_by_key, racers_in
from game.screens.race.pause import RacePause
from game.screens.screen import Screen
from game.screens.session import Session
from game.sim.physics import TICK_SECONDS, TICKS_PER_SECOND
from game.sim.state import State
from game.sim.step import start
from game.storage.bindings import RESERVED
from game.view.course_view import CourseView
from game.view.follower import NO_WAY, Follower, starting_line
from game.view.others import Other
from game.view.run_view import RunView

SLACK_TICKS, MOST_TICKS_A_FRAME = 12, 120  # in catching up with the shared clock after a long frame
PLACE_TICKS = 15  # between looks at who is ahead
QUARTERS = [Area(x, y, x + 0.5, y + 0.5) for y in (0.0, 0.5) for x in (0.0, 0.5)]


class Racing(Screen):
    free_camera = True
    is_solo = False

    def __init__(self, session: Session, room: Room, party: LocalPlayers) -> None:
        super().__init__()
        assert room.round
        self.session = session
        self._room = room
        self._round = room.round
        self._party = party
        self._is_split = len(room.here) > 1
        course_view = CourseView(room.round.course)
        self.panes = [
            Pane(
                room.seats[seat],
                hands.controls if self._is_split else session.controls,
                room.round.racers.get(seat),
                course_view,
            )
            for seat, hands in zip(room.here, party.players, strict=True)
        ]
        self.panes[0].view.outfit = session.choices.outfit._replace(hat=self.panes[0].seat.look.hat)
        if self.panes[0].racer:
            self.panes[0].score = Scorekeeper(session.saves, game_on(room.round.course), session.recording)
        self.others: dict[int, Other] = {}
        line = starting_line(room.round.course, start(room.round.course))
        rest = (seat for seat in room.round.racers if self._is_split or seat not in room.here)
        self._asides = dict(zip(rest, line, strict=False))
        self._leaders = room.round.standings(room.seats)
        self._ends = dict[int, int | None]()
        self._dashboard = Dashboard(
            session, room, party if self._is_split else None, self._open_menu, self._watch_next
        )
        self._follow_others()

    @property
    def view(self) -> RunView:
        return self.panes[0].view

    @property
    def state(self) -> State:
        return self.panes[0].player.run.state

    @property
    def racers(self) -> list[tuple[str, State]]:
        return racers_in(self._room)

    @property
    def in_play(self) -> bool:
        return True

    @property
    def online(self) -> bool:
        return self._room.online

    @property
    def ticks_behind(self) -> int:
        behind = self._round.real_tick - self._round.tick if self.online else 0
        return min(behind, MOST_TICKS_A_FRAME) if behind > SLACK_TICKS else 0

    def intercept(self, event: InputEvent) -> bool:
        if not self._party.action(event):
            emote_by_key(self._room, event)
        if not self._is_split:
            return False
        if self._party.join(event):
            self._party.follow(event, in_play=True)
        if (hands := self._party.holder(event)) and (action := self._party.action(event)):
            self._act(self.panes[self._party.players.index(hands)], action)
        is_press = isinstance(event, Key | PadButton) and event.down
        return isinstance(event, PadStick) or (is_press and event[0] not in RESERVED)

    def act(self, action: str) -> None:
        if action == "mouse_lock":
            self.session.devices.toggle_mouse_lock()
        self._act(self.panes[0], action)

    def look(self, move: CameraMove) -> None:
        """On a split screen this is the mouse, which is beside the keyboard's left half."""
        sources = [hands.source for hands in self._party.players]
        self.panes[sources.index("left keys") if self._is_split and "left keys" in sources else 0].look(move)

    def back(self) -> None:
        if self.ui.focus:
            self.ui.focus = None
        else:
            self._open_menu()

    def pause(self) -> None:
        if not self.online:
            self._open_menu()

    def tick(self) -> None:
        self._tick(has_controls=True)

    def tick_behind(self) -> None:
        if self.online:
            self._tick(has_controls=False)

    def close(self) -> None:
        pane = self.panes[0]
        if pane.score and pane.racer:
            pane.score.abandon(pane.racer, pane.seat.look.character)

    def anchors(self, narrow: bool) -> list[Anchor]:
        self._share_window()
        return self._dashboard.anchors(self.panes, self._leaders, self.others)

    def tags(self, blend: float, aspect: float, fov: float) -> list[Anchor]:
        return [anchor for pane in self.panes for anchor in self._dashboard.tags(pane, blend, aspect, fov)]

    def scene(self, blend: float, aspect: float, fov: float, reduced_motion: bool) -> Scene | Split:
        self._share_window()
        scenes = {pane.area: pane.scene(blend, aspect, fov, reduced_motion) for pane in self.panes}
        return scenes if self._is_split else scenes[Area()]

    def overlay(self) -> list[Quads]:
        return [*dividers([pane.area for pane in self.panes], self.size), *super().overlay()]

    def _share_window(self) -> None:
        """Two are side by side, since a jump needs the picture's height more than its width."""
        wide = self.size[0] >= self.size[1]
        halves = [Area(right=0.5), Area(left=0.5)] if wide else [Area(bottom=0.5), Area(top=0.5)]
        for pane, area in zip(
            self.panes, {1: [Area()], 2: halves}.get(len(self.panes), QUARTERS), strict=False
        ):
            pane.area = area

    def _open_menu(self) -> None:
        for pane in self.panes:
            pane.player.cancel_hold()
        respawn = self.panes[0].respawn if self.panes[0].may_respawn and not self._is_split else None
        self.session.screens.append(RacePause(self.session, self, self._room, self._party, respawn))

    def _act(self, pane: Pane, action: str) -> None:
        if pane.is_done and action in ("left", "right", "jump"):
            pane.watch_next(self.others, self._leaders, -1 if action == "left" else 1)
        elif action == "respawn":
            pane.ask_to_respawn()

    def _watch_next(self, way: int) -> None:
        self.panes[0].watch_next(self.others, self._leaders, way)

    def _tick(self, has_controls: bool) -> None:
        room = self._room
        round_ = self._round
        audio = self.session.audio
        if room.round is not round_ or room.table.phase != "racing":
            return
        if round_.tick <= 0 and round_.tick % TICKS_PER_SECOND == 0:
            audio.play(READY if round_.tick else GO)
        is_running = 0 <= round_.tick < round_.closes
        for pane, hands in zip(self.panes, self._party.players, strict=True):
            pane.view.rig.turns_itself = self.session.settings.values.auto_turn
            if self._is_split and has_controls:
                pane.look(hands.look.advance(TICK_SECONDS, hands.controls.looking))
            events = pane.play(is_running, has_controls)
            if is_running and pane.watched is None:
                play_tick(audio, pane.view, events)
            self._note_finish(pane)
        self._tell_of_winnings()
        room.tick()
        if round_.tick % PLACE_TICKS == 0:
            self._leaders = round_.standings(room.seats)
        self._follow_others()

    def _follow_others(self) -> None:
        room = self._room
        round_ = self._round
        before = self.others
        seats = room.seats
        tick = max(round_.tick, 0)
        self.others = {}
        for seat, racer in round_.racers.items():
            if seat in seats or racer.state.finished:
                other = before.get(seat) or self._meet(seat)
                other.follower.follow(
                    round_.course, racer.recent, tick, room.runs_here(round_.entrants[seat])
                )
                self.others[seat] = other
        for pane in self.panes:
            events = pane.look_on(self.others, self._leaders)
            if pane.watched is not None and not self._is_split:
                play_tick(self.session.audio, pane.view, events)

    def _meet(self, seat: int) -> Other:
        entrant = self._round.entrants[seat]
        state = self._round.racers[seat].state
        aside = self._asides.get(seat, NO_WAY) if state.progress.start_tick is None else NO_WAY
        return Other(Follower(state, self._round.course.forward, aside), entrant.costume, entrant.look.hat)

    def _note_finish(self, pane: Pane) -> None:
        """A finish card shows its place at once."""
        end = pane.player.run.state.progress.finish_tick
        if end != self._ends.get(pane.seat.id):
            self._ends[pane.seat.id] = end
            self._leaders = self._round.standings(self._room.seats)

    def _tell_of_winnings(self) -> None:
        score = self.panes[0].score
        while score and score.rewards.news:
            self.session.toasts.say(score.rewards.news.pop(0))
