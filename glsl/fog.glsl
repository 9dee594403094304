// The sky, and fog that fades to the very colour of the sky behind each pixel. See air.glsl.
flat in vec4 sky_middle, sky_above, sky_below;

vec3 sky() {
    float height = gl_FragCoord.y * sky_above.w + sky_below.w;
    float away = min(abs(height), 1.0);
    away *= 1.3 * away / (away + 0.3);  // rounds off the crease at the horizon
    return sky_middle.rgb + (height > 0.0 ? sky_above.rgb : sky_below.rgb) * (away * (2.0 - away));
}

// `from_eye` is scaled so that its square grows by one from where fog begins to where it is whole.
vec3 fogged(vec3 color, vec3 from_eye) {
    float amount = clamp(dot(from_eye, from_eye) + sky_middle.w, 0.0, 1.0);
    return mix(color, sky(), amount * (2.0 - amount));
}
