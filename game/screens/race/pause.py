"""The menu over a round. It pauses one that is all at this machine; online, the race goes on behind it."""

from dataclasses import dataclass
from functools import partial

from engine.ui.widgets import Anchor, Call, Widget
from game.hud.assists import wrapping_button
from game.hud.theme import PLAIN, PRIMARY, YELLOW, button, dialog, heading, in_rows, muted, paragraph
from game.i18n import N_, tr
from game.input.local_players import LocalPlayers
from game.race.host import Host
from game.race.local_racer import LocalRacer
from game.race.room import Room
from game.screens.menu import Menu
from game.screens.race.parts import ask_to_remove, emote_row, invitation, leave, runs_to_save, save_run
from game.screens.screen import Frame
from game.screens.settings import SettingsMenu

WIDTH = 300
GAP = 6


@dataclass(eq=False)
class RacePause(Menu):
    """The menu. On a split screen, each player respawns by their own key."""

    room: Room
    local_players: LocalPlayers
    racers: list[LocalRacer]

    first_focus = "Resume"

    def content(self) -> Anchor:
        session = self.session
        room = self.room
        wide = partial(button, width=WIDTH)
        unplugged = [
            paragraph(
                tr("{name}'s pad is unplugged. Plug it back in.", name=room.seats[seat].shown_name),
                16,
                YELLOW,
                WIDTH,
            )
            for seat, player in zip(room.local_seats, self.local_players.players, strict=True)
            if player.unplugged
        ]
        host = room if isinstance(room, Host) else None
        names_keys = room.online and session.devices.in_use == "keys"
        return dialog(
            heading(tr("The race goes on") if room.online else tr("Paused"), 32),
            *unplugged,
            wide(N_("Resume"), self.back, PRIMARY),
            *self._ways_back(),
            wide(N_("End round"), self.close_and(host.end_round)) if host else None,
            wide(N_("Remove a player"), Call(session.open, GuestList, host))
            if host and host.guests
            else None,
            wide(N_("Save run"), Call(save_run, session, room))
            if room.end_message and runs_to_save(room)
            else None,
            wide(N_("Settings"), Call(session.open, SettingsMenu)),
            wide(N_("Leave race"), Call(leave, session, room)),
            emote_row(room),
            muted(tr("While racing, the keys 1 to 5 say these."), 14) if names_keys else None,
            invitation(room, WIDTH + 80),
            gap=9,
        )

    def _ways_back(self) -> list[Widget]:
        """Buttons for those who are racing. With no checkpoint on the course, a respawn frees anyone."""
        racing = [each for each in self.racers if each.is_racing]
        if not racing:
            return []
        has_checkpoints = len(racing[0].run.course.checkpoints) > 1
        label = N_("Previous checkpoint")
        if len(self.racers) == 1:
            respawn = button(N_("Respawn"), self.close_and(racing[0].player.respawn), width=WIDTH)
            go_back = button(label, self.close_and(racing[0].go_back), width=WIDTH)
            return [respawn, go_back] if has_checkpoints else [respawn]
        names = [
            wrapping_button(
                f"{label} {self.racers.index(each) + 1}",
                self.close_and(each.go_back),
                PLAIN,
                (WIDTH - GAP) / 2,
                14,
                each.seat.shown_name,
            )
            for each in racing
        ]
        return [muted(tr(label), 15), *in_rows(names, 2, GAP)] if has_checkpoints else []


@dataclass(eq=False)
class GuestList(Menu):
    """A button for each guest, which asks whether to remove them."""

    host: Host

    first_focus = "Back"

    def anchors(self, frame: Frame) -> list[Anchor]:
        buttons = [
            button(
                f"Remove {seat.name}",
                Call(ask_to_remove, self.session, self.host, seat.id),
                PLAIN,
                190,
                seat.shown_name,
            )
            for seat in self.host.guests
        ]
        rows = in_rows(buttons, 2 if frame.narrow else 3, 6)
        return [
            dialog(heading(tr("Remove a player"), 30), *rows, button(N_("Back"), self.back, width=140), gap=8)
        ]
