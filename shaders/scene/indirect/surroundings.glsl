// The light that reaches a pixel from all around, from whichever sources the render has.

#include <gesso/scene/indirect/distant.glsl>
#include <gesso/scene/surface.glsl>
#ifdef GSO_BOUNCE_LIGHT
#include <gesso/scene/indirect/probe_grid.glsl>
#endif
#ifdef GSO_AMBIENT_OCCLUSION
#include <gesso/scene/indirect/screen.glsl>
#endif
#ifdef GSO_SHADING_PBR
#include <gesso/scene/indirect/reflections.glsl>
#endif

struct gso_surroundings {
    vec3 diffuse; // what a matte white surface would reflect
    vec3 nearby;  // along the specular lobe: the light of other surfaces,
    float open;   // and the share of the distant light that they leave
    float screen_occlusion;
};

// Light bounces within a crease, and the more so the paler it is. The fit is that of Jimenez et al.,
// "Practical Real-Time Strategies for Accurate Indirect Occlusion".
vec3 gso_occlusion_with_bounces(float open, vec3 albedo) {
    vec3 cubic = 2.0404 * albedo - 0.3324;
    vec3 square = -4.7951 * albedo + 0.6417;
    vec3 linear = 2.7552 * albedo + 0.6903;
    return clamp(((open * cubic + square) * open + linear) * open, vec3(open), vec3(1.0));
}

gso_surroundings gso_gather_surroundings(gso_surface_data surface, vec3 lobe) {
    gso_surroundings around =
        gso_surroundings(gso_distant_irradiance(surface.normal), vec3(0.0), 1.0, 1.0);
#ifdef GSO_BOUNCE_LIGHT
    vec3 to_viewer = gso_frame.perspective > 0.0 ? -gso_offset : surface.to_eye / gso_around.grid.inverse_spacing;
    gso_probe_light probes = gso_read_probes(gso_lighting_atlas, gso_lit_offset, to_viewer,
                                             surface.geometric_normal, surface.normal, lobe);
    around.diffuse = mix(around.diffuse, probes.first.rgb * gso_around.bounce_gain, probes.share);
    around.open = mix(1.0, min(probes.second.a, 1.0), probes.share);
    vec3 from_afar = gso_distant_irradiance(lobe) * probes.second.a;
    around.nearby = max(probes.second.rgb * gso_around.bounce_gain - from_afar, 0.0) * probes.share;
#endif
#ifdef GSO_LIGHTMAP
    around.diffuse = surface.lightmap;
#endif
#ifdef GSO_AMBIENT_OCCLUSION
    around.screen_occlusion = gso_screen_occlusion(gso_offset);
    // An occlusion map darkens the same creases, so only the darker of the two counts.
    around.diffuse *= min(vec3(surface.occlusion),
                          gso_occlusion_with_bounces(around.screen_occlusion,
                                                     min(surface.base_color.rgb, 1.0)));
#else
    around.diffuse *= surface.occlusion;
#endif
    return around;
}

#ifdef GSO_DIFFUSE_TRANSMISSION
// As `diffuse`, for the side that the eye does not see.
vec3 gso_diffuse_behind(gso_surface_data surface) {
    vec3 light = gso_distant_irradiance(-surface.normal);
#ifdef GSO_BOUNCE_LIGHT
    gso_probe_light probes = gso_read_probes(gso_lighting_atlas, gso_lit_offset, vec3(0.0),
                                             -surface.geometric_normal, -surface.normal, -surface.normal);
    light = mix(light, probes.first.rgb * gso_around.bounce_gain, probes.share);
#endif
    return light * surface.occlusion;
}
#endif

#ifdef GSO_SHADING_PBR
// A rough lobe leans from the mirror direction toward the normal.
vec3 gso_lobe_direction(vec3 normal, vec3 to_eye, float roughness) {
    float alpha = roughness * roughness;
    return mix(reflect(-to_eye, normal), normal, alpha * alpha);
}

// A narrow lobe escapes a crease more easily than a wide one. After Lagarde and de Rousiers, "Moving
// Frostbite to Physically Based Rendering".
float gso_specular_occlusion(float open, float view_cosine, float roughness) {
    float power = exp2(-16.0 * roughness * roughness - 1.0);
    return clamp(pow(view_cosine + open, power) - 1.0 + open, 0.0, 1.0);
}

// The light along a specular lobe.
vec3 gso_reflected_surroundings(gso_surface_data surface, gso_surroundings around, vec3 normal,
                                float roughness) {
    vec3 lobe = gso_lobe_direction(normal, surface.to_eye, roughness);
    vec3 light = gso_distant_light(lobe, roughness);
#ifdef GSO_BOUNCE_LIGHT
    // Where half of all directions around it are open, a narrow lobe is likely to be.
    float open = mix(smoothstep(0.1, 0.6, around.open), around.open, roughness);
    light = light * open + around.nearby * min((1.0 - open) / max(1.0 - around.open, 1e-3), 1.2);
#endif
#ifdef GSO_REFLECTION_PROBES
    light = gso_over(gso_probe_reflection(lobe, roughness), light);
#endif
#ifdef GSO_AMBIENT_OCCLUSION
    float view_cosine = max(dot(normal, surface.to_eye), 1e-4);
    light *= min(surface.occlusion,
                 gso_specular_occlusion(around.screen_occlusion, view_cosine, roughness));
#else
    light *= surface.occlusion;
#endif
#if defined(GSO_PLANAR_MIRROR) || defined(GSO_SCREEN_REFLECTIONS)
    vec4 seen = gso_seen_reflection(surface, gso_unit(lobe), roughness);
    light = gso_over(vec4(seen.rgb * surface.occlusion, seen.a), light);
#endif
    return light;
}
#endif
