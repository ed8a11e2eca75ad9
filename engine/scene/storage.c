#include "scene/storage.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <gesso/context.h>

#include <string.h>

enum {
    LARGE_ARRAY = 4096
};

gso_result gso_scene_out_of_memory(gso_context *ctx)
{
    return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "out of memory for a scene's data");
}

gso_result gso_scene_last_result(const gso_context *ctx)
{
    return gso_last_error(ctx)->code;
}

gso_result gso_scene_created(const gso_context *ctx, uint64_t id)
{
    return id ? GSO_OK : gso_scene_last_result(ctx);
}

gso_result gso_scene_bad_argument(gso_context *ctx, const char *function, const char *argument)
{
    return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                            "%s: `%s` is NULL, out of range or not initialised", function,
                            argument);
}

gso_result gso_scene_reserve(gso_context *ctx, void *items_address, size_t *capacity, size_t needed,
                             size_t element_size)
{
    const size_t usual = *capacity + (*capacity < LARGE_ARRAY ? *capacity : *capacity / 8);
    const size_t grown = usual > needed ? usual : needed;
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = gso_reallocate(gso_context_allocator(ctx), items, grown, element_size);
    if (!items) {
        return gso_scene_out_of_memory(ctx);
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return GSO_OK;
}

void gso_scene_free(gso_context *ctx, const void *memory)
{
    gso_deallocate(gso_context_allocator(ctx), memory);
}

gso_result gso_growing_buffer_fit(gso_context *ctx, gso_growing_buffer *buffer, unsigned usage,
                                  size_t size, const char *label)
{
    if (size <= buffer->size) {
        return GSO_OK;
    }
    const gso_buffer larger = gso_buffer_create(
        ctx,
        &(gso_buffer_desc){
            .usage = usage, .size = size, .uninitialized = true, .label = label, .internal = true});
    if (!larger.id) {
        return gso_scene_last_result(ctx);
    }
    gso_growing_buffer_free(ctx, buffer);
    *buffer = (gso_growing_buffer){larger, size};
    return GSO_OK;
}

gso_result gso_growing_buffer_extend(gso_context *ctx, gso_growing_buffer *buffer, unsigned usage,
                                     size_t size, const char *label)
{
    if (size <= buffer->size) {
        return GSO_OK;
    }
    gso_growing_buffer larger = {0};
    GSO_TRY(
        gso_growing_buffer_fit(ctx, &larger, usage, gso_max_size(size, 2 * buffer->size), label));
    const gso_result result = buffer->size > 0 ? gso_buffer_copy(ctx, larger.handle, 0,
                                                                 (gso_buffer_range){buffer->handle})
                                               : GSO_OK;
    gso_growing_buffer_free(ctx, result == GSO_OK ? buffer : &larger);
    if (result == GSO_OK) {
        *buffer = larger;
    }
    return result;
}

void gso_growing_buffer_free(gso_context *ctx, gso_growing_buffer *buffer)
{
    gso_buffer_destroy(ctx, buffer->handle);
    *buffer = (gso_growing_buffer){0};
}
