"""What Blockbound's rivals share. It imports only the standard library, as Ursina has a Python of its own."""

import json
import time
from pathlib import Path
from statistics import median

# A unit cube's faces: the normal, then the corners, anticlockwise from outside on right-handed axes.
FACES = [
    (
        [sign * (axis == i) for i in range(3)],
        [
            [(sign / 2, u * sign, v)[(i - axis) % 3] for i in range(3)]
            for u, v in ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
        ],
    )
    for axis in range(3)
    for sign in (-1, 1)
]
CUBE_POINTS = [corner for _, corners in FACES for corner in corners]
CUBE_NORMALS = [normal for normal, corners in FACES for _ in corners]
CUBE_INDICES = [4 * face + corner for face in range(6) for corner in (0, 1, 2, 0, 2, 3)]


def read_scene(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def report(frame, scene, frames, renderer):
    """Time whole frames as `run.py bench` does, and print them in its words."""
    times = []
    for _ in range(scene["warm_up_frames"] + frames):
        began = time.perf_counter()
        frame()
        times.append((time.perf_counter() - began) * 1000)
    print(json.dumps({"median_ms": median(times[-frames:]), "renderer": renderer}))
