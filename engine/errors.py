"""The error for a machine that lacks something."""


class MachineError(Exception):
    """No display, no OpenGL 3.3 or the like. The message names the remedy."""
