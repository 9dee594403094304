"""Which of the race's widgets each pane shows, and where."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from engine.color import Rgba
from engine.geometry import Area
from engine.ui.layout import plate
from engine.ui.sprites import Quads, Rect
from engine.ui.widgets import Action, Anchor, Skin, Text, Widget
from game.hud import HUDS
from game.hud.news import too_long_message
from game.hud.race import (
    GO_TICKS,
    StandingsLine,
    countdown,
    finish_card,
    height_bar,
    height_mark,
    place_card,
    race_clock,
    seat_color,
    standings,
)
from game.hud.theme import INK, PILL, arrows, centred, clock, heading, row
from game.hud.toasts import name_tag, note
from game.hud.touch import menu_button
from game.input.local_players import LocalPlayers
from game.play.game_modes import by_height
from game.race.messages import MOST_TICKS
from game.race.room import Room
from game.race.round import Round
from game.screens.race.device_names import instructions
from game.screens.race.pane import Pane
from game.screens.race.parts import emote_row
from game.screens.screen import Frame
from game.screens.session import Session
from game.sim.physics import TICKS_PER_SECOND
from game.view.other_racers import OtherRacer

SPARE_QUARTER = Area(0.5, 0.5)
DIVIDER = Skin(INK, 0)
LAST_MINUTE = 60 * TICKS_PER_SECOND


@dataclass
class Dashboard:
    """The HUD of a round."""

    session: Session
    room: Room
    round: Round
    panes: list[Pane]
    split_screen: LocalPlayers | None  # None for a single player at this machine
    open_menu: Action
    watch_next: Callable[[int], None]

    def __post_init__(self) -> None:
        self._leaders: list[int] = []  # the list that the next two were made with
        self._lines: tuple[StandingsLine, ...] = ()
        self._bars: dict[Pane, Anchor] = {}

    def anchors(self, frame: Frame, leaders: list[int], others: dict[int, OtherRacer]) -> list[Anchor]:
        """Every pane's widgets, and those that the panes share. `leaders` are the seats in order of place."""
        round_ = self.round
        panes = self.panes
        if leaders is not self._leaders:  # a few times a second; a crowd would change them in every frame
            self._leaders = leaders
            self._lines = tuple(map(self._line, leaders))
            if round_.mode.measure_on(round_.course) is by_height:
                self._bars = {pane: self._height_bar(pane, others) for pane in panes}
        closes = round_.closes
        tick = max(round_.tick, 0)
        is_closing = closes < MOST_TICKS or closes - tick < LAST_MINUTE
        left = max(ceil((closes - tick) / TICKS_PER_SECOND), 0) if is_closing else None
        anchors = [
            Anchor(race_clock(min(tick, closes) // TICKS_PER_SECOND, left), 0.5, 0.5 if len(panes) > 2 else 0)
        ]
        if self.session.devices.touch and not self.split_screen:
            local = panes[0].local
            if not local.is_spectator:
                anchors += HUDS[round_.course.hud].touch(local.player.controls)
            anchors.append(menu_button(self.open_menu))
        for pane in panes:
            own = self._pane_anchors(frame, pane) + self._name_tags(frame, pane)
            anchors += [anchor._replace(area=pane.area) for anchor in own]
        if len(panes) == 3:
            anchors.append(Anchor(standings(self._lines, 19, 8), 0.5, 0.5, area=SPARE_QUARTER))
        if status := self.room.connection_status:
            anchors.append(note(status))
        return anchors

    def _name_tags(self, frame: Frame, pane: Pane) -> list[Anchor]:
        if pane.view.death:
            return []
        aspect, fov = pane.lens(frame)
        camera = pane.view.rig.camera(frame.blend, fov, aspect)
        return [
            name_tag(self.room.display_name(self.round.entrants[seat]), *place, self._color(seat))
            for seat, place in pane.others.tags(pane.view, camera, frame.blend, aspect)
        ]

    def _pane_anchors(self, frame: Frame, pane: Pane) -> list[Anchor]:
        tick = self.round.tick
        leaders = self._leaders
        seat = pane.local.seat
        progress = pane.local.player.run.state.progress
        end = progress.finish_tick
        place = self.round.place(seat.id, leaders) if seat.id in leaders and tick >= GO_TICKS else 0
        stages = len(self.round.course.checkpoints)
        if not pane.local.racer:
            stage = "You join the next round."
        elif end:
            stage = clock(end)
        else:
            stage = f"Checkpoint {progress.checkpoint}/{stages}" if stages > 1 else ""
        card = place_card(seat.name, seat_color(seat.color), place, len(leaders), stage)
        anchors = [Anchor(card, 1 if pane.area.left else 0, 0)]
        if not self.split_screen and len(leaders) > 1 and tick >= 0:
            anchors.append(Anchor(standings(self._lines), 0, 0))
        if pane in self._bars:
            anchors.append(self._bars[pane])
        if pane.watched is not None:
            return [*anchors, Anchor(self._spectator_panel(pane.watched), 0.5, 1)]
        if tick < GO_TICKS:
            anchors.append(Anchor(countdown(tick), 0.5, 0.3))
        if end:
            anchors.append(Anchor(finish_card(max(place, 1), end), 0.5, 0.25))
        message = self._message(pane)
        return anchors + pane.anchors(frame, [note(message, room=400)._replace(y=1)] if message else [])

    def _color(self, seat: int) -> Rgba:
        return seat_color(self.round.entrants.get(seat, self.room.table.seats[0]).color)

    def _message(self, pane: Pane) -> str:
        """The note at the foot of a pane: how to play, at the start, and after that any warning."""
        is_early = self.round.tick < GO_TICKS
        devices = self.session.devices
        if self.split_screen and (pane.input.needs_device or is_early):
            return instructions(self.session, self.split_screen, pane.input)
        if is_early:
            moves = " or ".join(devices.move_labels())
            jumps = " or ".join(devices.labels("jump"))
            keys = f"{moves} to move, {jumps} to jump."
            return f"{self.room.table.title}. {'' if devices.touch else keys}".strip()
        return pane.warning or too_long_message(pane.local.player.run.recorder, has_finish=True)

    def _height_bar(self, pane: Pane, others: dict[int, OtherRacer]) -> Anchor:
        course = self.round.course
        own = height_mark(course, self._color(pane.subject), pane.view.actor.state.body.position[1])
        rest = frozenset(
            height_mark(course, self._color(seat), other.follower.position[1])
            for seat, other in others.items()
            if seat != pane.subject
        )
        return height_bar(course, own, rest)

    def _line(self, seat: int) -> StandingsLine:
        round_ = self.round
        end = round_.racers[seat].state.progress.finish_tick
        remark = self.room.emote_of(seat) or (clock(end) if end else "")
        place = round_.place(seat, self._leaders)
        return StandingsLine(
            place, round_.entrants[seat].name, self._color(seat), remark, self.room.here == [seat]
        )

    def _spectator_panel(self, seat: int) -> Widget:
        title = heading(f"Watching {self.round.entrants[seat].name}", 19)
        words = centred(title, Text("Left and right change who", 13), pad=(18, 6), skin=PILL)
        if self.split_screen:
            return words
        switch = row(
            *arrows(("Previous racer", "Next racer"), self.watch_next, words, focusable=False), gap=8
        )
        return centred(switch, emote_row(self.room, focusable=False), gap=8)


def dividers(areas: list[Area], size: tuple[int, int]) -> list[Quads]:
    """The lines between panes, and a backing for the quarter that three players leave."""
    width, height = size
    half = max(min(size) // 360, 1)
    rects = [Rect(width // 2 - half, 0, 2 * half, height)] * any(area.left for area in areas)
    rects += [Rect(0, height // 2 - half, width, 2 * half)] * any(area.top for area in areas)
    rects += [Rect(*SPARE_QUARTER.pixels(size))] * (len(areas) == 3)
    return [plate(DIVIDER, rect, 1.0) for rect in rects]
