"""The machine, through pygame: window, input devices, fonts and audio."""
