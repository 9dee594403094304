// A card of words, lying on a surface.
in vec2 corner;

uniform mat4 to_clip;
uniform vec3 middle, right, up, eye;
uniform vec4 color;
uniform vec2 fog_line;

out vec2 on_card;
out vec4 ink;

void main() {
    vec3 from_eye = middle + corner.x * right + corner.y * up - eye;
    // Drawn a little nearer along the line of sight, it stays in place but clear of that surface.
    gl_Position = to_clip * vec4(eye + from_eye * 0.997, 1.0);
    on_card = vec2(0.5 + corner.x, 0.5 - corner.y);
    float clear = 1.0 - clamp(dot(from_eye, from_eye) * fog_line.x + fog_line.y, 0.0, 1.0);
    ink = vec4(color.rgb, color.a * clear * clear);
}
