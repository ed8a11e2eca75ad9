// Shadows that soften with their distance from the caster, after Fernando's percentage-closer soft
// shadows. No texture unit is left to read the atlas's depths with, so a caster's distance is found
// by bisection, from comparisons.

#include <gesso/scene/shadow_map.glsl>
#include <gesso/scene/view_pixel.glsl>

// No loop here has a fixed count, or a compiler might unroll it. llvmpipe runs even the branches
// that no pixel takes, so every pixel would then pay for all of these taps.
const int gso_search_taps = 24;
const int gso_measured_casters = 3;
const int gso_bisections = 6;
const int gso_penumbra_taps = 32;

// Whether light arrives at a point beside the query's, across the light. Only casters count that
// are far enough off to have a penumbra of this radius.
float gso_shadow_tap(gso_shadow_query query, vec3 beside, float penumbra) {
    float surface_rise = -dot(query.normal, beside) / max(dot(query.normal, query.to_light), 0.05);
    float height = max(surface_rise, 0.0) + penumbra / query.spread;
    vec3 point = query.position + beside;
    point = query.from_lamp ? point / (1.0 + height * query.nearness)
                            : point + query.to_light * height;
    return texture(gso_shadow_map, gso_shadow_place(query, point));
}

// Steps of the golden angle around the light's direction cover a disc evenly.
vec3 gso_next_spoke(gso_shadow_query query, vec3 spoke) {
    return spoke * -0.7373688 + cross(query.to_light, spoke) * 0.6754903;
}

// Neighbouring pixels start at different angles, by Jimenez's interleaved gradient noise.
vec3 gso_first_spoke(vec3 axis) {
    vec3 other = abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 side = normalize(cross(axis, other));
    float ramp = fract(dot(gso_view_pixel(), vec2(0.06711056, 0.00583715)));
    float angle = 2.0 * GSO_PI * fract(52.9829189 * ramp);
    return side * cos(angle) + cross(axis, side) * sin(angle);
}

// The radius of the penumbra of the caster at a tap, which is at least `least`.
float gso_measure_caster(gso_shadow_query query, vec3 beside, float least) {
    vec2 range = vec2(least, query.widest);
    for (int i = 0; i < (least > 0.0 ? gso_bisections : 0); i++) {
        float middle = sqrt(range.x) * sqrt(range.y);
        bool is_wider = gso_shadow_tap(query, beside, middle) < 1.0;
        range = is_wider ? vec2(middle, range.y) : vec2(range.x, middle);
    }
    return 0.5 * (range.x + range.y);
}

// The mean penumbra of the first casters on a spiral outward, or 0. One whose penumbra ends well
// short of the query's point is passed over.
float gso_find_penumbra(gso_shadow_query query, vec3 spoke) {
    float growth = pow(query.widest / query.texel, 1.0 / float(gso_search_taps - 1));
    float radius = query.texel;
    float sum = 0.0;
    int found = 0;
    int taps = query.spread > 0.0 ? gso_search_taps : 0;
    for (int i = 0; i < taps && found < gso_measured_casters; i++) {
        if (gso_shadow_tap(query, spoke * radius, 0.25 * radius) < 1.0) {
            sum += gso_measure_caster(query, spoke * radius, 0.25 * radius);
            found++;
        }
        spoke = gso_next_spoke(query, spoke);
        radius *= growth;
    }
    return sum / float(max(found, 1));
}

// `hard` is the shadow of a light of no size, which stands where the penumbra is within a texel.
float gso_soften_shadow(gso_shadow_query query, float hard) {
    vec3 spoke = gso_first_spoke(query.to_light);
    float penumbra = gso_find_penumbra(query, spoke);
    float softness = smoothstep(1.5, 3.0, penumbra / query.texel);
    int taps = softness > 0.0 ? gso_penumbra_taps : 0;
    // A wall beside the point rises above the taps, but is too near to shade it.
    float too_near = min(0.125, 4.0 * query.spread);
    float lit = 0.0;
    for (int i = 0; i < taps; i++) {
        float radius = penumbra * sqrt((float(i) + 0.5) / float(gso_penumbra_taps));
        lit += gso_shadow_tap(query, spoke * radius, radius * too_near);
        spoke = gso_next_spoke(query, spoke);
    }
    return mix(hard, lit / float(gso_penumbra_taps), softness);
}
