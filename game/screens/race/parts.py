"""What the race's screens share: the player's name and look, emotes, and the questions before leaving."""

from engine.events import InputEvent
from engine.ui.widgets import Box, Call, Widget
from game.hud.theme import YELLOW, column, muted, paragraph, row, small_button
from game.i18n import N_, tr
from game.names import MOST_NAME_LETTERS, clean_text
from game.play.choices import Choices
from game.race.host import Host
from game.race.messages import EMOTES, Appearance
from game.race.room import Room
from game.replay.recorder import Recorder
from game.screens.keypad import digit_pressed
from game.screens.question import Question
from game.screens.session import Session
from game.storage.profiles import Profile
from game.storage.saves import Saves


def remembered_text(saves: Saves, key: str, most_letters: int) -> str:
    """What was last typed in a field, from the save, or "" if there is nothing usable."""
    kept = saves.picker.get(key)
    return clean_text(kept, most_letters) if isinstance(kept, str) else ""


def racing_name(session: Session, profile: Profile, is_sent_unseen: bool) -> str:
    """The name last typed for a race, or else the profile's own, or "".

    A profile's name may be a child's, so it is not given where it would reach the network unseen.
    """
    typed = remembered_text(session.profiles.saves(profile), "race_name", MOST_NAME_LETTERS)
    return typed or ("" if is_sent_unseen else clean_text(profile.name))


def look_of(choices: Choices, avatar: str | None = None) -> Appearance:
    """The character and hat that a profile races in. An `avatar` wins over its own character."""
    return Appearance(avatar or choices.worn("character") or choices.avatar, choices.outfit.hat)


def own_look(session: Session) -> Appearance:
    return look_of(session.choices, session.launch.avatar)


def titled(title: str, *widgets: Widget, width: float = 120) -> Box:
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


def runs_to_save(room: Room) -> dict[int, Recorder]:
    """By seat, the recording of each player here who set off in the round and never went back."""
    racers = room.round.local_racers if room.round else {}
    return {seat: run.recorder for seat, run in racers.items() if run.recorder and run.state.race_ticks}


def save_run(session: Session, room: Room) -> None:
    assert room.round
    for seat, recorder in runs_to_save(room).items():
        session.library.keep(recorder.replay(room.round.entrants[seat].look.character))


def ask_to_remove(session: Session, host: Host, seat: int) -> None:
    """Ask the host whether to remove a guest."""
    cost = tr("They cannot come back. On a network, the join code changes.")
    answers = {N_("Remove"): Call(host.remove, seat), N_("Cancel"): None}
    title = tr("Remove {name}?", name=host.seats[seat].shown_name)
    session.open(Question, title, cost, answers, drastic=True)


def leave(session: Session, room: Room) -> None:
    """Leave the race. A host with guests is asked first."""
    if isinstance(room, Host) and room.guests:
        cost = tr("You are the host, so it ends for everyone.")
        answers = {N_("End the race"): session.screens.go_home, N_("Cancel"): None}
        session.open(Question, tr("Leave the race?"), cost, answers, drastic=True)
    else:
        session.screens.go_home()
