#include "fog.glsl"

out vec4 pixel;

void main() {
    pixel = vec4(sky(), 1.0);
}
