"""How much the player has asked their desktop to enlarge things."""

import ctypes
from contextlib import suppress

import pygame

from engine.host import sdl

USUAL_DPI = 96


def desktop_scale() -> float:
    """How many of SDL's units make one at 100%. Wayland and macOS enlarge a window themselves."""
    driver = pygame.display.get_driver()
    dpi = sdl.display_dpi() if driver == "windows" else _x11_dpi() if driver == "x11" else 0.0
    return dpi / USUAL_DPI if USUAL_DPI < dpi <= 8 * USUAL_DPI else 1.0


def _x11_dpi() -> float:
    """Xft.dpi, in which X11 desktops publish their scale, or 0. SDL would give the monitor's real density."""
    try:
        x11 = ctypes.CDLL("libX11.so.6")
    except OSError:  # it has another name on the BSDs
        return 0.0
    x11.XOpenDisplay.restype = ctypes.c_void_p
    x11.XGetDefault.restype = ctypes.c_char_p
    dpi = 0.0
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    if display:
        with suppress(ValueError):
            dpi = float(x11.XGetDefault(display, b"Xft", b"dpi") or 0)
        x11.XCloseDisplay(display)
    return dpi
