// Blending the eight probes around a point, without those that cannot see it. After Majercik et al.,
// "Dynamic Diffuse Global Illumination with Ray-Traced Irradiance Fields".

#include <gesso/scene/indirect/block.glsl>
#include <gesso/scene/indirect/probe_layout.glsl>

// For two directions: what a matte white surface reflects, and in alpha how much of the sky it sees.
struct gso_probe_light {
    vec4 first;
    vec4 second;
    float share; // 1 within the grid, and 0 far from it
};

// The centre of the first texel of a probe's tile, and its layer.
vec3 gso_probe_tile(vec3 probe) {
    vec3 counts = gso_around.grid.counts;
    float number = (probe.z * counts.y + probe.y) * counts.x + probe.x;
    float row = floor((number + 0.5) / float(GSO_PAGE_COLUMNS));
    float page = floor((row + 0.5) / float(GSO_PAGE_ROWS));
    vec2 place = vec2(number - row * float(GSO_PAGE_COLUMNS), row - page * float(GSO_PAGE_ROWS));
    return vec3(place * vec2(GSO_TILE_SIZE) + 0.5, gso_around.grid.first_layer + page);
}

// `hits` has the mean and the deviation of the distance to what the probe saw that way, and `height`
// is how far it is in front of the surface. One that is hidden keeps a trace, for a point that none
// can see. One inside a solid has a mean of 0, and in place of the deviation how far to trust it.
float gso_probe_visibility(vec2 hits, float distance, float height) {
    float beyond = max(distance - hits.x, 0.0) / (hits.y + 0.04);
    float visible = exp(-4.0 * beyond * beyond) + 1e-6 / (1.0 + beyond * beyond);
    return hits.x > 0.0 ? visible * (smoothstep(-0.3, 0.1, height) + 1e-3)
                        : hits.y * smoothstep(0.0, 0.6, height) + 1e-7;
}

vec2 gso_irradiance_texel(vec3 direction) {
    return vec2(GSO_DISTANCE_SIDE, 0) + gso_unfold(direction) * float(GSO_IRRADIANCE_SIDE - 1);
}

// The point is moved off its surface, which would otherwise hide half of the probes, and out of any
// corner along `to_viewer`, which is a line known to be clear.
gso_probe_light gso_read_probes(sampler2DArray atlas, vec3 offset, vec3 to_viewer, vec3 normal,
                                vec3 first, vec3 second) {
    const float fade_cells = 2.0;
    vec3 back = to_viewer * gso_around.grid.inverse_spacing;
    vec3 lift = 0.15 * normal + back * min(0.25 * inversesqrt(dot(back, back) + 1e-12), 0.5);
    vec3 last = gso_around.grid.counts - 1.0;
    vec3 place = (offset - gso_around.grid.origin) * gso_around.grid.inverse_spacing + lift;
    vec3 inside = clamp(place, vec3(0.0), last);
    gso_probe_light light = gso_probe_light(
        vec4(0.0), vec4(0.0), 1.0 - smoothstep(0.0, fade_cells, distance(place, inside)));
    if (light.share <= 0.0) {
        return light;
    }
    vec3 cell = min(floor(inside), last - 1.0);
    vec3 fraction = inside - cell;
    vec3 scale = vec3(1.0 / vec2(textureSize(atlas, 0).xy), 1.0);
    vec3 first_texel = vec3(gso_irradiance_texel(first), 0.0);
    vec3 second_texel = vec3(gso_irradiance_texel(second), 0.0);
    float total = 0.0;
    for (int i = 0; i < 8; i++) {
        vec3 corner = vec3(i & 1, (i >> 1) & 1, i >> 2);
        vec3 tile = gso_probe_tile(cell + corner);
        vec3 from_probe = fraction - corner;
        vec3 nearness = 1.0 - abs(from_probe);
        vec3 toward = vec3(gso_unfold(from_probe) * float(GSO_DISTANCE_SIDE - 1), 0.0);
        vec2 hits = textureLod(atlas, (tile + toward) * scale, 0.0).xy;
        float height = dot(lift - from_probe, normal);
        float weight = (nearness.x * nearness.y * nearness.z + 1e-4) *
                       gso_probe_visibility(hits, length(from_probe), height);
        light.first += textureLod(atlas, (tile + first_texel) * scale, 0.0) * weight;
        light.second += textureLod(atlas, (tile + second_texel) * scale, 0.0) * weight;
        total += weight;
    }
    light.first /= total;
    light.second /= total;
    return light;
}
