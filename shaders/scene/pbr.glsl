// glTF's BRDF with its extensions, and compensation for the light that bounces between microfacets.

#include <gesso/scene/indirect/surroundings.glsl>
#include <gesso/scene/lights.glsl>

#define GSO_COAT_REFLECTANCE 0.04

// What is the same for every light at a pixel.
struct gso_response {
    float view_cosine;
    float roughness;
    float metallic;
    vec3 albedo;
    vec3 dielectric_head_on;
    vec3 diffuse_color;
    float dielectric_peak;
    vec3 head_on; // these two include the light that bounces between microfacets
    vec3 grazing;
    float coat_roughness;
    float coat_cosine;
    float sheen_roughness;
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

float gso_fresnel_weight(float cosine) {
    float grazing = clamp(1.0 - cosine, 0.0, 1.0);
    float square = grazing * grazing;
    return square * square * grazing;
}

gso_response gso_prepare(gso_surface_data surface) {
    // A pixel that spans many normals is rougher for it, which keeps highlights from sparkling.
    vec3 spread = max(abs(dFdx(surface.geometric_normal)), abs(dFdy(surface.geometric_normal)));
    float curvature = gso_greatest(spread);
    const float smoothest = 0.05;
    float reflectance = (gso_material.ior - 1.0) / (gso_material.ior + 1.0);

    gso_response response;
    response.view_cosine = clamp(dot(surface.normal, surface.to_eye), 1e-4, 1.0);
    response.roughness = min(max(surface.roughness, smoothest) + curvature, 1.0);
    response.metallic = clamp(surface.metallic, 0.0, 1.0);
    response.albedo = gso_albedo(response.view_cosine, response.roughness);
    response.dielectric_head_on =
        min(reflectance * reflectance * surface.specular_color, 1.0) * surface.specular;
    response.diffuse_color = surface.base_color.rgb * (1.0 - response.metallic);
#ifdef GSO_TRANSMISSION
    response.diffuse_color *= 1.0 - surface.transmission;
#endif
    response.dielectric_peak = gso_greatest(response.dielectric_head_on);
    vec3 head_on = mix(response.dielectric_head_on, surface.base_color.rgb, response.metallic);
    vec3 bounces = 1.0 + head_on * (1.0 / (response.albedo.x + response.albedo.y) - 1.0);
    response.head_on = head_on * bounces;
    response.grazing = mix(surface.specular, 1.0, response.metallic) * bounces;
    response.coat_roughness = min(max(surface.clearcoat_roughness, smoothest) + curvature, 1.0);
    response.coat_cosine = clamp(dot(surface.clearcoat_normal, surface.to_eye), 1e-4, 1.0);
    response.sheen_roughness = clamp(surface.sheen_roughness, 0.07, 1.0);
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

vec3 gso_reflect_light(gso_surface_data surface, gso_response response, gso_incoming_light light) {
    vec3 halfway = gso_unit(light.direction + surface.to_eye);
    float cosine = clamp(dot(surface.normal, light.direction), 0.0, 1.0);
    float grazing = gso_fresnel_weight(dot(surface.to_eye, halfway));
    float entering = 1.0 - mix(response.dielectric_peak, surface.specular, grazing);
    float lobe = gso_ggx(surface.normal, halfway, response.view_cosine, cosine, response.roughness);

    vec3 reflected = response.diffuse_color * (entering / GSO_PI) +
                     mix(response.head_on, response.grazing, grazing) * lobe;
#ifdef GSO_SHEEN
    float sheen = gso_sheen(dot(surface.normal, halfway), response.view_cosine, cosine,
                            response.sheen_roughness);
    reflected = reflected * gso_under_sheen(surface, response) + surface.sheen_color * sheen;
#endif
    reflected *= cosine;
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

#ifdef GSO_TRANSMISSION
#include <gesso/scene/backdrop.glsl>

// The light from behind, after the volume has absorbed its share, and how much of what lies
// behind the whole picture still shows.
vec4 gso_transmitted(gso_surface_data surface) {
    float ior = gso_material.ior > 0.0 ? gso_material.ior : 1e6;
    float thickness = surface.thickness * gso_mesh_scale;
    vec3 exit = gso_lit_offset + refract(-surface.to_eye, surface.normal, 1.0 / ior) * thickness;
    float blur = surface.roughness * clamp(ior * 2.0 - 2.0, 0.0, 1.0);
    vec4 behind = gso_read_backdrop(gso_drawn_position(exit), blur);
    vec3 passed = surface.base_color.rgb * exp(-gso_material.absorption * thickness);
    float uncovered = (1.0 - behind.a) * min(dot(passed, vec3(1.0 / 3.0)), 1.0);
    return vec4(behind.rgb * passed, uncovered);
}
#endif

// With the emitted light, which the clear coat also dims. Alpha is the surface's coverage.
vec4 gso_reflect_surroundings(gso_surface_data surface, gso_response response) {
    gso_scattering dielectric =
        gso_scatter(response.dielectric_head_on, surface.specular, response.albedo.xy);
    float entering = 1.0 - gso_greatest(dielectric.first + dielectric.later);
    gso_surroundings around = gso_gather_surroundings(
        surface, gso_lobe_direction(surface.normal, surface.to_eye, response.roughness));
    vec3 blurred = around.diffuse;
    vec3 mirrored = gso_reflected_surroundings(surface, around, surface.normal, response.roughness);

    gso_scattering mixed = dielectric;
    if (response.metallic > 0.0) {
        gso_scattering metal = gso_scatter(surface.base_color.rgb, 1.0, response.albedo.xy);
        mixed = gso_scattering(mix(dielectric.first, metal.first, response.metallic),
                               mix(dielectric.later, metal.later, response.metallic));
    }
    vec3 light = mixed.first * mirrored + mixed.later * blurred;
    light += response.diffuse_color * entering * blurred;
    float coverage = 1.0;
#ifdef GSO_TRANSMISSION
    vec4 transmitted = gso_transmitted(surface) * surface.transmission * (1.0 - response.metallic);
    light += transmitted.rgb * entering;
    coverage -= transmitted.a * entering;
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
