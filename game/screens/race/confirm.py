"""A question before something that the host cannot take back."""

from engine.ui.widgets import Call
from game.race.host import Host
from game.race.room import Room
from game.screens.question import Question
from game.screens.session import Session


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
