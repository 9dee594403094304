// The sky, and fog that fades to the very colour of the sky behind each pixel.
uniform vec3 horizon;
uniform vec3 to_zenith;  // the other two colours, less the horizon's
uniform vec3 to_nadir;
uniform vec2 sky_line;   // from a pixel's row to its height above the horizon
uniform vec2 fog_line;   // from a squared distance to the amount of fog

vec3 sky() {
    float height = clamp(gl_FragCoord.y * sky_line.x + sky_line.y, -1.0, 1.0);
    float away = abs(height);
    away *= 1.3 * away / (away + 0.3);  // rounds off the crease at the horizon
    return horizon + (height > 0.0 ? to_zenith : to_nadir) * (away * (2.0 - away));
}

float fog(vec3 from_eye) {
    float amount = clamp(dot(from_eye, from_eye) * fog_line.x + fog_line.y, 0.0, 1.0);
    return amount * (2.0 - amount);
}
