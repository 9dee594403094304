// The sun's shadow, and the round one that shows where the player will land.
#if SHADOW_ROWS == 0

float sunlit(vec3 at) {
    return 1.0;
}

#else

uniform sampler2DShadow shadow_map;

// Each tap is itself a blend of four comparisons, made by the sampler.
float tap(vec3 at, vec2 texels) {
    return textureLod(shadow_map, vec3(at.xy + texels / float(SHADOW_SIZE), at.z), 0.0);
}

#if SHADOW_ROWS == 1

// Four taps for the price of two: each pixel takes the left or the right pair, and a derivative gives it its
// neighbour's. Sharing with the pixel above as well would need a derivative of a derivative, which is undefined.
float blurred(vec3 at) {
    float side = fract(gl_FragCoord.x * 0.5) * 2.0 - 1.0;  // -0.5 or 0.5
    float lit = (tap(at, vec2(side, -0.5) * 1.1) + tap(at, vec2(side, 0.5) * 1.1)) / 2.0;
    return clamp(lit - dFdx(lit) * dFdx(side) * side, 0.0, 1.0);
}

#else

float blurred(vec3 at) {
    float lit = 0.0;
    for (int row = 0; row < SHADOW_ROWS; row++) {
        for (int column = 0; column < SHADOW_ROWS; column++) {
            lit += tap(at, vec2(column, row) - float(SHADOW_ROWS - 1) / 2.0);
        }
    }
    return lit / float(SHADOW_ROWS * SHADOW_ROWS);
}

#endif

float sunlit(vec3 at) {
    // Shadows thin out towards the edge of the map, so that it never shows.
    vec2 off_centre = abs(at.xy - 0.5);
    return mix(1.0, blurred(at), clamp(5.0 - 10.2 * max(off_centre.x, off_centre.y), 0.0, 1.0));
}

#endif

// How much of the round shadow falls on a point.
// `at` is scaled so that the blob is a column of radius 1, from height -1 to 1.
float in_blob(vec3 at) {
    return abs(at.y) < 1.0 ? clamp(2.6 - 2.6 * dot(at.xz, at.xz), 0.0, 1.0) : 0.0;
}
