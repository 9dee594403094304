"""A real window for test_window.py to drive from another process.

For each line of input, a Python expression, it runs a frame and prints the expression's value as JSON.
"""

import json
import sys

import moderngl
import numpy as np

from engine.errors import MachineError
from engine.host.input import key_label
from engine.host.window import Window

# One triangle over the whole viewport: green, with a red top right quarter.
VERTEX = """#version 330 core
out vec2 place;
void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(place, 0.0, 1.0);
}"""
FRAGMENT = """#version 330 core
in vec2 place;
out vec4 color;
void main() { color = min(place.x, place.y) > 0.0 ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, 1); }"""


def main():
    try:
        window = Window("Probe", icon=np.full((16, 32, 4), 255, np.uint8), **json.loads(sys.argv[1]))
    except MachineError as error:
        sys.exit(str(error))
    # Made once: were the context ever replaced, the picture would be lost.
    triangle = window.ctx.vertex_array(window.ctx.program(VERTEX, FRAGMENT), [])
    events = []
    for line in sys.stdin:
        events += map(repr, window.poll())
        window.ctx.screen.viewport = (0, 0, *window.size)  # as the renderer does
        window.ctx.screen.use()
        triangle.render(moderngl.TRIANGLES, vertices=3)
        assert window.ctx.error == "GL_NO_ERROR"
        window.flip()
        window.pace(idle=window.minimized)
        print(
            json.dumps(eval(line, {"window": window, "events": events, "key_label": key_label})), flush=True
        )
    window.close()
    window.close()


if __name__ == "__main__":
    main()
