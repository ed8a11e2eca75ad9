// Shades a pixel of a mesh.

#include <gesso/scene/surface.glsl>
#ifdef GSO_CUSTOM_SURFACE
#include "gso_custom_surface"
#endif
#ifndef GSO_OUTPUT_DEPTH
#include <gesso/scene/output.glsl>
#endif

#if defined(GSO_SHADING_PBR)
#include <gesso/scene/pbr.glsl>
#elif defined(GSO_SHADING_LAMBERT)
#include <gesso/scene/lambert.glsl>
#endif

// The light toward the eye, and the surface's coverage.
vec4 gso_shade(gso_surface_data surface) {
#if defined(GSO_SHADING_PBR) || defined(GSO_SHADING_LAMBERT)
    gso_response response = gso_prepare(surface);
    vec4 shaded = gso_reflect_surroundings(surface, response);
    for (int i = 0; i < GSO_SUN_COUNT; i++) {
        shaded.rgb += gso_reflect_light(surface, response, gso_sun(i, surface));
    }
#ifdef GSO_CLUSTERED_LIGHTS
    ivec2 entries = gso_cluster_entries(surface);
    for (int entry = entries.x; entry < entries.y; entry++) {
        shaded.rgb += gso_reflect_light(surface, response, gso_clustered_light(entry, surface));
    }
#endif
    return shaded;
#else
    return vec4(surface.base_color.rgb, 1.0);
#endif
}

void main() {
    gso_surface_data surface = gso_read_surface();
#ifdef GSO_CUSTOM_SURFACE
    gso_surface(surface);
    surface.normal = gso_unit(surface.normal);
    surface.clearcoat_normal = gso_unit(surface.clearcoat_normal);
#endif
#ifdef GSO_BLEND
    float alpha = clamp(surface.base_color.a, 0.0, 1.0);
#else
    float alpha = 1.0;
#endif

#if defined(GSO_OUTPUT_LIT)
    vec4 shaded = gso_shade(surface);
    gso_write_color(gso_tone_map(shaded.rgb * gso_frame.exposure), alpha * shaded.a);
#elif defined(GSO_OUTPUT_BASE_COLOR)
    gso_write_color(surface.base_color.rgb, alpha);
#elif defined(GSO_OUTPUT_NORMAL)
    gso_write_data(surface.normal * 0.5 + 0.5, alpha);
#endif

    // Last, because derivatives are undefined once a neighbour has been discarded.
#ifdef GSO_MASK
    if (surface.base_color.a < gso_material.alpha_cutoff) {
        discard;
    }
#endif
}
