// Beams, halos and the sun: unlit, with the tile's accent picture as their opacity.
#include "instance.glsl"
#include "surface.glsl"

uniform vec3 eye;
uniform vec2 fog_line;

out vec2 on_tile;
out float opacity;
flat out vec4 paint;  // the colour, then the tile

void main() {
    vec3 point = placed();
    gl_Position = to_clip * vec4(point, 1.0);
    vec4 range;
    on_tile = tile_uv(range);
    paint = vec4(color.rgb, tile_slot());

    // It fades into fog, and out of the way as the camera comes near.
    vec3 from_eye = point - eye;
    float clear = 1.0 - clamp(dot(from_eye, from_eye) * fog_line.x + fog_line.y, 0.0, 1.0);
    float near = level() ? 1.0 : smoothstep(2.0, 9.0, length(centre.xz - eye.xz));
    opacity = color.a * near * max(clear * clear * presence(eye), accent.a);
}
