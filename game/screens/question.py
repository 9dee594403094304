"""A question that the player must answer before going on."""

from collections.abc import Callable, Mapping
from itertools import chain, repeat

from engine.ui.widgets import Anchor, Call, Text
from game.hud.theme import MIST, PLAIN, PRIMARY, button, column, dialog, heading, row
from game.hud.toasts import MISTAKE
from game.screens.menu import Menu
from game.screens.screen import Frame
from game.screens.session import Session


class Question(Menu):
    """Any answer closes it, as does Escape. Enter gives the first, or the last if the first is `drastic`."""

    def __init__(
        self,
        session: Session,
        title: str,
        text: str,
        answers: Mapping[str, Callable[[], object] | None],
        drastic: bool = False,
    ) -> None:
        super().__init__(session, session.screens[-1])
        self._title = heading(title)
        self._text = text
        self._answers = answers
        self._drastic = drastic
        self.first_focus = list(answers)[-1 if drastic else 0]

    def anchors(self, frame: Frame) -> list[Anchor]:
        skins = chain([MISTAKE if self._drastic else PRIMARY], repeat(PLAIN))
        buttons = [
            button(answer, Call(self.close_and, action) if action else self.back, skin, 150 * self._drastic)
            for (answer, action), skin in zip(self._answers.items(), skins, strict=False)
        ]
        answers = row(*buttons, gap=8)
        if self._drastic:  # at the top, where the second half of a double click cannot land
            return [dialog(self._title, Text(self._text, 16, MIST), answers, gap=10)._replace(y=0)]
        lines = (Text(line, 17, MIST, centred=True) for line in self._text.split("\n"))
        return [dialog(self._title, column(*lines, gap=8, width=460, align="centre"), answers, gap=14)]
