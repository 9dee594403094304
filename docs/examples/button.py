"""Text, and a button that stacks blocks: python -m docs.examples.button"""

from engine.camera import orbit
from engine.color import from_hex, rgba
from engine.main_loop import MainLoop
from engine.meshes import cylinder, soft_box
from engine.rotation import turn
from engine.scene import Instance, Scene
from engine.ui.widgets import Anchor, Box, Button, Skin, Text

COLORS = ["#ff4d4d", "#ff9324", "#ffd52b", "#2f8cff", "#a45cff"]
GROUND = Instance(cylinder, (0, -0.3, 0), (5.5, 0.6, 5.5), from_hex("#5ed63c"))


def block(level: int) -> Instance:
    """The block at a level of the stack, counted from 0."""
    color = from_hex(COLORS[level % len(COLORS)])
    return Instance(soft_box, (0, level + 0.5, 0), (2.2, 1, 2.2), color, turn(yaw=20 * level))


def add_block() -> None:
    blocks.append(block(len(blocks)))


loop = MainLoop("A button")
blocks = [block(level) for level in range(3)]

# A button shows any other widget: here, text in a rounded box. Sizes are pixels of a window 720 high.
caption = Text("Add a block", size=40, face="heading")
plate = Box((caption,), pad=(30, 16), skin=Skin(rgba("#f0388c"), radius=24, shadow=8))
button = Button("Add a block", plate, action=add_block)

while loop.next_frame():
    height = len(blocks)
    camera = orbit((0, height / 2 - 0.3, 0), yaw=15 * loop.seconds, pitch=15, distance=4 + height)

    # Widgets are plain data too. The engine lays them out again only when they change.
    counter = Text(f"{height} blocks", size=56, color=rgba("#1d2b5c"), face="heading")

    # An anchor puts a widget in the window, from (0, 0) at the top left to (1, 1).
    loop.draw(Scene(camera, instances=[GROUND, *blocks]), Anchor(counter, 0, 0), Anchor(button, 1, 1))
