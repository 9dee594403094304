"""The window: an OpenGL 3.3 context, its input, fullscreen and the pace of its frames."""

import os
import sys
import time
import warnings

import moderngl
import pygame

from engine.arrays import Pixels
from engine.errors import MachineError
from engine.geometry import PixelSize
from engine.host.input import Input
from engine.host.pacing import Pacer
from engine.host.scaling import desktop_scale
from engine.host.sdl import NativeWindow

DEFAULT_SIZE = (1280, 720)  # on a desktop at 100%
DESKTOP_SHARE = 0.9  # leaves room for a title bar and a task bar
IDLE_SECONDS = 0.1

# SDL reads its options from the environment, where a player's own value wins.
SDL_HINTS = {
    "SDL_NO_SIGNAL_HANDLERS": "1",  # Ctrl+C and SIGTERM are the application's to handle
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # real pixels, not a blurred enlargement
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # the click that brings the window forward counts too
    "SDL_IME_SHOW_UI": "1",  # an input method shows its own list of choices
}

WINDOW_FLAGS = pygame.OPENGL | pygame.DOUBLEBUF | pygame.RESIZABLE
GL_ATTRIBUTES = {
    pygame.GL_CONTEXT_MAJOR_VERSION: 3,
    pygame.GL_CONTEXT_MINOR_VERSION: 3,
    pygame.GL_CONTEXT_PROFILE_MASK: pygame.GL_CONTEXT_PROFILE_CORE,
    pygame.GL_CONTEXT_FLAGS: pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG,  # macOS gives 3.3 no other way
    pygame.GL_DEPTH_SIZE: 0,  # scenes are drawn offscreen, and llvmpipe stretches them faster with none
}

NO_DISPLAY = (
    "There is no display to open a window on.\n"
    "Start the game from a desktop, or use the `headless` command, which needs none."
)
NO_OPENGL = "Could not open a window with OpenGL 3.3 ({reason}).\nInstall or update your graphics driver."
if sys.platform == "linux":
    NO_OPENGL += " On Debian or Ubuntu: sudo apt install libgl1 libgl1-mesa-dri"


class Window(Input, NativeWindow):
    """A window and its input. Only one may exist. `ctx` stays valid until `close`, whatever happens to it."""

    def __init__(
        self,
        title: str,
        size: PixelSize | None,
        *,
        icon: Pixels | None = None,
        fullscreen: bool = False,
        vsync: bool = True,
    ) -> None:
        _start_video(title)
        self.ctx = _open_context(size or _default_size(), vsync)
        pygame.display.set_caption(title)  # only now: pygame forgets it if a first try at opening fails
        if icon is not None:
            pygame.display.set_icon(pygame.image.frombytes(icon.tobytes(), icon.shape[1::-1], "RGBA"))
        NativeWindow.__init__(self)
        Input.__init__(self)
        self._pacer = Pacer()
        self.set_fullscreen(fullscreen)

    @property
    def size(self) -> PixelSize:
        """The size in pixels, which is never zero. `ctx.screen` does not follow a resize, so use this."""
        width, height = pygame.display.get_window_size()
        return max(width, 1), max(height, 1)

    def flip(self) -> None:
        """Show the frame that has been drawn."""
        pygame.display.flip()

    def pace(self, idle: bool) -> None:
        """Wait until the next frame is due; when `idle`, until there is input or a tenth of a second ends."""
        if idle:
            self.wait(IDLE_SECONDS)
        if rest := self._pacer.rest_seconds(time.perf_counter(), self.refresh_hz):
            time.sleep(rest)

    def close(self) -> None:
        """Close the window. No OpenGL object may be released afterwards. Closing twice is harmless."""
        if pygame.display.get_init():
            super().close()
            pygame.display.quit()


def _start_video(title: str) -> None:
    """Start SDL's video, or raise MachineError if there is no display."""
    # What task bars call the program. pygame has set the first to the name of its script.
    os.environ.update(SDL_VIDEO_X11_WMCLASS=title, SDL_VIDEO_WAYLAND_WMCLASS=title, SDL_APP_NAME=title)
    for name, value in SDL_HINTS.items():
        os.environ.setdefault(name, value)
    if sys.platform == "linux" and not {"WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"} & os.environ.keys():
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm")  # trying Wayland would only print a complaint
    try:
        pygame.display.init()
    except pygame.error as error:
        raise MachineError(NO_DISPLAY) from error
    # With no display SDL falls back on a driver that shows nothing, and the game would run unseen.
    if pygame.display.get_driver() in ("offscreen", "dummy", "evdev"):
        pygame.display.quit()
        raise MachineError(NO_DISPLAY)


def _default_size() -> PixelSize:
    desktop_width, desktop_height = pygame.display.get_desktop_sizes()[0]
    width, height = DEFAULT_SIZE
    scale = min(
        desktop_scale(), DESKTOP_SHARE * desktop_width / width, DESKTOP_SHARE * desktop_height / height
    )
    return round(width * scale), round(height * scale)


def _open_context(size: PixelSize, vsync: bool) -> moderngl.Context:
    for attribute, value in GL_ATTRIBUTES.items():
        pygame.display.gl_set_attribute(attribute, value)
    try:
        with warnings.catch_warnings(action="ignore"):  # of missing vsync, which `pace` makes up for
            pygame.display.set_mode(size, WINDOW_FLAGS, vsync=int(vsync))
        moderngl.init_context()  # `create_context` would look for GLX, which Wayland lacks
    except (RuntimeError, OSError) as error:  # pygame.error is a RuntimeError
        if vsync:  # asking for vsync where there is none is an error too
            return _open_context(size, vsync=False)
        pygame.display.quit()
        raise MachineError(NO_OPENGL.format(reason=error)) from error
    return moderngl.get_context()
