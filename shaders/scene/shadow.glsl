// How much of a light reaches a surface. engine/scene/render/blocks.h describes the numbers.

#include <gesso/scene/shadow_map.glsl>
#include <gesso/scene/surface.glsl>
#ifdef GSO_SOFT_SHADOWS
#include <gesso/scene/shadow_soft.glsl>
#endif

// The pixel's flat triangle, and the way from it to the curved surface that its normals describe.
// Left at zero, shadows take the triangle as it is.
vec3 gso_facet_normal = vec3(0.0);
vec3 gso_facet_bulge = vec3(0.0);

#ifdef GSO_SMOOTHS_TERMINATOR
// The bulge is the mean height of the corners' tangent planes, as in Hanika's "Hacking the shadow
// terminator". Call this in uniform control flow.
void gso_measure_facet(gso_surface_data surface) {
    mat2x3 steps = gso_offset_steps();
    vec3 normal = gso_unit(cross(steps[0], steps[1]));
    gso_facet_normal = dot(normal, surface.geometric_normal) < 0.0 ? -normal : normal;
    float height = (gso_tangent_plane - dot(gso_offset, gso_normal)) * gso_facing();
    // Faces that meet at right angles are no curve, whatever their normals: such an edge stays.
    float curved = smoothstep(0.72, 0.78, abs(dot(normal, gso_normal)));
    gso_facet_bulge = surface.geometric_normal * (max(height, 0.0) * curved);
}
#endif

// The way from a surface to where its shadow is looked up.
vec3 gso_shadow_lift(vec3 normal, vec3 to_light, float texel) {
    // The filter reaches across a sloping surface, so the point moves off it to match.
    float cosine = clamp(dot(normal, to_light), 0.0, 1.0);
    vec3 way = normal * sqrt(1.0 - cosine * cosine) + 0.5 * to_light;
    // A triangle that faces away is shaded by its neighbours, though its curved surface may be lit.
    float faces_away = clamp(1.0 - 16.0 * dot(gso_facet_normal, to_light), 0.0, 1.0);
#ifdef GSO_LIT_FROM_BEHIND
    float side = dot(gso_facet_normal, normal) < 0.0 ? -1.0 : 1.0;
    faces_away = clamp(1.0 - 16.0 * side * dot(gso_facet_normal, to_light), 0.0, 1.0) *
                 step(0.0, dot(gso_facet_bulge, normal));
#endif
    return way * (texel * gso_frame.shadow_bias) + gso_facet_bulge * faces_away;
}

float gso_shadow(gso_shadow_query query) {
#ifdef GSO_SOFT_SHADOWS
    float lit = gso_frame.shadows_fade > 0.0 ? gso_box_shadow(query) : gso_tent_shadow(query);
    return query.spread > 0.0 && query.widest > query.texel ? gso_soften_shadow(query, lit) : lit;
#else
    return gso_tent_shadow(query);
#endif
}

#ifdef GSO_SUN_SHADOW
// Cheaper than an index into a block, which differs from pixel to pixel.
float gso_of_cascade(vec4 values, int cascade) {
    vec2 pair = cascade < 2 ? values.xy : values.zw;
    return (cascade & 1) == 0 ? pair.x : pair.y;
}

float gso_cascade_shadow(vec3 normal, vec3 to_light, int cascade) {
    const float widest_share = 1.0 / 24.0; // of a tile, which has that much room around it
    float texel = gso_of_cascade(gso_frame.cascade_texels, cascade);
    int layer = int(gso_of_cascade(gso_frame.cascade_tiles, cascade));
    vec3 position = gso_lit_offset + gso_shadow_lift(normal, to_light, texel);
    float widest = texel * widest_share / gso_frame.shadow_texel;
    return gso_shadow(gso_shadow_query(false, layer, gso_frame.cascade_matrices[cascade], vec3(0.0),
                                       position, normal, to_light, texel, 0.0, gso_frame.sun_spread,
                                       widest));
}

float gso_sun_shadow(gso_surface_data surface, vec3 to_light) {
    float depth = dot(gso_lit_offset, gso_frame.forward);
    vec4 passed = step(gso_frame.cascade_ends, vec4(depth));
    int cascade = int(passed.x + passed.y + passed.z);
    float blend_start = gso_of_cascade(gso_frame.cascade_blends, cascade);
    float end = gso_of_cascade(gso_frame.cascade_ends, cascade);
    float next_share = depth > blend_start ? (depth - blend_start) / (end - blend_start) : 0.0;
    // A loop, so that the program holds one copy of the filter. Its test is at the end, since
    // llvmpipe runs all that follows a test once more. SwiftShader loses a plain variable that
    // leaves such a loop, but not what is stored by an index.
    vec2 both = vec2(0.0);
    int count = next_share > 0.0 ? 2 : 1;
    int taken = 0;
    do {
        both[taken] = gso_cascade_shadow(surface.geometric_normal, to_light, cascade + taken);
        taken++;
    } while (taken < count);
    float lit = mix(both.x, both.y, next_share);
    float beyond = clamp((depth / gso_frame.shadow_distance - 0.9) * 10.0, 0.0, 1.0);
    return mix(lit, 1.0, beyond);
}
#endif

#ifdef GSO_LAMP_SHADOWS
vec3 gso_to_tile_axes(vec4 quaternion, vec3 vector) {
    vec3 axis = quaternion.xyz;
    return vector + 2.0 * cross(axis, cross(axis, vector) + quaternion.w * vector);
}

// `shadow` is the last vector of the lamp's record.
float gso_lamp_shadow(gso_surface_data surface, vec3 to_light, float range, vec4 shadow) {
    const float widest_share = 0.3; // of the distance to the lamp
    int record = 4 * GSO_BLOCK_LAMPS + 8 * int(shadow.x);
    vec3 lamp = gso_lamps.records[record].xyz;
    vec4 rotation = gso_lamps.records[record + 1];
    vec3 way = gso_to_tile_axes(rotation, to_light);
    float along_axis = lamp.z > 0.0 ? max(max(abs(way.x), abs(way.y)), abs(way.z)) : way.z;
    float texel = shadow.y * along_axis * range;
    vec3 lift = gso_shadow_lift(surface.geometric_normal, to_light, texel);
#ifdef GSO_MULTISAMPLED
    // In a crease the pixel's centre may lie within the next wall, by more than a lamp's fine texels.
    float depth = gso_frame.perspective > 0.0 ? dot(gso_offset, gso_frame.forward) : 1.0;
    float slant = max(abs(dot(surface.geometric_normal, surface.to_eye)), 0.2);
    lift += to_light * min(gso_frame.sample_spread * depth / slant, 0.5 * range);
#endif
    vec3 position = gso_to_tile_axes(rotation, lift) - way * range;
    vec3 normal = gso_to_tile_axes(rotation, surface.geometric_normal);
    float lit = gso_shadow(gso_shadow_query(true, record + 2, mat4(0.0), lamp, position, normal, way,
                                            texel, 1.0 / range, shadow.w / range,
                                            widest_share * range));
    return mix(1.0, lit, shadow.z);
}
#endif
