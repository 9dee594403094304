"""The menu over a round. It pauses one that is all at this machine; online, the race goes on behind it."""

from collections.abc import Callable

from engine.ui.widgets import Anchor, Call, Text, Widget
from game.hud.theme import MIST, PRIMARY, YELLOW, button, column, dialog, heading, in_rows
from game.input.local_players import LocalPlayers
from game.race.host import Host
from game.race.room import Room
from game.screens.menu import Menu
from game.screens.race.confirm import ask_to_remove, leave
from game.screens.race.parts import emote_row, invitation, save_run
from game.screens.screen import Frame, Screen
from game.screens.session import Session
from game.screens.settings import SettingsMenu

WIDTH = 260


class RacePause(Menu):
    first_focus = "Resume"

    def __init__(
        self,
        session: Session,
        under: Screen,
        room: Room,
        party: LocalPlayers,
        respawn: Callable[[], None] | None,
    ) -> None:
        super().__init__(session, under)
        self._room = room
        self._party = party
        self._respawn = respawn

    def anchors(self, frame: Frame) -> list[Anchor]:
        room = self._room
        entries: list[Widget] = [heading("The race goes on" if room.online else "Paused", 32)]
        for seat, hands in zip(room.here, self._party.players, strict=True):
            if hands.unplugged:
                words = f"{room.seats[seat].name}'s pad is unplugged. Plug it back in."
                entries.append(column(Text(words, 16, YELLOW, centred=True), width=WIDTH, align="centre"))
        entries.append(button("Resume", self.back, PRIMARY, WIDTH))
        if self._respawn:
            entries.append(button("Respawn", Call(self.close_and, self._respawn), width=WIDTH))
        if isinstance(room, Host):
            entries.append(button("End round", Call(self.close_and, room.end_round), width=WIDTH))
            if room.guests:
                entries.append(button("Remove a player", Call(self._open_guests, room), width=WIDTH))
        if room.end_message:
            entries.append(button("Save run", Call(save_run, self.session, room), width=WIDTH))
        entries += (
            button("Settings", self._open_settings, width=WIDTH),
            button("Leave race", Call(leave, self.session, room), width=WIDTH),
        )
        if room.online:
            entries += emote_row(room), Text("While racing, the keys 1 to 5 say these.", 14, MIST)
        return [dialog(*entries, *invitation(room, WIDTH + 80), gap=9)]

    def _open_settings(self) -> None:
        self.session.screens.append(SettingsMenu(self.session, self))

    def _open_guests(self, host: Host) -> None:
        self.session.screens.append(GuestList(self.session, self, host))


class GuestList(Menu):
    first_focus = "Back"

    def __init__(self, session: Session, under: Screen, host: Host) -> None:
        super().__init__(session, under)
        self._host = host

    def anchors(self, frame: Frame) -> list[Anchor]:
        buttons = [
            button(
                f"Remove {seat.name}",
                Call(ask_to_remove, self.session, self._host, seat.id),
                width=190,
                text=seat.name,
            )
            for seat in self._host.guests
        ]
        back = button("Back", self.back, width=140)
        return [
            dialog(
                heading("Remove a player", 30), *in_rows(buttons, 2 if frame.narrow else 3, 6), back, gap=8
            )
        ]
