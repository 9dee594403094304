"""Small things that the race's screens share."""

from collections.abc import Callable

from engine.events import InputEvent
from engine.ui.widgets import Box, Button, Call, Text, Widget
from game.avatars import AVATARS
from game.hud.theme import MIST, YELLOW, column, row
from game.play.trophies import Trophies
from game.play.wardrobe import earned
from game.race.host import Host
from game.race.messages import EMOTES, Appearance
from game.race.names import DEFAULT_NAME, clean_text
from game.race.room import Room
from game.screens.cards import small_button
from game.screens.fields import field
from game.screens.seed import digit_pressed
from game.screens.session import Session
from game.sim.state import State


def own_name(session: Session) -> str:
    """Never the account's or the computer's, which may be a child's whole name."""
    kept = session.saves.picker.get("race_name")
    return session.launch.name or clean_text(kept if isinstance(kept, str) else "") or DEFAULT_NAME


def own_look(session: Session) -> Appearance:
    choices = session.choices
    return Appearance(
        session.launch.avatar or choices.worn("character") or choices.avatar, choices.outfit.hat
    )


def next_look(session: Session, look: Appearance) -> Appearance:
    """The next of the characters that are open to the player."""
    won = [item.name for item in earned(Trophies(session.saves).tally) if item.slot == "character"]
    names = [*AVATARS, *won]
    return Appearance(
        names[(names.index(look.character) + 1) % len(names) if look.character in names else 0], look.hat
    )


def text_field(
    label: str,
    text: str,
    use: Callable[[str], object],
    width: float,
    letters: int,
    empty: str = "",
    masked: bool = False,
) -> Button:
    """The keys can reach it too."""
    button = field(label, text, use, width, 17, empty, masked=masked)
    assert button.entry
    return button._replace(focusable=True, entry=button.entry._replace(most_letters=letters))


def titled(title: str, *widgets: Widget, width: float = 92) -> Box:
    return row(column(Text(title, 16, MIST), width=width), row(*widgets, gap=6))


def emote_row(room: Room, focusable: bool = True) -> Box:
    buttons = (small_button(words, "", Call(room.emote, room.here[0], n)) for n, words in enumerate(EMOTES))
    return row(*(button._replace(focusable=focusable) for button in buttons), gap=5)


def invitation(room: Room, width: float) -> list[Widget]:
    """On a host's screens after the lobby, for a friend who comes late."""
    if not isinstance(room, Host) or not room.guest_hub:
        return []
    return [column(Text(room.guest_hub.invitation, 15, YELLOW, centred=True), width=width, align="centre")]


def emote_by_key(room: Room, event: InputEvent) -> None:
    if room.online and (digit := digit_pressed(event)) and 1 <= int(digit) <= len(EMOTES):
        room.emote(room.here[0], int(digit) - 1)


def racers_in(room: Room) -> list[tuple[str, State]]:
    """Those of the latest round, in the order of their seats."""
    if not (round_ := room.round):
        return []
    shown = set(round_.standings(room.seats))
    return [
        (round_.entrants[seat].name, racer.state) for seat, racer in round_.racers.items() if seat in shown
    ]


def save_run(session: Session, room: Room) -> None:
    """Of each player here who set off."""
    assert room.round
    for seat in room.here:
        if (racer := room.round.racers.get(seat)) and racer.recorder and racer.state.race_ticks:
            session.library.keep(racer.recorder.replay(room.round.entrants[seat].look.character))
