"""A question before something that the host cannot take back."""

from collections.abc import Callable

from engine.ui.widgets import Anchor, Call, Text
from game.hud.theme import MIST, button, dialog, heading, row
from game.hud.toasts import MISTAKE
from game.race.host import Host
from game.race.room import Room
from game.screens.menu import Menu
from game.screens.session import Session


class Confirm(Menu):
    first_focus = "Cancel"

    def __init__(
        self, session: Session, question: str, cost: str, label: str, action: Callable[[], None]
    ) -> None:
        super().__init__(session, session.screens[-1])
        self._question = question
        self._cost = cost
        self._label = label
        self._action = action

    def anchors(self, narrow: bool) -> list[Anchor]:
        """At the top, where the second half of a double click cannot land."""
        buttons = button(self._label, self._agree, MISTAKE, 150), button("Cancel", self.back, width=150)
        return [
            dialog(
                heading(self._question), Text(self._cost, 16, MIST), row(*buttons, gap=8), gap=10
            )._replace(y=0)
        ]

    def _agree(self) -> None:
        self.back()
        self._action()


def ask_to_remove(session: Session, host: Host, seat: int) -> None:
    cost = "They cannot come back. On a network, the join code changes."
    session.screens.append(
        Confirm(session, f"Remove {host.seats[seat].name}?", cost, "Remove", Call(host.remove, seat))
    )


def leave(session: Session, room: Room) -> None:
    if isinstance(room, Host) and room.guests:
        cost = "You are the host, so it ends for everyone."
        session.screens.append(
            Confirm(session, "Leave the race?", cost, "End the race", session.screens.go_home)
        )
    else:
        session.screens.go_home()
