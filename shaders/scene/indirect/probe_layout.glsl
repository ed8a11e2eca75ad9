// How probes of bounce light are stored. engine/scene/assets/bounce_light.h has the same numbers.
//
// A probe's directions are unfolded as an octahedron, with +Y in the middle. The outer texels lie on
// the fold, so that filtering needs no border.

#define GSO_DISTANCE_SIDE 11
#define GSO_IRRADIANCE_SIDE 7
#define GSO_PAGE_COLUMNS 29
#define GSO_PAGE_ROWS 23
#define GSO_TILE_SIZE ivec2(GSO_DISTANCE_SIDE + GSO_IRRADIANCE_SIDE, GSO_DISTANCE_SIDE)
#define GSO_STORED_COLUMNS 176
#define GSO_HARMONICS 9
#define GSO_FARTHEST_HIT 2.0 // in cells

ivec3 gso_probe_place(int number, ivec3 counts) {
    return ivec3(number % counts.x, number / counts.x % counts.y, number / (counts.x * counts.y));
}

// Its column and row in the textures that keep it.
ivec2 gso_stored_probe(int number) {
    return ivec2(number % GSO_STORED_COLUMNS, number / GSO_STORED_COLUMNS);
}

// From 0 to 1 on both axes.
vec2 gso_unfold(vec3 direction) {
    vec2 place = direction.xz / max(abs(direction.x) + abs(direction.y) + abs(direction.z), 1e-20);
    vec2 signs = step(0.0, place) * 2.0 - 1.0;
    return (direction.y < 0.0 ? (1.0 - abs(place.yx)) * signs : place) * 0.5 + 0.5;
}

vec3 gso_fold(vec2 place) {
    place = place * 2.0 - 1.0;
    float height = 1.0 - abs(place.x) - abs(place.y);
    place -= (step(0.0, place) * 2.0 - 1.0) * max(-height, 0.0);
    return normalize(vec3(place.x, height, place.y));
}

// The real spherical harmonics of the first three bands.
float gso_harmonic(int index, vec3 direction) {
    float x = direction.x;
    float y = direction.y;
    float z = direction.z;
    vec3 first = vec3(0.282095, 0.488603 * y, 0.488603 * z);
    vec3 second = vec3(0.488603 * x, 1.092548 * x * y, 1.092548 * y * z);
    vec3 third = vec3(0.946175 * z * z - 0.315392, 1.092548 * x * z, 0.546274 * (x * x - y * y));
    return dot(index < 3 ? first : index < 6 ? second : third,
               vec3(equal(ivec3(index % 3), ivec3(0, 1, 2))));
}
