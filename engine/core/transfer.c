/* Regions of a texture, and the layout of their pixels in memory. */
#include "base/numbers.h"
#include "core/context.h"
#include "core/texture.h"

#include <string.h>

/* Fills in a size of 0, and returns whether the span lies within `extent`. */
static bool resolve_span(int start, int *size, int extent)
{
    if (start < 0 || start >= extent || *size < 0 || *size > extent - start) {
        return false;
    }
    *size = *size ? *size : extent - start;
    return true;
}

static gso_result resolve_box(gso_context *ctx, const gso_texture_data *texture, const char *action,
                              gso_texture_region *box)
{
    if (box->level < 0 || box->level >= texture->gl.level_count) {
        return gso_object_fail(ctx, texture, GSO_ERROR_INVALID_ARGUMENT,
                               "%s at level %d, and it has %d", action, box->level,
                               texture->gl.level_count);
    }
    const gso_texture_region whole = gso_gl_texture_level(&texture->gl, box->level);
    if (!resolve_span(box->x, &box->width, whole.width) ||
        !resolve_span(box->y, &box->height, whole.height) ||
        !resolve_span(box->z, &box->depth, whole.depth)) {
        return gso_object_fail(ctx, texture, GSO_ERROR_INVALID_ARGUMENT,
                               "%s of %dx%dx%d at (%d, %d, %d) passes level %d's size of %dx%dx%d",
                               action, box->width, box->height, box->depth, box->x, box->y, box->z,
                               box->level, whole.width, whole.height, whole.depth);
    }
    const gso_format_info *info = gso_format_describe(texture->gl.format);
    const int right = box->x + box->width;
    const int bottom = box->y + box->height;
    if (box->x % info->block_width || box->y % info->block_height ||
        (right % info->block_width && right != whole.width) ||
        (bottom % info->block_height && bottom != whole.height)) {
        return gso_object_fail(ctx, texture, GSO_ERROR_INVALID_ARGUMENT,
                               "%s of %dx%d at (%d, %d) cuts through its %dx%d blocks", action,
                               box->width, box->height, box->x, box->y, info->block_width,
                               info->block_height);
    }
    return GSO_OK;
}

gso_result gso_transfer_resolve(gso_context *ctx, const gso_texture_data *texture,
                                const gso_texture_region *region, const char *action,
                                gso_transfer *transfer)
{
    if (region && !GSO_DESC_IS_VALID(region)) {
        return gso_object_fail(ctx, texture, GSO_ERROR_INVALID_ARGUMENT,
                               "the region's reserved space is not zero");
    }
    *transfer = (gso_transfer){.region = region ? *region : (gso_texture_region){0}};
    gso_texture_region *box = &transfer->region;
    GSO_TRY(resolve_box(ctx, texture, action, box));

    const int block_height = gso_format_describe(texture->gl.format)->block_height;
    transfer->row_size = gso_format_size(texture->gl.format, box->width, 1, 1);
    transfer->row_count = gso_divide_up((size_t)box->height, (size_t)block_height);
    box->row_stride = box->row_stride ? box->row_stride : transfer->row_size;
    if (box->row_stride < transfer->row_size ||
        !gso_multiply_sizes(transfer->row_count * (size_t)box->depth, box->row_stride,
                            &transfer->size)) {
        return gso_object_fail(ctx, texture, GSO_ERROR_INVALID_ARGUMENT,
                               "a row stride of %zu does not suit rows of %zu bytes",
                               box->row_stride, transfer->row_size);
    }
    transfer->size -= box->row_stride - transfer->row_size;
    return GSO_OK;
}

gso_result gso_transfer_check_memory(gso_context *ctx, const gso_texture_data *texture,
                                     const gso_transfer *transfer, const void *data, size_t size)
{
    if (!data) {
        return gso_object_fail(ctx, texture, GSO_ERROR_INVALID_ARGUMENT, "the pixels are NULL");
    }
    const gso_texture_region *box = &transfer->region;
    if (size < transfer->size) {
        return gso_object_fail(ctx, texture, GSO_ERROR_INVALID_ARGUMENT,
                               "%dx%dx%d %s takes %zu bytes, and %zu were given", box->width,
                               box->height, box->depth,
                               gso_format_describe(texture->gl.format)->name, transfer->size, size);
    }
    return GSO_OK;
}

size_t gso_transfer_row_offset(const gso_transfer *transfer, size_t row, bool bottom_up)
{
    const size_t within_layer = row % transfer->row_count;
    const size_t place = bottom_up ? transfer->row_count - 1 - within_layer : within_layer;
    return (row - within_layer + place) * transfer->region.row_stride;
}

gso_texture_region gso_transfer_stored_region(const gso_texture_data *texture,
                                              const gso_transfer *transfer)
{
    gso_texture_region box = transfer->region;
    if (texture->bottom_up) {
        box.y = gso_gl_texture_level(&texture->gl, box.level).height - box.y - box.height;
    }
    return box;
}

bool gso_transfer_row_length(const gso_texture_data *texture, const gso_transfer *transfer,
                             int *row_length)
{
    const gso_format_info *info = gso_format_describe(texture->gl.format);
    const size_t stride = transfer->region.row_stride;
    *row_length = 0;
    if (stride == transfer->row_size) {
        return true;
    }
    if (info->compressed || stride % (size_t)info->block_size != 0 || stride > INT32_MAX) {
        return false;
    }
    *row_length = (int)(stride / (size_t)info->block_size);
    return true;
}

/* `from` is one channel of RGBA8 or of a 32-bit format. */
static void narrow_channel(const unsigned char *from, bool from_float, size_t from_size,
                           unsigned char *to, size_t to_size)
{
    if (from_size == to_size) {
        memcpy(to, from, to_size);
        return;
    }
    uint32_t word = 0;
    float number = 0.0f;
    memcpy(&word, from, sizeof word);
    memcpy(&number, from, sizeof number);
    const uint16_t half = from_float ? gso_half_from_float(number) : (uint16_t)word;
    if (to_size == sizeof half) {
        memcpy(to, &half, sizeof half);
    } else {
        *to = (unsigned char)word;
    }
}

static void narrow_row(const gso_repacking *repacking, const unsigned char *from, unsigned char *to)
{
    const gso_format_info *wide = gso_format_describe(repacking->delivered);
    const gso_format_info *narrow = gso_format_describe(repacking->format);
    const size_t from_size = (size_t)(wide->block_size / wide->channel_count);
    const size_t to_size = (size_t)(narrow->block_size / narrow->channel_count);
    for (int x = 0; x < repacking->transfer.region.width; x++) {
        for (size_t channel = 0; channel < (size_t)narrow->channel_count; channel++) {
            narrow_channel(from + channel * from_size, wide->channel_type == GSO_CHANNEL_FLOAT,
                           from_size, to + channel * to_size, to_size);
        }
        from += wide->block_size;
        to += narrow->block_size;
    }
}

void gso_repack(const gso_repacking *repacking, const void *delivered, void *pixels)
{
    const gso_transfer *transfer = &repacking->transfer;
    const size_t from_stride = gso_format_size(repacking->delivered, transfer->region.width, 1, 1);
    for (size_t row = 0; row < transfer->row_count * (size_t)transfer->region.depth; row++) {
        const unsigned char *from = (const unsigned char *)delivered + row * from_stride;
        unsigned char *to =
            (unsigned char *)pixels + gso_transfer_row_offset(transfer, row, repacking->bottom_up);
        if (repacking->delivered == repacking->format) {
            memcpy(to, from, transfer->row_size);
        } else {
            narrow_row(repacking, from, to);
        }
    }
}
