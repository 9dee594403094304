uniform sampler2DArray raw_atlas;  // these pictures are smooth enough to need no filtering

in vec2 on_tile;
in float opacity;
flat in vec4 paint;

out vec4 pixel;

void main() {
    float picture = texture(raw_atlas, vec3(on_tile, paint.a)).g;
    pixel = vec4(paint.rgb, min(opacity * picture, 1.0));
}
