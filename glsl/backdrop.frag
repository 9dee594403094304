uniform sampler2DArray smooth_atlas;

in vec2 on_tile;
flat in vec4 paint;
flat in vec4 shade;

out vec4 pixel;

void main() {
    vec2 tile = texture(smooth_atlas, vec3(on_tile, shade.a)).rg;
    pixel = vec4(mix(shade.rgb, paint.rgb, tile.r), paint.a * tile.g);
}
