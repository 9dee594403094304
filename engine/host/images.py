"""Writes pictures to disk."""

import io
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray


def save_png(path: str | Path, pixels: NDArray[np.uint8]) -> None:
    """Save height x width x RGB `pixels`, top row first, as a PNG whatever the suffix. Raises OSError."""
    height, width, _ = pixels.shape
    # pygame only encodes. Python writes the file, so any name works and a failure says why.
    encoded = io.BytesIO()
    try:
        pygame.image.save(pygame.image.frombuffer(pixels.tobytes(), (width, height), "RGB"), encoded, "png")
        Path(path).write_bytes(encoded.getvalue())
    except (pygame.error, ValueError) as error:  # ValueError: a name that no file can have
        raise OSError(str(error)) from error
