"""An OpenGL context with no window."""

import sys
from typing import Any

import moderngl

from engine.errors import MachineError


def offscreen_context() -> moderngl.Context:
    """A new OpenGL 3.3 context that needs no display."""
    options: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    try:
        return moderngl.create_context(require=330, standalone=True, **options)
    except Exception as error:  # glcontext raises nothing more specific
        raise MachineError(
            f"Could not start OpenGL 3.3 without a window ({error}).\n"
            "Update the graphics driver; on Debian or Ubuntu, install libegl1, libgl1 and libgl1-mesa-dri."
        ) from error
