// One placed copy of a mesh. Positions are measured from an origin near the camera.
in vec3 position;
in vec3 centre;
in vec3 size;
in vec4 rotation;

uniform mat4 to_clip;

// Glass is drawn twice, by two programs, and both must reach the same depth.
invariant gl_Position;

vec3 rotate(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

vec3 placed() {
    return centre + rotate(position * size);
}
