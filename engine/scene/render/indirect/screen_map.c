#include "scene/render/indirect/screen_map.h"

#include "base/error.h"
#include "base/numbers.h"

enum {
    MOST_FULL_PIXELS = 1 << 19,
    DEFAULT_DIRECTIONS = 3
};

/* The search reaches between these shares of the view's height. The least is for a fitted radius.
 */
#define LEAST_REACH 0.04f
#define MOST_REACH 0.2f

/* Each but the first is a bit of the utility's options. */
typedef enum map_stage {
    LINEARISE = 0,
    SEARCH = 1 << 0,
    BLUR = 1 << 1,
    ENLARGE = 1 << 2
} map_stage;

typedef struct map_builder {
    gso_render_job *job;
    int stride; /* pixels to a texel of the maps that are searched and blurred */
    gso_texture depth_buffer;
    gso_texture latest;
    gso_vec4 depth_numerator;
    gso_vec4 depth_denominator;
    vec3s origins[3];
    vec3s rays[3];
    gso_vec4 reach;
    int direction_count;
} map_builder;

static gso_utility_variant utility_for(map_stage stage)
{
    static const gso_utility map = {"scene occlusion",
                                    "#include <gesso/scene/indirect/occlusion.frag>",
                                    .outputs = {{"packed_texel", GSO_FORMAT_R32UI}},
                                    .options = {"GSO_SEARCH", "GSO_BLUR", "GSO_ENLARGE"}};
    return gso_utility_variant_of(&map, stage, (gso_output_features){0});
}

gso_pool_target_key gso_opaque_depth_key(const gso_render_job *job)
{
    return (gso_pool_target_key){job->plan.buffer.width, job->plan.buffer.height, 1,
                                 .depth = GSO_FORMAT_DEPTH24, .sampled_depth = true};
}

gso_result gso_opaque_depth_draw(gso_render_job *job, gso_depth_choice choice,
                                 gso_pooled_target *target)
{
    gso_scene_renderer *renderer = job->renderer;
    *target = job->buffer;
    if (!job->plan.shares_depth) {
        GSO_TRY(gso_pool_acquire_target(job->ctx, &renderer->buffers, gso_opaque_depth_key(job),
                                        target));
    }
    GSO_TRY(gso_draw_list_start(job, &renderer->screen_list, gso_most_draw_items(job)));
    gso_draw_list_fill_depth(job, choice, &renderer->screen_list);
    const gso_color_action unused = {GSO_LOAD_DISCARD, GSO_STORE_DISCARD};
    const gso_pass_desc into = {target->target, .colors = {unused, unused, unused},
                                .label = "scene depth"};
    gso_scene_pass pass = {GSO_PASS_DEPTH, .list = &renderer->screen_list, .target = &into,
                           .computed = job->plan.computed};
    /* It is drawn at the corner of its own target, wherever the picture is. */
    const gso_vec4 grid = job->block.cluster_grid;
    job->block.cluster_grid = (gso_vec4){0.0f, 0.0f, grid.z, grid.w};
    GSO_TRY(gso_render_job_upload_block(job));
    job->block.cluster_grid = grid;
    GSO_TRY(gso_pass_view_upload(job, &job->block.view_projection, job->camera.eye, &pass.view));
    return gso_scene_passes_run(job, &pass, 1);
}

/* The columns of a matrix that takes a pixel, and 1, to the point behind it at a depth. */
static void write_points(const gso_render_job *job, float depth, vec3s columns[3])
{
    const gso_camera_view *camera = &job->camera;
    columns[2] = gso_camera_view_unproject(camera, -1.0f, 1.0f, depth);
    columns[0] = glms_vec3_sub(gso_camera_view_unproject(camera, 1.0f, 1.0f, depth), columns[2]);
    columns[1] = glms_vec3_sub(gso_camera_view_unproject(camera, -1.0f, -1.0f, depth), columns[2]);
    columns[0] = glms_vec3_divs(columns[0], (float)job->plan.buffer.width);
    columns[1] = glms_vec3_divs(columns[1], (float)job->plan.buffer.height);
}

static void describe_view(map_builder *builder)
{
    const gso_camera_view *camera = &builder->job->camera;
    const mat4s rows = glms_mat4_transpose(glms_mat4_inv(camera->projection));
    const vec4s depth = glms_vec4_scale(
        rows.col[2], glms_vec3_dot(glms_vec3(camera->to_offsets.col[2]), camera->forward));
    builder->depth_numerator = (gso_vec4){depth.x, depth.y, depth.z, depth.w};
    builder->depth_denominator = (gso_vec4){rows.m30, rows.m31, rows.m32, rows.m33};
    write_points(builder->job, 0.0f, builder->origins);
    write_points(builder->job, 1.0f, builder->rays);
    for (int i = 0; i < GSO_COUNT(builder->rays); i++) {
        builder->rays[i] = camera->perspective
                               ? glms_vec3_sub(builder->rays[i], builder->origins[i])
                           : i == 2 ? camera->forward
                                    : GLMS_VEC3_ZERO;
    }
}

/* Bounce light already has all that is larger than its cells. */
static float fitted_radius(const gso_render_job *job)
{
    const gso_bounds bounds = gso_scene_graph_bounds(job->graph);
    const float for_scene = fminf(1.0f, 0.3f * glms_vec3_norm(gso_bounds_extent(&bounds)));
    return job->bounce ? fminf(for_scene, 1.5f * job->bounce->result.grid.spacing) : for_scene;
}

static void describe_search(map_builder *builder, const gso_ambient_occlusion *settings)
{
    const gso_pool_target_key *buffer = &builder->job->plan.buffer;
    const bool fitted = settings->radius == 0.0f;
    const bool large = (int64_t)buffer->width * buffer->height > MOST_FULL_PIXELS;
    builder->stride = large && !settings->full_resolution ? 2 : 1;
    builder->direction_count =
        settings->direction_count ? settings->direction_count : DEFAULT_DIRECTIONS;
    builder->reach = (gso_vec4){
        fitted ? fitted_radius(builder->job) : settings->radius,
        fitted && !builder->job->bounce ? LEAST_REACH * (float)buffer->height : 0.01f,
        MOST_REACH * (float)buffer->height,
        gso_float_or(settings->strength, 1.0f),
    };
}

static gso_result acquire_map(const gso_render_job *job, size_t stride, gso_texture *map,
                              gso_target *target)
{
    const gso_pool_texture_key key = {GSO_FORMAT_R32UI,
                                      (int)gso_divide_up((size_t)job->plan.buffer.width, stride),
                                      (int)gso_divide_up((size_t)job->plan.buffer.height, stride)};
    GSO_TRY(gso_pool_acquire_texture(job->ctx, &job->renderer->buffers, key, map));
    *target = gso_texture_target(job->ctx, *map);
    return gso_scene_created(job->ctx, target->id);
}

gso_result gso_screen_map_hold(const gso_render_job *job)
{
    gso_texture map;
    gso_target target;
    return acquire_map(job, 1, &map, &target);
}

static gso_result run_stage(map_builder *builder, map_stage stage)
{
    const gso_render_job *job = builder->job;
    gso_texture written;
    gso_target target;
    GSO_TRY(acquire_map(job, stage == ENLARGE ? 1 : (size_t)builder->stride, &written, &target));
    /* Roberts's sequence, which spreads the samples of a smoothed picture evenly over the noise. */
    const float sample = (float)job->sample_index;
    const gso_binding bindings[] = {
        gso_bind_texture("depth_buffer", builder->depth_buffer, (gso_sampler){0}),
        gso_bind_int("stride", builder->stride),
        gso_bind_values("depth_numerator", GSO_VALUE_VEC4, &builder->depth_numerator, 1),
        gso_bind_values("depth_denominator", GSO_VALUE_VEC4, &builder->depth_denominator, 1),
        gso_bind_values("origins", GSO_VALUE_MAT3, builder->origins, 1),
        gso_bind_values("rays", GSO_VALUE_MAT3, builder->rays, 1),
        gso_bind_values("reach", GSO_VALUE_VEC4, &builder->reach, 1),
        gso_bind_int("direction_count", builder->direction_count),
        gso_bind_vec2("noise_shift", 0.7548777f * sample, 0.5698403f * sample),
        gso_bind_texture("previous", builder->latest, (gso_sampler){0}),
    };
    GSO_TRY(gso_utility_run(job->ctx, utility_for(stage), target, bindings,
                            GSO_COUNT(bindings) - (stage == LINEARISE)));
    gso_pool_release(&job->renderer->buffers, builder->latest.id);
    builder->latest = written;
    return GSO_OK;
}

gso_result gso_screen_map_draw(gso_render_job *job)
{
    if (!(job->surroundings & GSO_READS_SCREEN_MAP) && !job->reads_depth) {
        return GSO_OK;
    }
    map_builder builder = {job, .stride = 1};
    gso_pooled_target depth;
    GSO_TRY(gso_opaque_depth_draw(job, GSO_ALL_FACES, &depth));
    builder.depth_buffer = depth.depth;
    describe_view(&builder);
    if (job->surroundings & GSO_AMBIENT_OCCLUSION) {
        describe_search(&builder, job->desc->ambient_occlusion);
    }
    GSO_TRY(run_stage(&builder, LINEARISE));
    if (job->surroundings & GSO_AMBIENT_OCCLUSION) {
        GSO_TRY(run_stage(&builder, SEARCH));
        GSO_TRY(run_stage(&builder, BLUR));
        GSO_TRY(builder.stride > 1 ? run_stage(&builder, ENLARGE) : GSO_OK);
    }
    gso_pool_release(&job->renderer->buffers, job->plan.shares_depth ? 0 : depth.target.id);
    job->screen_map = builder.latest;
    return GSO_OK;
}

bool gso_screen_map_may_be_read(const gso_render_job *job)
{
    const gso_custom_draws *custom = job->desc->custom_draws;
    return (job->surroundings & GSO_READS_SCREEN_MAP) || (custom && custom->reads_depth) ||
           (job->desc->view == GSO_VIEW_LIT && gso_scene_has(job, GSO_HAS_DEPTH_READER));
}

void gso_screen_map_list_utilities(const gso_render_job *job, gso_utility_list *list)
{
    if (gso_screen_map_may_be_read(job)) {
        gso_utility_list_add(list, utility_for(LINEARISE));
    }
    if (job->surroundings & GSO_AMBIENT_OCCLUSION) {
        gso_utility_list_add(list, utility_for(SEARCH));
        gso_utility_list_add(list, utility_for(BLUR));
        gso_utility_list_add(list, utility_for(ENLARGE));
    }
}
