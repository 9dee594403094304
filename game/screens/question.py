"""A question that the player must answer before going on."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.ui.widgets import Action, Anchor, Text
from game.hud.theme import MIST, PLAIN, PRIMARY, button, centred, dialog, heading, muted, row
from game.hud.toasts import MISTAKE
from game.screens.menu import Menu


@dataclass(eq=False)
class Question(Menu):
    """Any answer closes it, as does Escape. Enter gives the first, or the last if the first is `drastic`.

    The title and the text are shown as they are given. An answer is a button's id, marked with `N_`.
    """

    title: str
    text: str
    answers: Mapping[str, Action | None]
    drastic: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.first_focus = list(self.answers)[-1 if self.drastic else 0]

    def content(self) -> Anchor:
        buttons = []
        skin = MISTAKE if self.drastic else PRIMARY
        for answer, action in self.answers.items():
            buttons.append(
                button(answer, self.close_and(action) if action else self.back, skin, 150 * self.drastic)
            )
            skin = PLAIN
        title = heading(self.title)
        answers = row(*buttons, gap=8)
        if self.drastic:  # at the top, where the second half of a double click cannot land
            return dialog(title, muted(self.text, 16), answers, gap=10)._replace(y=0)
        lines = (Text(line, 17, MIST, centred=True) for line in self.text.split("\n"))
        return dialog(title, centred(*lines, gap=8, width=460), answers, gap=14)
