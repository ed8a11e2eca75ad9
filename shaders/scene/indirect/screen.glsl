// The depth and occlusion of the opaque nodes, as a mesh's pixel reads them.

#include <gesso/scene/indirect/pixel_size.glsl>
#include <gesso/scene/indirect/screen_texel.glsl>

// At a multisampled edge the pixel may hold another surface, and then a neighbour has this one.
float gso_screen_occlusion(vec3 offset) {
    float depth = dot(offset, gso_frame.forward);
    ivec2 pixel = ivec2(gso_drawn_position(offset) * vec2(textureSize(gso_screen_map, 0)));
    uint best = gso_screen_texel(gso_screen_map, pixel);
    float least = abs(gso_texel_depth(best) - depth);
    if (least > 4.0 * gso_pixel_size(depth)) {
        for (int i = 0; i < 9; i++) {
            uint texel = gso_screen_texel(gso_screen_map, pixel + ivec2(i % 3 - 1, i / 3 - 1));
            float gap = abs(gso_texel_depth(texel) - depth);
            best = gap < least ? texel : best;
            least = min(gap, least);
        }
    }
    return gso_texel_openness(best);
}
