"""Pictures of clouds, for the sky and for props."""

import numpy as np

from engine.meshes import Geometry, flat_card
from engine.tiles import Grid, Painting, Tile, decal, inside, saturate


def cloud_card() -> Geometry:
    """A card trimmed to the outline that every cloud fits, since clear pixels cost as much as any."""
    return flat_card(
        (-0.45, -0.46), (0.46, -0.46), (0.5, -0.2), (0.44, 0.08),
        (0.18, 0.48), (-0.17, 0.48), (-0.46, 0.0), (-0.49, -0.25),
    )  # fmt: skip


def _cloud(*puffs: tuple[float, float, float]) -> Tile:
    """A tile of round puffs, back to front. Each is an x, y and radius on a card two wide and one high."""

    def paint(u: Grid, v: Grid) -> Painting:
        light = np.ones_like(u)
        cover = np.zeros_like(u)
        for x, y, radius in puffs:
            across = (2 * u - x) / radius
            up = (v - y) / radius
            up = np.where(up < 0, up * 1.3, up)  # flatter underneath
            from_middle = np.hypot(across, up)
            from_sun = np.hypot(across + 0.25, up - 0.55)
            puff = inside((from_middle - 1) * radius, 0.035)
            glow = 1.0 - 0.5 * np.clip(from_sun - 0.55, 0, 2) ** 2
            blend = np.maximum(inside((from_middle - 0.9) * radius, 0.1), 1 - cover)
            light += (glow - light) * blend
            cover = np.maximum(cover, puff)
        return 2 * saturate(light - saturate(0.42 - v) * 1.3) - 1, cover

    return decal(paint)


CLOUDS = (
    _cloud((0.95, 0.58, 0.38), (1.38, 0.44, 0.29), (0.55, 0.4, 0.28), (1.72, 0.29, 0.21), (0.25, 0.27, 0.19),
           (1.25, 0.27, 0.26), (0.82, 0.28, 0.28)),
    _cloud((1.2, 0.6, 0.35), (0.72, 0.5, 0.31), (1.62, 0.35, 0.28), (0.34, 0.31, 0.24), (0.78, 0.26, 0.25),
           (1.2, 0.27, 0.27)),
    _cloud((0.7, 0.52, 0.36), (1.2, 0.42, 0.27), (0.3, 0.3, 0.23), (1.56, 0.3, 0.21), (1.8, 0.23, 0.14),
           (0.72, 0.25, 0.24), (1.13, 0.24, 0.22)),
)  # fmt: skip
