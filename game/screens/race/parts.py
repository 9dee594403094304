"""Small things that the race's screens share."""

from engine.events import InputEvent
from engine.ui.widgets import Box, Call, Widget
from game.avatars import AVATARS
from game.hud.theme import YELLOW, column, muted, paragraph, row, small_button
from game.play.trophies import Trophies
from game.play.wardrobe import earned
from game.race.host import Host
from game.race.messages import EMOTES, Appearance
from game.race.names import DEFAULT_NAME, clean_text
from game.race.room import Room
from game.screens.seed import digit_pressed
from game.screens.session import Session


def own_name(session: Session) -> str:
    """The player's name in a race. It is never the account's or the computer's, which may be a child's."""
    kept = session.saves.picker.get("race_name")
    return session.launch.name or clean_text(kept if isinstance(kept, str) else "") or DEFAULT_NAME


def own_look(session: Session) -> Appearance:
    """The character and hat that the player races in."""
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


def titled(title: str, *widgets: Widget, width: float = 92) -> Box:
    """A form's row: a title, and then its widgets."""
    return row(column(muted(title, 16), width=width), row(*widgets, gap=6))


def emote_row(room: Room, focusable: bool = True) -> Box | None:
    """A button for each emote, if the race is online."""
    if not room.online:
        return None
    buttons = (small_button(words, Call(room.emote, room.here[0], n)) for n, words in enumerate(EMOTES))
    return row(*(button._replace(focusable=focusable) for button in buttons), gap=5)


def invitation(room: Room, width: float) -> Box | None:
    """How a friend who comes late can join, for a host's screens after the lobby."""
    if isinstance(room, Host) and room.guest_hub:
        return paragraph(room.guest_hub.invitation, 15, YELLOW, width)
    return None


def emote_by_key(room: Room, event: InputEvent) -> None:
    """Send the emote whose number the event presses, if the race is online."""
    number = int(digit_pressed(event) or 0) if room.online else 0
    if 1 <= number <= len(EMOTES):
        room.emote(room.here[0], number - 1)


def save_run(session: Session, room: Room) -> None:
    """Save a replay of the round for each player here who set off."""
    assert room.round
    for seat in room.here:
        racer = room.round.racers.get(seat)
        if racer and racer.recorder and racer.state.race_ticks:
            session.library.keep(racer.recorder.replay(room.round.entrants[seat].look.character))
