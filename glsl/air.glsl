// Hands the sky and fog on to fog.glsl. Software renderers read a uniform afresh for every few pixels,
// at a cost that rivals the texture's, while a flat input is free; so no fragment shader has one.
uniform vec3 horizon;
uniform vec3 to_zenith;  // the other two colours, less the horizon's
uniform vec3 to_nadir;
uniform vec2 sky_line;   // from a pixel's row to its height above the horizon

flat out vec4 sky_middle, sky_above, sky_below;

void hand_on_air(float fog_offset) {
    sky_middle = vec4(horizon, fog_offset);
    sky_above = vec4(to_zenith, sky_line.x);
    sky_below = vec4(to_nadir, sky_line.y);
}
