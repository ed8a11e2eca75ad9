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

static void trim(gso_context *ctx, void *data)
{
    gso_resources *resources = data;
    const gso_allocator *allocator = gso_context_allocator(ctx);
    gso_pool_clear(ctx, &resources->textures);
    gso_variant_cache_clear(&resources->kernels);
    gso_deallocate(allocator, resources->plans.items);
    gso_deallocate(allocator, resources->stages.items);
    gso_deallocate(allocator, resources->order.items);
    gso_deallocate(allocator, resources->bindings.items);
    *resources = (gso_resources){0};
}

static const gso_object_type resources_type = {
    .name = "compositor cache",
    .size = sizeof(gso_resources),
    .destroy = trim,
    .trim = trim,
};

gso_resources *gso_resources_get(gso_context *ctx)
{
    gso_resources *resources = gso_object_singleton(ctx, &resources_type);
    if (resources && !resources->textures.label) {
        resources->textures = (gso_pool){"compositor", .max_idle_rounds = MAX_IDLE_RENDERS};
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
    const gso_pool_texture_key key = {lease->format, lease->width, lease->height};
    if (!gso_pool_has_texture(&resources->textures, key)) {
        gso_pool_trim(ctx, &resources->textures, room);
    }
    return gso_pool_acquire_texture(ctx, &resources->textures, key, &lease->texture);
}

void gso_lease_end(gso_resources *resources, gso_lease *lease)
{
    gso_pool_release(&resources->textures, lease->texture.id);
    *lease = (gso_lease){0};
}

void gso_resources_end_render(gso_context *ctx, gso_resources *resources)
{
    gso_pool_end_round(ctx, &resources->textures);
    gso_pool_trim(ctx, &resources->textures, MAX_IDLE_BYTES);
}

static uint64_t build_kernel(gso_context *ctx, const void *key, void *desc)
{
    (void)key;
    return gso_kernel_create(ctx, desc).id;
}

static void destroy_kernel(gso_context *ctx, uint64_t id)
{
    gso_kernel_destroy(ctx, (gso_kernel){id});
}

gso_result gso_resources_kernel_by_key(gso_context *ctx, gso_resources *resources, const void *key,
                                       size_t key_size, const gso_kernel_desc *desc,
                                       gso_kernel *kernel)
{
    static const gso_variant_type type = {build_kernel, destroy_kernel, MAX_KERNELS};
    gso_kernel_desc internal = *desc;
    internal.internal = true;
    return gso_variant_cache_get(ctx, &resources->kernels, &type, key, key_size, &internal,
                                 &kernel->id);
}

gso_result gso_resources_kernel(gso_context *ctx, gso_resources *resources,
                                const gso_kernel_desc *desc, gso_kernel *kernel)
{
    const char *code = desc->source.code;
    return gso_resources_kernel_by_key(ctx, resources, code, strlen(code), desc, kernel);
}
