/* The spatial order of a batch: its instances are halved along their longest axis, again and again,
 * at the places where the tree's boxes divide. So boxes of one level hardly overlap. */
#include "scene/batch.h"

#include "base/error.h"
#include "scene/graph.h"

enum {
    MOST_KEPT_PLACES = 1 << 18 /* a larger scratch array is freed after use */
};

struct gso_place {
    vec3s position;
    uint32_t instance;
};

static int longest_axis(const gso_place *places, size_t count)
{
    /* A sample is enough to choose by. */
    const size_t step = count / 64 + 1;
    gso_bounds bounds = gso_bounds_empty();
    for (size_t i = 0; i < count; i += step) {
        gso_bounds_add_point(&bounds, gso_from_vec3s(places[i].position));
    }
    const vec3s extent = gso_bounds_extent(&bounds);
    return extent.x >= extent.y && extent.x >= extent.z ? 0 : extent.y >= extent.z ? 1 : 2;
}

/* Hoare's selection: afterwards no place before `middle` is further along the axis than any after.
 * Pivots come from near the middle, which makes short work of an order that has only drifted. */
static void divide_at(gso_place *places, ptrdiff_t count, ptrdiff_t middle, int axis)
{
    ptrdiff_t low = 0;
    ptrdiff_t high = count - 1;
    for (uint32_t seed = 1; low < high; seed = seed * 1664525U + 1013904223U) {
        const ptrdiff_t choice =
            seed == 1 ? middle : low + (ptrdiff_t)(seed >> 8) % (high - low + 1);
        const float pivot = places[choice].position.raw[axis];
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (places[left].position.raw[axis] < pivot) {
                left++;
            }
            while (places[right].position.raw[axis] > pivot) {
                right--;
            }
            if (left <= right) {
                const gso_place moved = places[left];
                places[left++] = places[right];
                places[right--] = moved;
            }
        }
        low = right < middle ? left : low;
        high = middle < left ? right : high;
    }
}

static void order_places(gso_place *places, size_t count, size_t leaf_size)
{
    if (count <= leaf_size) {
        return;
    }
    size_t half = leaf_size;
    while (2 * half < count) {
        half *= 2;
    }
    divide_at(places, (ptrdiff_t)count, (ptrdiff_t)half, longest_axis(places, count));
    order_places(places, half, leaf_size);
    order_places(places + half, count - half, leaf_size);
}

/* Follows each cycle of the permutation, so that no second array is needed. */
static void move_instances(gso_graph *graph, gso_node_batch *batch, gso_place *places)
{
    for (uint32_t start = 0; start < batch->shown; start++) {
        const gso_instance displaced = batch->instances[start];
        for (uint32_t to = start; places[to].instance != to;) {
            const uint32_t from = places[to].instance;
            batch->instances[to] = from == start ? displaced : batch->instances[from];
            graph->nodes[batch->instances[to].node].instance = to;
            places[to].instance = to;
            to = from;
        }
    }
}

gso_result gso_node_batch_reorder(gso_context *ctx, gso_graph *graph, gso_node_batch *batch)
{
    GSO_TRY(GSO_GROW(ctx, graph->places, graph->place_capacity, (size_t)batch->shown));
    const vec3s center = gso_bounds_center(&batch->key.mesh->bounds);
    for (uint32_t i = 0; i < batch->shown; i++) {
        graph->places[i] =
            (gso_place){gso_mat3x4_apply(&batch->instances[i].world, center, 1.0f), i};
    }
    order_places(graph->places, batch->shown, (size_t)1 << batch->leaf_shift);
    move_instances(graph, batch, graph->places);
    if (graph->place_capacity > MOST_KEPT_PLACES) {
        gso_scene_free(ctx, graph->places);
        graph->places = NULL;
        graph->place_capacity = 0;
    }
    gso_node_batch_invalidate(batch, GSO_STALE_BOTH);
    return GSO_OK;
}
