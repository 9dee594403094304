uniform sampler2DArray atlas;

in vec2 on_tile;
in float opacity;
flat in vec4 paint;

out vec4 pixel;

void main() {
    // These pictures are smooth enough to need no filtering, which would double the cost.
    float picture = texelFetch(atlas, ivec3(clamp(on_tile, 0.0, 0.999) * float(TILE_TEXELS), paint.a), 0).g;
    pixel = vec4(paint.rgb, min(opacity * picture, 1.0));
}
