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
    gso_vec4 data;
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

bool gso_movers_draws(const gso_render_job *job, uint32_t record)
{
    const gso_draw_states *states = &job->renderer->states;
    const gso_draw_state *state = &states->states[states->records[record].states[GSO_FOR_COLOR]];
    return (gso_record_kinds(job, &states->records[record]) >> GSO_PASS_OPAQUE) != 0 &&
           !(state->copied && state->material->state.features.keeps_depth);
}

static gso_result make_room(const gso_render_job *job, gso_movers *movers, size_t count)
{
    gso_draw_list *list = &job->renderer->lists[GSO_PASS_MOTION];
    const size_t data_count = job->graph->instances.data ? 2 * count : 0;
    GSO_TRY(GSO_GROW(job->ctx, movers->pairs, movers->pair_capacity, 2 * count));
    GSO_TRY(GSO_GROW(job->ctx, movers->data, movers->data_capacity, data_count));
    return GSO_GROW(job->ctx, list->items, list->capacity, count);
}

static gso_result add_mover(mover_search *search, const gso_node_batch *batch, uint32_t instance,
                            const gso_past_node *past)
{
    const gso_render_job *job = search->job;
    const gso_instance_array *instances = &job->graph->instances;
    gso_movers *movers = search->movers;
    gso_draw_list *list = search->list;
    const uint32_t index = gso_detail_record(job, batch, instance);
    const gso_batch_record *record = &job->renderer->states.records[index];
    if (!gso_movers_draws(job, index)) {
        return GSO_OK;
    }
    GSO_TRY(make_room(job, movers, movers->pair_count + 1));
    const size_t first = 2 * movers->pair_count;
    movers->pairs[first] = movers->pairs[first + 1] = instances->items[instance];
    movers->pairs[first + 1].world = past->world;
    movers->pairs[first + 1].deformation = past->deformation;
    if (instances->data) {
        movers->data[first] = instances->data[instance];
        movers->data[first + 1] = past->data;
    }
    const uint32_t number = (uint32_t)movers->pair_count++;
    if (list->count > 0 && list->items[list->count - 1].record == index) {
        list->items[list->count - 1].instances.count++;
    } else {
        list->items[list->count++] =
            (gso_draw_item){record->states[GSO_FOR_COLOR], index, {number, 1}};
    }
    return GSO_OK;
}

static bool is_in_view(const mover_search *search, const gso_node_batch *batch, uint32_t instance)
{
    const gso_render_job *job = search->job;
    const gso_batch_record *record = &job->renderer->states.records[batch->list_index];
    if (!(record->shown_layers & job->camera.layers)) {
        return false;
    }
    const gso_bounds box = gso_instance_bounds(batch, instance, job->camera.eye);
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
        .data = gso_instance_data(&graph->instances, instance),
        .deformation = item->deformation,
        .mesh_serial = batch->key.mesh->serial,
        .deforms = gso_mesh_deforms(batch->key.mesh),
    };
    search->movers->past[slot] = now;
    const bool same_node = now.id && now.id == past.id && now.deforms == past.deforms &&
                           (!now.deforms || now.mesh_serial == past.mesh_serial);
    const bool bends = batch->key.material && batch->key.material->state.features.has_vertex;
    const bool moved = now.deforms || memcmp(&now.world, &past.world, sizeof now.world) != 0 ||
                       (bends && memcmp(&now.data, &past.data, sizeof now.data) != 0);
    return same_node && moved && is_in_view(search, batch, instance)
               ? add_mover(search, batch, instance, &past)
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

gso_result gso_movers_reserve(const gso_render_job *job, gso_movers *movers, size_t count)
{
    static const char label[] = "scene movers";
    GSO_TRY(make_room(job, movers, count));
    GSO_TRY(gso_table_fit(job->ctx, &movers->data_table, GSO_FORMAT_RGBA32F,
                          movers->data ? 2 * count : 0, label));
    return gso_table_fit(job->ctx, &movers->pair_table, GSO_FORMAT_RGBA32UI, count * PAIR_TEXELS,
                         label);
}

static gso_result upload_pairs(const gso_render_job *job, gso_movers *movers)
{
    const size_t count = movers->pair_count;
    GSO_TRY(gso_movers_reserve(job, movers, count));
    GSO_TRY(gso_table_write_async(job->ctx, &movers->data_table, 0, movers->data ? 2 * count : 0,
                                  movers->data));
    return gso_table_write_async(job->ctx, &movers->pair_table, 0, count * PAIR_TEXELS,
                                 movers->pairs);
}

gso_result gso_movers_find(const gso_render_job *job, gso_movers *movers)
{
    const gso_scene_mirror *mirror = &job->renderer->mirror;
    mover_search search = {job, movers,
                           gso_frustum_from_matrix(job->camera.view_projection, GLMS_VEC3_ZERO),
                           &job->renderer->lists[GSO_PASS_MOTION]};
    movers->pair_count = 0;
    GSO_TRY(gso_draw_list_start(job, search.list, 0));
    search.list->picks = search.list->numbers;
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
    return upload_pairs(job, movers);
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
    gso_scene_free(ctx, movers->data);
    gso_table_free(ctx, &movers->data_table);
    gso_table_free(ctx, &movers->pair_table);
    gso_table_free(ctx, &movers->past_pose_table);
    *movers = (gso_movers){0};
}
