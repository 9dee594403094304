"""Saving pictures."""

import io

import numpy as np
import pygame
import pytest

from engine.host.images import save_png

PIXELS = np.arange(3 * 5 * 3, dtype=np.uint8).reshape(3, 5, 3)[::-1]  # a flipped view, as OpenGL's are


@pytest.mark.parametrize("name", ["shot.png", "shot.jpg", "shot", "île 島.png"])
def test_any_name_gets_the_same_pixels_as_a_png(tmp_path, name):
    save_png(tmp_path / name, PIXELS)
    data = (tmp_path / name).read_bytes()
    assert data.startswith(b"\x89PNG")
    image = pygame.image.load(io.BytesIO(data))
    assert image.get_size() == (5, 3)
    assert pygame.image.tobytes(image, "RGB") == PIXELS.tobytes()


@pytest.mark.parametrize("name", ["no folder/shot.png", ".", "nul\0.png"])
def test_failure_is_an_os_error(tmp_path, name):
    with pytest.raises(OSError):
        save_png(tmp_path / name, PIXELS)
