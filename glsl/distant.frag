#include "fog.glsl"

in vec4 paint;

out vec4 pixel;

void main() {
    pixel = vec4(mix(paint.rgb, sky_behind(), paint.a), 1.0);
}
