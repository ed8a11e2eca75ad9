// The lights that reach a pixel. engine/scene/render/clusters.c describes the table.

#include <gesso/scene/lighting_atlas.glsl>
#include <gesso/scene/surface.glsl>
#if defined(GSO_SUN_SHADOW) || defined(GSO_SPOT_SHADOWS)
#include <gesso/scene/shadow.glsl>
#endif

struct gso_incoming_light {
    vec3 direction; // toward the light
    vec3 illuminance;
};

gso_incoming_light gso_sun(int index) {
    return gso_incoming_light(gso_frame.sun_directions[index].xyz, gso_frame.sun_colors[index].rgb);
}

gso_incoming_light gso_first_sun(gso_surface_data surface) {
    gso_incoming_light light = gso_sun(0);
#ifdef GSO_SUN_SHADOW
    if (gso_frame.shadow_distance > 0.0) {
        light.illuminance *= gso_sun_shadow(surface, light.direction);
    }
#endif
    return light;
}

#ifdef GSO_CLUSTERED_LIGHTS
#include <gesso/scene/table.glsl>

uniform sampler2D gso_light_table;

// The first entry of the pixel's list of lights, and the one past its last.
ivec2 gso_cluster_entries() {
    const ivec3 grid = ivec3(GSO_CLUSTER_GRID);
    vec3 slicing = gso_frame.cluster_slicing;
    float depth = dot(gso_offset, gso_frame.forward);
    float slice = log2(max((depth - slicing.x) * slicing.y, 0.0) + 1.0) * slicing.z;
    vec3 place = vec3(gso_drawn_position(gso_lit_offset) * vec2(grid.xy), slice);
    ivec3 cell = clamp(ivec3(place), ivec3(0), grid - 1);
    int cluster = (cell.z * grid.y + cell.y) * grid.x + cell.x;
    return ivec2(gso_table_read_int(gso_light_table, cluster),
                 gso_table_read_int(gso_light_table, cluster + 1));
}

// Falls off as KHR_lights_punctual recommends.
gso_incoming_light gso_clustered_light(int entry, gso_surface_data surface) {
    int record = int(gso_frame.light_start) + 4 * gso_table_read_int(gso_light_table, entry);
    vec4 position_and_range = gso_table_read(gso_light_table, record);
    vec4 color_and_tile = gso_table_read(gso_light_table, record + 1);
    vec4 axis_and_locality = gso_table_read(gso_light_table, record + 2);
    vec3 cone_and_texel = gso_table_read(gso_light_table, record + 3).xyz;

    vec3 offset = position_and_range.xyz - gso_lit_offset;
    offset = axis_and_locality.w > 0.0 ? offset : -axis_and_locality.xyz;
    float square = max(dot(offset, offset), 1e-8);
    vec3 direction = offset * inversesqrt(square);
    float reach = square * position_and_range.w;
    float window = clamp(1.0 - reach * reach, 0.0, 1.0);
    float along_axis = -dot(axis_and_locality.xyz, direction);
    float cone = clamp(along_axis * cone_and_texel.x + cone_and_texel.y, 0.0, 1.0);
    float strength = window * cone * cone / square;
#ifdef GSO_SPOT_SHADOWS
    if (color_and_tile.w >= 0.0 && strength > 0.0) {
        float texel_size = cone_and_texel.z * along_axis * sqrt(square);
        strength *= gso_shadow(int(color_and_tile.w), surface, direction, texel_size);
    }
#endif
    return gso_incoming_light(direction, color_and_tile.rgb * strength);
}
#endif

// The ambient and environment light that a matte white surface facing this way reflects.
vec3 gso_diffuse_light(vec3 direction) {
    vec3 light = gso_frame.ambient;
#ifdef GSO_ENVIRONMENT
    if (gso_frame.environment_intensity > 0.0) {
        light += gso_read_irradiance(direction) * gso_frame.environment_intensity;
    }
#endif
    return light;
}

// The same light from one direction, blurred for a roughness.
vec3 gso_surrounding_light(vec3 direction, float roughness) {
    vec3 light = gso_frame.ambient;
#ifdef GSO_ENVIRONMENT
    if (gso_frame.environment_intensity > 0.0) {
        float level = roughness * (2.0 - roughness) * gso_frame.environment_last_level;
        light += gso_read_environment(direction, level) * gso_frame.environment_intensity;
    }
#endif
    return light;
}
