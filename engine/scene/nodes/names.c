#include "scene/nodes/names.h"

#include "base/error.h"
#include "base/memory.h"

/* A binary heap, so that the lowest slot is first. */
typedef struct namesakes {
    uint32_t *slots;
    size_t count;
    size_t capacity;
} namesakes;

static void release_namesakes(void *user, void *value)
{
    gso_scene_free(user, ((namesakes *)value)->slots);
}

void gso_names_init(gso_context *ctx, gso_scene_graph *graph)
{
    graph->names = (gso_cache){gso_context_allocator(ctx), sizeof(namesakes), SIZE_MAX,
                               release_namesakes, ctx};
}

static namesakes *find_namesakes(gso_scene_graph *graph, const char *name)
{
    return name ? gso_cache_find(&graph->names, name, strlen(name)) : NULL;
}

static void put(const gso_scene_graph *graph, const namesakes *heap, size_t position, uint32_t slot)
{
    heap->slots[position] = slot;
    graph->nodes[slot].extras->name_position = (uint32_t)position;
}

/* Fills the hole at a position with a slot, moving it up or down to where it belongs. */
static void settle(const gso_scene_graph *graph, const namesakes *heap, size_t hole, uint32_t slot)
{
    for (; hole > 0 && heap->slots[(hole - 1) / 2] > slot; hole = (hole - 1) / 2) {
        put(graph, heap, hole, heap->slots[(hole - 1) / 2]);
    }
    for (size_t child = 2 * hole + 1; child < heap->count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < heap->count && heap->slots[child + 1] < heap->slots[child];
        if (heap->slots[child] > slot) {
            break;
        }
        put(graph, heap, hole, heap->slots[child]);
    }
    put(graph, heap, hole, slot);
}

gso_result gso_names_add(gso_context *ctx, gso_scene_graph *graph, uint32_t slot, const char *name)
{
    GSO_TRY(gso_node_need_extras(ctx, graph, slot));
    namesakes *heap = find_namesakes(graph, name);
    heap = heap ? heap : gso_cache_insert(&graph->names, name, strlen(name));
    if (!heap) {
        return gso_scene_out_of_memory(ctx);
    }
    GSO_TRY(GSO_GROW(ctx, heap->slots, heap->capacity, heap->count + 1));
    graph->nodes[slot].extras->name = gso_duplicate_string(gso_context_allocator(ctx), name);
    if (!graph->nodes[slot].extras->name) {
        return gso_scene_out_of_memory(ctx);
    }
    heap->count++;
    settle(graph, heap, heap->count - 1, slot);
    return GSO_OK;
}

void gso_names_remove(gso_context *ctx, gso_scene_graph *graph, gso_node_extras *extras)
{
    namesakes *heap = find_namesakes(graph, extras->name);
    gso_scene_free(ctx, extras->name);
    extras->name = NULL;
    if (!heap) {
        return;
    }
    assert(heap->slots[extras->name_position] == extras->slot);
    if (--heap->count == 0) {
        gso_cache_remove(&graph->names, heap);
    } else if (extras->name_position < heap->count) {
        settle(graph, heap, extras->name_position, heap->slots[heap->count]);
    }
}

gso_node gso_scene_find(gso_context *ctx, gso_scene scene, const char *name)
{
    gso_scene_graph *graph = NULL;
    if (gso_scene_graph_resolve(ctx, scene, &graph) != GSO_OK) {
        return (gso_node){0};
    }
    const namesakes *heap = find_namesakes(graph, name);
    return gso_scene_graph_node(graph, heap && heap->count > 0 ? heap->slots[0] : GSO_NO_NODE);
}

static bool has_name(const gso_node_data *node, const char *name)
{
    return node->extras && node->extras->name && strcmp(node->extras->name, name) == 0;
}

/* Two searches take turns, so that the shorter decides the cost: one down from the root, and one
 * through the nodes of that name. The second cannot tell which of several comes first. */
static uint32_t find_within(const gso_scene_graph *graph, uint32_t root, const namesakes *heap,
                            const char *name)
{
    size_t checked = 0;
    size_t match_count = 0;
    uint32_t match = GSO_NO_NODE;
    uint32_t slot = root;
    for (; slot != GSO_NO_NODE && !has_name(&graph->nodes[slot], name);
         slot = gso_scene_graph_next(graph, root, slot)) {
        if (match_count > 1) {
            continue;
        }
        if (checked == heap->count) {
            return match;
        }
        const uint32_t candidate = heap->slots[checked++];
        if (gso_scene_graph_is_within(graph, candidate, root)) {
            match = candidate;
            match_count++;
        }
    }
    return slot;
}

gso_node gso_node_find(gso_context *ctx, gso_node root, const char *name)
{
    gso_node_place place;
    if (gso_node_resolve(ctx, root, &place) != GSO_OK) {
        return (gso_node){0};
    }
    const namesakes *heap = find_namesakes(place.graph, name);
    return gso_scene_graph_node(place.graph, heap ? find_within(place.graph, place.slot, heap, name)
                                                  : GSO_NO_NODE);
}
