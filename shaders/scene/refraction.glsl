// What shows through glass.

#include <gesso/scene/backdrop.glsl>

vec4 gso_refracted(gso_surface_data surface, float ior, float thickness) {
    vec3 exit = gso_lit_offset + refract(-surface.to_eye, surface.normal, 1.0 / ior) * thickness;
    float blur = surface.roughness * clamp(ior * 2.0 - 2.0, 0.0, 1.0);
    return gso_read_backdrop(gso_drawn_position(exit), blur);
}

// The light from behind, after the volume has absorbed its share, and how much of what lies
// behind the whole picture still shows.
vec4 gso_transmitted(gso_surface_data surface) {
    float ior = gso_material.ior > 0.0 ? gso_material.ior : 1e6;
    float thickness = surface.thickness * gso_mesh_scale;
    vec4 behind = gso_refracted(surface, ior, thickness);
#ifdef GSO_DISPERSION
    // From red to blue the index rises by (ior - 1) over the Abbe number.
    float spread = max(gso_material.ior - 1.0, 0.0) * gso_material.dispersion / 40.0;
    vec2 red = gso_refracted(surface, max(ior - spread, min(ior, 1.0)), thickness).ra;
    vec2 blue = gso_refracted(surface, ior + spread, thickness).ba;
    behind = vec4(red.x, behind.g, blue.x, (red.y + behind.a + blue.y) / 3.0);
#endif
    vec3 passed = surface.base_color.rgb * exp(-gso_material.absorption * thickness);
    float uncovered = (1.0 - behind.a) * min(dot(passed, vec3(1.0 / 3.0)), 1.0);
    return vec4(behind.rgb * passed, uncovered);
}
