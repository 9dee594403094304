"""The machine, through pygame: window, input devices, fonts and audio."""

import os

# Here, so that it comes before any import of pygame, whose greeting would spoil JSON on standard output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
