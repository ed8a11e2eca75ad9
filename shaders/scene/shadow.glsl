// How much of a light reaches a surface. Each tile of the shadow atlas is a layer.

#include <gesso/scene/surface.glsl>

uniform sampler2DArrayShadow gso_shadow_map;

// `texel_size` is how wide a texel of the map is at the surface, in world units.
vec4 gso_shadow_clip(int tile, gso_surface_data surface, vec3 to_light, float texel_size) {
    // The filter reaches across a sloping surface, so the point moves off it to match.
    float cosine = clamp(dot(surface.geometric_normal, to_light), 0.0, 1.0);
    vec3 lift = surface.geometric_normal * sqrt(1.0 - cosine * cosine) + 0.5 * to_light;
    vec3 position = gso_lit_offset + lift * (texel_size * gso_frame.shadow_bias);
    return gso_frame.shadow_matrices[tile] * vec4(position, 1.0);
}

float gso_read_shadow(int tile, vec3 clip) {
    vec3 point = clip * vec3(0.5, -0.5, 0.5) + 0.5;

    // Four bilinear comparisons, placed and weighted to make a tent over 4 x 4 texels.
    vec2 texels = point.xy / gso_frame.shadow_texel;
    vec2 corner = floor(texels + 0.5);
    vec2 fraction = texels + 0.5 - corner;
    vec2 low_weight = 3.0 - 2.0 * fraction;
    vec2 high_weight = 1.0 + 2.0 * fraction;
    vec2 low = (corner - 1.5 + (2.0 - fraction) / low_weight) * gso_frame.shadow_texel;
    vec2 high = (corner + 0.5 + fraction / high_weight) * gso_frame.shadow_texel;
    vec2 rest = vec2(tile, min(point.z, 1.0));
    vec4 lit = vec4(texture(gso_shadow_map, vec4(low, rest)),
                    texture(gso_shadow_map, vec4(high.x, low.y, rest)),
                    texture(gso_shadow_map, vec4(low.x, high.y, rest)),
                    texture(gso_shadow_map, vec4(high, rest)));
    vec2 across = vec2(low_weight.x, high_weight.x);
    return dot(lit, vec4(across * low_weight.y, across * high_weight.y)) / 16.0;
}

float gso_sun_shadow(gso_surface_data surface, vec3 to_light) {
    float depth = dot(gso_offset, gso_frame.forward);
    vec4 passed = step(gso_frame.cascade_ends, vec4(depth));
    int cascade = int(passed.x + passed.y + passed.z);
    int tile = int(gso_frame.cascade_tiles[cascade]);
    vec4 clip = gso_shadow_clip(tile, surface, to_light, gso_frame.cascade_texels[cascade]);
    float lit = gso_read_shadow(tile, clip.xyz);
    float beyond = clamp((depth / gso_frame.shadow_distance - 0.9) * 10.0, 0.0, 1.0);
    return mix(lit, 1.0, beyond);
}
