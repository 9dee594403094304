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

// Four taps for the price of one: the pixels of each 2 x 2 block take one each, and share them by derivatives.
float blurred(vec3 at) {
    vec2 corner = fract(gl_FragCoord.xy * 0.5) * 2.0 - 1.0;  // -0.5 or 0.5
    float lit = tap(at, corner * 1.1);
    corner *= vec2(dFdx(corner.x), dFdy(corner.y));  // in a window of odd height, blocks may begin on odd rows
    lit -= dFdx(lit) * corner.x;
    return clamp(lit - dFdy(lit) * corner.y, 0.0, 1.0);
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

// `at` is scaled so that the blob is a column of radius 1, from height -1 to 1.
float in_blob(vec3 at) {
    return abs(at.y) < 1.0 ? clamp(2.6 - 2.6 * dot(at.xz, at.xz), 0.0, 1.0) : 0.0;
}
