/* Which nodes are in which batch. */
#include "scene/nodes/graph.h"

#include "base/error.h"

enum {
    LARGE_BATCH = 4096 /* from here on a batch grows by a quarter, and before by doubling */
};

static void release_batch(void *user, void *value)
{
    gso_context *ctx = user;
    gso_node_batch *batch = value;
    gso_list_remove(&batch->key.mesh->watchers, &batch->mesh_watcher.link);
    if (batch->key.material) {
        gso_list_remove(&batch->key.material->watchers, &batch->material_watcher.link);
    }
    gso_instances_release(batch);
    gso_object_destroy_lent(ctx, batch->mesh.id);
    gso_object_destroy_lent(ctx, batch->material.id);
    gso_scene_free(ctx, batch->leaves);
}

void gso_node_batches_init(gso_context *ctx, gso_scene_graph *graph)
{
    graph->batch_map = (gso_cache){
        .allocator = gso_context_allocator(ctx),
        .value_size = sizeof(gso_node_batch),
        .max_count = SIZE_MAX,
        .evict = release_batch,
        .user = ctx,
    };
}

void gso_node_batches_free(gso_context *ctx, gso_scene_graph *graph)
{
    gso_cache_clear(&graph->batch_map);
    gso_scene_free(ctx, graph->batches);
    gso_instances_free(ctx, &graph->instances);
    gso_leaves_free(ctx, &graph->leaves);
}

static void drop_if_empty(gso_scene_graph *graph, gso_node_batch *batch)
{
    if (batch->count > 0) {
        return;
    }
    gso_node_batch *last = graph->batches[--graph->batch_count];
    graph->batches[batch->list_index] = last;
    last->list_index = batch->list_index;
    for (uint32_t i = 0; i < gso_leaf_count(last->count, last->leaf_shift); i++) {
        graph->leaves.items[last->leaves[i]].batch = last->list_index;
    }
    gso_node_batch_revise(last);
    gso_cache_remove(&graph->batch_map, batch);
}

void gso_node_batch_follow(gso_node_batch *batch)
{
    batch->reach = gso_batch_reach_measure(&batch->key);
    gso_node_batch_revise(batch);
    gso_leaves_touch_all(batch);
}

static void follow_material(void *user)
{
    gso_node_batch_follow(user);
}

/* The mesh may have gained or lost joints and morph targets. */
static void follow_mesh(void *user)
{
    const gso_node_batch *batch = user;
    follow_material(user);
    for (uint32_t i = 0; i < batch->count; i++) {
        gso_scene_graph_enqueue(batch->graph, batch->graph->instances.owners[batch->first + i]);
    }
}

static gso_node_batch *find_or_add(gso_context *ctx, gso_scene_graph *graph,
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
    *batch = (gso_node_batch){
        .key = *key,
        .reach = gso_batch_reach_measure(key),
        .list_index = (uint32_t)graph->batch_count,
        .mesh_watcher = {.changed = follow_mesh, .user = batch},
        .material_watcher = {.changed = follow_material, .user = batch},
        .graph = graph,
    };
    graph->batches[graph->batch_count++] = batch;
    gso_list_append(&key->mesh->watchers, &batch->mesh_watcher.link);
    if (key->material) {
        gso_list_append(&key->material->watchers, &batch->material_watcher.link);
    }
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
    const uint32_t count = batch->count;
    if (count == batch->capacity) {
        gso_node_batch_revise(batch);
        GSO_TRY(gso_instances_grow(ctx, batch,
                                   count + (count < LARGE_BATCH ? count + !count : count / 4)));
    }
    return gso_leaves_reserve(ctx, batch);
}

/* All that moves with a node from one place in the array to another. */
typedef struct instance_entry {
    gso_instance instance;
    gso_vec4 data;
    uint32_t slot;
} instance_entry;

static instance_entry entry_at(const gso_node_batch *batch, uint32_t index)
{
    const gso_instance_array *array = &batch->graph->instances;
    const uint32_t place = batch->first + index;
    return (instance_entry){array->items[place], gso_instance_data(array, place),
                            array->owners[place]};
}

static void put_entry(gso_node_batch *batch, uint32_t index, instance_entry entry)
{
    gso_scene_graph *graph = batch->graph;
    graph->instances.items[batch->first + index] = entry.instance;
    graph->instances.owners[batch->first + index] = entry.slot;
    gso_instance_set_data(&graph->instances, batch->first + index, entry.data);
    graph->nodes[entry.slot].instance = index;
    gso_node_batch_touch(graph, batch, index);
}

void gso_node_batch_swap(gso_node_batch *batch, uint32_t first, uint32_t second)
{
    assert(first < batch->count && second < batch->count);
    const instance_entry moved = entry_at(batch, first);
    put_entry(batch, first, entry_at(batch, second));
    put_entry(batch, second, moved);
}

void gso_node_batch_set_shown(gso_scene_graph *graph, uint32_t slot, bool shown)
{
    const gso_node_data *node = &graph->nodes[slot];
    gso_node_batch *batch = node->batch;
    if (shown != (node->instance < batch->shown)) {
        gso_node_batch_swap(batch, node->instance, shown ? batch->shown++ : --batch->shown);
    }
}

void gso_node_batch_remove(gso_scene_graph *graph, uint32_t slot)
{
    gso_node_data *node = &graph->nodes[slot];
    gso_node_batch *batch = node->batch;
    gso_node_batch_set_shown(graph, slot, false);
    gso_node_batch_swap(batch, node->instance, batch->count - 1);
    batch->count--;
    gso_leaves_remove_instance(batch);
    node->batch = NULL;
    drop_if_empty(graph, batch);
}

static gso_result find_assets(gso_context *ctx, gso_mesh mesh, gso_material material,
                              gso_node_batch_key *key)
{
    key->mesh = gso_object_get(ctx, &gso_mesh_type, mesh.id);
    if (key->mesh && material.id) {
        key->material = gso_object_get(ctx, &gso_material_type, material.id);
    }
    return key->mesh && (key->material || !material.id) ? GSO_OK : gso_scene_last_result(ctx);
}

gso_result gso_node_batch_assign(gso_context *ctx, gso_scene_graph *graph, uint32_t slot,
                                 gso_mesh mesh, gso_material material, uint32_t flags)
{
    gso_node_data *node = &graph->nodes[slot];
    gso_node_batch_key key = {.copies = node->extras ? node->extras->copies : NULL,
                              .layers = node->layers,
                              .flags = flags};
    GSO_TRY(find_assets(ctx, mesh, material, &key));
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
    instance_entry entry = {{*gso_node_world(graph, node), .tint = {one, one, one, one}},
                            .slot = slot};
    if (node->batch) {
        entry = entry_at(node->batch, node->instance);
        gso_node_batch_remove(graph, slot);
    }
    node->batch = batch;
    batch->count++;
    gso_leaves_add_instance(batch);
    put_entry(batch, batch->count - 1, entry);
    /* It stays among the hidden until the update works out whether it is shown. */
    gso_scene_graph_enqueue(graph, slot);
    return GSO_OK;
}
