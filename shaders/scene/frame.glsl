// What is the same for every draw of a render. gso_frame_block in engine/scene/renderer.h has the
// same layout and describes the members.

#define GSO_PI 3.14159265

layout(std140) uniform gso_frame_block {
    mat4 view_projection;
    vec3 eye;
    float perspective;
    vec3 forward;
    float exposure;
    vec3 ambient;
    float environment_intensity;
    vec2 environment_turn;
    float environment_last_level;
    float backdrop_gain;
    vec4 sun_directions[4];
    vec4 sun_colors[4];
    vec3 cluster_slicing;
    float light_start;
    vec4 cascade_ends;
    vec4 cascade_texels;
    float shadow_texel;
    float shadow_bias;
    float shadow_distance;
    float backdrop_levels;
    mat4 shadow_matrices[12];
    float upside_down;
} gso_frame;

// A world-space direction as the environment, which may be turned, sees it.
vec3 gso_environment_direction(vec3 direction) {
    vec2 turn = gso_frame.environment_turn;
    return vec3(turn.x * direction.x - turn.y * direction.z, direction.y,
                turn.y * direction.x + turn.x * direction.z);
}

// Where a world-space position is drawn, from (0, 0) at the top left to (1, 1).
vec2 gso_view_position(vec3 position) {
    vec4 clip = gso_frame.view_projection * vec4(position, 1.0);
    return clip.xy / clip.w * vec2(0.5, -0.5) + 0.5;
}
