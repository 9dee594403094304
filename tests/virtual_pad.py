"""A gamepad made inside pygame's own SDL, whose events take the same path as a real one's.

Make it after the `Input` or `Window` that is to see it, in the same process, and poll after every change.
"""

from ctypes import c_int16, c_void_p

from engine.host.sdl import library

# In SDL's order.
BUTTONS = (
    *("a", "b", "x", "y", "back", "guide", "start", "ls", "rs", "lb", "rb"),
    *("d-pad up", "d-pad down", "d-pad left", "d-pad right"),
)
AXES = ("left x", "left y", "right x", "right y", "lt", "rt")
GAME_CONTROLLER = 1


class VirtualPad:
    """Plugged in when made."""

    def __init__(self):
        self._sdl = library()
        self._sdl.SDL_JoystickOpen.restype = c_void_p
        index = self._sdl.SDL_JoystickAttachVirtual(GAME_CONTROLLER, len(AXES), len(BUTTONS), 0)
        assert index >= 0, "SDL refused a virtual pad"
        self._joystick = c_void_p(self._sdl.SDL_JoystickOpen(index))
        self.pull("lt", 0)
        self.pull("rt", 0)

    def press(self, name, down=True):
        """Any of PAD_BUTTONS, the triggers included."""
        if name in AXES:
            self.pull(name, float(down))
        else:
            self._sdl.SDL_JoystickSetVirtualButton(self._joystick, BUTTONS.index(name), int(down))

    def tilt(self, side, x, y):
        """A stick, with x to the right and y up, each from -1 to 1."""
        self._set_axis(f"{side} x", x)
        self._set_axis(f"{side} y", -y)

    def pull(self, trigger, amount):
        """A trigger, from 0 to 1."""
        self._set_axis(trigger, 2 * amount - 1)

    def unplug(self):
        # Its index changes as other pads come and go.
        own = self._sdl.SDL_JoystickInstanceID(self._joystick)
        ids = [self._sdl.SDL_JoystickGetDeviceInstanceID(i) for i in range(self._sdl.SDL_NumJoysticks())]
        self._sdl.SDL_JoystickDetachVirtual(ids.index(own))
        self._sdl.SDL_JoystickClose(self._joystick)

    def _set_axis(self, name, value):
        self._sdl.SDL_JoystickSetVirtualAxis(self._joystick, AXES.index(name), c_int16(round(value * 32767)))
