// The sky's colour at a height above the horizon: -1 is all nadir and 1 all zenith.
// `to_zenith` and `to_nadir` are those colours minus the horizon's.
vec3 sky(float height, vec3 horizon, vec3 to_zenith, vec3 to_nadir) {
    float away = min(abs(height), 1.0);
    return horizon + (height > 0.0 ? to_zenith : to_nadir) * (away * away * (3.0 - 2.0 * away));
}
