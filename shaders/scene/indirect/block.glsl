// The settings of fog, indirect light and reflections. engine/scene/render/indirect/block.h has the
// same layout and describes the members.

struct gso_probe_grid {
    vec3 origin;
    float inverse_spacing;
    vec3 counts;
    float first_layer;
};

struct gso_reflection_probe {
    vec3 least;
    float first_layer;
    vec3 most;
    float last_level;
    vec3 position;
    float gain;
    vec4 fade;
};

layout(std140) uniform gso_surroundings_block {
    vec3 fog_color;
    float fog_density;
    float fog_start;
    float fog_falloff;
    float fog_eye_height;
    float fog_from_sky;
    vec4 fog_plane;
    gso_probe_grid grid;
    float bounce_gain;
    float pixels_in_radian;
    float traced_roughness;
    int trace_steps;
    mat4 mirror_view_projection;
    vec4 mirror_plane;
    float mirror_gain;
    float mirror_tolerance;
    float mirror_scale;
    int probe_count;
    gso_reflection_probe probes[16];
} gso_around;
