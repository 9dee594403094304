"""Which of the race's widgets each pane shows, and where."""

from collections.abc import Callable
from math import ceil

from engine.color import Rgba
from engine.geometry import Area
from engine.ui.layout import plate
from engine.ui.sprites import Quads, Rect
from engine.ui.widgets import Anchor, Call, Skin, Text, Widget
from game.hud import HUDS, race
from game.hud.news import word_of_length
from game.hud.race import Standing, seat_color
from game.hud.theme import INK, PILL, arrow_button, button, clock, column, heading, row
from game.hud.toasts import name_tag, note
from game.input.local_players import LocalPlayers, PlayerInput
from game.play.game_modes import by_height
from game.race.messages import MOST_TICKS
from game.race.room import Room
from game.screens.race.device_names import instructions
from game.screens.race.pane import Pane
from game.screens.race.parts import emote_row
from game.screens.screen import Frame
from game.screens.session import Session
from game.sim.physics import TICKS_PER_SECOND
from game.view.other_racers import OtherRacer

SPARE_QUARTER = Area(0.5, 0.5)
FRAME = Skin(INK, 0)
LAST_MINUTE = 60 * TICKS_PER_SECOND


class Dashboard:
    def __init__(
        self,
        session: Session,
        room: Room,
        party: LocalPlayers | None,
        menu: Callable[[], None],
        watch: Callable[[int], None],
    ) -> None:
        """There is a `party` only on a split screen."""
        assert room.round
        self._session = session
        self._room = room
        self._round = room.round
        self._party = party
        self._menu = menu
        self._watch = watch
        self._leaders: list[int] | None = None  # the list that the next two were made with
        self._lines: tuple[Standing, ...] = ()
        self._bars: dict[Pane, Anchor] = {}

    def anchors(
        self, frame: Frame, panes: list[Pane], leaders: list[int], others: dict[int, OtherRacer]
    ) -> list[Anchor]:
        round_ = self._round
        anchors = list[Anchor]()
        if leaders is not self._leaders:  # a few times a second; a crowd would change them in every frame
            self._leaders, self._lines = leaders, tuple(self._line(seat, leaders) for seat in leaders)
            if round_.mode.measure_on(round_.course) is by_height:
                self._bars = {pane: self._height_bar(pane, others) for pane in panes}
        closes = round_.closes
        tick = max(round_.tick, 0)
        is_closing = closes < MOST_TICKS or closes - tick < LAST_MINUTE
        left = max(ceil((closes - tick) / TICKS_PER_SECOND), 0) if is_closing else None
        time = Anchor(
            race.race_clock(min(tick, closes) // TICKS_PER_SECOND, left), 0.5, 0.5 if len(panes) > 2 else 0
        )
        if self._session.devices.touch and not self._party:
            anchors += (
                []
                if panes[0].local.is_spectator
                else HUDS[round_.course.hud].touch(panes[0].local.player.controls)
            )
            anchors.append(Anchor(button("Menu", self._menu, PILL)._replace(focusable=False), 1, 0))
        for number, pane in enumerate(panes):
            own = self._pane_pins(frame, pane, self._party.players[number] if self._party else None, leaders)
            own += self._name_tags(frame, pane)
            anchors += [anchor._replace(area=pane.area) for anchor in own]
        if len(panes) == 3:
            anchors.append(Anchor(race.standings(self._lines, 19, 8), 0.5, 0.5, area=SPARE_QUARTER))
        return [time, *anchors, *[note(self._room.connection_status)] * bool(self._room.connection_status)]

    def _name_tags(self, frame: Frame, pane: Pane) -> list[Anchor]:
        if pane.view.death:
            return []
        aspect, fov = pane.lens(frame)
        camera = pane.view.rig.camera(frame.blend, fov, aspect)
        return [
            name_tag(self._room.display_name(self._round.entrants[seat]), *place, self._color(seat))
            for seat, place in pane.others.tags(pane.view, camera, frame.blend, aspect)
        ]

    def _pane_pins(
        self, frame: Frame, pane: Pane, hands: PlayerInput | None, leaders: list[int]
    ) -> list[Anchor]:
        round_ = self._round
        course = self._round.course
        seat = pane.local.seat
        place = round_.place(seat.id, leaders) if seat.id in leaders and round_.tick >= race.GO_TICKS else 0
        stages = len(course.checkpoints)
        own = pane.local.player.run.state
        stage = f"Checkpoint {own.progress.checkpoint}/{stages}" if stages > 1 else ""
        stage = (
            "You join the next round."
            if not pane.local.racer
            else clock(end)
            if (end := own.progress.finish_tick)
            else stage
        )
        card = race.place_card(
            seat.name, seat_color(seat.color), race.ordinal(place) if place else "", len(leaders), stage
        )
        anchors = [Anchor(card, float(pane.area.left > 0), 0)]
        if not hands and len(leaders) > 1 and round_.tick >= 0:
            anchors.append(Anchor(race.standings(self._lines), 0, 0))
        if pane in self._bars:
            anchors.append(self._bars[pane])
        if pane.watched is not None:
            return [*anchors, Anchor(self._watching(pane.watched, with_buttons=not hands), 0.5, 1)]
        anchors += [Anchor(widget, 0.5, 0.3) for widget in race.countdown(round_.tick)]
        if end := own.progress.finish_tick:
            anchors += [Anchor(race.finish_card(max(place, 1), end), 0.5, 0.25)]
        words = self._words(pane, hands)
        return anchors + pane.anchors(frame, [note(words, room=400)._replace(y=1)] if words else [])

    def _color(self, seat: int) -> Rgba:
        return seat_color(self._round.entrants.get(seat, self._room.table.seats[0]).color)

    def _words(self, pane: Pane, hands: PlayerInput | None) -> str:
        is_early = self._round.tick < race.GO_TICKS
        devices = self._session.devices
        if hands and self._party and (hands.needs_device or is_early):
            return instructions(self._session, self._party, hands)
        if is_early:
            moves = " or ".join(devices.move_labels())
            jumps = " or ".join(devices.labels("jump"))
            keys = f"{moves} to move, {jumps} to jump."
            return f"{self._room.table.title}. {'' if devices.touch else keys}".strip()
        return pane.warning or word_of_length(pane.local.player.run.recorder, has_finish=True)

    def _height_bar(self, pane: Pane, others: dict[int, OtherRacer]) -> Anchor:
        own = self._color(pane.subject), pane.view.actor.state.body.position[1]
        rest = [(self._color(s), o.follower.position[1]) for s, o in others.items() if s != pane.subject]
        return race.height_bar(self._round.course, own, rest)

    def _line(self, seat: int, leaders: list[int]) -> Standing:
        room = self._room
        round_ = self._round
        end = round_.racers[seat].state.progress.finish_tick
        remark = room.emote_of(seat) or (clock(end) if end else "")
        return Standing(
            round_.place(seat, leaders),
            round_.entrants[seat].name,
            self._color(seat),
            remark,
            room.here == [seat],
        )

    def _watching(self, seat: int, with_buttons: bool) -> Widget:
        words = column(
            heading(f"Watching {self._round.entrants[seat].name}", 19),
            Text("Left and right change who", 13),
            pad=(18, 6),
            skin=PILL,
            align="centre",
        )
        if not with_buttons:
            return words
        back, on = (
            arrow_button(label, way, Call(self._watch, way), False)
            for label, way in (("Previous racer", -1), ("Next racer", 1))
        )
        emotes = [emote_row(self._room, focusable=False)] * self._room.online
        return column(row(back, words, on, gap=8), *emotes, gap=8, align="centre")


def dividers(areas: list[Area], size: tuple[int, int]) -> list[Quads]:
    """The lines between panes, and a backing for the quarter that three players leave."""
    (width, height) = size
    half = max(min(size) // 360, 1)
    rects = [Rect(width // 2 - half, 0, 2 * half, height)] * any(area.left for area in areas)
    rects += [Rect(0, height // 2 - half, width, 2 * half)] * any(area.top for area in areas)
    rects += [Rect(*SPARE_QUARTER.pixels(size))] * (len(areas) == 3)
    return [plate(FRAME, rect, 1.0) for rect in rects]
