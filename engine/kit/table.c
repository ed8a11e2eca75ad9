#include "kit/table.h"

#include "base/error.h"
#include "base/numbers.h"

#include <gesso/capabilities.h>
#include <gesso/extension.h>

#include <assert.h>

enum {
    WIDEST_SHIFT = 11
};

int gso_table_shift(const gso_context *ctx)
{
    int shift = WIDEST_SHIFT;
    while (shift > 0 && 1 << shift > gso_context_capabilities(ctx)->max_texture_size) {
        shift--;
    }
    return shift;
}

gso_result gso_table_fit(gso_context *ctx, gso_table *table, gso_format format, size_t needed,
                         const char *label)
{
    if (needed <= table->capacity) {
        return GSO_OK;
    }
    const size_t widest = (size_t)1 << gso_table_shift(ctx);
    const size_t limit = widest * (size_t)gso_context_capabilities(ctx)->max_texture_size;
    if (needed > limit) {
        return gso_context_fail(ctx, GSO_ERROR_LIMIT,
                                "\"%s\" needs a table of %zu texels, past the limit of %zu", label,
                                needed, limit);
    }
    const size_t wanted = gso_min_size(gso_max_size(needed, table->capacity * 3 / 2), limit);
    gso_table grown = {.width = gso_min_size(wanted, widest),
                       .texel_size = gso_format_size(format, 1, 1, 1)};
    grown.capacity = gso_round_up(wanted, grown.width);
    grown.texture = gso_texture_create(ctx, &(gso_texture_desc){
                                                .format = format,
                                                .width = (int)grown.width,
                                                .height = (int)(grown.capacity / grown.width),
                                                .color_space = GSO_COLOR_SPACE_DATA,
                                                .uninitialized = true,
                                                .label = label,
                                                .internal = true,
                                            });
    if (!grown.texture.id) {
        return gso_last_error(ctx)->code;
    }
    gso_table_free(ctx, table);
    *table = grown;
    return GSO_OK;
}

typedef gso_result (*write_fn)(gso_context *ctx, gso_texture texture,
                               const gso_texture_region *region, const void *data, size_t size);

/* The end of a row, then whole rows, then the start of one. */
static gso_result write_with(gso_context *ctx, const gso_table *table, size_t first, size_t count,
                             const char *texels, write_fn write)
{
    assert(first + count <= table->capacity);
    while (count > 0) {
        const size_t column = first % table->width;
        const size_t width = gso_min_size(count, table->width - column);
        const size_t height = width == table->width ? count / width : 1;
        const gso_texture_region region = {.x = (int)column,
                                           .y = (int)(first / table->width),
                                           .width = (int)width,
                                           .height = (int)height};
        const size_t written = width * height;
        GSO_TRY(write(ctx, table->texture, &region, texels, written * table->texel_size));
        texels += written * table->texel_size;
        first += written;
        count -= written;
    }
    return GSO_OK;
}

gso_result gso_table_write(gso_context *ctx, const gso_table *table, size_t first, size_t count,
                           const void *texels)
{
    return write_with(ctx, table, first, count, texels, gso_texture_write_region);
}

gso_result gso_table_write_async(gso_context *ctx, const gso_table *table, size_t first,
                                 size_t count, const void *texels)
{
    return write_with(ctx, table, first, count, texels, gso_texture_write_async);
}

void gso_table_free(gso_context *ctx, gso_table *table)
{
    gso_texture_destroy(ctx, table->texture);
    *table = (gso_table){0};
}
