"""The few SDL calls that pygame and pygame-ce do not both offer, made on the copy that pygame loaded."""

import ctypes
import sys
from functools import cache
from pathlib import Path

import pygame

FULLSCREEN_DESKTOP = 0x1001
MINIMIZED = 0x40

DesktopRect = tuple[int, int, int, int]  # left, top, width and height on the desktop


class DisplayMode(ctypes.Structure):
    """SDL_DisplayMode."""

    _fields_ = (
        ("format", ctypes.c_uint32),
        ("width", ctypes.c_int),
        ("height", ctypes.c_int),
        ("refresh_hz", ctypes.c_int),
        ("driver_data", ctypes.c_void_p),
    )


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


def keycode(scancode: int) -> int:
    """What a physical key means in the current layout: for a printing key, its Unicode code point."""
    return int(library().SDL_GetKeyFromScancode(scancode))


def display_dpi() -> float:
    """The main display's dots an inch, or 0 where that is not known."""
    dpi = ctypes.c_float()
    library().SDL_GetDisplayDPI(0, None, ctypes.byref(dpi), None)
    return dpi.value


class NativeWindow:
    """SDL's own handle on the OpenGL window that pygame has just opened."""

    def __init__(self) -> None:
        self._sdl = library()
        self._handle = ctypes.c_void_p(self._sdl.SDL_GL_GetCurrentWindow())
        assert self._handle, "this is not the copy of SDL that pygame uses"

    def has_flag(self, flag: int) -> bool:
        return bool(self._sdl.SDL_GetWindowFlags(self._handle) & flag)

    def set_fullscreen(self, on: bool) -> None:
        """Enter or leave fullscreen. Unlike pygame, this keeps the display mode and the OpenGL context."""
        self._sdl.SDL_SetWindowFullscreen(self._handle, FULLSCREEN_DESKTOP if on else 0)

    def refresh_hz(self) -> int:
        """The rate of the display that the window is on, or 0 where it is not known."""
        mode = DisplayMode()
        self._sdl.SDL_GetCurrentDisplayMode(self._display(), ctypes.byref(mode))
        return int(mode.refresh_hz)

    def has_title_bar(self) -> bool:
        height = ctypes.c_int()
        self._sdl.SDL_GetWindowBordersSize(self._handle, ctypes.byref(height), None, None, None)
        return height.value > 0

    def bounds(self) -> DesktopRect:
        left, top = ctypes.c_int(), ctypes.c_int()
        self._sdl.SDL_GetWindowPosition(self._handle, ctypes.byref(left), ctypes.byref(top))
        return left.value, top.value, *pygame.display.get_window_size()

    def set_bounds(self, bounds: DesktopRect) -> None:
        self._sdl.SDL_SetWindowSize(self._handle, *bounds[2:])
        self._sdl.SDL_SetWindowPosition(self._handle, *bounds[:2])

    def display_bounds(self) -> DesktopRect:
        rect = (ctypes.c_int * 4)()
        self._sdl.SDL_GetDisplayBounds(self._display(), rect)
        return rect[0], rect[1], rect[2], rect[3]

    def _display(self) -> int:
        return int(self._sdl.SDL_GetWindowDisplayIndex(self._handle))
