#include "scene/render/post/movers.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/nodes/deformation.h"

enum {
    PAIR_TEXELS = 2 * sizeof(gso_instance) / GSO_TEXEL_SIZE
};

typedef struct gso_past_node {
    uint64_t id; /* 0 if it was not shown */
    gso_world world;
    uint32_t deformation;
    uint32_t mesh_serial;
    bool deforms;
} gso_past_node;

typedef struct mover_search {
    const gso_render_job *job;
    gso_movers *movers;
    gso_frustum frustum;
    gso_draw_list *list;
} mover_search;

static gso_result add_mover(mover_search *search, const gso_node_batch *batch,
                            const gso_instance *instance, const gso_past_node *past)
{
    const gso_render_job *job = search->job;
    gso_movers *movers = search->movers;
    gso_draw_list *list = search->list;
    GSO_TRY(GSO_GROW(job->ctx, movers->pairs, movers->pair_capacity, 2 * movers->pair_count + 2));
    GSO_TRY(GSO_GROW(job->ctx, list->items, list->capacity, list->count + 1));
    const uint32_t number = (uint32_t)movers->pair_count++;
    gso_instance *pair = &movers->pairs[2 * (size_t)number];
    pair[0] = *instance;
    pair[1] = (gso_instance){past->world, past->deformation};
    if (list->count > 0 && list->items[list->count - 1].batch == batch->list_index) {
        list->items[list->count - 1].instances.count++;
    } else {
        const gso_batch_record *record = &job->renderer->states.records[batch->list_index];
        list->items[list->count++] =
            (gso_draw_item){record->states[GSO_FOR_COLOR], batch->list_index, {number, 1}};
    }
    return GSO_OK;
}

static bool is_in_view(const mover_search *search, const gso_node_batch *batch, uint32_t instance)
{
    const gso_render_job *job = search->job;
    const gso_batch_record *record = &job->renderer->states.records[batch->list_index];
    const unsigned seen = 1U << GSO_PASS_OPAQUE | 1U << GSO_PASS_GLASS | 1U << GSO_PASS_BLENDED;
    if (!(record->shown_layers & job->camera.layers) || !(gso_record_kinds(job, record) & seen)) {
        return false;
    }
    const gso_bounds box =
        gso_instance_bounds(job->graph, batch->key.mesh, instance, job->camera.eye);
    return gso_frustum_test(&search->frustum, &box) != GSO_OUTSIDE;
}

/* A place in the array that no node has names the one that had it, or slot 0. */
static const gso_node_data *owner_of(const gso_scene_graph *graph, uint32_t instance)
{
    const uint32_t slot = graph->instances.owners[instance];
    const gso_node_data *node = gso_handle_at(&graph->pool, slot) ? &graph->nodes[slot] : NULL;
    return node && node->batch && node->batch->first + node->instance == instance ? node : NULL;
}

static gso_result look_at(mover_search *search, uint32_t instance)
{
    const gso_scene_graph *graph = search->job->graph;
    const gso_node_data *node = owner_of(graph, instance);
    if (!node) {
        return GSO_OK;
    }
    const uint32_t slot = (uint32_t)(node - graph->nodes);
    const gso_node_batch *batch = node->batch;
    const gso_instance *item = &graph->instances.items[instance];
    const gso_past_node past = search->movers->past[slot];
    const gso_past_node now = {
        .id = node->instance < batch->shown ? gso_handle_at(&graph->pool, slot) : 0,
        .world = item->world,
        .deformation = item->deformation,
        .mesh_serial = batch->key.mesh->serial,
        .deforms = gso_mesh_deforms(batch->key.mesh),
    };
    search->movers->past[slot] = now;
    const bool same_node = now.id && now.id == past.id && now.deforms == past.deforms &&
                           (!now.deforms || now.mesh_serial == past.mesh_serial);
    const bool moved = now.deforms || memcmp(&now.world, &past.world, sizeof now.world) != 0;
    return same_node && moved && is_in_view(search, batch, instance)
               ? add_mover(search, batch, item, &past)
               : GSO_OK;
}

static gso_result fit_past(const gso_render_job *job, gso_movers *movers)
{
    const size_t count = job->graph->pool.slot_count;
    GSO_TRY(GSO_GROW(job->ctx, movers->past, movers->past_capacity, count));
    while (movers->past_count < count) {
        movers->past[movers->past_count++] = (gso_past_node){0};
    }
    return GSO_OK;
}

static gso_result upload_pairs(gso_context *ctx, gso_movers *movers)
{
    const size_t texels = movers->pair_count * PAIR_TEXELS;
    GSO_TRY(gso_table_fit(ctx, &movers->pair_table, GSO_FORMAT_RGBA32UI, texels, "scene movers"));
    return gso_table_write_async(ctx, &movers->pair_table, 0, texels, movers->pairs);
}

gso_result gso_movers_find(const gso_render_job *job, gso_movers *movers)
{
    const gso_scene_mirror *mirror = &job->renderer->mirror;
    mover_search search = {job, movers,
                           gso_frustum_from_matrix(job->camera.view_projection, GLMS_VEC3_ZERO),
                           &job->renderer->lists[GSO_PASS_MOTION]};
    movers->pair_count = 0;
    GSO_TRY(gso_draw_list_start(job, search.list, 0));
    if (movers->instance_stamp == mirror->instance_stamp) {
        return GSO_OK;
    }
    GSO_TRY(fit_past(job, movers));
    const size_t end = job->graph->instances.end;
    for (size_t first = 0; first < end; first += GSO_STAMPED_INSTANCES) {
        if (mirror->stamps[first / GSO_STAMPED_INSTANCES] > movers->instance_stamp) {
            for (size_t i = first; i < gso_min_size(first + GSO_STAMPED_INSTANCES, end); i++) {
                GSO_TRY(look_at(&search, (uint32_t)i));
            }
        }
    }
    movers->instance_stamp = mirror->instance_stamp;
    return upload_pairs(job->ctx, movers);
}

gso_result gso_movers_keep_poses(const gso_render_job *job, gso_movers *movers)
{
    const gso_pose_array *poses = &job->graph->poses;
    const uint64_t stamp = job->renderer->mirror.pose_stamp;
    if (movers->pose_stamp == stamp) {
        return GSO_OK;
    }
    gso_table *table = &movers->past_pose_table;
    GSO_TRY(gso_table_fit(job->ctx, table, GSO_FORMAT_RGBA32F, poses->ranges.end,
                          "scene joints and morph weights"));
    GSO_TRY(gso_table_write_async(job->ctx, table, 0, poses->ranges.end, poses->texels));
    movers->pose_stamp = stamp;
    return GSO_OK;
}

void gso_movers_free(gso_context *ctx, gso_movers *movers)
{
    gso_scene_free(ctx, movers->past);
    gso_scene_free(ctx, movers->pairs);
    gso_table_free(ctx, &movers->pair_table);
    gso_table_free(ctx, &movers->past_pose_table);
    *movers = (gso_movers){0};
}
