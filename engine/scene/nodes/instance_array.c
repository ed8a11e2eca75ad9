/* The ranges of the scene's array of instances. A batch that outgrows its range moves to the end,
 * and the holes are closed once they are worth the copy. */
#include "scene/nodes/graph.h"

#include "base/error.h"
#include "base/memory.h"

enum {
    NEGLIGIBLE_HOLES = 256
};

static void move_batch(gso_instance_array *array, gso_node_batch *batch, uint32_t first)
{
    if (first != batch->first) {
        memmove(array->items + first, array->items + batch->first,
                batch->count * sizeof *array->items);
        memmove(array->owners + first, array->owners + batch->first,
                batch->count * sizeof *array->owners);
        if (array->data) {
            memmove(array->data + first, array->data + batch->first,
                    batch->count * sizeof *array->data);
            gso_dirty_bits_mark(&array->dirty_data, first, batch->count);
        }
        batch->first = first;
        gso_leaves_touch_all(batch);
    }
}

static void close_holes(gso_instance_array *array)
{
    array->end = 0;
    for (gso_link *link = array->batches.first; link; link = link->next) {
        gso_node_batch *batch = GSO_LIST_ITEM(link, gso_node_batch, in_array);
        move_batch(array, batch, array->end);
        array->end += batch->capacity;
    }
    assert(array->end == array->in_use);
}

static gso_result fit_data(gso_context *ctx, gso_instance_array *array, size_t count)
{
    const size_t old_capacity = array->data_capacity;
    GSO_TRY(gso_dirty_bits_reserve(ctx, &array->dirty_data, count));
    GSO_TRY(GSO_GROW(ctx, array->data, array->data_capacity, count));
    memset(array->data + old_capacity, 0,
           (array->data_capacity - old_capacity) * sizeof *array->data);
    return GSO_OK;
}

gso_result gso_instances_need_data(gso_context *ctx, gso_instance_array *array)
{
    return array->data ? GSO_OK : fit_data(ctx, array, (size_t)array->end + 1);
}

gso_result gso_instances_grow(gso_context *ctx, gso_node_batch *batch, uint32_t capacity)
{
    gso_instance_array *array = &batch->graph->instances;
    if (array->end - array->in_use > array->in_use + NEGLIGIBLE_HOLES) {
        close_holes(array);
    }
    const bool is_last = batch->first + batch->capacity == array->end;
    const uint32_t first = is_last ? batch->first : array->end;
    const size_t end = (size_t)first + capacity;
    const size_t old_capacity = array->capacity;
    const size_t old_owners = array->owner_capacity;
    GSO_TRY(GSO_GROW(ctx, array->owners, array->owner_capacity, end));
    memset(array->owners + old_owners, 0, (array->owner_capacity - old_owners) * sizeof(uint32_t));
    GSO_TRY(gso_dirty_bits_reserve(ctx, &array->dirty, end));
    GSO_TRY(array->data ? fit_data(ctx, array, end) : GSO_OK);
    GSO_TRY(GSO_GROW(ctx, array->items, array->capacity, end));
    /* Uploads take in what lies between instances. */
    memset(array->items + old_capacity, 0, (array->capacity - old_capacity) * sizeof *array->items);
    gso_instances_release(batch);
    move_batch(array, batch, first);
    batch->capacity = capacity;
    array->in_use += capacity;
    array->end = (uint32_t)end;
    gso_list_append(&array->batches, &batch->in_array);
    return GSO_OK;
}

void gso_instances_release(gso_node_batch *batch)
{
    gso_instance_array *array = &batch->graph->instances;
    array->in_use -= batch->capacity;
    if (batch->first + batch->capacity == array->end) {
        array->end = batch->first;
    }
    gso_list_remove(&array->batches, &batch->in_array);
}

void gso_instances_tidy(gso_context *ctx, gso_instance_array *array)
{
    if (array->end - array->in_use <= array->in_use / 8 + NEGLIGIBLE_HOLES) {
        return;
    }
    close_holes(array);
    const size_t capacity = (size_t)array->end + array->end / 16 + NEGLIGIBLE_HOLES;
    gso_instance *items =
        capacity < array->capacity
            ? gso_reallocate(gso_context_allocator(ctx), array->items, capacity, sizeof *items)
            : NULL;
    if (items) {
        array->items = items;
        array->capacity = capacity;
    }
}

void gso_instances_free(gso_context *ctx, gso_instance_array *array)
{
    gso_scene_free(ctx, array->items);
    gso_scene_free(ctx, array->owners);
    gso_scene_free(ctx, array->data);
    gso_dirty_bits_free(ctx, &array->dirty);
    gso_dirty_bits_free(ctx, &array->dirty_data);
}
