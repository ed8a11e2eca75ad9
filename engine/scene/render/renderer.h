/* What a scene keeps from one render to the next, and the state of one render. */
#ifndef GESSO_SCENE_RENDER_RENDERER_H
#define GESSO_SCENE_RENDER_RENDERER_H

#include "scene/assets/environment.h"
#include "scene/render/camera.h"
#include "scene/render/data/ids.h"
#include "scene/render/decals.h"
#include "scene/render/draw_list.h"
#include "scene/render/indirect/block.h"
#include "scene/render/indirect/combined_atlas.h"
#include "scene/render/mirror.h"
#include "scene/render/occlusion_culling.h"
#include "scene/render/raster/rasterizer.h"
#include "scene/render/shadows/shadow_atlas.h"

#include <gesso/stream.h>

/* A light that reaches into the view, and a sphere around all that it reaches. */
typedef struct gso_local_light {
    gso_light_record record;
    gso_precise_point origin;
    vec3s center; /* from the eye */
    float radius;
    float outer_angle;
    uint32_t slot;    /* of its node */
    int shadow_faces; /* the tiles that it asks for; 0 without a shadow */
    uint32_t shadow_layers;
    float shadow_reach;  /* its range, or more */
    float bright_radius; /* within which its shadows stand out */
} gso_local_light;

/* The light table, and the scratch memory for building it. */
typedef struct gso_clusters {
    struct gso_cluster_span *spans;
    size_t span_capacity;
    struct gso_cluster_list *texels;
    size_t texel_capacity;
    gso_table table;
    uint64_t hash; /* of the spans that the table shows, or 0 */
} gso_clusters;

typedef struct gso_scene_renderer {
    gso_attachment_base base;
    gso_scene_graph *graph;
    gso_stream stream;
    gso_pool buffers;
    gso_scene_mirror mirror;
    gso_id_table ids;
    gso_draw_states states;
    gso_culling culling;
    gso_draw_list lists[GSO_PASS_KIND_COUNT];
    gso_draw_list screen_list; /* scratch, for drawing some of the camera's items again */
    gso_draw_list glossy_list; /* the opaque items that reflect the screen */
    gso_combined_atlas atlas;
    gso_shadow_atlas shadows;

    /* What its programs have code for. These only grow, so nothing compiles when a light goes. */
    unsigned light_features;
    bool writes_light;
    bool has_fog;
    bool has_decals;
    /* Each render then takes the memory that other views would need: see reserve.h. */
    bool prepared;
    /* Of the batches, when its lists last grew for that. */
    uint64_t reserved_revision[GSO_MODE_COUNT];

    gso_local_light *lights;
    size_t light_count;
    size_t light_capacity;
    gso_shadow_record lamp_shadows[GSO_MAX_SHADOWED_LAMPS];
    int lamp_shadow_count;
    gso_decal_view decals;
    gso_clusters clusters;
    gso_occlusion_culler occlusion;
    gso_compute_rasterizer rasterizer;
} gso_scene_renderer;

struct gso_render_job {
    gso_context *ctx;
    gso_scene_graph *graph;
    gso_scene_renderer *renderer;
    const gso_render_desc *desc;
    gso_render_mode mode;
    gso_render_plan plan;
    gso_camera_view camera;
    gso_mat4 steady_view_projection; /* the camera's, without its jitter */
    int sample_index; /* of the jittered sample being drawn; 0 without TAA or accumulation */

    unsigned lights; /* the gso_light_features that this render has */
    int lamp_count;  /* these three are of the scene's lights, in view or not */
    int spot_shadow_count;
    int cube_shadow_count;
    uint32_t sun_shadow_layers;
    const gso_environment_data *environment;
    gso_texture lighting_atlas;

    unsigned surroundings;               /* the gso_surroundings_features that this render has */
    const gso_bounce_light_data *bounce; /* NULL unless it has been baked */
    bool reads_depth;                    /* something in view wants the screen map for that */
    gso_texture screen_map;
    gso_texture mirror_picture;
    gso_surroundings_block around;
    gso_buffer_range around_range;

    gso_pooled_target buffer; /* these are null unless the plan has a use for them */
    gso_texture backdrop;
    gso_texture kept_depth;
    gso_texture weighted_sums[2]; /* of colours, and of weights */
    gso_texture outlines;
    gso_frame_block block;
    gso_buffer_range block_range;
    gso_buffer_range lamps_range;
};

/* Both check the arguments. The first is for a job without a target, and the second makes the plan.
 */
gso_result gso_render_job_start_unplanned(gso_context *ctx, gso_scene scene,
                                          const gso_render_desc *desc, gso_render_job *job);
gso_result gso_render_job_start(gso_context *ctx, gso_scene scene, const gso_render_desc *desc,
                                gso_render_job *job);

/* Gives the job the graph's renderer, which is created if need be, and brings that up to date with
 * the graph. The graph must be up to date. */
gso_result gso_render_job_attach(gso_render_job *job);

/* Gives the job a camera, and fills in its part of the job's block. */
void gso_render_job_aim(gso_render_job *job, const gso_camera_view *camera);

/* Lets go of what the job and those within it acquired. Returns the first failure. */
gso_result gso_render_job_finish(const gso_render_job *job, gso_result result);

/* Sends the job's blocks to the GPU, for the draws that follow. */
gso_result gso_render_job_upload_block(gso_render_job *job);

/* What meshes, the sky and lines output, and what a kind of pass asks of its meshes. */
gso_output_features gso_render_job_output(const gso_render_job *job);
gso_pass_features gso_render_job_features(const gso_render_job *job, gso_pass_kind kind);

/* Ends the open pass, and returns the first failure of its drawing and its end. */
gso_result gso_render_job_end_pass(const gso_render_job *job, gso_result drawn);

static inline unsigned gso_record_kinds(const gso_render_job *job, const gso_batch_record *record)
{
    return record->kinds[job->mode];
}

/* Any of these gso_scene_traits. */
static inline bool gso_scene_has(const gso_render_job *job, unsigned traits)
{
    return (job->renderer->states.traits & traits) != 0;
}

static inline const gso_node_batch *gso_draw_item_batch(const gso_render_job *job,
                                                        const gso_draw_item *item)
{
    return job->graph->batches[job->renderer->states.records[item->record].batch];
}

/* With the fade of a picked level in its top bits. */
static inline uint32_t gso_draw_item_number(const gso_render_job *job, const gso_draw_item *item,
                                            uint32_t index)
{
    const uint32_t place = item->instances.first + index;
    return job->renderer->states.states[item->state].picked ? job->renderer->culling.picks[place]
                                                            : place;
}

/* How many times it draws its mesh. */
static inline uint32_t gso_draw_item_count(const gso_render_job *job, const gso_draw_item *item)
{
    const gso_node_batch *copied = job->renderer->states.states[item->state].copied;
    return copied ? copied->key.copies->count : item->instances.count;
}

/* Whether its nodes are large enough in the view to be worth drawing for occlusion culling. */
static inline bool gso_draw_item_may_occlude(const gso_render_job *job, const gso_draw_item *item)
{
    const float least_share = 0.002f;
    const float whole = (float)job->plan.buffer.width * (float)job->plan.buffer.height;
    return item->pixels > least_share * whole * (float)item->instances.count;
}

/* That culling can give. */
static inline size_t gso_most_draw_items(const gso_render_job *job)
{
    return job->graph->leaves.count + job->renderer->states.record_count - job->graph->batch_count +
           1;
}

#endif
