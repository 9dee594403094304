"""Colours as tuples from 0 to 1, in the screen's own (sRGB) scale."""

from math import cbrt

Rgb = tuple[float, float, float]
Rgba = tuple[float, float, float, float]

WHITE: Rgb = (1.0, 1.0, 1.0)


def from_hex(text: str) -> Rgb:
    """The colour of "#rrggbb"."""
    red, green, blue = bytes.fromhex(text[1:])
    return red / 255, green / 255, blue / 255


def rgba(text: str, alpha: float = 1.0) -> Rgba:
    """The colour of "#rrggbb", with an opacity."""
    return (*from_hex(text), alpha)


def lightness(color: Rgb) -> float:
    """How light a colour looks, from 0 to 1: about CIE's L*."""
    red, green, blue = (part**2.2 for part in color)
    luminance: float = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return max(1.16 * cbrt(luminance) - 0.16, 0.0)
