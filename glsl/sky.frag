#include "sky.glsl"

in float height;
flat in vec3 middle, above, below;

out vec4 pixel;

void main() {
    pixel = vec4(sky(height, middle, above, below), 1.0);
}
