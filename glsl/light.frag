uniform sampler2DArray atlas;

in vec2 on_tile;
in float opacity;
flat in vec4 paint;

out vec4 pixel;

void main() {
    float picture = textureLod(atlas, vec3(clamp(on_tile, 0.01, 0.99), paint.a), 0.0).g;
    pixel = vec4(paint.rgb, min(opacity * picture, 1.0));
}
