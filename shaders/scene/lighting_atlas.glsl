// Reading the albedo table and the environment. engine/scene/assets/lighting_atlas.h lays them out.

#include <gesso/scene/frame.glsl>

uniform sampler2DArray gso_lighting_atlas;

#define GSO_ALBEDO_TABLE_SIZE 16.0
#define GSO_SMALLEST_FACE 8.0

vec3 gso_read_lighting(vec2 texel, float layer) {
    return textureLod(gso_lighting_atlas, vec3(texel * gso_frame.lighting_texel, layer), 0.0).rgb;
}

// Where a direction meets a cube: from 0 to 1 across a face, and which face, as GL numbers them.
vec3 gso_cube_place(vec3 direction) {
    vec3 size = abs(direction);
    vec3 side = vec3(lessThan(direction, vec3(0.0)));
    vec3 signs = 1.0 - 2.0 * side;
    vec4 place = vec4(signs.z * direction.x, -direction.y, 4.0 + side.z, size.z);
    place = size.y > place.w ? vec4(direction.x, signs.y * direction.z, 2.0 + side.y, size.y) : place;
    place = size.x > place.w ? vec4(-signs.x * direction.z, -direction.y, side.x, size.x) : place;
    return vec3(place.xy * (0.5 / max(place.w, 1e-20)) + 0.5, place.z);
}

// Step 0 is the smallest level, and each further one is twice the size.
vec3 gso_read_cube_step(vec3 place, float step_number, float size) {
    float start = GSO_ALBEDO_TABLE_SIZE - GSO_SMALLEST_FACE + size + 2.0 * step_number;
    return gso_read_lighting(vec2(start + 1.0, 1.0) + place.xy * size, place.z);
}

// The last level, which is blurred by a cosine.
vec3 gso_read_irradiance(vec3 direction) {
    return gso_read_cube_step(gso_cube_place(gso_environment_direction(direction)), 0.0,
                              GSO_SMALLEST_FACE);
}

// A level of the cube whose faces start at a layer.
vec3 gso_read_cube(vec3 direction, float level, float last_level, float first_layer) {
    vec3 place = gso_cube_place(direction) + vec3(0.0, 0.0, first_layer);
    float steps = max(last_level - level, 0.0);
    float smaller = min(floor(steps), last_level - 1.0);
    float size = GSO_SMALLEST_FACE * exp2(smaller);
    return mix(gso_read_cube_step(place, smaller, size),
               gso_read_cube_step(place, smaller + 1.0, 2.0 * size), min(steps - smaller, 1.0));
}

vec3 gso_read_environment(vec3 direction, float level) {
    return gso_read_cube(gso_environment_direction(direction), level,
                         gso_frame.environment_last_level, 0.0);
}

// The share of a cube's levels at which it is blurred for a roughness.
float gso_cube_blur(float roughness) {
    return roughness * (2.0 - roughness);
}
