// glTF's BRDF with its extensions, and compensation for the light that bounces between microfacets.

#include <gesso/scene/indirect/surroundings.glsl>
#include <gesso/scene/lights.glsl>

float gso_fresnel_weight(float cosine) {
    float grazing = clamp(1.0 - cosine, 0.0, 1.0);
    float square = grazing * grazing;
    return square * square * grazing;
}

#ifdef GSO_ANISOTROPY
#include <gesso/scene/anisotropy.glsl>
#endif
#ifdef GSO_IRIDESCENCE
#include <gesso/scene/thin_film.glsl>
#endif
#ifdef GSO_TRANSMISSION
#include <gesso/scene/refraction.glsl>
#endif

#define GSO_COAT_REFLECTANCE 0.04

// What is the same for every light at a pixel.
struct gso_response {
    float view_cosine;
    float roughness;
    float metallic;
    vec3 albedo;
    float lost; // by the specular lobe between microfacets, for each unit that it reflects of a light
    vec3 dielectric_head_on;
    vec3 diffuse_color;
    float dielectric_peak;
    vec3 head_on; // these two include the light that bounces between microfacets
    vec3 grazing;
    float coat_roughness;
    float coat_cosine;
    float sheen_roughness;
#ifdef GSO_ANISOTROPY
    gso_grain grain;
#endif
#ifdef GSO_IRIDESCENCE
    float film_share;
    vec3 dielectric_film;
    vec3 metal_film;
#endif
#ifdef GSO_DIFFUSE_TRANSMISSION
    vec3 passed_color; // as diffuse_color, for light from behind
#endif
};

// x and y: what a GGX surface reflects for each unit of its head-on and grazing reflectance.
// z: what a white sheen reflects.
vec3 gso_albedo(float view_cosine, float roughness) {
    vec2 texel = vec2(sqrt(view_cosine), roughness) * (GSO_ALBEDO_TABLE_SIZE - 1.0) + 0.5;
    return gso_read_lighting(texel, 0.0);
}

float gso_greatest(vec3 values) {
    return max(values.r, max(values.g, values.b));
}

#ifdef GSO_IRIDESCENCE
// The film is worked out once for all lights, at the angle of the microfacets that show the most.
void gso_prepare_film(gso_surface_data surface, inout gso_response response) {
    float rough_cosine = sqrt(0.5 + 0.5 * response.view_cosine);
    float cosine = mix(response.view_cosine, rough_cosine, response.roughness * response.roughness);
    gso_film film = gso_enter_film(max(gso_material.iridescence_ior, 1.0),
                                   surface.iridescence_thickness, cosine);
    response.film_share = surface.iridescence_thickness > 0.0 ? clamp(surface.iridescence, 0.0, 1.0) : 0.0;
    response.dielectric_film = gso_film_reflectance(film, response.dielectric_head_on);
    response.metal_film = gso_film_reflectance(film, surface.base_color.rgb);
}
#endif

#ifdef GSO_DIFFUSE_TRANSMISSION
void gso_prepare_diffuse_transmission(gso_surface_data surface, inout gso_response response) {
    float share = clamp(surface.diffuse_transmission, 0.0, 1.0);
    response.diffuse_color *= 1.0 - share;
    response.passed_color = surface.diffuse_transmission_color * share * (1.0 - response.metallic) *
                            exp(-gso_material.absorption * surface.thickness * gso_mesh_scale);
#ifdef GSO_TRANSMISSION
    response.passed_color *= 1.0 - surface.transmission;
#endif
}
#endif

gso_response gso_prepare(gso_surface_data surface) {
    // A pixel that spans many normals is rougher for it, which keeps highlights from sparkling.
    float curvature = gso_curvature(surface);
    const float smoothest = 0.05;
    float reflectance = (gso_material.ior - 1.0) / (gso_material.ior + 1.0);

    gso_response response;
    response.view_cosine = clamp(dot(surface.normal, surface.to_eye), 1e-4, 1.0);
    response.roughness = min(max(surface.roughness, smoothest) + curvature, 1.0);
    response.metallic = clamp(surface.metallic, 0.0, 1.0);
    response.albedo = gso_albedo(response.view_cosine, response.roughness);
    vec3 lobe_albedo = response.albedo;
#ifdef GSO_ANISOTROPY
    response.grain = gso_find_grain(surface, response.roughness);
    lobe_albedo = gso_albedo(response.view_cosine, gso_equivalent_roughness(response.grain));
#endif
    response.lost = 1.0 / (lobe_albedo.x + lobe_albedo.y) - 1.0;
    response.dielectric_head_on =
        min(reflectance * reflectance * surface.specular_color, 1.0) * surface.specular;
    response.diffuse_color = surface.base_color.rgb * (1.0 - response.metallic);
#ifdef GSO_TRANSMISSION
    response.diffuse_color *= 1.0 - surface.transmission;
#endif
    response.dielectric_peak = gso_greatest(response.dielectric_head_on);
    vec3 head_on = mix(response.dielectric_head_on, surface.base_color.rgb, response.metallic);
    vec3 bounces = 1.0 + head_on * response.lost;
    response.head_on = head_on * bounces;
    response.grazing = mix(surface.specular, 1.0, response.metallic) * bounces;
    response.coat_roughness = min(max(surface.clearcoat_roughness, smoothest) + curvature, 1.0);
    response.coat_cosine = clamp(dot(surface.clearcoat_normal, surface.to_eye), 1e-4, 1.0);
    response.sheen_roughness = clamp(surface.sheen_roughness, 0.07, 1.0);
#ifdef GSO_IRIDESCENCE
    gso_prepare_film(surface, response);
#endif
#ifdef GSO_DIFFUSE_TRANSMISSION
    gso_prepare_diffuse_transmission(surface, response);
#endif
    return response;
}

// The GGX distribution times the height-correlated Smith visibility.
float gso_ggx(vec3 normal, vec3 halfway, float view_cosine, float light_cosine, float roughness) {
    float alpha = roughness * roughness;
    float square = alpha * alpha;
    vec3 sine = cross(normal, halfway);
    float cosine = dot(normal, halfway);
    float spread = dot(sine, sine) + cosine * cosine * square;
    float masking = light_cosine * sqrt(mix(view_cosine * view_cosine, 1.0, square)) +
                    view_cosine * sqrt(mix(light_cosine * light_cosine, 1.0, square));
    return square / max(2.0 * GSO_PI * spread * spread * masking, 1e-20);
}

// The Charlie distribution times Ashikhmin's visibility.
float gso_sheen(float half_cosine, float view_cosine, float light_cosine, float roughness) {
    float sharpness = 1.0 / (roughness * roughness);
    float sine_square = max(1.0 - half_cosine * half_cosine, 1e-6);
    float distribution = (2.0 + sharpness) * pow(sine_square, 0.5 * sharpness) / (2.0 * GSO_PI);
    return distribution / (4.0 * (light_cosine + view_cosine - light_cosine * view_cosine));
}

// The share of the layers beneath that shows through the sheen, and through the clear coat.
float gso_under_sheen(gso_surface_data surface, gso_response response) {
    float albedo = gso_albedo(response.view_cosine, response.sheen_roughness).z;
    return 1.0 - gso_greatest(surface.sheen_color) * albedo;
}

float gso_under_coat(gso_surface_data surface, gso_response response) {
    float fresnel = mix(GSO_COAT_REFLECTANCE, 1.0, gso_fresnel_weight(response.coat_cosine));
    return 1.0 - surface.clearcoat * fresnel;
}

// The share of a light that is not reflected at the surface, and the share that is.
float gso_entering(gso_surface_data surface, gso_response response, float grazing) {
#ifdef GSO_IRIDESCENCE
    return 1.0 - gso_greatest(mix(mix(response.dielectric_head_on, vec3(surface.specular), grazing),
                                  response.dielectric_film, response.film_share));
#else
    return 1.0 - mix(response.dielectric_peak, surface.specular, grazing);
#endif
}

vec3 gso_fresnel(gso_response response, float grazing) {
    vec3 fresnel = mix(response.head_on, response.grazing, grazing);
#ifdef GSO_IRIDESCENCE
    vec3 film = mix(response.dielectric_film, response.metal_film, response.metallic);
    fresnel = mix(fresnel, film * (1.0 + film * response.lost), response.film_share);
#endif
    return fresnel;
}

#ifdef GSO_DIFFUSE_TRANSMISSION
// A light behind the surface meets it as its mirror image in front would.
vec3 gso_pass_light(gso_surface_data surface, gso_response response, vec3 to_light) {
    vec3 halfway = gso_unit(reflect(to_light, surface.normal) + surface.to_eye);
    float entering = gso_entering(surface, response, gso_fresnel_weight(dot(surface.to_eye, halfway)));
    vec3 passed = response.passed_color * (entering / GSO_PI) * max(-dot(surface.normal, to_light), 0.0);
#ifdef GSO_SHEEN
    passed *= gso_under_sheen(surface, response);
#endif
    return passed;
}
#endif

vec3 gso_reflect_light(gso_surface_data surface, gso_response response, gso_incoming_light light) {
    vec3 halfway = gso_unit(light.direction + surface.to_eye);
    float cosine = clamp(dot(surface.normal, light.direction), 0.0, 1.0);
    float grazing = gso_fresnel_weight(dot(surface.to_eye, halfway));
#ifdef GSO_ANISOTROPY
    float lobe = gso_anisotropic_ggx(surface, response.grain, light.direction, halfway,
                                     response.view_cosine, cosine);
#else
    float lobe = gso_ggx(surface.normal, halfway, response.view_cosine, cosine, response.roughness);
#endif

    vec3 reflected = response.diffuse_color * (gso_entering(surface, response, grazing) / GSO_PI) +
                     gso_fresnel(response, grazing) * lobe;
#ifdef GSO_SHEEN
    float sheen = gso_sheen(dot(surface.normal, halfway), response.view_cosine, cosine,
                            response.sheen_roughness);
    reflected = reflected * gso_under_sheen(surface, response) + surface.sheen_color * sheen;
#endif
    reflected *= cosine;
#ifdef GSO_DIFFUSE_TRANSMISSION
    reflected += gso_pass_light(surface, response, light.direction);
#endif
#ifdef GSO_CLEARCOAT
    float coat_light = clamp(dot(surface.clearcoat_normal, light.direction), 0.0, 1.0);
    float coat = gso_ggx(surface.clearcoat_normal, halfway, response.coat_cosine, coat_light,
                         response.coat_roughness);
    reflected = mix(vec3(coat * coat_light), reflected, gso_under_coat(surface, response));
#endif
    return reflected * light.illuminance;
}

// Of light from all around, the share reflected at the first bounce and at the later ones, after
// Fdez-Aguera. For a white metal they sum to 1.
struct gso_scattering {
    vec3 first;
    vec3 later;
};

gso_scattering gso_scatter(vec3 head_on, float grazing, vec2 albedo) {
    vec3 first = head_on * albedo.x + grazing * albedo.y;
    float missing = 1.0 - albedo.x - albedo.y;
    vec3 average = head_on + (grazing - head_on) / 21.0;
    return gso_scattering(first, first * average * missing / max(1.0 - missing * average, 1e-3));
}

gso_scattering gso_mix_scattering(gso_scattering one, gso_scattering other, float share) {
    return gso_scattering(mix(one.first, other.first, share), mix(one.later, other.later, share));
}

// A film's reflectance is taken to be the same for every microfacet.
gso_scattering gso_scatter_film(vec3 film, gso_response response) {
    float single = response.albedo.x + response.albedo.y;
    vec3 first = film * single;
    return gso_scattering(first, first * film * (1.0 - single) / max(1.0 - (1.0 - single) * film, 1e-3));
}

// With the emitted light, which the clear coat also dims. Alpha is the surface's coverage.
vec4 gso_reflect_surroundings(gso_surface_data surface, gso_response response) {
    gso_scattering dielectric =
        gso_scatter(response.dielectric_head_on, surface.specular, response.albedo.xy);
    vec3 entering = vec3(1.0 - gso_greatest(dielectric.first + dielectric.later));
#ifdef GSO_IRIDESCENCE
    // A film absorbs nothing, so each channel passes what it does not reflect.
    gso_scattering film = gso_scatter_film(response.dielectric_film, response);
    dielectric = gso_mix_scattering(dielectric, film, response.film_share);
    entering = mix(entering, 1.0 - film.first - film.later, response.film_share);
#endif
#ifdef GSO_ANISOTROPY
    vec3 facet = gso_groove_normal(surface, response.grain);
#else
    vec3 facet = surface.normal;
#endif
    gso_surroundings around = gso_gather_surroundings(
        surface, gso_lobe_direction(facet, surface.to_eye, response.roughness));
    vec3 blurred = around.diffuse;
    vec3 mirrored = gso_reflected_surroundings(surface, around, facet, response.roughness);

    gso_scattering mixed = dielectric;
    if (response.metallic > 0.0) {
        gso_scattering metal = gso_scatter(surface.base_color.rgb, 1.0, response.albedo.xy);
#ifdef GSO_IRIDESCENCE
        metal = gso_mix_scattering(metal, gso_scatter_film(response.metal_film, response),
                                   response.film_share);
#endif
        mixed = gso_mix_scattering(dielectric, metal, response.metallic);
    }
#ifdef GSO_ANISOTROPY
    // Light that bounces within a groove keeps its angle to the groove, so it stays in the lobe.
    vec3 bounced = mix(blurred, mirrored, response.grain.grooved);
#else
    vec3 bounced = blurred;
#endif
    vec3 light = mixed.first * mirrored + mixed.later * bounced;
    light += response.diffuse_color * entering * blurred;
#ifdef GSO_DIFFUSE_TRANSMISSION
    light += response.passed_color * entering * gso_diffuse_behind(surface);
#endif
    float coverage = 1.0;
#ifdef GSO_TRANSMISSION
    vec4 transmitted = gso_transmitted(surface) * surface.transmission * (1.0 - response.metallic);
    light += transmitted.rgb * entering;
    coverage -= transmitted.a * entering.g;
#endif
#ifdef GSO_SHEEN
    float sheen = gso_albedo(response.view_cosine, response.sheen_roughness).z;
    light = light * gso_under_sheen(surface, response) + surface.sheen_color * sheen * blurred;
#endif
    light += surface.emissive;
#ifdef GSO_CLEARCOAT
    vec2 coat = gso_albedo(response.coat_cosine, response.coat_roughness).xy;
    float coat_share = surface.clearcoat * (GSO_COAT_REFLECTANCE * coat.x + coat.y);
    vec3 coat_light = gso_reflected_surroundings(surface, around, surface.clearcoat_normal,
                                                 response.coat_roughness);
    light = mix(light, coat_light, coat_share);
#endif
    return vec4(light, coverage);
}
