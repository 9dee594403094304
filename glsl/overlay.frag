uniform sampler2D atlas;  // premultiplied by alpha

in vec2 on_atlas;
flat in vec4 tint;

out vec4 pixel;

void main() {
    pixel = texture(atlas, on_atlas) * tint;
}
