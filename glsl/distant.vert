// The land round a course. It fills much of the picture, so its whole colour is worked out for each vertex.
#include "instance.glsl"
#include "sky.glsl"

in vec3 normal;
in vec4 dye;
in float shine;
in vec4 color;
in vec4 accent;  // the light that falls on the mesh's own colours

uniform vec3 eye, sun_direction;
uniform vec3 horizon, to_zenith, to_nadir;
uniform vec2 sky_line;
uniform float rows;
uniform vec3 mist;  // the ground's height, then GROUND_SIGHT_METRES and MIST_THINNING in engine/scene.py

out vec3 paint;

void main() {
    vec3 point = placed();
    float height = point.y - mist.x, away = length(point.xz - eye.xz);
    point.y = max(point.y, mist.x);  // the ground is only the sky's colour, so it hides nothing by itself
    gl_Position = to_clip * vec4(point, 1.0);

    // Level faces keep their colour, and so can match the ground. Shade deepens a colour, towards the sky's.
    float sun = max(0.34 * (dot(normalize(rotate(normal / size)), sun_direction) - sun_direction.y), -0.36);
    vec3 base = mix(color.rgb, dye.rgb * mix(accent.rgb, vec3(1.0), shine), dye.a);
    vec3 lit = base * (1.0 + sun * (1.0 - shine) * (1.75 - 0.8 * base - 0.6 * (horizon + to_zenith)));

    float haze = (0.14 + 0.36 * away / (away + 350.0)) * (1.0 - 0.8 * shine);
    float lost = max(smoothstep(0.5, 1.0, away / (mist.y + mist.z * height * height)), step(height, -0.5));
    float row = (0.5 + 0.5 * gl_Position.y / max(gl_Position.w, 1.0)) * rows;
    paint = mix(lit, sky(row * sky_line.x + sky_line.y, horizon, to_zenith, to_nadir), mix(haze, 1.0, lost));
}
