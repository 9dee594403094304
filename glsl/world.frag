#include "fog.glsl"
#include "shadow.glsl"

uniform sampler2DArray atlas;

in vec3 from_eye;
in vec3 on_shadow_map;
in vec3 on_blob;
in vec4 on_face;
in vec3 ambient;
in vec3 sunlight;
flat in vec4 tile_range;
flat in vec4 edges;
flat in vec4 paint;
flat in vec3 trim;

out vec4 pixel;

void main() {
    vec2 tile = texture(atlas, vec3(clamp(on_face.zw, tile_range.xy, tile_range.zw), edges.w)).rg;
    // The bevel's ramp is never narrower than a pixel, so it fades with distance and does not flicker.
    vec2 into_edge = (abs(on_face.xy) - edges.xy) / (fwidth(on_face.xy) + 0.03);
    float shade = tile.r * 2.0 - 1.0 + 0.3 * edges.z * clamp(max(into_edge.x, into_edge.y), 0.0, 1.0);
    vec3 base = mix(paint.rgb, trim, tile.g);
    base = min(base + shade * (shade > 0.0 ? 1.15 - 0.85 * base : base), 1.0);

    vec3 lit = ambient + sunlight * sunlit(on_shadow_map);
    lit *= 1.0 - 0.34 * in_blob(on_blob);
    // Shade deepens a colour instead of greying it: yellow goes towards orange, not mud.
    vec3 color = base * (lit + (1.0 - min(lit, 1.0)) * (base * base - 0.55));
    pixel = vec4(fogged(color, from_eye), paint.a);
}
