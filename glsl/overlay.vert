// The HUD's quads, in pixels from the top left.
in vec2 corner;
in vec2 texel;
in vec4 color;

uniform vec2 screen_size;
uniform vec2 atlas_size;

out vec2 on_atlas;
flat out vec4 tint;

void main() {
    gl_Position = vec4((corner / screen_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    on_atlas = texel / atlas_size;
    tint = vec4(color.rgb * color.a, color.a);
}
