// One layer of probes as shading reads them, from the compact form in which they are kept.

#include <gesso/scene/indirect/probe_layout.glsl>

uniform sampler2D harmonics;
uniform sampler2D distances;
uniform ivec2 probes; // the page's first, and how many there are in all

out vec4 texel;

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
    int number = min(probes.x + tile.y * GSO_PAGE_COLUMNS + tile.x, probes.y - 1);
    ivec2 stored = ivec2(number % GSO_STORED_COLUMNS, number / GSO_STORED_COLUMNS);
    texel = vec4(0.0);
    if (within.x < GSO_DISTANCE_SIDE) {
        texel.xy = texelFetch(distances, stored * GSO_DISTANCE_SIDE + within, 0).xy * GSO_FARTHEST_HIT;
    } else if (within.y < GSO_IRRADIANCE_SIDE) {
        vec2 place = vec2(within.x - GSO_DISTANCE_SIDE, within.y) / float(GSO_IRRADIANCE_SIDE - 1);
        texel = irradiance(stored, gso_fold(place));
    }
}
