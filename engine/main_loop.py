"""A ready-made main loop, for small programs such as those in docs/examples."""

import os
from time import perf_counter

from engine.events import Key, Pointer, WindowEvent
from engine.geometry import PixelSize
from engine.gfx.driver import is_software
from engine.gfx.renderer import Renderer
from engine.host.window import Window
from engine.quality import AutoQuality
from engine.scene import Scene
from engine.ui.interface import Interface
from engine.ui.page import usual_scale
from engine.ui.widgets import Anchor


class MainLoop:
    """Opens a window. Use it as `while loop.next_frame(): loop.draw(scene)`."""

    def __init__(self, title: str, size: PixelSize = (960, 540)) -> None:
        self.seconds = 0.0  # since the window opened
        self.frame_seconds = 0.0  # how long the last frame took
        self.keys: set[str] = set()  # the names of the keys that are down
        self._window = Window(title, size)
        quality = AutoQuality(is_software(self._window.ctx), os.cpu_count() or 1).quality
        self._renderer = Renderer(self._window.ctx, quality)
        self._ui = Interface()
        self._opened_at = perf_counter()

    def next_frame(self) -> bool:
        """Wait for the next frame, read input and run clicked buttons. False once the user has quit."""
        self._window.pace(idle=False)
        self.frame_seconds = perf_counter() - self._opened_at - self.seconds
        self.seconds += self.frame_seconds
        for event in self._window.poll():
            match event:
                case WindowEvent("quit") | Key("escape", True):
                    self._window.close()
                    return False
                case Key(name, True):
                    self.keys.add(name)
                case Key(name, False):
                    self.keys.discard(name)
                case Pointer():
                    _, clicked = self._ui.point(event)
                    if clicked and clicked.action:
                        clicked.action()
        return True

    def axis(self, negative: str, positive: str) -> int:
        """-1, 0 or 1, by which of two keys is down."""
        return (positive in self.keys) - (negative in self.keys)

    def draw(self, scene: Scene, *widgets: Anchor) -> None:
        """Show a scene, with widgets over it."""
        size = self._window.size
        self._ui.page.arrange(widgets, size, usual_scale(size))
        self._renderer.show(scene, self._ui.overlay(), size)
        self._window.flip()
