"""The lobby's list of racers: who is ready, and what the players here may change about themselves."""

from dataclasses import dataclass

from engine.color import rgba
from engine.events import MOUSE_KEYS, InputEvent, Key, PadButton
from engine.host.fonts import measure
from engine.ui.widgets import Action, Box, Button, Call, Icon, Skin, Text, Widget
from game.hud.race import seat_color
from game.hud.theme import (
    CHOSEN,
    MIST,
    PLAIN,
    PRIMARY,
    WHITE,
    YELLOW,
    caption,
    centred,
    column,
    in_rows,
    muted,
    navy_panel,
    one_line,
    portrait,
    row,
    tile,
    triangle,
)
from game.i18n import tr, tr_in, tr_n
from game.input.local_players import MOST_PLAYERS, PlayerInput
from game.names import MOST_NAME_LETTERS
from game.race.host import Host
from game.race.messages import Appearance, Seat
from game.race.room import Room
from game.screens.fields import field
from game.screens.race.device_names import DescribedPlayers
from game.screens.race.parts import ask_to_remove, emote_row
from game.screens.race.seat_profiles import SeatProfiles
from game.screens.session import Session
from game.storage.bindings import RESERVED

CHIP_WIDTH = 170
CARD_BUTTON_HEIGHT = 32
FACE = 32
CROSS = 20
MARK = 18
GAP = 4
EMPTY = Skin(rgba("#060b1e"), 10, MIST, 1.5)
PLATE = Skin(rgba("#ffffff", 0.09), 8)
TICK = (
    (((0.04, 0.54), (0.22, 0.36), (0.56, 0.7), (0.38, 0.88)), WHITE),
    (((0.22, 0.72), (0.8, 0.12), (0.98, 0.3), (0.38, 0.88)), WHITE),
)

# A player's own way to press their two buttons: a pad's button, and the action whose key does it.
READY_CONTROLS = "x", "jump"
PROFILE_CONTROLS = "y", "respawn"


def ready_mark(is_ready: bool, side: float) -> Box:
    """A tick in a disc, or an empty ring."""
    if is_ready:
        return tile(Icon(TICK, side * 0.7), Skin(PRIMARY.fill, side / 2, WHITE, 1.5), side, side)
    return Box(skin=EMPTY._replace(radius=side / 2), width=side, height=side)


@dataclass
class Roster:
    """The panel of racers. On a split screen it also answers each player's own device."""

    session: Session
    room: Room
    inputs: DescribedPlayers
    profiles: SeatProfiles
    on_ready: Action  # called when the last player at this machine says that they are ready

    def __post_init__(self) -> None:
        self.is_split = len(self.room.local_seats) > 1  # it stays so if the others are removed
        self._host = self.room if isinstance(self.room, Host) else None

    def handle(self, event: InputEvent) -> bool:
        """Press a player's Ready or Profile, if the event is their control for it. Returns whether it was."""
        player = self.inputs.player_for(event)
        if not player:
            return False
        seat = self.room.local_seats[self.inputs.players.index(player)]
        if self._is_press(event, *READY_CONTROLS):
            self.switch_ready(seat)
        elif self._is_press(event, *PROFILE_CONTROLS) and self.profiles.has_choice:
            self.profiles.choose_next(seat)
        else:
            return False
        return True

    def switch_ready(self, seat: int) -> None:
        self.room.set_ready(seat, not self.room.seats[seat].is_ready)
        if all(self.room.seats[each].is_ready for each in self.room.local_seats):
            self.on_ready()

    def panel(self, is_narrow: bool) -> Box:
        seats = self.room.state.seats
        across = 3 if is_narrow else 4
        players = [seat for seat in seats if seat.id in self.room.local_seats] if self.is_split else []
        columns = min(max(len(seats), 3 if players else 2), across)
        if len(players) > 2:
            columns = across
        width = columns * (CHIP_WIDTH + GAP) - GAP
        cards_across = 2 if is_narrow else max(len(players), 2)
        card_width = (width + GAP) // cards_across - GAP
        lines = in_rows([self._card(seat, card_width) for seat in players], cards_across, GAP)
        lines += in_rows([self._chip(seat) for seat in seats if seat not in players], across, GAP)
        inputs = self.inputs.players
        if self.is_split and (len(inputs) < MOST_PLAYERS or any(each.needs_device for each in inputs)):
            lines.append(column(Text(self.inputs.how_to_join(), 14, YELLOW), width=width))
        if len(seats) <= MOST_PLAYERS:
            hint = tr("Press your portrait to change character.")
            if self.profiles.has_choice:
                hint = tr("Choose your profile to keep what you win. A guest keeps nothing.")
            lines.append(column(muted(hint, 13), width=width))
        return navy_panel(*lines, emote_row(self.room), gap=GAP, pad=(8, 8))

    def _is_press(self, event: InputEvent, pad_button: str, action: str) -> bool:
        match event:
            case PadButton(name, True):
                return name == pad_button
            case Key(name, True) if name not in RESERVED and name not in MOUSE_KEYS:
                return self.inputs.action(event) == action
        return False

    def _card(self, seat: Seat, width: int) -> Widget:
        """The chip of a player on a split screen, over their own buttons."""
        player = self.inputs.players[self.room.local_seats.index(seat.id)]
        ready = _card_button(
            self._id("Ready", seat),
            tr("Ready"),
            self._control_name(player, *READY_CONTROLS),
            Call(self.switch_ready, seat.id),
            CHOSEN if seat.is_ready else PLAIN,
            ready_mark(seat.is_ready, MARK),
            width,
        )
        choice = None
        if self.profiles.has_choice:
            profile = self.profiles.profile(seat.id)
            choice = _card_button(
                self._id("Profile", seat),
                # Translators: someone on a split screen who has no profile, so that nothing is saved.
                profile.shown_name if profile else tr_in("profile", "Guest"),
                self._control_name(player, *PROFILE_CONTROLS),
                Call(self.profiles.choose_next, seat.id),
                PLAIN,
                centred(triangle((1, 0), 12), width=MARK),
                width,
            )
        return column(self._chip(seat, width, has_mark=False), choice, ready, gap=GAP)

    def _chip(self, seat: Seat, whole_width: int = CHIP_WIDTH, has_mark: bool = True) -> Widget:
        """A racer's portrait, name and role, with the buttons that this machine may use on them."""
        is_own = seat.id in self.room.local_seats
        width = whole_width - FACE - GAP
        remove = None
        if self._host and seat.id != self.room.local_seats[0]:
            width -= CROSS + GAP
            cross = tile(Text("×", 16), PLAIN._replace(radius=7), CROSS, 28)
            remove = Button(f"Remove {seat.name}", cross, Call(self._remove, seat.id))
        face: Widget = tile(
            portrait(seat.costume, 23), Skin(PLAIN.fill, 8, seat_color(seat.color), 3), FACE, FACE
        )
        name: Widget = caption(seat.shown_name, 14 if len(seat.shown_name) < 12 else 12)
        if is_own:
            face = Button(self._id("Character", seat), face, Call(self._next_character, seat.id))
        if is_own and self._host:
            name = field(
                self._id("Name", seat),
                seat.shown_name,
                Call(self._host.rename, seat.id),
                width,
                focusable=True,
                most_letters=MOST_NAME_LETTERS,
                title=tr("Your name"),
            )
        mark = ready_mark(seat.is_ready, 15) if has_mark and self._shows_mark(seat) else None
        note = row(mark, column(one_line(self._note(seat), 12, MIST), width=width - 18 * bool(mark)), gap=3)
        return row(face, column(name, note, width=width), remove, gap=GAP, skin=PLATE, width=whole_width)

    def _shows_mark(self, seat: Seat) -> bool:
        """Someone who races only rivals has nobody to tell."""
        return bool(seat.rival) or self.is_split or self.room.online

    def _id(self, label: str, seat: Seat) -> str:
        """The id of one of a player's buttons. From the second player on, it has their number."""
        number = self.room.local_seats.index(seat.id) + 1
        return f"{label} {number}" if number > 1 else label

    def _control_name(self, player: PlayerInput, pad_button: str, action: str) -> str:
        if player.needs_device:
            return ""
        if isinstance(player.source, int):
            return self.session.devices.label("pad", pad_button)
        keys = (Key(name, True) for name in self.inputs.keys_of(player, action))
        usable = (key.name for key in keys if self._is_press(key, pad_button, action))
        return next((self.session.devices.label("keys", name) for name in usable), "")

    def _note(self, seat: Seat) -> str:
        if words := self.room.emote_of(seat.id):  # its tag may be behind a panel
            # Translators: quotation marks, round what a racer has just said.
            return tr("“{words}”", words=words)
        if self._host and self._host.sits_out(seat.id):
            # Translators: a computer rival cannot finish this course. Very short.
            return tr("No route: sits out")
        role = self._role(seat)
        if not seat.points:
            return role
        # Translators: points, abbreviated.
        return f"{role} · " + tr_n("{count} pt", "{count} pts", seat.points)

    def _role(self, seat: Seat) -> str:
        local_seats = self.room.local_seats
        if seat.id in local_seats and self.is_split:
            return self.inputs.source_name(self.inputs.players[local_seats.index(seat.id)])
        if seat.id in local_seats:
            return tr_in("racer", "You")
        if seat.rival:
            return tr_in("racer", "Computer")
        return tr_in("racer", "Host") if seat is self.room.state.seats[0] else tr_in("racer", "Guest")

    def _next_character(self, seat: int) -> None:
        """Change to the next of the characters that are open to the player."""
        names = self.profiles.characters(seat)
        look = self.room.seats[seat].look
        index = names.index(look.character) + 1 if look.character in names else 0
        self.room.set_appearance(seat, Appearance(names[index % len(names)], look.hat))

    def _remove(self, seat: int) -> None:
        host = self._host
        assert host
        if not host.is_local(host.seats[seat]):
            ask_to_remove(self.session, host, seat)
            return
        if seat in host.local_seats:
            del self.inputs.players[host.local_seats.index(seat)]
        host.remove(seat)


def _card_button(
    id_: str, text: str, control: str, action: Action, skin: Skin, mark: Widget, width: int
) -> Button:
    """A button of a player's card, with the name of the player's own control for it at its right."""
    inside = width - 12 - MARK - GAP
    hint_width = min(measure(control, "body", 13)[0] + 8, inside * 3 // 5) if control else 0
    words = column(caption(text, 15), width=inside - hint_width - GAP)
    hint = column(one_line(control, 13, WHITE), width=hint_width, align="end") if control else None
    face = row(
        mark,
        words,
        hint,
        gap=GAP,
        pad=(6, 0),
        skin=skin._replace(radius=9),
        width=width,
        height=CARD_BUTTON_HEIGHT,
    )
    return Button(id_, face, action)
