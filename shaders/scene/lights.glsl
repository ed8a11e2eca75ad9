// The lights that reach a pixel.

#include <gesso/scene/surface.glsl>

#ifdef GSO_LAMP_SHADOWS
#define GSO_SHADOW_RECORD_VECTORS (8 * GSO_MAX_SHADOWED_LAMPS)
#else
#define GSO_SHADOW_RECORD_VECTORS 0
#endif

#ifdef GSO_CLUSTERED_LIGHTS
layout(std140) uniform gso_lamp_block {
    vec4 records[4 * GSO_BLOCK_LAMPS + GSO_SHADOW_RECORD_VECTORS];
} gso_lamps;
#endif

// A material's own function may let light through too.
#if defined(GSO_DIFFUSE_TRANSMISSION) || defined(GSO_CUSTOM_LIGHT)
#define GSO_LIT_FROM_BEHIND
#endif

#if defined(GSO_SUN_SHADOW) || defined(GSO_LAMP_SHADOWS)
#include <gesso/scene/shadow.glsl>
#endif

struct gso_incoming_light {
    vec3 direction; // toward the light
    vec3 illuminance;
    float shadow; // for a material's own function. Otherwise it is already in the illuminance
};

// Where light comes through a surface, its shadow is found on the lit side.
gso_surface_data gso_shadowed_side(gso_surface_data surface, vec3 to_light) {
#ifdef GSO_LIT_FROM_BEHIND
    surface.geometric_normal *= dot(surface.geometric_normal, to_light) < 0.0 ? -1.0 : 1.0;
#endif
    return surface;
}

bool gso_faces_light(gso_surface_data surface, vec3 to_light) {
#ifdef GSO_LIT_FROM_BEHIND
    return true;
#endif
#ifdef GSO_CLEARCOAT
    if (dot(surface.clearcoat_normal, to_light) > 0.0) {
        return true;
    }
#endif
    return dot(surface.normal, to_light) > 0.0;
}

gso_incoming_light gso_sun(int index) {
    return gso_incoming_light(gso_frame.sun_directions[index].xyz, gso_frame.sun_colors[index].rgb,
                              1.0);
}

gso_incoming_light gso_first_sun(gso_surface_data surface) {
    gso_incoming_light light = gso_sun(0);
#ifdef GSO_SUN_SHADOW
    if (gso_frame.shadow_distance > 0.0) {
        light.shadow = gso_sun_shadow(gso_shadowed_side(surface, light.direction), light.direction);
#ifndef GSO_CUSTOM_LIGHT
        light.illuminance *= light.shadow;
#endif
    }
#endif
    return light;
}

#ifdef GSO_CLUSTERED_LIGHTS
#include <gesso/scene/clusters.glsl>

vec4 gso_light_record(int number, int part) {
#ifdef GSO_MANY_LAMPS
    if (number >= GSO_BLOCK_LAMPS) {
        int texel = int(gso_frame.light_start) + 4 * (number - GSO_BLOCK_LAMPS) + part;
        return uintBitsToFloat(texelFetch(gso_light_table, gso_table_texel(texel), 0));
    }
#endif
    return gso_lamps.records[4 * number + part];
}

// False if the light does not reach the surface. It falls off as KHR_lights_punctual recommends.
bool gso_clustered_light(int number, gso_surface_data surface, out gso_incoming_light light) {
    vec4 position_and_range = gso_light_record(number, 0);
    vec3 offset = position_and_range.xyz - (position_and_range.w > 0.0 ? gso_lit_offset : vec3(0.0));
    float square = max(dot(offset, offset), 1e-8);
    float reach = square * position_and_range.w;
    if (reach >= 1.0 || !gso_faces_light(surface, offset)) {
        return false;
    }
    float nearness = inversesqrt(square);
    light.direction = offset * nearness;
    light.shadow = 1.0;
    vec4 color_and_scale = gso_light_record(number, 1);
    float strength = (1.0 - reach * reach) * nearness * nearness;
    if (color_and_scale.w > 0.0) {
        vec4 axis_and_offset = gso_light_record(number, 2);
        float along_axis = -dot(axis_and_offset.xyz, light.direction);
        float cone = min(along_axis * color_and_scale.w + axis_and_offset.w, 1.0);
        if (cone <= 0.0) {
            return false;
        }
        strength *= cone * cone;
    }
#ifdef GSO_LAMP_SHADOWS
    vec4 shadow = gso_light_record(number, 3);
    if (shadow.x >= 0.0) {
        light.shadow = gso_lamp_shadow(gso_shadowed_side(surface, light.direction), light.direction,
                                       square * nearness, shadow);
#ifndef GSO_CUSTOM_LIGHT
        strength *= light.shadow;
        if (strength <= 0.0) {
            return false;
        }
#endif
    }
#endif
    light.illuminance = color_and_scale.rgb * strength;
    return true;
}
#endif
