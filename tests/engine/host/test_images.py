"""Encoding pictures."""

import io
import tracemalloc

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


def test_encoding_keeps_no_copy_of_the_png():
    noise = np.random.default_rng(1).integers(0, 256, (200, 200, 3), np.uint8)
    size = len(png_bytes(noise))
    tracemalloc.start()
    for _ in range(5):
        png_bytes(noise)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < size / 2
