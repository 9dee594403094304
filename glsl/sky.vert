#include "air.glsl"

in vec2 corner;

void main() {
    hand_on_air(0.0);
    gl_Position = vec4(corner, 1.0, 1.0);  // behind everything
}
