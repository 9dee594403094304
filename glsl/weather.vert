// Snow, embers and butterflies: specks that drift through a cube, which repeats for ever round the eye.
#include "instance.glsl"

in vec3 normal;  // the speck's velocity
in vec2 uv;      // this corner, in metres from its middle
in vec4 dye;
in vec4 style;

uniform vec3 eye, camera_right, camera_up;
uniform float seconds;

out vec3 paint;

void main() {
    float time = seconds * style.z, beat = time + 40.0 * position.x;
    vec3 sway = 0.5 * sin(beat * vec3(1.1, 1.7, 0.9) + 30.0 * position.zxy);
    vec3 from_eye = (fract(position + (centre - eye + normal * time + sway) / size) - 0.5) * size;
    // It shrinks away before it can wrap round, or come near enough to hide anything.
    float away = length(from_eye);
    float scale = smoothstep(2.0, 7.0, away) * (1.0 - smoothstep(0.4, 0.5, away / size.x));
    vec2 corner = uv * scale * vec2(1.0 - style.w * abs(sin(beat * 8.0)), 1.0);
    gl_Position = to_clip * vec4(eye + from_eye + camera_right * corner.x + camera_up * corner.y, 1.0);
    paint = dye.rgb;
}
