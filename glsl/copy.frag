uniform sampler2D picture;

in vec2 on_picture;

out vec4 pixel;

void main() {
    pixel = texture(picture, on_picture.yx);
}
