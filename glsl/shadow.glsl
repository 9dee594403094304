// The sun's shadow, and the round one that shows where the player will land.
uniform sampler2DShadow shadow_map;
uniform vec4 spot;  // its top centre, measured from the eye, and 1 / radius²
uniform float spot_lowest;

float sunlit(vec3 at) {
    // Shadows thin out towards the edge of the map, so that it never shows.
    vec2 off_centre = abs(at.xy - 0.5);
    float strength = clamp(5.0 - 10.2 * max(off_centre.x, off_centre.y), 0.0, 1.0);
    // Each tap is itself a blend of four comparisons, made by the sampler.
    float lit = 0.0;
    for (int row = 0; row < SHADOW_ROWS; row++) {
        for (int column = 0; column < SHADOW_ROWS; column++) {
            vec2 texels = vec2(column, row) - float(SHADOW_ROWS - 1) / 2.0;
            lit += textureLod(shadow_map, vec3(at.xy + texels / float(SHADOW_SIZE), at.z), 0.0);
        }
    }
    return 1.0 - strength + strength * lit / float(SHADOW_ROWS * SHADOW_ROWS);
}

float in_spot(vec3 from_eye) {
    vec2 away = from_eye.xz - spot.xz;
    float beneath = float(from_eye.y < spot.y && from_eye.y > spot_lowest);
    return beneath * clamp(2.6 - 2.6 * dot(away, away) * spot.w, 0.0, 1.0);
}
