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
    vec3 normal = gso_unit(cross(gso_unit(dFdx(gso_offset)), gso_unit(dFdy(gso_offset))));
    gso_facet_normal = dot(normal, surface.geometric_normal) < 0.0 ? -normal : normal;
    float height = (gso_tangent_plane - dot(gso_offset, gso_normal)) * gso_facing();
    // Faces that meet at right angles are no curve, whatever their normals: such an edge stays.
    float curved = smoothstep(0.72, 0.78, abs(dot(normal, gso_normal)));
    gso_facet_bulge = surface.geometric_normal * (max(height, 0.0) * curved);
}
#endif

// `query.position` is on the surface.
float gso_shadow(gso_shadow_query query) {
    // The filter reaches across a sloping surface, so the point moves off it to match.
    float cosine = clamp(dot(query.normal, query.to_light), 0.0, 1.0);
    vec3 lift = query.normal * sqrt(1.0 - cosine * cosine) + 0.5 * query.to_light;
    query.position += lift * (query.texel * gso_frame.shadow_bias);
    // A triangle that faces away is shaded by its neighbours, though its curved surface may be lit.
    query.position += gso_facet_bulge * clamp(1.0 - 16.0 * dot(gso_facet_normal, query.to_light), 0.0, 1.0);
#ifdef GSO_SOFT_SHADOWS
    float lit = gso_frame.shadows_fade > 0.0 ? gso_box_shadow(query) : gso_tent_shadow(query);
    return query.spread > 0.0 && query.widest > query.texel ? gso_soften_shadow(query, lit) : lit;
#else
    return gso_tent_shadow(query);
#endif
}

#ifdef GSO_SUN_SHADOW
float gso_cascade_shadow(gso_surface_data surface, vec3 to_light, int cascade) {
    const float widest_share = 1.0 / 24.0; // of a tile, which has that much room around it
    float texel = gso_of_cascade(gso_frame.cascade_texels, cascade);
    return gso_shadow(gso_shadow_query(false, cascade, gso_lit_offset, surface.geometric_normal,
                                       to_light, texel, 0.0, gso_frame.sun_spread,
                                       texel * widest_share / gso_frame.shadow_texel));
}

float gso_sun_shadow(gso_surface_data surface, vec3 to_light) {
    float depth = dot(gso_offset, gso_frame.forward);
    vec4 passed = step(gso_frame.cascade_ends, vec4(depth));
    int cascade = int(passed.x + passed.y + passed.z);
    float blend_start = gso_of_cascade(gso_frame.cascade_blends, cascade);
    float end = gso_of_cascade(gso_frame.cascade_ends, cascade);
    float next_share = depth > blend_start ? (depth - blend_start) / (end - blend_start) : 0.0;
    // A loop, so that the program holds one copy of the filter.
    float lit = 0.0;
    for (int last = cascade + int(next_share > 0.0), i = cascade; i <= last; i++) {
        lit = mix(lit, gso_cascade_shadow(surface, to_light, i), i == cascade ? 1.0 : next_share);
    }
    float beyond = clamp((depth / gso_frame.shadow_distance - 0.9) * 10.0, 0.0, 1.0);
    return mix(lit, 1.0, beyond);
}
#endif

#ifdef GSO_LAMP_SHADOWS
// `shadow` is the last vector of the lamp's record.
float gso_lamp_shadow(gso_surface_data surface, vec3 to_light, float range, vec4 shadow) {
    const float widest_share = 0.3; // of the distance to the lamp
    int record = 4 * GSO_BLOCK_LAMPS + 7 * int(shadow.x);
    vec3 position = to_light * -range;
    float texel = shadow.y * gso_lamp_face(record, position).z;
    float lit = gso_shadow(gso_shadow_query(true, record, position, surface.geometric_normal, to_light,
                                            texel, 1.0 / range, shadow.w / range, widest_share * range));
    return mix(1.0, lit, shadow.z);
}
#endif
