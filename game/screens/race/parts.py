"""What the race's screens share: the player's name and look, emotes, and the questions before leaving."""

from engine.events import InputEvent
from engine.ui.widgets import Box, Call, Widget
from game.hud.theme import YELLOW, column, muted, paragraph, row, small_button
from game.race.host import Host
from game.race.messages import EMOTES, Appearance
from game.race.names import clean_text
from game.race.room import Room
from game.screens.keypad import digit_pressed
from game.screens.question import Question
from game.screens.session import Session


def remembered_text(session: Session, key: str, most_letters: int) -> str:
    """What was last typed in a field, from the save, or "" if there is nothing usable."""
    kept = session.saves.picker.get(key)
    return clean_text(kept, most_letters) if isinstance(kept, str) else ""


def own_look(session: Session) -> Appearance:
    """The character and hat that the player races in."""
    choices = session.choices
    return Appearance(
        session.launch.avatar or choices.worn("character") or choices.avatar, choices.outfit.hat
    )


def titled(title: str, *widgets: Widget, width: float = 92) -> Box:
    """A form's row: a title, and then its widgets."""
    return row(column(muted(title, 16), width=width), row(*widgets, gap=6))


def emote_row(room: Room, focusable: bool = True) -> Box | None:
    """A button for each emote, if the race is online."""
    if not room.online:
        return None
    buttons = (
        small_button(words, Call(room.emote, room.local_seats[0], n)) for n, words in enumerate(EMOTES)
    )
    return row(*(button._replace(focusable=focusable) for button in buttons), gap=5)


def invitation(room: Room, width: float) -> Box | None:
    """How a friend who comes late can join, for a host's screens after the lobby."""
    return paragraph(room.invitation, 15, YELLOW, width) if room.invitation else None


def emote_by_key(room: Room, event: InputEvent) -> None:
    """Send the emote whose number the event presses, if the race is online."""
    number = int(digit_pressed(event) or 0) if room.online else 0
    if 1 <= number <= len(EMOTES):
        room.emote(room.local_seats[0], number - 1)


def save_run(session: Session, room: Room) -> None:
    """Save a replay of the round for each player here who set off."""
    assert room.round
    for seat, racer in room.round.local_racers.items():
        if racer.recorder and racer.state.race_ticks:
            session.library.keep(racer.recorder.replay(room.round.entrants[seat].look.character))


def ask_to_remove(session: Session, host: Host, seat: int) -> None:
    """Ask the host whether to remove a guest."""
    cost = "They cannot come back. On a network, the join code changes."
    answers = {"Remove": Call(host.remove, seat), "Cancel": None}
    session.open(Question, f"Remove {host.seats[seat].name}?", cost, answers, drastic=True)


def leave(session: Session, room: Room) -> None:
    """Leave the race. A host with guests is asked first."""
    if isinstance(room, Host) and room.guests:
        cost = "You are the host, so it ends for everyone."
        answers = {"End the race": session.screens.go_home, "Cancel": None}
        session.open(Question, "Leave the race?", cost, answers, drastic=True)
    else:
        session.screens.go_home()
