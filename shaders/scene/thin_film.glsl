// The reflectance of a surface under a film about as thick as light's waves are long. After Belcour
// and Barla, "A Practical Extension to Microfacet Theory for the Modeling of Varying Iridescence",
// with the simplifications of KHR_materials_iridescence.

// The eye's response to a spectrum cos(2 pi path / wavelength), in linear sRGB. The colour matching
// functions are four Gaussians over frequency: two for X, then Y and Z. `path` is in nanometres.
// Each sign is -1 for a wave that is turned over.
vec3 gso_interference_color(float path, vec3 signs) {
    const vec4 heights = vec4(5.4856e-6, 9.7470e-7, 4.4201e-6, 5.2481e-6) / 1.0685;
    const vec4 centres = vec4(1.6810e6, 2.2399e6, 1.7953e6, 2.2084e6);
    const vec4 variances = vec4(4.3278e9, 4.5282e9, 9.3046e9, 6.6121e9);
    const mat3 from_xyz = mat3(3.2404542, -0.9692660, 0.0556434,
                               -1.5371385, 1.8760108, -0.2040259,
                               -0.4985314, 0.0415560, 1.0572252);
    float phase = 2e-9 * GSO_PI * path;
    vec4 lobes = heights * sqrt(2.0 * GSO_PI * variances) * cos(centres * phase) *
                 exp(-variances * phase * phase);
    return from_xyz * (vec3(lobes.x + lobes.y, lobes.zw) * signs);
}

struct gso_film {
    float ior;
    float top; // what its outer face reflects
    float inner_cosine;
    float path; // how much farther light goes for each round trip
};

gso_film gso_enter_film(float ior, float thickness, float cosine) {
    float head_on = (ior - 1.0) / (ior + 1.0);
    float inner_cosine = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ior * ior), 0.0));
    return gso_film(ior, mix(head_on * head_on, 1.0, gso_fresnel_weight(cosine)), inner_cosine,
                    2.0 * ior * thickness * inner_cosine);
}

// Airy's sum over round trips, to the second order. `base` is the bare head-on reflectance.
vec3 gso_film_reflectance(gso_film film, vec3 base) {
    vec3 root = sqrt(clamp(base, 0.0, 0.9999));
    vec3 base_ior = (1.0 + root) / (1.0 - root);
    vec3 contrast = (base_ior - film.ior) / (base_ior + film.ior);
    vec3 bottom = mix(contrast * contrast, vec3(1.0), gso_fresnel_weight(film.inner_cosine));
    vec3 round_trip = min(film.top * bottom, 0.9999);
    float through = 1.0 - film.top;
    vec3 returned = through * through * bottom / (1.0 - round_trip);
    vec3 signs = 2.0 * vec3(lessThan(contrast, vec3(0.0))) - 1.0;
    vec3 fringes = sqrt(round_trip) * gso_interference_color(film.path, signs) +
                   round_trip * gso_interference_color(2.0 * film.path, vec3(1.0));
    return clamp(film.top + returned + 2.0 * (returned - through) * fringes, 0.0, 1.0);
}
