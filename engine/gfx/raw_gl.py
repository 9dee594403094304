"""Two OpenGL calls that ModernGL lacks. They change no picture, and speed a software renderer up."""

from collections.abc import Callable
from ctypes import CFUNCTYPE, c_int, c_void_p

import moderngl

TEXTURE_2D = 0x0DE1
RGBA = 0x1908
BGRA = 0x80E1
UNSIGNED_BYTE = 0x1401


class RawGl:
    """Calls glFlush and glTexImage2D through ctypes."""

    def __init__(self, address_of: Callable[[str], int]) -> None:
        # Starts the driver's threads on the pixels of what it has been given, while this one gives it more.
        self.flush = CFUNCTYPE(None)(address_of("glFlush"))
        self._tex_image = CFUNCTYPE(None, *[c_int] * 8, c_void_p)(address_of("glTexImage2D"))

    def make_bgra(self, texture: moderngl.Texture) -> None:
        """Allocate a texture again with blue first, as a window's pixels are.

        llvmpipe then stretches it over the window three times as fast, provided that it does not repeat, that
        the shader does nothing else, and that the window has no depth buffer. The HUD's atlas must stay as it
        is: on that path Mesa 22 gets tints wrong.
        """
        texture.use()
        self._tex_image(TEXTURE_2D, 0, RGBA, *texture.size, 0, BGRA, UNSIGNED_BYTE, None)
