/* Starting a draw list, and putting items in it. */
#include "scene/render/renderer.h"

gso_result gso_draw_list_start(const gso_render_job *job, gso_draw_list *list, size_t most_items)
{
    list->count = 0;
    list->numbers = (gso_buffer_range){job->renderer->mirror.numbers.handle};
    list->picks = job->renderer->culling.uploaded_picks;
    list->indirect = (gso_buffer_range){0};
    return GSO_GROW(job->ctx, list->items, list->capacity, most_items);
}

void gso_draw_list_append_sorted(const gso_culling *culling, const gso_draw_item *items,
                                 size_t count, gso_draw_list *list)
{
    gso_sort_items(culling->order, count);
    for (size_t i = 0; i < count; i++) {
        list->items[list->count++] = items[culling->order[i].index];
    }
}

uint32_t gso_draw_item_instance(const gso_render_job *job, const gso_draw_item *item,
                                uint32_t index)
{
    return gso_draw_item_number(job, item, index) & GSO_PICK_NUMBER;
}
