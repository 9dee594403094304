// Solid and glass surfaces. As much as possible is worked out for each vertex, since pixels cost far more.
#include "instance.glsl"
#include "surface.glsl"

in vec4 dye;
in float shine;

uniform vec3 eye;
uniform vec3 horizon, to_zenith, to_nadir;
uniform vec2 sky_line;  // from a pixel's row to its height above the horizon
uniform float first_row;  // of this view, in the framebuffer
uniform vec2 fog_line;  // from a squared distance to the amount of fog
uniform mat4 to_shadow;
uniform float shadow_texel;  // in metres
uniform vec3 blob_middle, blob_scale;
uniform vec3 sun_color, sky_light, ground_light;

out vec3 from_eye;
out vec3 on_shadow_map;
out vec3 on_blob;
out vec4 on_face;  // metres from the face's middle, then the tile coordinate
out vec3 ambient;
out vec3 sunlight;
flat out vec4 tile_range;
flat out vec4 edges;  // where the bevel begins on each axis, its strength, and the tile
flat out vec4 paint;
flat out vec3 trim;
flat out vec4 sky_middle, sky_above, sky_below;

const float BEVEL_METRES = 0.085;

void main() {
    vec3 point = placed();
    vec3 facing = normalize(rotate(normal / size));
    gl_Position = to_clip * vec4(point, 1.0);
    from_eye = (point - eye) * sqrt(fog_line.x);
    sky_middle = vec4(horizon, fog_line.y);
    sky_above = vec4(to_zenith, sky_line.x);
    sky_below = vec4(to_nadir, sky_line.y - first_row * sky_line.x);
    on_blob = (point - blob_middle) * blob_scale;
    if (facing.y < 0.5 || int(face) == SMOOTH) on_blob.y = 2.0;  // only the ground takes the blob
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

    float glow = max(accent.a, shine);
    ambient = mix(ground_light, sky_light, facing.y * 0.5 + 0.5);
    ambient += 0.07 * (facing.z * facing.z - facing.x * facing.x);  // tells sides apart even in shade
    // What glows is always bright, and keeps just enough of the sun for shadows to show on it.
    vec3 direct = sun_color * max(dot(facing, sun_direction), 0.0);
    ambient = mix(ambient, 1.02 - 0.35 * direct, glow);
    sunlight = direct * (1.0 - 0.55 * glow);
#if SHADOW_ROWS == 0
    ambient += sunlight;  // and so pixels have three numbers fewer to interpolate
    sunlight = vec3(0.0);
#endif
    paint = vec4(mix(color.rgb, dye.rgb, dye.a), color.a * presence(eye));
    trim = accent.rgb;
}
