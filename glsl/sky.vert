// A band across the picture, behind everything. Below it, clearing has painted the sky for far less.
in vec2 corner;  // across the picture, and the height above the horizon

uniform vec3 horizon, to_zenith, to_nadir;
uniform vec2 sky_line;  // from a pixel's row to its height above the horizon
uniform float rows;

out float height;
flat out vec3 middle, above, below;

void main() {
    height = corner.y;
    middle = horizon;
    above = to_zenith;
    below = to_nadir;
    gl_Position = vec4(corner.x, (corner.y - sky_line.y) / sky_line.x / rows * 2.0 - 1.0, 1.0, 1.0);
}
