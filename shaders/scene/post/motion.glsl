// A texel of motion holds:
//   xy  pixels, right and down, from where its surface is to where it was; neither with jitter
//   z   the gso_depth_rank() that the surface had
//   w   how many of those pixels it moved by itself and not by the camera; below 0 if what moved is
//       a faint veil, and xy are of the surface behind it

#include <gesso/scene/post/view.glsl>

// `past` is what one of the view's matrices gave, and `scale` what its depth is to be multiplied by.
vec3 gso_motion_to(vec4 past, float scale) {
    const float off_the_picture = 3e4;
    vec2 place = (past.xy / max(past.w, 1e-20) * vec2(0.5, -0.5) + 0.5) * gso_post_view.size;
    vec2 moved = clamp(place - (gl_FragCoord.xy - gso_post_view.jitter), -off_the_picture,
                       off_the_picture);
    return vec3(past.w > 0.0 ? moved : vec2(off_the_picture), gso_depth_rank(past.z * scale));
}

// For this pixel, if nothing but the camera has moved. An orthographic view's sky does not slide.
vec3 gso_camera_motion() {
    gso_drawn drawn = gso_drawn_at(ivec2(gl_FragCoord.xy));
    vec3 motion = gso_motion_to(gso_post_view.drawn_to_past * drawn.point, drawn.scale);
    return drawn.empty && gso_post_view.inverse_height > 0.0 ? vec3(0.0, 0.0, motion.z) : motion;
}
