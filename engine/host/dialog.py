"""A message box. It needs no window and no OpenGL."""

import ctypes
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress

from engine.host.signals import on_stop_request

ERROR_ICON = 0x10  # to Windows and to SDL alike
LINE_LETTERS = 80


def show_message(title: str, lines: Sequence[str]) -> None:
    """Show a message box and wait until it is dismissed. Where there is no display, nothing happens."""
    on_stop_request(None)  # a handler in Python would not run while the box is up
    if sys.platform == "win32":  # not through SDL, since the message may be that pygame is missing
        ctypes.windll.user32.MessageBoxW(None, "\n".join(lines), title, ERROR_ICON)
        return
    with suppress(ImportError):
        from engine.host import sdl

        text = "\n".join(textwrap.fill(line, LINE_LETTERS) for line in lines)  # SDL does not wrap
        sdl.library().SDL_ShowSimpleMessageBox(ERROR_ICON, title.encode(), text.encode(), None)
