"""The few SDL calls that pygame and pygame-ce do not both offer, made on the copy that pygame loaded."""

import ctypes
import sys
from functools import cache
from itertools import takewhile
from pathlib import Path

import pygame

FULLSCREEN_DESKTOP = 0x1001
MINIMIZED = 0x40


class DisplayMode(ctypes.Structure):
    """SDL_DisplayMode."""

    _fields_ = (
        ("format", ctypes.c_uint32),
        ("width", ctypes.c_int),
        ("height", ctypes.c_int),
        ("refresh_hz", ctypes.c_int),
        ("driver_data", ctypes.c_void_p),
    )


class Locale(ctypes.Structure):
    """SDL_Locale."""

    _fields_ = (("language", ctypes.c_char_p), ("country", ctypes.c_char_p))


@cache
def library() -> ctypes.CDLL:
    """The SDL library that pygame has loaded."""
    if sys.platform == "win32":  # by its handle, since the download holds a second file of that name
        find = ctypes.WinDLL("kernel32").GetModuleHandleW
        find.restype = ctypes.c_void_p
        sdl = ctypes.CDLL("SDL2.dll", handle=find("SDL2.dll"))
    else:  # a search of one library covers those that it links
        sdl = ctypes.CDLL(pygame.display.__file__)
    sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
    sdl.SDL_GetClipboardText.restype = ctypes.c_void_p
    sdl.SDL_GL_GetProcAddress.restype = ctypes.c_void_p
    sdl.SDL_GetPreferredLocales.restype = ctypes.POINTER(Locale)
    return sdl


def gl_function(name: str) -> int:
    """The address of an OpenGL function, for the window's context."""
    return int(library().SDL_GL_GetProcAddress(name.encode()))


def copy_text(text: str) -> None:
    """Put text on the desktop's clipboard. With no window, nothing happens."""
    if pygame.display.get_init():
        library().SDL_SetClipboardText(text.encode(errors="replace"))


def clipboard_text() -> str:
    """The text on the desktop's clipboard, or ""."""
    address = pygame.display.get_init() and library().SDL_GetClipboardText()
    if not address:
        return ""
    text = ctypes.string_at(address).decode(errors="replace")
    library().SDL_free(ctypes.c_void_p(address))
    return text


def open_folder(folder: Path) -> None:
    """Show a folder in the desktop's file manager."""
    if pygame.display.get_init():
        library().SDL_OpenURL(folder.absolute().as_uri().encode())


def preferred_locales() -> list[str]:
    """The desktop's languages, such as "pt_BR", the most wanted first. It needs no window."""
    locales = library().SDL_GetPreferredLocales()
    if not locales:
        return []
    parts = [(each.language, each.country) for each in takewhile(lambda each: each.language, locales)]
    library().SDL_free(locales)
    return [b"_".join(filter(None, each)).decode(errors="replace") for each in parts]


def keycode(scancode: int) -> int:
    """What a physical key means in the current layout: for a printing key, its Unicode code point."""
    return int(library().SDL_GetKeyFromScancode(scancode))


def display_dpi() -> float:
    """The main display's dots an inch, or 0 where that is not known."""
    dpi = ctypes.c_float()
    library().SDL_GetDisplayDPI(0, None, ctypes.byref(dpi), None)
    return dpi.value


class NativeWindow:
    """The OpenGL window that pygame has just opened, worked through SDL's own handle on it."""

    def __init__(self) -> None:
        self._sdl = library()
        self._handle = ctypes.c_void_p(self._sdl.SDL_GL_GetCurrentWindow())
        assert self._handle, "this is not the copy of SDL that pygame uses"
        self._bounds_to_restore: tuple[int, ...] | None = None

    @property
    def minimized(self) -> bool:
        return bool(self._sdl.SDL_GetWindowFlags(self._handle) & MINIMIZED)

    @property
    def fullscreen(self) -> bool:
        return bool(self._sdl.SDL_GetWindowFlags(self._handle) & FULLSCREEN_DESKTOP)

    @property
    def refresh_hz(self) -> int:
        """The rate of the display that the window is on, or 0 where it is not known."""
        mode = DisplayMode()
        self._sdl.SDL_GetCurrentDisplayMode(self._display(), ctypes.byref(mode))
        return int(mode.refresh_hz)

    def set_fullscreen(self, on: bool) -> None:
        """Cover the desktop, or go back to the size from before.

        Unlike pygame, this keeps the display mode and the OpenGL context.
        """
        if on == self.fullscreen:
            return
        # On X11, SDL asks the window manager and assumes success. Where there is none, which shows in the
        # lack of a title bar, the window would stay small and the picture be cropped.
        if on and pygame.display.get_driver() == "x11" and not self._has_title_bar():
            left, top = ctypes.c_int(), ctypes.c_int()
            self._sdl.SDL_GetWindowPosition(self._handle, ctypes.byref(left), ctypes.byref(top))
            self._bounds_to_restore = left.value, top.value, *pygame.display.get_window_size()
            display = (ctypes.c_int * 4)()
            self._sdl.SDL_GetDisplayBounds(self._display(), display)
            self._set_bounds(*display)
        self._sdl.SDL_SetWindowFullscreen(self._handle, FULLSCREEN_DESKTOP if on else 0)
        if not on and self._bounds_to_restore:
            self._set_bounds(*self._bounds_to_restore)
            self._bounds_to_restore = None

    def _has_title_bar(self) -> bool:
        height = ctypes.c_int()
        self._sdl.SDL_GetWindowBordersSize(self._handle, ctypes.byref(height), None, None, None)
        return height.value > 0

    def _set_bounds(self, left: int, top: int, width: int, height: int) -> None:
        self._sdl.SDL_SetWindowSize(self._handle, width, height)
        self._sdl.SDL_SetWindowPosition(self._handle, left, top)

    def _display(self) -> int:
        return int(self._sdl.SDL_GetWindowDisplayIndex(self._handle))
