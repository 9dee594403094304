// Clouds and the sun: cards that always face the camera, and thin out further off than the fog.
#include "instance.glsl"

in vec2 uv;
in vec4 color;   // and alpha
in vec4 accent;  // and glow
in vec4 style;

uniform vec3 eye, camera_right, camera_up;
uniform float backdrop_metres;

out vec2 on_tile;
flat out vec4 paint;
flat out vec4 shade;  // the colour, then the tile

void main() {
    gl_Position = to_clip * vec4(centre + camera_right * uv.x * size.x + camera_up * uv.y * size.y, 1.0);
    on_tile = uv + 0.5;
    float away = distance(centre, eye);
    float clear = smoothstep(0.4, 1.0, away / size.x) * (1.0 - smoothstep(0.35, 1.0, away / backdrop_metres));
    paint = vec4(color.rgb, color.a * max(clear, accent.a));
    shade = vec4(accent.rgb, int(style.x) % TILE_SLOTS);
}
