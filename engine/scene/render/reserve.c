#include "scene/render/reserve.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/render/indirect/screen_map.h"
#include "scene/render/lighting.h"
#include "scene/render/output.h"
#include "scene/render/post/history.h"

enum {
    MOST_RESERVED_MOVERS = 8192
};

gso_result gso_reserve_triangle_trees(const gso_render_job *job)
{
    for (size_t i = 0; i < job->graph->batch_count; i++) {
        gso_mesh_data *mesh = job->graph->batches[i]->key.mesh;
        GSO_TRY(gso_mesh_deforms(mesh) ? GSO_OK : gso_mesh_build_triangle_tree(job->ctx, mesh));
    }
    return GSO_OK;
}

static bool may_read_light(const gso_render_job *job)
{
    return job->desc->view == GSO_VIEW_LIT && gso_scene_has(job, GSO_HAS_LIGHT_READER);
}

/* The plan of a view that has something of everything. */
static gso_render_plan fullest_plan(const gso_render_job *job)
{
    gso_render_plan plan = job->plan;
    if (may_read_light(job) && (plan.buffered || !job->desc->keep_depth)) {
        gso_render_plan_add_glass(job->ctx, &plan);
    }
    if (gso_screen_map_may_be_read(job)) {
        gso_render_plan_share_depth(job->desc, &plan);
    }
    return plan;
}

void gso_reserve_attachments(gso_render_job *job)
{
    if (job->plan.buffered) {
        job->plan.buffer = fullest_plan(job).buffer;
    }
}

static gso_result hold_texture(const gso_render_job *job, gso_format format, int level_count)
{
    const gso_pool_texture_key key = {format, job->plan.buffer.width, job->plan.buffer.height,
                                      level_count, GSO_ALPHA_PREMULTIPLIED};
    gso_texture held;
    return gso_pool_acquire_texture(job->ctx, &job->renderer->buffers, key, &held);
}

static gso_result hold_target(const gso_render_job *job, gso_pool_target_key key)
{
    gso_pooled_target held;
    return gso_pool_acquire_target(job->ctx, &job->renderer->buffers, key, &held);
}

static gso_result hold_skipped(const gso_render_job *job)
{
    const gso_render_plan fullest = fullest_plan(job);
    const gso_format *colors = fullest.buffer.colors;
    GSO_TRY(gso_visibility_reserve(job, &fullest));
    GSO_TRY(fullest.buffered && !job->plan.buffered ? hold_target(job, fullest.buffer) : GSO_OK);
    if (fullest.copies_light && !job->backdrop.id) {
        GSO_TRY(hold_texture(job, colors[1], GSO_ALL_LEVELS));
    }
    if (gso_screen_map_may_be_read(job) && !job->screen_map.id) {
        GSO_TRY(gso_screen_map_hold(job));
    }
    if (gso_occlusion_is_on(job) ||
        (gso_screen_map_may_be_read(job) && !(job->plan.buffered && fullest.shares_depth))) {
        GSO_TRY(hold_target(job, gso_opaque_depth_key(job)));
    }
    if (job->mode == GSO_MODE_LIT_IN_NO_ORDER && !job->weighted_sums[0].id) {
        GSO_TRY(hold_texture(job, colors[1], 1));
        GSO_TRY(hold_texture(job, colors[2], 1));
    }
    return GSO_OK;
}

/* Those that are sorted one by one. A node that fades is two. */
static size_t count_late_nodes(const gso_render_job *job)
{
    size_t count = 0;
    for (size_t i = 0; i < job->graph->batch_count; i++) {
        const gso_batch_record *record = &job->renderer->states.records[i];
        if (gso_record_kinds(job, record) >> GSO_PASS_GLASS) {
            count += (record->first_level ? 2U : 1U) * (size_t)job->graph->batches[i]->capacity;
        }
    }
    return count;
}

static gso_result grow_lists(const gso_render_job *job)
{
    gso_scene_renderer *renderer = job->renderer;
    gso_culling *culling = &renderer->culling;
    const size_t most = gso_max_size(count_late_nodes(job), gso_most_draw_items(job));
    gso_draw_list *others[] = {&culling->unsorted, &renderer->screen_list, &renderer->glossy_list};
    for (int i = 0; i < GSO_PASS_KIND_COUNT + GSO_COUNT(others); i++) {
        gso_draw_list *list =
            i < GSO_COUNT(others) ? others[i] : &renderer->lists[i - GSO_COUNT(others)];
        GSO_TRY(GSO_GROW(job->ctx, list->items, list->capacity, most));
    }
    const size_t commands = gso_max_size(most, renderer->lists[GSO_PASS_OPAQUE].capacity);
    GSO_TRY(GSO_GROW(job->ctx, culling->commands, culling->command_capacity, commands));
    return GSO_GROW(job->ctx, culling->order, culling->order_capacity, 2 * most);
}

static gso_result grow_lights(const gso_render_job *job)
{
    gso_scene_renderer *renderer = job->renderer;
    gso_lamp_tiles *lamps = &renderer->shadows.lamps;
    const size_t shadowed = gso_min_size(
        (size_t)job->spot_shadow_count + (size_t)job->cube_shadow_count, GSO_MAX_KEPT_LAMPS);
    GSO_TRY(GSO_GROW(job->ctx, lamps->items, lamps->capacity, shadowed));
    return GSO_GROW(job->ctx, renderer->lights, renderer->light_capacity,
                    (size_t)job->graph->light_count);
}

gso_result gso_reserve_for_other_views(const gso_render_job *job)
{
    gso_scene_renderer *renderer = job->renderer;
    if (renderer->reserved_revision[job->mode] != job->graph->batch_revision) {
        GSO_TRY(grow_lists(job));
        renderer->reserved_revision[job->mode] = job->graph->batch_revision;
    }
    GSO_TRY(grow_lights(job));
    GSO_TRY(gso_leaves_reserve_sorting(job->ctx, job->graph));
    gso_history_data *history = job->plan.post.history;
    const size_t movers = gso_min_size(job->graph->instances.end, MOST_RESERVED_MOVERS);
    if (job->plan.post.temporal) {
        GSO_TRY(gso_movers_reserve(job, &history->for_picture.movers, movers));
    }
    if (job->plan.data.textures[GSO_DATA_MOTION].id) {
        GSO_TRY(gso_movers_reserve(job, &history->for_output.movers, movers));
    }
    return hold_skipped(job);
}
