// A GGX lobe that is rougher along one direction, as KHR_materials_anisotropy defines it.

#include <gesso/scene/surface.glsl>

struct gso_grain {
    vec3 along; // the rougher direction
    vec3 across;
    float grooved; // how far it is like parallel grooves, for the light from all around
    float alpha_along;
    float alpha_across;
};

gso_grain gso_find_grain(gso_surface_data surface, float roughness) {
    // A mesh with neither tangents nor UVs is brushed around the vertical.
    vec3 across = cross(surface.normal, surface.anisotropy_direction);
    across = gso_has_length(across) ? across : cross(surface.normal, vec3(0.0, 1.0, 0.0));
    across = gso_unit_or(across, vec3(0.0, 0.0, 1.0));
    float strength = clamp(surface.anisotropy, 0.0, 1.0);
    float alpha = roughness * roughness;
    float even = 1.0 - strength * (1.0 - roughness);
    even *= even;
    return gso_grain(cross(across, surface.normal), across, 1.0 - even * even,
                     mix(alpha, 1.0, strength * strength), alpha);
}

// Of the isotropic lobe that loses as much light: to within 11%, up to 45 degrees from the normal.
float gso_equivalent_roughness(gso_grain grain) {
    return pow(mix(grain.alpha_across * grain.alpha_across, grain.alpha_along * grain.alpha_along,
                   0.4), 0.25);
}

float gso_stretched_length(gso_grain grain, vec3 direction, float cosine) {
    return length(vec3(grain.alpha_along * dot(grain.along, direction),
                       grain.alpha_across * dot(grain.across, direction), cosine));
}

// The distribution times the height-correlated Smith visibility.
float gso_anisotropic_ggx(gso_surface_data surface, gso_grain grain, vec3 to_light, vec3 halfway,
                          float view_cosine, float light_cosine) {
    vec3 slopes = vec3(dot(grain.along, halfway) / grain.alpha_along,
                       dot(grain.across, halfway) / grain.alpha_across,
                       dot(surface.normal, halfway));
    float spread = dot(slopes, slopes);
    float masking = light_cosine * gso_stretched_length(grain, surface.to_eye, view_cosine) +
                    view_cosine * gso_stretched_length(grain, to_light, light_cosine);
    float area = grain.alpha_along * grain.alpha_across;
    return 1.0 / max(2.0 * GSO_PI * area * spread * spread * masking, 1e-20);
}

// An environment is blurred evenly, so the normal is bent toward that of a groove facing the eye.
vec3 gso_groove_normal(gso_surface_data surface, gso_grain grain) {
    vec3 facing = surface.to_eye - grain.across * dot(grain.across, surface.to_eye);
    return gso_unit_or(mix(surface.normal, gso_unit(facing), grain.grooved), surface.normal);
}
