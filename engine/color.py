"""Colours as tuples from 0 to 1, in the screen's own (sRGB) scale."""

Rgb = tuple[float, float, float]
Rgba = tuple[float, float, float, float]

WHITE: Rgb = (1.0, 1.0, 1.0)


def from_hex(text: str) -> Rgb:
    """The colour of "#rrggbb"."""
    red, green, blue = bytes.fromhex(text[1:])
    return red / 255, green / 255, blue / 255


def rgba(text: str, alpha: float = 1.0) -> Rgba:
    return (*from_hex(text), alpha)
