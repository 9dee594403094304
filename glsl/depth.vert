// Depth alone: the shadow map, and the nearest surface of glass.
#include "instance.glsl"

void main() {
    gl_Position = to_clip * vec4(placed(), 1.0);
}
