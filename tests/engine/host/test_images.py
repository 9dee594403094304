"""Encoding pictures."""

import io

import numpy as np
import pygame
import pytest

from engine.host.images import png_bytes


@pytest.mark.parametrize("channels", ["RGB", "RGBA"])
def test_a_png_holds_the_same_pixels(channels):
    pixels = np.arange(15 * len(channels), dtype=np.uint8).reshape(3, 5, -1)[::-1]  # flipped, as OpenGL's are
    data = png_bytes(pixels)
    image = pygame.image.load(io.BytesIO(data))
    assert data.startswith(b"\x89PNG") and image.get_size() == (5, 3)
    assert pygame.image.tobytes(image, channels) == pixels.tobytes()
