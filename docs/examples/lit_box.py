"""One lit box in a window: python -m docs.examples.lit_box"""

from engine.camera import Camera
from engine.color import from_hex
from engine.main_loop import MainLoop
from engine.meshes import box
from engine.rotation import turn
from engine.scene import Instance, Scene

loop = MainLoop("A lit box")

# Lengths are in metres and angles in degrees. Y is up, and a yaw of 0 looks along -Z.
camera = Camera(eye=(0, 2.2, 4.2), yaw=0, pitch=27)

while loop.next_frame():  # until the window is closed, or Escape is pressed
    # An instance is one copy of a mesh, with a place, a size and a colour.
    cube = Instance(
        mesh=box,
        position=(0, 0, 0),
        size=(2, 2, 2),
        color=from_hex("#ff9324"),
        rotation=turn(yaw=40 * loop.seconds - 50),
    )
    # A scene is plain data, so make a new one for each frame. The sky and the sun have defaults.
    loop.draw(Scene(camera, instances=[cube]))
