// Fog that fades to the very colour of the sky behind each pixel.
#include "sky.glsl"

// These never vary, but software renderers read a uniform afresh for every few pixels, at a cost that
// rivals the texture's, while a flat input is free. So no fragment shader has a uniform but its samplers.
flat in vec4 sky_middle, sky_above, sky_below;

// `from_eye` is scaled so that its square grows by one from where fog begins to where it is whole.
vec3 fogged(vec3 color, vec3 from_eye) {
    float amount = clamp(dot(from_eye, from_eye) + sky_middle.w, 0.0, 1.0);
    float height = gl_FragCoord.y * sky_above.w + sky_below.w;
    return mix(color, sky(height, sky_middle.rgb, sky_above.rgb, sky_below.rgb), amount * (2.0 - amount));
}
