// The motion of a pixel of a mesh that has moved.

#include <gesso/scene/post/motion.glsl>

// The scene's depth may come from any of a pixel's samples, so the test against it has some slack.
vec4 gso_node_motion(vec3 offset, float alpha) {
    float slack = fwidth(gl_FragCoord.z) + 4.0 / 16777216.0;
    float nearest = texelFetch(gso_scene_depth, ivec2(gl_FragCoord.xy), 0).r;
    if (gl_FragCoord.z > nearest + slack || alpha < 0.01) {
        discard;
    }
    vec3 motion = gso_motion_to(gso_post_view.offset_to_past * vec4(gso_past_offset, 1.0), 1.0);
    vec3 at_rest = gso_motion_to(gso_post_view.offset_to_past * vec4(offset, 1.0), 1.0);
    float own = min(distance(motion.xy, at_rest.xy), 1e3);
    return alpha >= 0.5 ? vec4(motion, own) : vec4(gso_camera_motion(), -own);
}
