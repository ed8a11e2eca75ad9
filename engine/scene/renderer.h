/* What a scene keeps from one render to the next, and the state of one render. */
#ifndef GESSO_SCENE_RENDERER_H
#define GESSO_SCENE_RENDERER_H

#include "scene/camera.h"
#include "scene/environment.h"
#include "scene/sort.h"
#include "scene/variants.h"

#include <gesso/stream.h>

enum {
    GSO_MAX_SUNS = 4, /* further directional lights go with the point and spot lights */
    GSO_MAX_CASCADES = 4,
    GSO_MAX_SHADOW_LAYERS = GSO_MAX_CASCADES + GSO_MAX_SPOT_SHADOWS,
    GSO_MAX_COLOR_BUFFERS = 6
};

/* The block gso_frame_block in shaders/scene/frame.glsl. */
typedef struct gso_frame_block {
    gso_mat4 view_projection;
    gso_vec3 eye;
    float perspective; /* 1, or 0 for an orthographic view */
    gso_vec3 forward;
    float exposure;
    gso_vec3 ambient;
    float environment_intensity;
    gso_vec2 environment_turn; /* cosine and sine */
    float environment_last_level;
    float backdrop_gain;                   /* turns the backdrop's texels into light */
    gso_vec4 sun_directions[GSO_MAX_SUNS]; /* toward the light; the first may cast shadows */
    gso_vec4 sun_colors[GSO_MAX_SUNS];
    gso_vec3 cluster_slicing;             /* a depth is in slice log2((depth - x) * y + 1) * z */
    float light_start;                    /* the texel of the light table where the records start */
    float cascade_ends[GSO_MAX_CASCADES]; /* depths; the last cascade has no end */
    float cascade_texels[GSO_MAX_CASCADES]; /* in world units */
    float shadow_texel;                     /* as a share of the map */
    float shadow_bias;
    float shadow_distance;
    float backdrop_levels;
    gso_mat4 shadow_matrices[GSO_MAX_SHADOW_LAYERS];
    float upside_down; /* 1 if the picture will be turned over on its way to the target, or 0 */
    float padding[3];
} gso_frame_block;

/* Instances of one batch that follow each other in a buffer. */
typedef struct gso_run {
    const gso_node_batch *batch;
    uint32_t first;
    uint32_t count;
} gso_run;

typedef struct gso_run_list {
    gso_run *runs;
    size_t count;
    size_t capacity;
    gso_buffer_range
        copies; /* holds the instances of a sorted list; else each batch's buffer does */
} gso_run_list;

/* Four texels of the light table, as shaders/scene/lights.glsl reads them. */
typedef struct gso_light_record {
    gso_vec3 position;
    float inverse_range_square;
    gso_vec3 color;
    float shadow_layer; /* or -1 */
    gso_vec3 axis;
    float locality; /* 1, or 0 for a directional light */
    float cone_scale;
    float cone_offset;
    float shadow_texel; /* in world units, for each unit along the axis */
    float outer_angle;
} gso_light_record;

/* A light that reaches into the view, and a sphere around all that it reaches. */
typedef struct gso_local_light {
    gso_light_record record;
    gso_vec3 center;
    float radius;
    bool shadows;
} gso_local_light;

/* Has no padding. */
typedef struct gso_color_buffer_key {
    int width;
    int height;
    int samples;
    int level_count;
    gso_format format;
} gso_color_buffer_key;

/* A target with depth. */
typedef struct gso_color_buffer {
    gso_color_buffer_key key;
    gso_target target;
    gso_texture texture;
    uint64_t last_use; /* in renders */
} gso_color_buffer;

typedef struct gso_shadow_map {
    gso_texture texture;
    gso_target layers[GSO_MAX_SHADOW_LAYERS];
    int resolution;
    int layer_count;
} gso_shadow_map;

struct gso_renderer {
    uint64_t render_count;
    gso_stream stream;
    gso_color_buffer buffers[GSO_MAX_COLOR_BUFFERS];
    gso_shadow_map shadow_map;
    gso_table light_table;
    gso_local_light *lights;
    size_t light_count;
    size_t light_capacity;

    gso_sort_item *batch_order; /* the batches that the camera's layers let through, by material */
    size_t batch_count;
    size_t batch_capacity;
    gso_sort_item *depth_order;
    size_t depth_capacity;
    gso_run_list singles; /* what a sorted list is made from */
    gso_run_list opaque;
    gso_run_list transmissive;
    gso_run_list blended;
};

typedef struct gso_render_job {
    gso_context *ctx;
    gso_graph *graph;
    gso_renderer *renderer;
    const gso_render_desc *desc;
    gso_view view;
    uint32_t layers;
    const gso_material_data *default_material;
    const gso_environment_data *environment;
    gso_light_features lights;
    int spot_shadow_count; /* of the scene's lights, in view or not */
    gso_texture backdrop;
    gso_frame_block block;
    gso_buffer_range block_range;
} gso_render_job;

/* Creates the graph's renderer if it has none, and frees buffers that have gone out of use. */
gso_result gso_renderer_begin(gso_context *ctx, gso_graph *graph);

/* NULL is ignored. */
void gso_renderer_destroy(gso_context *ctx, gso_renderer *renderer);

gso_result gso_renderer_color_buffer(gso_context *ctx, gso_renderer *renderer,
                                     gso_color_buffer_key key, gso_color_buffer *buffer);
gso_result gso_renderer_fit_shadow_map(gso_context *ctx, gso_renderer *renderer, int resolution,
                                       int layer_count);

/* Sends the job's block to the GPU, for the draws that follow. */
gso_result gso_render_job_upload_block(gso_render_job *job);

/* Ends the open pass, and returns the first failure of its drawing and its end. */
gso_result gso_render_job_end_pass(const gso_render_job *job, gso_result drawn);

#endif
