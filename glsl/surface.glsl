// Where a vertex lies on its face, and on that face's tile.
in vec3 normal;
in vec2 uv;
in float face;
in vec4 color;   // and alpha
in vec4 accent;  // and glow
in vec4 style;   // top tile, side tile, flow, bevel

uniform float seconds;
uniform vec3 sun_direction;

// These match engine/meshes.py and engine/tiles.py.
const int TOP = 0, FRONT = 1, FLANK = 2, SLOPE = 3, GABLE = 4, BARREL = 5, DISC = 6, SMOOTH = 7;
const int REPEAT = 0, WHOLE = 1, HANG = 2, STRETCH = 3;
const float ENDLESS = 1e6;

// The width and height of this vertex's face.
vec2 face_metres() {
    int kind = int(face);
    return kind == FRONT ? size.xy : kind == FLANK || kind == GABLE ? size.zy
         : kind == SLOPE ? vec2(size.x, length(size.yz))
         : kind == BARREL ? vec2(3.14159 * size.x, size.y) : size.xz;
}

// Whether the face takes the top tile, and not the side one.
bool level() {
    return int(face) == TOP || int(face) == SLOPE || int(face) == DISC;
}

// The tile's slot, fit and size in one number, as TileAtlas.add packs them.
int tile_code() {
    return int(level() ? style.x : style.y);
}

float tile_slot() {
    return float(tile_code() % TILE_SLOTS);
}

// The tile coordinate, and the range to which it is held.
vec2 tile_uv(out vec4 range) {
    int fit = tile_code() / TILE_SLOTS % 4;
    float metres = float(tile_code() / TILE_SLOTS / 4) / 100.0;
    vec2 count = face_metres() / metres;
    range = vec4(-ENDLESS, -ENDLESS, ENDLESS, ENDLESS);
    if (fit == STRETCH) return uv + 0.5;
    if (fit == HANG) {
        range.yw = vec2(0.1, 0.9);
        if (int(face) == GABLE) {  // the tile is turned, to hang from the sloping edge
            vec2 uphill = normalize(size.zy);
            vec2 point = vec2(-position.z, position.y) * count;
            return vec2(dot(point, uphill), 1.0 + dot(point, vec2(-uphill.y, uphill.x)));
        }
        return vec2(uv.x * count.x, 1.0 + (uv.y - 0.5) * count.y);
    }
    if (fit == WHOLE) {
        range = vec4(0.0, 0.0, floor(max(count - 0.1, 0.0)));
        // These tiles are painted as lit from the top right, so they are mirrored to face the sun.
        vec2 to_sun = vec2(dot(rotate(vec3(1, 0, 0)), sun_direction), dot(rotate(vec3(0, 0, -1)), sun_direction));
        return uv * count * (step(0.0, to_sun) * 2.0 - 1.0) + range.zw / 2.0;
    }
    return uv * count + vec2(0.5, 0.5 - fract(seconds * style.z / metres));
}
