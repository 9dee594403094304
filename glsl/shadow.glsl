// The sun's shadow, and the round one that shows where the player will land.
#if SHADOW_ROWS == 0

float sunlit(vec3 at) {
    return 1.0;
}

#else

uniform sampler2DShadow shadow_map;

float sunlit(vec3 at) {
    // Each tap is itself a blend of four comparisons, made by the sampler.
    float lit = 0.0;
    for (int row = 0; row < SHADOW_ROWS; row++) {
        for (int column = 0; column < SHADOW_ROWS; column++) {
            vec2 texels = vec2(column, row) - float(SHADOW_ROWS - 1) / 2.0;
            lit += textureLod(shadow_map, vec3(at.xy + texels / float(SHADOW_SIZE), at.z), 0.0);
        }
    }
    // Shadows thin out towards the edge of the map, so that it never shows.
    vec2 off_centre = abs(at.xy - 0.5);
    float strength = clamp(5.0 - 10.2 * max(off_centre.x, off_centre.y), 0.0, 1.0);
    return mix(1.0, lit / float(SHADOW_ROWS * SHADOW_ROWS), strength);
}

#endif

// `at` is scaled so that the blob is a column of radius 1, from height -1 to 1.
float in_blob(vec3 at) {
    return abs(at.y) < 1.0 ? clamp(2.6 - 2.6 * dot(at.xz, at.xz), 0.0, 1.0) : 0.0;
}
