"""The languages that the person at this machine has asked the system for."""

import os

from engine.host import sdl

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # the first that is set counts, as in gettext


def preferred_locales() -> list[str]:
    """Names such as "pt_BR", the most wanted first. Where no POSIX variable says, SDL asks the desktop."""
    value = next(filter(None, map(os.environ.get, VARIABLES)), None)
    if value is None:
        return sdl.preferred_locales()
    return [name.partition("@")[0].partition(".")[0] for name in value.split(":")]
