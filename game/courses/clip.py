"""What is on the editor's clipboard. It is here so that a session holds one without loading the editor."""

from dataclasses import dataclass

from game.courses.design import Design


@dataclass
class Clip:
    """What is on the clipboard, which every course that is opened shares.

    Its design lists the entries that were copied, beside their course's prefabs and colours.
    """

    design: Design = Design()  # noqa: RUF009, since it is frozen
