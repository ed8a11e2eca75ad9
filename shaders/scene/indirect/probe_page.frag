// One layer of probes as shading reads them, from the compact form in which they are kept.

#include <gesso/scene/indirect/probe_layout.glsl>

uniform sampler2D harmonics;
uniform sampler2D distances;
uniform ivec3 counts;
uniform int first_probe;

out vec4 texel;

bool is_buried(ivec2 stored) {
    return texelFetch(distances, stored * GSO_DISTANCE_SIDE, 0).x == 0.0;
}

// A probe inside a solid stands in for the narrow gaps beside it. It takes the light of a near and
// dark neighbour, which cannot leak through a wall, and is trusted as far as the others agree.
ivec2 source_of_light(int number, out float trust) {
    ivec3 place = gso_probe_place(number, counts);
    ivec2 source = gso_stored_probe(number);
    int neighbour_count = is_buried(source) ? 27 : 0;
    float least_rank = 1e30;
    vec2 lights = vec2(0.0, 1e-20); // the source's, and the brightest
    for (int i = 0; i < neighbour_count; i++) {
        ivec3 step_to = gso_probe_place(i, ivec3(3)) - 1;
        ivec3 other = clamp(place + step_to, ivec3(0), counts - 1);
        ivec2 stored = gso_stored_probe((other.z * counts.y + other.y) * counts.x + other.x);
        if (!is_buried(stored)) {
            float light = dot(texelFetch(harmonics, stored * ivec2(GSO_HARMONICS, 1), 0).rgb, vec3(1.0));
            float rank = light * length(vec3(step_to));
            source = rank < least_rank ? stored : source;
            lights = vec2(rank < least_rank ? light : lights.x, max(light, lights.y));
            least_rank = min(rank, least_rank);
        }
    }
    trust = mix(0.02, 0.7, smoothstep(0.2, 0.6, lights.x / lights.y));
    return source;
}

// The light convolved with a cosine, after Ramamoorthi and Hanrahan, "An Efficient Representation
// for Irradiance Environment Maps".
vec4 irradiance(ivec2 stored, vec3 direction) {
    vec4 total = vec4(0.0);
    for (int i = 0; i < GSO_HARMONICS; i++) {
        float band = i == 0 ? 1.0 : i < 4 ? 2.0 / 3.0 : 0.25;
        total += texelFetch(harmonics, ivec2(stored.x * GSO_HARMONICS + i, stored.y), 0) *
                 (band * gso_harmonic(i, direction));
    }
    return clamp(total, 0.0, 65000.0);
}

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy) / GSO_TILE_SIZE;
    ivec2 within = ivec2(gl_FragCoord.xy) - tile * GSO_TILE_SIZE;
    int number = min(first_probe + tile.y * GSO_PAGE_COLUMNS + tile.x,
                     counts.x * counts.y * counts.z - 1);
    float trust;
    ivec2 source = source_of_light(number, trust);
    texel = vec4(0.0);
    if (within.x < GSO_DISTANCE_SIDE) {
        vec2 hits = texelFetch(distances, gso_stored_probe(number) * GSO_DISTANCE_SIDE + within, 0).xy;
        texel.xy = hits.x > 0.0 ? hits * GSO_FARTHEST_HIT : vec2(0.0, trust);
    } else if (within.y < GSO_IRRADIANCE_SIDE) {
        vec2 place = vec2(within.x - GSO_DISTANCE_SIDE, within.y) / float(GSO_IRRADIANCE_SIDE - 1);
        texel = irradiance(source, gso_fold(place));
    }
}
