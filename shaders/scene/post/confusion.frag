// The radius of each pixel's circle of confusion, in pixels: below 0 in front of the focus.

#include <gesso/scene/post/unmapped.glsl>
#include <gesso/scene/post/view.glsl>
#include <gesso/scene/stage.glsl>

// The distance of the focus, and the radius at infinity.
uniform vec2 lens;
// A multisampled edge has one depth but both colours. It must count as the nearer side, or that
// side's colour would spread with the blur behind it.
uniform bool mixes_edges;

GSO_OUTPUT(0) vec4 circle;

ivec2 nearest_around(ivec2 own) {
    ivec2 nearest = own;
    float least = 1.0;
    for (int i = 0; i < 9; i++) {
        ivec2 texel = clamp(own + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(gso_post_view.size) - 1);
        float stored = texelFetch(gso_scene_depth, texel, 0).r;
        nearest = stored < least ? texel : nearest;
        least = min(least, stored);
    }
    return nearest;
}

void main() {
    ivec2 own = ivec2(gl_FragCoord.xy);
    gso_drawn drawn = gso_drawn_at(mixes_edges ? nearest_around(own) : own);
    float depth = gso_depth_of(drawn);
    float inverse_height = gso_post_view.inverse_height;
    float blur = 1.0 - lens.x / max(depth, 1e-20);
    if (inverse_height > 0.0) {
        blur = drawn.empty ? 2.0 : (depth - lens.x) * inverse_height;
    }
    bool unmapped = gso_unmapped_at(own).a > gso_wholly_unmapped;
    circle = vec4(unmapped ? 0.0 : lens.y * clamp(blur, -2.0, 2.0));
}
