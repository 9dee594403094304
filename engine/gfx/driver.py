"""What kind of OpenGL driver this is."""

import moderngl

SOFTWARE_DRIVERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "svga3d")


def driver_name(ctx: moderngl.Context) -> str:
    return str(ctx.info["GL_RENDERER"])


def is_software(ctx: moderngl.Context) -> bool:
    """Whether the driver draws on the CPU."""
    return any(name in driver_name(ctx).lower() for name in SOFTWARE_DRIVERS)
