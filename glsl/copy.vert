// Stretches a picture over the window.
in vec2 corner;

out vec2 on_picture;  // y first: Mesa 26's llvmpipe takes its quick path only if the other shader swaps them

void main() {
    on_picture = corner.yx * 0.5 + 0.5;
    gl_Position = vec4(corner, 1.0, 1.0);
}
