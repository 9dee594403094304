// One placed copy of a mesh. Positions are measured from an origin near the camera.
in vec3 position;
in vec3 centre;
in vec3 size;
in vec4 rotation;

uniform mat4 to_clip;
uniform vec2 dissolve;  // the distances between which an instance fades from sight

// Glass is drawn twice, by two programs, and both must reach the same depth.
invariant gl_Position;

vec3 rotate(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

// The instance's opacity as it dissolves with distance. Fog alone would
// leave a sky-coloured shape in front of distant land.
float presence(vec3 eye) {
    return 1.0 - smoothstep(dissolve.x, dissolve.y, distance(centre, eye) - length(size) / 2.0);
}

// This vertex's position in the world.
vec3 placed() {
    return centre + rotate(position * size);
}
