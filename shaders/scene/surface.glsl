// What a pixel's surface is like, before it is lit.

#include <gesso/scene/frame.glsl>
#include <gesso/scene/material.glsl>
#include <gesso/scene/steps.glsl>
#if defined(GSO_MIPMAPPED_MASK) || defined(GSO_MASK_COVERAGE)
#include <gesso/scene/mask.glsl>
#endif
#ifdef GSO_SPECULAR_ANTIALIASING
#include <gesso/scene/specular_antialiasing.glsl>
#endif

// Directions are in world space and have unit length. Colours are linear.
struct gso_surface_data {
    vec3 position;
    vec3 mesh_position;
    vec3 to_eye;
    vec3 geometric_normal;
    vec2 view_position;
    vec2 uv;
    vec2 uv1;

    vec4 base_color;
    vec3 normal;
    float metallic;
    float roughness;
    float occlusion;
    vec3 emissive;
    float specular;
    vec3 specular_color;
    float clearcoat;
    float clearcoat_roughness;
    vec3 clearcoat_normal;
    vec3 sheen_color;
    float sheen_roughness;
    float transmission;
    float thickness;
    vec3 lightmap;

    vec4 data;
    float depth;
    float time;

    float anisotropy;
    vec3 anisotropy_direction;
    float iridescence;
    float iridescence_thickness;
    float diffuse_transmission;
    vec3 diffuse_transmission_color;
};

// `position` as an offset from the eye, which unlike it is precise far from the origin.
vec3 gso_lit_offset;

// -1 on a back face, where the whole tangent frame is reversed.
float gso_facing() {
#ifdef GSO_DOUBLE_SIDED
    return gl_FrontFacing ? 1.0 : -1.0;
#else
    return 1.0;
#endif
}

// False for a direction of no length, which exporters write and which morphing can leave.
bool gso_has_length(vec3 direction) {
    return dot(direction, direction) > 1e-12;
}

vec3 gso_unit_or(vec3 direction, vec3 fallback) {
    return gso_unit(dot(direction, direction) > 1e-36 ? direction : fallback);
}

// Of the flat face, on the side of the eye, from two steps along it. It may have any length.
vec3 gso_face_normal(vec3 step_x, vec3 step_y) {
    vec3 sight = gso_frame.perspective > 0.0 ? gso_offset : gso_frame.forward;
#ifdef GSO_FACES
    vec3 normal = cross(step_x, step_y);
    return dot(normal, sight) > 0.0 ? -normal : normal;
#else
    return -sight;
#endif
}

vec3 gso_geometric_normal() {
    mat2x3 steps = gso_offset_steps();
#ifdef GSO_MESH_NORMAL
    vec3 given = gso_normal;
#ifdef GSO_INNER_NORMAL
    // Between unit vectors it is shorter than 1, and beyond them longer.
    given = dot(given, given) > 1.03 ? gso_inner_normal : given;
#endif
    given *= gso_facing();
#ifdef GSO_MAY_LACK_DIRECTIONS
    vec3 face = gso_face_normal(steps[0], steps[1]);
    given = gso_has_length(given) ? given : face;
#endif
    return gso_unit(given);
#else
    return gso_unit(gso_face_normal(gso_unit(steps[0]), gso_unit(steps[1])));
#endif
}

// The tangent and the sign of the bitangent: the mesh's, or else those that the UVs imply.
vec4 gso_tangent_at(mat2 uv_steps, vec3 front_normal) {
#if defined(GSO_MESH_TANGENT) && !defined(GSO_MAY_LACK_DIRECTIONS)
    return gso_tangent;
#else
    mat2x3 steps = gso_offset_steps();
    vec3 step_x = steps[0];
    vec3 step_y = steps[1];
    vec2 uv_x = uv_steps[0];
    vec2 uv_y = uv_steps[1];
    float orientation = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    vec3 along_u = gso_unit(step_x * uv_y.y - step_y * uv_x.y) * orientation;
    vec3 against_v = (step_x * uv_y.x - step_y * uv_x.x) * orientation;
    vec4 implied = vec4(along_u, dot(cross(front_normal, along_u), against_v));
#ifdef GSO_MESH_TANGENT
    return gso_has_length(cross(gso_tangent.xyz, front_normal)) ? gso_tangent : implied;
#else
    return implied;
#endif
#endif
}

// From a direction in tangent and bitangent to one in the world.
vec3 gso_along_surface(vec2 direction, mat2 uv_steps, vec3 front_normal) {
    vec4 frame = gso_tangent_at(uv_steps, front_normal);
    vec3 tangent = gso_unit(frame.xyz - front_normal * dot(front_normal, frame.xyz));
    vec3 bitangent = cross(front_normal, tangent) * (frame.w < 0.0 ? -1.0 : 1.0);
    return tangent * direction.x + bitangent * direction.y;
}

vec3 gso_read_normal_map(int map, sampler2D image, int uv_set, int conversion, float scale,
                         vec3 normal) {
    vec3 bent = gso_read_map(map, image, uv_set, conversion).xyz * 2.0 - 1.0;
    vec3 front = normal * gso_facing();
    vec3 sideways = gso_along_surface(bent.xy, gso_uv_steps(map, uv_set), front) * scale;
    return gso_unit(sideways + front * (bent.z + 1e-12)) * gso_facing();
}

// A triangle that is seen edge on reaches far within one pixel, and out of its shadow.
vec3 gso_offset_to_light() {
#ifdef GSO_INNER_OFFSET
    const float edge_on = 0.995; // the square of the cosine of 4 degrees
    vec3 sight = gso_frame.perspective > 0.0 ? gso_inner_offset : gso_frame.forward;
    vec3 apart = gso_offset - gso_inner_offset;
    float along = dot(apart, sight);
    bool strays = along * along > edge_on * dot(apart, apart) * dot(sight, sight);
    return strays ? gso_inner_offset : gso_offset;
#else
    return gso_offset;
#endif
}

void gso_read_geometry(inout gso_surface_data surface) {
    gso_lit_offset = gso_offset_to_light();
    surface.position = gso_offset + gso_frame.eye;
    surface.view_position = gso_drawn_place(gso_drawn_position(gso_offset));
    surface.depth = dot(gso_offset, gso_frame.forward);
    surface.time = gso_frame.time;
#ifdef GSO_CUSTOM_SURFACE
    surface.mesh_position = gso_mesh_position;
#else
    surface.mesh_position = vec3(0.0);
#endif
#ifdef GSO_PASSES_DATA
    surface.data = gso_surface_input;
#else
    surface.data = vec4(0.0);
#endif
    surface.to_eye = gso_frame.perspective > 0.0 ? -gso_unit(gso_lit_offset) : -gso_frame.forward;
    surface.geometric_normal = gso_geometric_normal();
    surface.uv = gso_mesh_uv(0);
    surface.uv1 = gso_mesh_uv(1);
}

void gso_read_factors(inout gso_surface_data surface) {
    surface.base_color = gso_material.base_color * gso_color;
    surface.normal = surface.geometric_normal;
    surface.metallic = gso_material.metallic;
    surface.roughness = gso_material.roughness;
    surface.occlusion = 1.0;
    surface.emissive = gso_material.emissive;
    surface.specular = gso_material.specular;
    surface.specular_color = gso_material.specular_color;
    surface.clearcoat = gso_material.clearcoat;
    surface.clearcoat_roughness = gso_material.clearcoat_roughness;
    surface.clearcoat_normal = surface.geometric_normal;
    surface.sheen_color = gso_material.sheen_color;
    surface.sheen_roughness = gso_material.sheen_roughness;
    surface.transmission = gso_material.transmission;
    surface.thickness = gso_material.thickness;
    surface.lightmap = vec3(0.0);
    surface.anisotropy = gso_material.anisotropy;
    surface.anisotropy_direction = vec3(0.0);
    surface.iridescence = gso_material.iridescence;
    surface.iridescence_thickness = gso_material.iridescence_thickness;
    surface.diffuse_transmission = gso_material.diffuse_transmission;
    surface.diffuse_transmission_color = gso_material.diffuse_transmission_color;
}

void gso_read_core_maps(inout gso_surface_data surface) {
#ifdef GSO_BASE_COLOR_MAP
    vec4 color = gso_read_map(GSO_BASE_COLOR_MAP);
#ifdef GSO_MIPMAPPED_MASK
    color.a = gso_mask_alpha(GSO_BASE_COLOR_MAP, color.a);
#endif
    surface.base_color *= color;
#endif
#ifdef GSO_NORMAL_MAP
    surface.normal = gso_read_normal_map(GSO_NORMAL_MAP, gso_material.normal_scale, surface.normal);
#endif
#if defined(GSO_METALLIC_ROUGHNESS_MAP) && defined(GSO_GLOSSINESS_IN_ALPHA)
    surface.roughness = mix(1.0, surface.roughness, gso_read_map(GSO_METALLIC_ROUGHNESS_MAP).a);
#elif defined(GSO_METALLIC_ROUGHNESS_MAP)
    vec4 texel = gso_read_map(GSO_METALLIC_ROUGHNESS_MAP);
    surface.roughness *= texel.g;
    surface.metallic *= texel.b;
#endif
#ifdef GSO_EMISSIVE_MAP
    surface.emissive *= gso_read_map(GSO_EMISSIVE_MAP).rgb;
#endif
#ifdef GSO_LIGHTMAP
    surface.lightmap = gso_read_map(GSO_LIGHTMAP).rgb * gso_material.lightmap_intensity;
#endif
#ifdef GSO_OCCLUSION_MAP
    surface.occlusion = mix(1.0, gso_read_map(GSO_OCCLUSION_MAP).r, gso_material.occlusion_strength);
#endif
}

void gso_read_extension_maps(inout gso_surface_data surface) {
#ifdef GSO_SPECULAR_MAP
    surface.specular *= gso_read_map(GSO_SPECULAR_MAP).a;
#endif
#ifdef GSO_SPECULAR_COLOR_MAP
    surface.specular_color *= gso_read_map(GSO_SPECULAR_COLOR_MAP).rgb;
#endif
#ifdef GSO_CLEARCOAT_MAP
    surface.clearcoat *= gso_read_map(GSO_CLEARCOAT_MAP).r;
#endif
#ifdef GSO_CLEARCOAT_ROUGHNESS_MAP
    surface.clearcoat_roughness *= gso_read_map(GSO_CLEARCOAT_ROUGHNESS_MAP).g;
#endif
#ifdef GSO_CLEARCOAT_NORMAL_MAP
    surface.clearcoat_normal = gso_read_normal_map(
        GSO_CLEARCOAT_NORMAL_MAP, gso_material.clearcoat_normal_scale, surface.clearcoat_normal);
#endif
#ifdef GSO_SHEEN_COLOR_MAP
    surface.sheen_color *= gso_read_map(GSO_SHEEN_COLOR_MAP).rgb;
#endif
#ifdef GSO_SHEEN_ROUGHNESS_MAP
    surface.sheen_roughness *= gso_read_map(GSO_SHEEN_ROUGHNESS_MAP).a;
#endif
#ifdef GSO_TRANSMISSION_MAP
    surface.transmission *= gso_read_map(GSO_TRANSMISSION_MAP).r;
#endif
#ifdef GSO_THICKNESS_MAP
    surface.thickness *= gso_read_map(GSO_THICKNESS_MAP).g;
#endif
#ifdef GSO_IRIDESCENCE_MAP
    surface.iridescence *= gso_read_map(GSO_IRIDESCENCE_MAP).r;
#endif
#ifdef GSO_IRIDESCENCE_THICKNESS_MAP
    surface.iridescence_thickness = mix(gso_material.iridescence_thickness_min, surface.iridescence_thickness,
                                        gso_read_map(GSO_IRIDESCENCE_THICKNESS_MAP).g);
#endif
#ifdef GSO_DIFFUSE_TRANSMISSION_MAP
    surface.diffuse_transmission *= gso_read_map(GSO_DIFFUSE_TRANSMISSION_MAP).a;
#endif
#ifdef GSO_DIFFUSE_TRANSMISSION_COLOR_MAP
    surface.diffuse_transmission_color *= gso_read_map(GSO_DIFFUSE_TRANSMISSION_COLOR_MAP).rgb;
#endif
}

#ifdef GSO_ANISOTROPY
mat2 gso_steps_of_map(int map, sampler2D image, int uv_set, int conversion) {
    return gso_uv_steps(map, uv_set);
}

// Without tangents in the mesh, those of the normal map are used, as the specification asks.
void gso_read_anisotropy(inout gso_surface_data surface) {
    vec2 direction = gso_material.anisotropy_direction;
    mat2 uv_steps = gso_uv_steps(-1, 0);
#ifdef GSO_ANISOTROPY_MAP
    vec3 texel = gso_read_map(GSO_ANISOTROPY_MAP).rgb;
    direction = mat2(direction, -direction.y, direction.x) * (texel.rg * 2.0 - 1.0);
    surface.anisotropy *= texel.b;
    uv_steps = gso_steps_of_map(GSO_ANISOTROPY_MAP);
#endif
#ifdef GSO_NORMAL_MAP
    uv_steps = gso_steps_of_map(GSO_NORMAL_MAP);
#endif
    surface.anisotropy_direction =
        gso_unit(gso_along_surface(direction, uv_steps, surface.geometric_normal * gso_facing()));
}
#endif

gso_surface_data gso_read_surface() {
    gso_surface_data surface;
    gso_read_geometry(surface);
    gso_read_factors(surface);
    gso_read_core_maps(surface);
    gso_read_extension_maps(surface);
#ifdef GSO_ANISOTROPY
    gso_read_anisotropy(surface);
#endif
    return surface;
}

// How far the geometric normal turns within a pixel.
float gso_curvature(gso_surface_data surface) {
    mat2x3 steps = gso_normal_steps(surface.geometric_normal);
    vec3 spread = max(abs(steps[0]), abs(steps[1]));
    return max(spread.x, max(spread.y, spread.z));
}

#ifdef GSO_SPECULAR_ANTIALIASING
// The squares of how far the normal and the coat's turn from one pixel to the next, along an axis.
vec2 gso_normal_changes(gso_surface_data surface, int axis) {
#ifdef GSO_COMPUTE
    vec3 lit_offset = gso_lit_offset;
    gso_swap_with_neighbor(axis);
    gso_surface_data neighbor = gso_read_surface();
    gso_swap_with_neighbor(axis);
    gso_lit_offset = lit_offset;
    vec3 base = neighbor.normal - surface.normal;
    vec3 coat = neighbor.clearcoat_normal - surface.clearcoat_normal;
#else
    vec3 base = axis == 0 ? dFdx(surface.normal) : dFdy(surface.normal);
    vec3 coat = axis == 0 ? dFdx(surface.clearcoat_normal) : dFdy(surface.clearcoat_normal);
#endif
    return vec2(dot(base, base), dot(coat, coat));
}

void gso_widen_highlights(inout gso_surface_data surface) {
    vec2 variances = vec2(0.0);
#ifdef GSO_NORMAL_MAP
    variances.x = gso_map_variance(GSO_NORMAL_MAP, gso_material.normal_scale);
#endif
#ifdef GSO_CLEARCOAT_NORMAL_MAP
    variances.y = gso_map_variance(GSO_CLEARCOAT_NORMAL_MAP, gso_material.clearcoat_normal_scale);
#endif
    vec2 changes = gso_normal_changes(surface, 0) + gso_normal_changes(surface, 1);
    float curvature = gso_curvature(surface);
    surface.roughness = gso_widen_roughness(surface.roughness, changes.x, variances.x, curvature);
    surface.clearcoat_roughness =
        gso_widen_roughness(surface.clearcoat_roughness, changes.y, variances.y, curvature);
}
#endif

// Comes after a material's own function, and before lighting.
void gso_finish_surface(inout gso_surface_data surface) {
#ifdef GSO_CUSTOM_SURFACE
    surface.normal = gso_unit_or(surface.normal, surface.geometric_normal);
    surface.clearcoat_normal = gso_unit_or(surface.clearcoat_normal, surface.geometric_normal);
#endif
#ifdef GSO_SPECULAR_ANTIALIASING
    gso_widen_highlights(surface);
#endif
}

#if defined(GSO_MASK_COVERAGE) && defined(GSO_OUTPUT_DEPTH)
GSO_OUTPUT(0) vec4 gso_coverage_output;
#endif

// Whether the material's mask leaves the pixel out.
bool gso_is_cut(gso_surface_data surface) {
#ifdef GSO_MASK_COVERAGE
    float coverage = gso_mask_coverage(surface.base_color.a);
#ifdef GSO_OUTPUT_DEPTH
    gso_coverage_output = vec4(coverage);
#endif
    return coverage == 0.0;
#else
    return surface.base_color.a < gso_material.alpha_cutoff;
#endif
}
