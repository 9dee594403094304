// Stretches a picture over the window.
in vec2 corner;

out vec2 on_picture;

void main() {
    on_picture = corner * 0.5 + 0.5;
    gl_Position = vec4(corner, 1.0, 1.0);
}
