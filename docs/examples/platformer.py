"""Run with the arrow keys, jump with Space and collect the coins: python -m docs.examples.platformer"""

from math import dist

from engine.camera import orbit
from engine.color import from_hex, rgba
from engine.geometry import Vec3, add
from engine.loop import FixedStep
from engine.main_loop import MainLoop
from engine.meshes import ball, box, soft_box
from engine.scene import Instance, Scene
from engine.ui.widgets import Anchor, Text

SPEED = 0.08  # in metres a tick
JUMP_SPEED = 0.17
GRAVITY = 0.007  # the upward speed that is lost in each tick
START: Vec3 = (0, 0.5, 1)  # the middle of the player, who is a cube of one metre
BOXES = [
    Instance(box, (0, -0.5, -0.5), (12, 1, 6), from_hex("#5ed63c")),
    Instance(box, (-4, 0.5, -2), (2.5, 1, 2.5), from_hex("#ff6fb5")),
    Instance(box, (0, 1, -2), (2.5, 2, 2.5), from_hex("#a45cff")),
    Instance(box, (4, 1.5, -2), (2.5, 3, 2.5), from_hex("#2f8cff")),
]


def move(player: Vec3, step: Vec3) -> Vec3:
    """Where the player is after a step: the same place, if a box is in the way."""
    to = add(player, step)
    blocked = any(all(abs(to[i] - b.position[i]) < (b.size[i] + 1) / 2 for i in range(3)) for b in BOXES)
    return player if blocked else to


loop = MainLoop("A platformer")
clock = FixedStep(ticks_per_second=60)
player = START
rise = 0.0  # the player's upward speed
coins: list[Vec3] = [(3, 0.7, 1), (-4, 1.7, -2), (0, 2.7, -2), (4, 3.7, -2)]

while loop.next_frame():
    # Frames come unevenly but ticks are all alike, so a jump is the same on every machine.
    for _ in range(clock.ticks_due(loop.frame_seconds)):
        # Moving along one axis at a time lets the player slide along a wall.
        player = move(player, (SPEED * loop.axis("left", "right"), 0, 0))
        player = move(player, (0, 0, SPEED * loop.axis("up", "down")))
        rise -= GRAVITY
        moved = move(player, (0, rise, 0))
        if moved == player:  # the fall was blocked, so there is ground to jump from
            rise = JUMP_SPEED if "space" in loop.keys else 0.0
        player = moved if moved[1] > -10 else START
        coins = [coin for coin in coins if dist(coin, player) > 1]

    hero = Instance(soft_box, player, (1, 1, 1), from_hex("#ff4d4d"))
    eyes = [Instance(ball, add(player, (x, 0.12, 0.5)), (0.16, 0.3, 0.1), (0, 0, 0.2)) for x in (-0.2, 0.2)]
    gold = [Instance(ball, coin, (0.7, 0.7, 0.7), from_hex("#ffd52b"), glow=0.4) for coin in coins]
    score = Text(f"{len(coins)} to go" if coins else "You win!", 56, rgba("#1d2b5c"), "heading")
    camera = orbit(target=(0, 1.2, 0), yaw=0, pitch=24, distance=8.5)
    loop.draw(Scene(camera, instances=[*BOXES, hero, *eyes, *gold]), Anchor(score, 0, 0))
