#include "scene/table.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "scene/storage.h"

#include <gesso/capabilities.h>

#include <string.h>

enum {
    WIDEST_SHIFT = 11,
    MOST_TEXELS = 1 << 24 /* shaders hold positions in a table as floats */
};

int gso_table_shift(const gso_context *ctx)
{
    int shift = WIDEST_SHIFT;
    while (shift > 0 && 1 << shift > gso_context_capabilities(ctx)->max_texture_size) {
        shift--;
    }
    return shift;
}

gso_result gso_table_reserve(gso_context *ctx, gso_table *table, size_t needed, const char *label)
{
    if (needed <= table->capacity) {
        return GSO_OK;
    }
    const size_t widest = (size_t)1 << gso_table_shift(ctx);
    const size_t limit =
        gso_min_size(widest * (size_t)gso_context_capabilities(ctx)->max_texture_size, MOST_TEXELS);
    if (needed > limit) {
        return gso_context_fail(ctx, GSO_ERROR_LIMIT,
                                "\"%s\" needs a table of %zu texels, past the limit of %zu", label,
                                needed, limit);
    }
    const size_t wanted = gso_min_size(gso_max_size(needed, 2 * table->capacity), limit);
    gso_table grown = {.count = table->count, .width = gso_min_size(wanted, widest)};
    grown.capacity = gso_round_up(wanted, grown.width);
    grown.texels =
        gso_allocate_zeroed(gso_context_allocator(ctx), grown.capacity, sizeof(gso_vec4));
    if (!grown.texels) {
        return gso_scene_out_of_memory(ctx);
    }
    grown.texture = gso_texture_create(ctx, &(gso_texture_desc){
                                                .format = GSO_FORMAT_RGBA32F,
                                                .width = (int)grown.width,
                                                .height = (int)(grown.capacity / grown.width),
                                                .color_space = GSO_COLOR_SPACE_DATA,
                                                .uninitialized = true,
                                                .label = label,
                                                .internal = true,
                                            });
    if (!grown.texture.id) {
        gso_table_free(ctx, &grown);
        return gso_scene_last_result(ctx);
    }
    if (table->texels) {
        memcpy(grown.texels, table->texels, table->capacity * sizeof(gso_vec4));
    }
    gso_table_free(ctx, table);
    *table = grown;
    return GSO_OK;
}

size_t gso_table_row_count(const gso_table *table)
{
    return table->count > 0 ? gso_divide_up(table->count, table->width) : 0;
}

gso_result gso_table_upload_rows(gso_context *ctx, const gso_table *table, size_t first,
                                 size_t row_count)
{
    const gso_texture_region rows = {.y = (int)first, .height = (int)row_count};
    return gso_texture_write_region(ctx, table->texture, &rows,
                                    table->texels + first * table->width,
                                    row_count * table->width * sizeof(gso_vec4));
}

gso_result gso_table_upload(gso_context *ctx, const gso_table *table)
{
    const size_t row_count = gso_table_row_count(table);
    if (row_count == 0) {
        return GSO_OK;
    }
    return gso_texture_write_async(ctx, table->texture,
                                   &(gso_texture_region){.height = (int)row_count}, table->texels,
                                   row_count * table->width * sizeof(gso_vec4));
}

void gso_table_free(gso_context *ctx, gso_table *table)
{
    gso_texture_destroy(ctx, table->texture);
    gso_scene_free(ctx, table->texels);
    *table = (gso_table){0};
}
