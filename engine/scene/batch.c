/* Which nodes are in which batch. */
#include "scene/batch.h"

#include "base/error.h"
#include "scene/graph.h"

static void release_batch(void *user, void *value)
{
    gso_context *ctx = user;
    gso_node_batch *batch = value;
    gso_mesh_destroy(ctx, batch->mesh);
    gso_material_destroy(ctx, batch->material);
    gso_growing_buffer_free(ctx, &batch->buffer);
    gso_scene_free(ctx, batch->instances);
    gso_scene_free(ctx, batch->boxes);
}

void gso_node_batches_init(gso_context *ctx, gso_graph *graph)
{
    graph->batch_map = (gso_cache){
        .allocator = gso_context_allocator(ctx),
        .value_size = sizeof(gso_node_batch),
        .max_count = SIZE_MAX,
        .evict = release_batch,
        .user = ctx,
    };
}

void gso_node_batches_free(gso_context *ctx, gso_graph *graph)
{
    gso_cache_clear(&graph->batch_map);
    gso_scene_free(ctx, graph->batches);
    gso_scene_free(ctx, graph->places);
}

static void drop_if_empty(gso_graph *graph, gso_node_batch *batch)
{
    if (batch->count == 0) {
        gso_node_batch *last = graph->batches[--graph->batch_count];
        graph->batches[batch->list_index] = last;
        last->list_index = batch->list_index;
        gso_cache_remove(&graph->batch_map, batch);
    }
}

static gso_node_batch *find_or_add(gso_context *ctx, gso_graph *graph,
                                   const gso_node_batch_key *key)
{
    gso_node_batch *batch = gso_cache_find(&graph->batch_map, key, sizeof *key);
    if (batch) {
        return batch;
    }
    if (graph->batch_count == graph->batch_capacity &&
        gso_scene_reserve(ctx, (void *)&graph->batches, &graph->batch_capacity,
                          graph->batch_count + 1, sizeof(gso_node_batch *)) != GSO_OK) {
        return NULL;
    }
    batch = gso_cache_insert(&graph->batch_map, key, sizeof *key);
    if (!batch) {
        gso_scene_out_of_memory(ctx);
        return NULL;
    }
    batch->key = *key;
    batch->list_index = graph->batch_count;
    graph->batches[graph->batch_count++] = batch;
    return batch;
}

static gso_result make_room(gso_context *ctx, gso_node_batch *batch, gso_mesh mesh,
                            gso_material material)
{
    if (batch->count == 0) {
        batch->mesh.id = gso_object_share(ctx, &gso_mesh_type, mesh.id);
        batch->material.id =
            material.id ? gso_object_share(ctx, &gso_material_type, material.id) : 0;
        if (!batch->mesh.id || (material.id && !batch->material.id)) {
            return gso_scene_last_result(ctx);
        }
    }
    GSO_TRY(GSO_GROW(ctx, batch->instances, batch->capacity, (size_t)batch->count + 1));
    return gso_node_batch_fit_tree(ctx, batch);
}

static void put_instance(gso_graph *graph, gso_node_batch *batch, uint32_t index,
                         gso_instance instance)
{
    batch->instances[index] = instance;
    graph->nodes[instance.node].instance = index;
    gso_node_batch_touch(batch, index);
}

static void swap_instances(gso_graph *graph, gso_node_batch *batch, uint32_t first, uint32_t second)
{
    const gso_instance moved = batch->instances[first];
    put_instance(graph, batch, first, batch->instances[second]);
    put_instance(graph, batch, second, moved);
}

void gso_node_batch_set_shown(gso_graph *graph, uint32_t slot, bool shown)
{
    const gso_node_data *node = &graph->nodes[slot];
    gso_node_batch *batch = node->batch;
    if (shown != (node->instance < batch->shown)) {
        const uint32_t boundary = shown ? batch->shown++ : --batch->shown;
        swap_instances(graph, batch, node->instance, boundary);
        graph->pose_stale |= gso_mesh_deforms(batch->key.mesh);
    }
}

void gso_node_batch_remove(gso_graph *graph, uint32_t slot)
{
    gso_node_data *node = &graph->nodes[slot];
    gso_node_batch *batch = node->batch;
    if (!batch) {
        return;
    }
    gso_node_batch_set_shown(graph, slot, false);
    swap_instances(graph, batch, node->instance, --batch->count);
    node->batch = NULL;
    drop_if_empty(graph, batch);
}

static gso_result make_key(gso_context *ctx, const gso_node_data *node, gso_mesh mesh,
                           gso_material material, gso_node_batch_key *key)
{
    *key =
        (gso_node_batch_key){.layers = node->layers, .flags = node->flags & GSO_NODE_BATCH_FLAGS};
    key->mesh = gso_object_get(ctx, &gso_mesh_type, mesh.id);
    if (key->mesh && material.id) {
        key->material = gso_object_get(ctx, &gso_material_type, material.id);
    }
    return key->mesh && (key->material || !material.id) ? GSO_OK : gso_scene_last_result(ctx);
}

gso_result gso_node_batch_assign(gso_context *ctx, gso_graph *graph, uint32_t slot, gso_mesh mesh,
                                 gso_material material)
{
    gso_node_data *node = &graph->nodes[slot];
    gso_node_batch_key key;
    GSO_TRY(make_key(ctx, node, mesh, material, &key));
    gso_node_batch *batch = find_or_add(ctx, graph, &key);
    if (!batch || batch == node->batch) {
        return batch ? GSO_OK : gso_scene_last_result(ctx);
    }
    const gso_result result = make_room(ctx, batch, mesh, material);
    if (result != GSO_OK) {
        drop_if_empty(graph, batch);
        return result;
    }
    const uint16_t one = gso_half_from_float(1.0f);
    gso_instance instance = {.tint = {one, one, one, one}, .node = slot};
    if (node->batch) {
        instance = node->batch->instances[node->instance];
    }
    gso_node_batch_remove(graph, slot);
    node->batch = batch;
    put_instance(graph, batch, batch->count++, instance);
    /* It stays among the hidden until the update works out whether it is shown. */
    gso_graph_mark_dirty(graph, slot);
    return GSO_OK;
}
