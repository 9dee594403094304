"""Meshes, a texture, shadows and an orbiting camera: python -m docs.examples.shapes"""

from math import sin

import numpy as np

from engine.camera import orbit
from engine.color import from_hex
from engine.main_loop import MainLoop
from engine.meshes import ball, box, cone, cylinder, soft_box, wedge
from engine.scene import Instance, Scene, Scenery
from engine.tiles import Grid, Painting, inside, tile


# A texture is a function of u and v, which run from 0 to 1 across one tile. It returns how much
# lighter each point is, and how much of the instance's accent colour (white by default) it takes.
@tile(metres=1.0)
def dots(u: Grid, v: Grid) -> Painting:
    return 0.0, 0.35 * inside(np.hypot(u - 0.5, v - 0.5) - 0.25)


# Every mesh fills a cube of one metre about its position, until `size` stretches it.
GROUND = [
    Instance(cylinder, (0, -0.2, 0), (11, 0.4, 11), from_hex("#5ed63c"), top=dots),
    Instance(cylinder, (0, -0.9, 0), (10.4, 1, 10.4), from_hex("#d98a45")),
]
TOYS = [
    Instance(box, (-3, 0.75, 1.5), (1.5, 1.5, 1.5), from_hex("#ff4d4d")),
    Instance(wedge, (3, 0.6, 1.2), (1.6, 1.2, 2.4), from_hex("#2f8cff")),
    Instance(cylinder, (-2, 1, -2.6), (1.6, 2, 1.6), from_hex("#a45cff")),
    Instance(cone, (-2, 2.7, -2.6), (2.2, 1.4, 2.2), from_hex("#ff6fb5")),
    Instance(soft_box, (2, 0.9, -2.6), (1.8, 1.8, 1.8), from_hex("#ff9324")),
]

loop = MainLoop("Shapes")
# What never changes goes in a Scenery, in numbered groups. The renderer packs it only once.
scenery = Scenery({0: GROUND, 1: TOYS})
yaw = 0.0

while loop.next_frame():
    # The camera circles by itself. The left and right arrow keys turn it faster.
    yaw += (12 + 90 * loop.axis("left", "right")) * loop.frame_seconds
    camera = orbit(target=(0, -0.4, 0), yaw=yaw, pitch=26, distance=10)

    # Every solid casts a shadow, whether it moves or not.
    height = 0.7 + 2 * abs(sin(3 * loop.seconds))
    bouncing = Instance(ball, (0, height, 1), (1.4, 1.4, 1.4), from_hex("#ffd52b"))
    loop.draw(Scene(camera, scenery=scenery, instances=[bouncing]))
