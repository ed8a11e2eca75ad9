/* Getting a texture's pixels to the CPU. */
#include "core/context.h"
#include "core/texture.h"

/* The wait comes first so that a hung GPU is a timeout, and the check last so that a reset is an
 * error rather than black pixels. */
static gso_result deliver_to_memory(gso_context *ctx, gso_texture texture,
                                    const gso_texture_region *stored_region, gso_format delivered,
                                    gso_gl_pixels destination)
{
    GSO_TRY(gso_context_wait(ctx));
    GSO_TRY(gso_texture_deliver(ctx, texture, stored_region, delivered, destination));
    return gso_object_outcome(ctx, gso_texture_get(ctx, texture), gso_gl_check_work(ctx->gl));
}

gso_result gso_texture_read_region(gso_context *ctx, gso_texture texture,
                                   const gso_texture_region *region, void *data, size_t size)
{
    GSO_TRY(gso_context_check(ctx));
    const gso_texture_data *source = gso_texture_get(ctx, texture);
    if (!source) {
        return gso_context_failure(ctx);
    }
    gso_repacking repacking = {.format = source->gl.format, .bottom_up = source->bottom_up};
    const gso_transfer *transfer = &repacking.transfer;
    GSO_TRY(gso_texture_delivered_format(ctx, source, &repacking.delivered));
    GSO_TRY(gso_transfer_resolve(ctx, source, region, "read", &repacking.transfer));
    GSO_TRY(gso_transfer_check_memory(ctx, source, transfer, data, size));
    const gso_texture_region box = gso_transfer_stored_region(source, transfer);
    ctx->stats.bytes_read += gso_format_size(repacking.format, box.width, box.height, box.depth);

    gso_gl_pixels destination = {.memory = data};
    if (gso_transfer_row_length(source, transfer, &destination.row_length) && !source->bottom_up &&
        repacking.delivered == repacking.format) {
        return deliver_to_memory(ctx, texture, &box, repacking.delivered, destination);
    }
    const size_t wide_size = gso_format_size(repacking.delivered, box.width, box.height, box.depth);
    void *wide = wide_size ? gso_allocate(&ctx->allocator, wide_size, 1) : NULL;
    if (!wide) {
        return gso_object_outcome(ctx, source, GSO_ERROR_OUT_OF_MEMORY);
    }
    const gso_result result =
        deliver_to_memory(ctx, texture, &box, repacking.delivered, (gso_gl_pixels){.memory = wide});
    if (result == GSO_OK) {
        gso_repack(&repacking, wide, data);
    }
    gso_deallocate(&ctx->allocator, wide);
    return result;
}

gso_result gso_texture_read(gso_context *ctx, gso_texture texture, void *data, size_t size)
{
    return gso_texture_read_region(ctx, texture, NULL, data, size);
}
