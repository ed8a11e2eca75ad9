#include "composite/resources.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <gesso/capabilities.h>
#include <gesso/extension.h>

#include <string.h>

enum {
    MAX_KERNELS = 256,
    SIZE_STEP = 16,
    MAX_IDLE_RENDERS = 32
};

#define MAX_IDLE_BYTES (UINT64_C(512) << 20)

static gso_lease take_idle(gso_resources *resources, int index)
{
    const gso_lease lease = resources->idle[index];
    resources->idle_count--;
    resources->idle_bytes -= gso_lease_bytes(&lease);
    memmove(&resources->idle[index], &resources->idle[index + 1],
            (size_t)(resources->idle_count - index) * sizeof lease);
    return lease;
}

static void free_idle(gso_context *ctx, gso_resources *resources, uint64_t room)
{
    while (resources->idle_bytes > room) {
        gso_texture_destroy(ctx, take_idle(resources, 0).texture);
    }
}

static void trim(gso_context *ctx, void *data)
{
    gso_resources *resources = data;
    const gso_allocator *allocator = gso_context_allocator(ctx);
    free_idle(ctx, resources, 0);
    gso_cache_clear(&resources->kernels);
    gso_deallocate(allocator, resources->plans.items);
    gso_deallocate(allocator, resources->stages.items);
    gso_deallocate(allocator, resources->order.items);
    gso_deallocate(allocator, resources->bindings.items);
    gso_text_free(&resources->source);
    *resources = (gso_resources){0};
}

static const gso_object_type resources_type = {
    .name = "compositor cache",
    .size = sizeof(gso_resources),
    .destroy = trim,
    .trim = trim,
};

static void evict_kernel(void *ctx, void *kernel)
{
    gso_kernel_destroy(ctx, *(gso_kernel *)kernel);
}

gso_resources *gso_resources_get(gso_context *ctx)
{
    gso_resources *resources = gso_object_singleton(ctx, &resources_type);
    if (resources && !resources->kernels.allocator) {
        resources->source.allocator = gso_context_allocator(ctx);
        resources->kernels = (gso_cache){gso_context_allocator(ctx), sizeof(gso_kernel),
                                         MAX_KERNELS, evict_kernel, ctx};
    }
    return resources;
}

gso_lease gso_lease_describe(const gso_context *ctx, gso_format format, int width, int height)
{
    const int limit = gso_context_capabilities(ctx)->max_texture_size;
    return (gso_lease){
        .format = format,
        .width = gso_min_int((int)gso_round_up((size_t)width, SIZE_STEP), limit),
        .height = gso_min_int((int)gso_round_up((size_t)height, SIZE_STEP), limit),
    };
}

uint64_t gso_lease_bytes(const gso_lease *lease)
{
    const uint64_t pixels = (uint64_t)lease->width * (uint64_t)lease->height;
    return pixels * (uint64_t)gso_format_describe(lease->format)->block_size;
}

gso_result gso_lease_fill(gso_context *ctx, gso_resources *resources, gso_lease *lease,
                          uint64_t room)
{
    for (int index = resources->idle_count - 1; index >= 0; index--) {
        const gso_lease *idle = &resources->idle[index];
        if (idle->format == lease->format && idle->width == lease->width &&
            idle->height == lease->height) {
            *lease = take_idle(resources, index);
            return GSO_OK;
        }
    }
    free_idle(ctx, resources, room);
    const gso_texture_desc desc = {
        .format = lease->format,
        .width = lease->width,
        .height = lease->height,
        .uninitialized = true,
        .label = "compositor",
        .internal = true,
    };
    lease->texture = gso_texture_create(ctx, &desc);
    if (!lease->texture.id && resources->idle_count > 0) {
        free_idle(ctx, resources, 0); /* they may be what fills the context's budget */
        lease->texture = gso_texture_create(ctx, &desc);
    }
    return lease->texture.id ? GSO_OK : gso_last_error(ctx)->code;
}

void gso_lease_end(gso_context *ctx, gso_resources *resources, gso_lease *lease)
{
    if (lease->texture.id) {
        if (resources->idle_count == GSO_MAX_IDLE_TEXTURES) {
            gso_texture_destroy(ctx, take_idle(resources, 0).texture);
        }
        lease->last_render = resources->render_count;
        resources->idle[resources->idle_count++] = *lease;
        resources->idle_bytes += gso_lease_bytes(lease);
    }
    *lease = (gso_lease){0};
}

void gso_resources_end_render(gso_context *ctx, gso_resources *resources)
{
    resources->render_count++;
    free_idle(ctx, resources, MAX_IDLE_BYTES);
    while (resources->idle_count > 0 &&
           resources->render_count - resources->idle[0].last_render > MAX_IDLE_RENDERS) {
        gso_texture_destroy(ctx, take_idle(resources, 0).texture);
    }
}

gso_result gso_resources_kernel(gso_context *ctx, gso_resources *resources,
                                const gso_kernel_desc *desc, gso_kernel *kernel)
{
    const char *key = desc->source.code;
    const size_t key_size = strlen(key);
    gso_kernel *cached = gso_cache_find(&resources->kernels, key, key_size);
    if (cached) {
        *kernel = *cached;
        return GSO_OK;
    }
    gso_kernel_desc internal = *desc;
    internal.internal = true;
    *kernel = gso_kernel_create(ctx, &internal);
    if (!kernel->id) {
        return gso_last_error(ctx)->code;
    }
    cached = gso_cache_insert(&resources->kernels, key, key_size);
    if (!cached) {
        gso_kernel_destroy(ctx, *kernel);
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "compositor: out of memory");
    }
    *cached = *kernel;
    return GSO_OK;
}
