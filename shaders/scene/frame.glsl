// What is the same for every draw of a render. engine/scene/render/blocks.h has the same layout
// and describes the members.

#define GSO_PI 3.14159265

layout(std140) uniform gso_frame_block {
    mat4 view_projection;
    vec3 eye;
    float perspective;
    vec3 forward;
    float exposure;
    vec3 ambient;
    float environment_intensity;
    vec2 environment_rotation;
    float environment_last_level;
    float backdrop_gain;
    vec4 sun_directions[4];
    vec4 sun_colors[4];
    vec3 cluster_slicing;
    float light_start;
    vec4 cascade_ends;
    vec4 cascade_texels;
    vec4 cascade_tiles;
    float shadow_texel;
    float shadow_bias;
    float shadow_distance;
    float backdrop_levels;
    float upside_down;
    int sun_count;
    vec2 lighting_texel;
    vec4 cluster_grid;
    mat4 cascade_matrices[4];
    vec4 cascade_blends;
    float sun_spread;
    float shadows_fade;
    float sample_spread;
    float pixel_size;
    vec3 right;
    float time;
    vec3 up;
    float past_time;
    int sample_index;
    int decal_start;
    float weight_depth;
    float flipped_rows;
} gso_frame;

// A world-space direction as the environment, which may be rotated, sees it.
vec3 gso_environment_direction(vec3 direction) {
    vec2 angle = gso_frame.environment_rotation;
    return vec3(angle.x * direction.x - angle.y * direction.z, direction.y,
                angle.y * direction.x + angle.x * direction.z);
}

// Where a point at this offset from the eye is drawn, from (0, 0) at the top left to (1, 1).
vec2 gso_drawn_position(vec3 offset) {
    vec4 clip = gso_frame.view_projection * vec4(offset, 1.0);
    return clip.xy / clip.w * vec2(0.5, -0.5) + 0.5;
}

// Between a place in the picture as it is drawn, and as it will be shown.
vec2 gso_drawn_place(vec2 place) {
    return vec2(place.x, mix(place.y, 1.0 - place.y, gso_frame.upside_down));
}

// As gso_drawn_position(), for a position in the world.
vec2 gso_view_position(vec3 position) {
    return gso_drawn_position(position - gso_frame.eye);
}
