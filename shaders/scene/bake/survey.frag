// What probes know of the surfaces around them. With GSO_FIND_BURIED a texel says whether a probe is
// inside a solid. Otherwise it is the mean and the deviation of the distance in one direction.

#include <gesso/scene/bake/rays.glsl>

uniform int ray_count;
uniform sampler2D buried;
uniform sampler2D neighbours; // for each texel of a probe, a column of rays and their weights

out vec4 texel;

// A solid with two sides shows its backs nearby, while a room made of one shows them far away.
bool is_buried(ivec3 probe) {
    vec2 backs = vec2(0.0);
    for (int ray = 0; ray < ray_count; ray++) {
        gso_hit hit = hit_of(probe, ray);
        float cells = hit.distance * gso_around.grid.inverse_spacing;
        bool touches = hit.kind != GSO_HIT_NOTHING && cells < 0.02;
        backs += vec2(hit.kind == GSO_HIT_BACK || touches, hit.kind == GSO_HIT_SECOND_SIDE && cells < 1.5);
    }
    return any(greaterThan(backs / float(ray_count), vec2(0.2, 0.7)));
}

// The harmonic mean suits a wall, whose nearness is linear in the direction.
vec2 distances_toward(ivec3 probe, int column) {
    vec3 sums = vec3(0.0);
    for (int i = 0; i < textureSize(neighbours, 0).y; i++) {
        vec2 ray = texelFetch(neighbours, ivec2(column, i), 0).xy;
        gso_hit hit = hit_of(probe, int(ray.x));
        float cells = hit.distance * gso_around.grid.inverse_spacing;
        cells = hit.kind == GSO_HIT_NOTHING ? GSO_FARTHEST_HIT : clamp(cells, 0.02, GSO_FARTHEST_HIT);
        sums += vec3(1.0 / cells, cells, cells * cells) * ray.y;
    }
    return vec2(1.0 / sums.x, sqrt(max(sums.z - sums.y * sums.y, 0.0)));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
#ifdef GSO_FIND_BURIED
    texel = vec4(is_buried(probe_place(pixel.y * GSO_STORED_COLUMNS + pixel.x)));
#else
    ivec2 stored = pixel / GSO_DISTANCE_SIDE;
    ivec2 within = pixel - stored * GSO_DISTANCE_SIDE;
    texel = vec4(0.0);
    if (texelFetch(buried, stored, 0).r < 0.5) {
        ivec3 probe = probe_place(stored.y * GSO_STORED_COLUMNS + stored.x);
        texel.xy = distances_toward(probe, within.y * GSO_DISTANCE_SIDE + within.x) / GSO_FARTHEST_HIT;
    }
#endif
}
