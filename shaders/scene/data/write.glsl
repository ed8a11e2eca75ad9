// What a mesh leaves for the data outputs. Floats go as their bits, since every profile draws to
// integers exactly.

uniform float gso_data_alpha_cutoff;
uniform vec2 gso_scene_depths;

// Depth, the instance's number plus 1, and motion.
GSO_OUTPUT(0) uvec4 gso_data_output;
#ifdef GSO_DATA_NORMALS
GSO_OUTPUT(1) uvec4 gso_normal_output;
#endif

#ifdef GSO_TRACKS_MOTION
uniform mat4 gso_offset_to_past;
uniform vec2 gso_data_size;

vec2 gso_data_motion() {
    const float off_the_picture = 3e4;
    vec4 now = gso_frame.view_projection * vec4(gso_offset, 1.0);
    vec4 past = gso_offset_to_past * vec4(gso_past_offset, 1.0);
    vec2 moved = (past.xy / past.w - now.xy / now.w) * vec2(0.5, -0.5) * gso_data_size;
    return past.w > 0.0 ? clamp(moved, -off_the_picture, off_the_picture) : vec2(off_the_picture);
}
#else
#define gso_data_motion() vec2(0.0)
#endif

// llvmpipe covers pixels by a triangle's snapped corners, but interpolates between its true ones. So
// a sliver that is seen edge on may give any depth.
void gso_write_data_outputs(gso_surface_data surface) {
    float depth = clamp(dot(gso_offset, gso_frame.forward), gso_scene_depths.x, gso_scene_depths.y);
    gso_data_output =
        uvec4(floatBitsToUint(depth), gso_data_instance + 1u, floatBitsToUint(gso_data_motion()));
#ifdef GSO_DATA_NORMALS
    gso_normal_output = floatBitsToUint(vec4(surface.normal, 1.0));
#endif
}
