// Solid and glass surfaces. All that can be worked out for a vertex is, since pixels cost far more.
#include "instance.glsl"
#include "surface.glsl"

uniform vec3 eye;
uniform mat4 to_shadow;
uniform float shadow_texel;  // in metres
uniform vec3 sun_color, sky_light, ground_light;

out vec3 from_eye;
out vec3 on_shadow_map;
out vec4 on_face;  // metres from the face's middle, then the tile coordinate
out vec4 light;    // the ambient colour, then the sun's strength
flat out vec4 tile_range;
flat out vec4 edges;  // where the bevel begins on each axis, its strength, and the tile
flat out vec4 paint;
flat out vec4 trim;  // the accent colour, then how much of the landing spot it takes

const float BEVEL_METRES = 0.085;

void main() {
    vec3 point = placed();
    vec3 facing = normalize(rotate(normal / size));
    gl_Position = to_clip * vec4(point, 1.0);
    from_eye = point - eye;
    // Looking the shadow up from just above the surface keeps it from shadowing itself.
    on_shadow_map = (to_shadow * vec4(point + facing * shadow_texel * 1.2, 1.0)).xyz;

    vec2 metres = face_metres();
    vec4 range;
    on_face = vec4(uv * metres, tile_uv(range));
    tile_range = range;
    int kind = int(face);
    edges = vec4(metres / 2.0 - min(vec2(BEVEL_METRES), metres / 8.0), style.w, tile_slot());
    if (kind >= BARREL) edges.x = ENDLESS;
    if (kind >= DISC) edges.y = ENDLESS;

    float glow = accent.a;
    vec3 ambient = mix(ground_light, sky_light, facing.y * 0.5 + 0.5);
    ambient += 0.07 * (facing.z * facing.z - facing.x * facing.x);  // tells sides apart even in shade
    light = vec4(mix(ambient, 1.04 - 0.3 * sun_color, glow), max(dot(facing, sun_direction), 0.0));
    light.a = mix(light.a, 0.3 + 0.1 * light.a, glow);
    paint = color;
    trim = vec4(accent.rgb, step(0.5, facing.y));
}
