"""Encodes pictures."""

import io

import pygame

from engine.arrays import Pixels


def png_bytes(pixels: Pixels) -> bytes:
    """A PNG file of height x width x RGB or RGBA `pixels`, top row first."""
    height, width, channels = pixels.shape
    picture = pygame.image.frombuffer(pixels.tobytes(), (width, height), "RGB" if channels == 3 else "RGBA")
    with io.BytesIO() as encoded:  # pygame keeps a reference to it for ever, so only closing frees its bytes
        pygame.image.save(picture, encoded, "png")
        return encoded.getvalue()
