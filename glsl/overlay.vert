// The HUD's quads, in pixels from the top left.
in vec4 rect;  // x, y, width and height
in vec4 source;  // the same, in the atlas
in vec4 color;

uniform vec2 screen_size;
uniform vec2 atlas_size;

out vec2 on_atlas;
flat out vec4 tint;

const vec2 CORNERS[6] = vec2[6](vec2(0, 0), vec2(0, 1), vec2(1, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1));

void main() {
    vec2 share = CORNERS[gl_VertexID % 6];
    vec2 corner = rect.xy + share * rect.zw;
    gl_Position = vec4((corner / screen_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    on_atlas = (source.xy + share * source.zw) / atlas_size;
    tint = vec4(color.rgb * color.a, color.a);
}
