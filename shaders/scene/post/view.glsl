// The camera, for stages that read the scene's depth. engine/scene/render/post/motion.c has the
// same layout and describes the members.

layout(std140) uniform gso_post_view_block {
    mat4 offset_to_past;
    mat4 drawn_to_past;
    vec4 depth_row;
    vec4 weight_row;
    vec2 size;
    vec2 jitter;
    float inverse_height;
} gso_post_view;

uniform sampler2D gso_scene_depth;

// What a texel shows. In a perspective view, nothing at all is taken to be at infinity.
struct gso_drawn {
    vec4 point;  // in normalised device coordinates
    float scale; // one over its homogeneous coordinate, once it is unprojected
    bool empty;
};

gso_drawn gso_drawn_at(ivec2 texel) {
    const float infinite = 1e20;
    vec2 place = (vec2(texel) + 0.5) / gso_post_view.size;
    float stored = texelFetch(gso_scene_depth, texel, 0).r;
    vec4 point = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 2.0 * stored - 1.0, 1.0);
    vec4 weights = gso_post_view.weight_row;
    if (stored == 1.0 && gso_post_view.inverse_height == 0.0) {
        point.z = -dot(weights.xyw, point.xyw) / weights.z;
        return gso_drawn(point, infinite, true);
    }
    return gso_drawn(point, 1.0 / max(dot(weights, point), 1.0 / infinite), stored == 1.0);
}

// Along the view's axis.
float gso_depth_of(gso_drawn drawn) {
    return dot(gso_post_view.depth_row, drawn.point) * drawn.scale;
}

// A depth that a half float can hold, and in which equal steps are about equally visible.
float gso_depth_rank(float depth) {
    float inverse_height = gso_post_view.inverse_height;
    return inverse_height > 0.0 ? clamp(depth * inverse_height, -3e4, 3e4)
                                : min(log2(max(depth, 1e-20)), 24.0);
}
