"""One weight of a variable font. pygame.font can open only its default, so this uses pygame.freetype."""

from typing import NamedTuple

import pygame
import pygame.freetype


class Weight(NamedTuple):
    """A variable font's file, and the number of one of its named instances, from 1."""

    path: str
    instance: int

    def opened(self, pixels: int) -> pygame.freetype.Font:
        pygame.freetype.init()
        return pygame.freetype.Font(self.path, pixels, font_index=self.instance << 16)


class VariableFont:
    """The methods of pygame's `Font` that paint a line. Its lines are as high as those of `like`."""

    def __init__(self, weight: Weight, pixels: int, like: pygame.font.Font) -> None:
        self._font = weight.opened(pixels)
        self._font.origin = True
        self._font.pad = True  # or spaces at the ends would have no width
        self._like = like

    def get_ascent(self) -> int:
        return self._like.get_ascent()

    def size(self, text: str) -> tuple[int, int]:
        return self._font.get_rect(text).width, self._like.get_height()

    def render(self, text: str, antialias: bool, color: str) -> pygame.Surface:
        surface = pygame.Surface(self.size(text), pygame.SRCALPHA)
        self._font.antialiased = antialias
        self._font.render_to(surface, (-self._font.get_rect(text).x, self.get_ascent()), text, color)
        return surface
