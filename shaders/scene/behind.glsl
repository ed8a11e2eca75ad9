// What a surface can read of the opaque nodes behind it. A place runs from (0, 0) at the top left of
// the view to (1, 1).

#include <gesso/scene/frame.glsl>
#include <gesso/scene/indirect/screen_texel.glsl>
#ifdef GSO_READS_LIGHT
#include <gesso/scene/backdrop.glsl>
#endif

#ifdef GSO_TRIAL
// A material's first program tells by these which of the functions it calls: since they decide a
// discard, no compiler drops them while it keeps the call.
uniform bool gso_calls_depth_behind;
uniform bool gso_calls_light_behind;
#endif

// Along the view's axis, and 1e30 where there is nothing.
float gso_depth_behind(vec2 place) {
#ifdef GSO_TRIAL
    if (gso_calls_depth_behind) {
        discard;
    }
#endif
#ifdef GSO_READS_DEPTH
    vec2 size = vec2(textureSize(gso_screen_map, 0));
    ivec2 texel = ivec2(gso_drawn_place(place) * size);
    float depth = gso_texel_depth(gso_screen_texel(gso_screen_map, texel));
#ifdef GSO_MULTISAMPLED
    // This pixel's centre may be hidden though some of its samples are not. A neighbour has what is
    // behind those.
    if (depth < dot(gso_offset, gso_frame.forward) &&
        texel == ivec2(gso_drawn_position(gso_offset) * size)) {
        for (int i = 0; i < 9; i++) {
            ivec2 other = texel + ivec2(i % 3, i / 3) - 1;
            depth = max(depth, gso_texel_depth(gso_screen_texel(gso_screen_map, other)));
        }
    }
#endif
    return depth;
#else
    return GSO_NO_DEPTH;
#endif
}

// Linear light, as it reaches this surface. A blur of 1 is the mean of the whole view.
vec3 gso_light_behind(vec2 place, float blur) {
#ifdef GSO_TRIAL
    if (gso_calls_light_behind) {
        discard;
    }
#endif
#ifdef GSO_READS_LIGHT
    return gso_read_backdrop(gso_drawn_place(place), blur).rgb;
#else
    return vec3(0.0);
#endif
}

vec3 gso_light_behind(vec2 place) {
    return gso_light_behind(place, 0.0);
}
