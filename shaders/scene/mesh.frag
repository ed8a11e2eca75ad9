// Shades a pixel of a mesh.

#include <gesso/scene/varyings.glsl>

#if defined(GSO_CROSS_FADES) || defined(GSO_DITHERED)
#include <gesso/scene/dither.glsl>
#include <gesso/scene/frame.glsl>
#endif
#ifdef GSO_OUTPUT_SILHOUETTE
#include <gesso/scene/post/silhouette.glsl>
#endif

void gso_cross_fade() {
#ifdef GSO_CROSS_FADES
    float rank = gso_pixel_rank(gso_frame.sample_index);
    if (rank < gso_fade_ranks.x || rank >= gso_fade_ranks.y) {
        discard;
    }
#endif
}

#ifndef GSO_NEEDS_SURFACE
void main() {
#ifdef GSO_OUTPUT_SILHOUETTE
    gso_write_silhouette();
#endif
    gso_cross_fade();
}
#else

#include <gesso/scene/surface.glsl>
#ifdef GSO_FOG
#include <gesso/scene/fog.glsl>
vec4 gso_fog_here;
#endif
#if defined(GSO_CUSTOM_SURFACE) || defined(GSO_SOFT)
#include <gesso/scene/behind.glsl>
#endif
#ifdef GSO_CUSTOM_SURFACE
#include "gso_custom_readers"
#define GSO_OWN_SURFACE
#include "gso_custom_surface"
#undef GSO_OWN_SURFACE
#endif
#if defined(GSO_BAKES)
#include <gesso/scene/bake/trace.glsl>
#elif defined(GSO_OUTPUT_DATA)
#include <gesso/scene/data/write.glsl>
#elif !defined(GSO_OUTPUT_SHAPE)
#include <gesso/scene/output.glsl>
#endif
#ifdef GSO_OUTPUT_MOTION
#include <gesso/scene/post/node_motion.glsl>
#endif
#if defined(GSO_OUTPUT_LIT) && !defined(GSO_BAKES)
#include <gesso/scene/lit_output.glsl>
#endif
#ifdef GSO_DECALS
#include <gesso/scene/decals.glsl>
#endif

#if defined(GSO_BLENDED_SHAPE) && defined(GSO_OUTPUT_DEPTH)
#include <gesso/scene/shadow_fade.glsl>
#endif

// What both need comes first, as a file is repeated in the source for each branch that includes it.
#if defined(GSO_SHADING_PBR) || defined(GSO_SHADING_LAMBERT)
#include <gesso/scene/indirect/surroundings.glsl>
#include <gesso/scene/lights.glsl>
#ifdef GSO_SHADING_PBR
#include <gesso/scene/pbr.glsl>
#else
#include <gesso/scene/lambert.glsl>
#endif
#endif

#if defined(GSO_CUSTOM_LIGHT)
#include <gesso/scene/light_function.glsl>
#else
#define gso_respond gso_reflect_light
#endif

// The light toward the eye, and the surface's coverage.
vec4 gso_shade(gso_surface_data surface) {
#if defined(GSO_SHADING_PBR) || defined(GSO_SHADING_LAMBERT)
    gso_response response = gso_prepare(surface);
    vec4 shaded = gso_reflect_surroundings(surface, response);
#if defined(GSO_SUN) && defined(GSO_SHADING_LAMBERT) && !defined(GSO_SUN_SHADOW) && !defined(GSO_CUSTOM_LIGHT)
    // This takes less than asking whether it is needed. A sun that is not there is black.
    shaded.rgb += gso_respond(surface, response, gso_sun(0));
#elif defined(GSO_SUN)
    if (gso_frame.sun_count > 0 && gso_faces_light(surface, gso_sun(0).direction)) {
        gso_incoming_light sun = gso_first_sun(surface);
#ifdef GSO_BAKES
        sun.illuminance = gso_hit_has_shadows() ? sun.illuminance : gso_sun(0).illuminance;
#endif
        shaded.rgb += gso_respond(surface, response, sun);
    }
#endif
#ifdef GSO_MORE_SUNS
    for (int i = 1; i < gso_frame.sun_count; i++) {
        shaded.rgb += gso_respond(surface, response, gso_sun(i));
    }
#endif
#ifdef GSO_CLUSTERED_LIGHTS
    uvec4 list = gso_frame.light_start > 0.0 ? gso_cluster_list(0, gso_lit_offset) : uvec4(0u);
    while (list.x != 0u) {
        gso_incoming_light light;
        if (gso_clustered_light(gso_take_number(list), surface, light)) {
            shaded.rgb += gso_respond(surface, response, light);
        }
    }
#endif
    return shaded;
#elif defined(GSO_UNLIT_EMISSION)
    return vec4(surface.base_color.rgb + surface.emissive, 1.0);
#else
    return vec4(surface.base_color.rgb, 1.0);
#endif
}

void main() {
    gso_surface_data surface = gso_read_surface();
#ifdef GSO_SMOOTHS_TERMINATOR
    gso_measure_facet(surface);
#endif
#ifdef GSO_BAKES
    gso_face_ray(surface);
#endif
#ifdef GSO_FOG
    gso_fog_here = gso_fog_before(gso_offset);
#endif
#ifdef GSO_CUSTOM_SURFACE
    vec3 gso_given_position = surface.position;
    gso_surface(surface);
    gso_lit_offset += surface.position - gso_given_position;
#endif
    gso_finish_surface(surface);
#ifdef GSO_DECALS
    gso_apply_decals(surface);
#endif
#ifdef GSO_BLEND
    float alpha = clamp(surface.base_color.a, 0.0, 1.0);
#else
    float alpha = 1.0;
#endif
#ifdef GSO_SOFT
    float clearance = gso_depth_behind(surface.view_position) - dot(gso_offset, gso_frame.forward);
    alpha *= clamp(clearance, 0.0, gso_material.soft_distance) / gso_material.soft_distance;
#endif

#if defined(GSO_BAKES)
    gso_write_hit(surface, gso_shade(surface).rgb);
#elif defined(GSO_OUTPUT_LIT)
    vec4 shaded = gso_shade(surface);
    gso_write_lit(shaded.rgb, alpha * shaded.a);
#elif defined(GSO_OUTPUT_BASE_COLOR)
    gso_write_surface(surface.base_color.rgb, alpha);
#elif defined(GSO_OUTPUT_NORMAL)
    gso_write_data(surface.normal * 0.5 + 0.5, alpha);
#if defined(GSO_ADD) || defined(GSO_MULTIPLY)
    discard;
#endif
#elif defined(GSO_OUTPUT_SILHOUETTE)
    gso_write_silhouette();
#elif defined(GSO_OUTPUT_MOTION)
    gso_output = gso_node_motion(gso_offset, alpha);
#elif defined(GSO_OUTPUT_DATA)
    gso_write_data_outputs(surface);
#endif

    // Last, because derivatives are undefined once a neighbour has been discarded.
#if defined(GSO_OUTPUT_DATA) && (defined(GSO_ADD) || defined(GSO_MULTIPLY))
    discard;
#elif defined(GSO_OUTPUT_DATA) && (defined(GSO_BLEND) || defined(GSO_DITHERED))
    if (surface.base_color.a < gso_data_alpha_cutoff) {
        discard;
    }
#elif defined(GSO_BLENDED_SHAPE) && defined(GSO_OUTPUT_SILHOUETTE)
    if (surface.base_color.a < gso_faintest_outlined) {
        discard;
    }
#elif defined(GSO_BLENDED_SHAPE)
    if (surface.base_color.a < gso_shadow_cutoff()) {
        discard;
    }
#elif defined(GSO_MASK)
    if (gso_is_cut(surface)) {
        discard;
    }
#elif defined(GSO_DITHERED) && !defined(GSO_OUTPUT_SILHOUETTE)
    if (surface.base_color.a < gso_pixel_rank(gso_frame.sample_index)) {
        discard;
    }
#endif
    gso_cross_fade();
}
#endif
