// For a user's own draws within a scene's render. gesso/custom_draw.h describes the functions.

#include <gesso/scene/frame.glsl>

#ifdef GSO_VERTEX

#include <gesso/scene/view.glsl>

vec4 gso_scene_clip_position(vec3 position) {
    vec3 offset = gso_offset_from_view(position, vec3(0.0));
    return gso_clip_position(gso_view.view_projection * vec4(offset, 1.0));
}

float gso_scene_depth_of(vec3 position) {
    return dot(gso_offset_from_view(position, vec3(0.0)), gso_frame.forward);
}

#else

#include <gesso/lib/color.glsl>
#include <gesso/lib/tone_map.glsl>
#include <gesso/scene/indirect/screen_texel.glsl>

uniform ivec3 gso_custom_output; // a gso_tone_map, whether to encode, and whether to expose
uniform ivec2 gso_custom_corner; // of the view, in the target

vec4 gso_scene_output(vec3 light, float alpha) {
    light = clamp(gso_custom_output.z != 0 ? light * gso_frame.exposure : light, 0.0, 65000.0);
    int curve = gso_custom_output.z != 0 ? gso_custom_output.x : 0;
    if (curve == 1) {
        light = gso_tone_map_neutral(light);
    } else if (curve == 2) {
        light = gso_tone_map_aces(light);
    } else if (curve == 4) {
        light = gso_tone_map_agx(light);
    }
    light = gso_custom_output.y != 0 ? gso_linear_to_srgb(min(light, 1.0)) : light;
    return vec4(light * alpha, alpha);
}

float gso_scene_depth() {
    ivec2 texel = ivec2(gso_fragment_position()) - gso_custom_corner;
    return gso_texel_depth(gso_screen_texel(gso_screen_map, texel));
}

#endif
