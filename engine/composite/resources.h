/* What a context keeps from one render to the next: textures, kernels and working memory. */
#ifndef GESSO_COMPOSITE_RESOURCES_H
#define GESSO_COMPOSITE_RESOURCES_H

#include "kit/pool.h"
#include "kit/programs.h"

#include <gesso/kernel.h>

/* A texture on loan, at least as large as was asked for. */
typedef struct gso_lease {
    gso_texture texture;
    gso_format format;
    int width;
    int height;
} gso_lease;

/* A growing array, for GSO_RESERVE. */
#define GSO_LIST(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

typedef struct gso_resources {
    gso_pool textures;
    gso_variant_cache kernels;

    /* Only the memory of these outlasts a render. */
    GSO_LIST(struct gso_node_plan) plans;
    GSO_LIST(struct gso_stage_plan) stages;
    GSO_LIST(int) order;
    GSO_LIST(gso_binding) bindings;
} gso_resources;

/* NULL, with the error set, on failure. */
gso_resources *gso_resources_get(gso_context *ctx);

/* What would be lent for this need. Sizes are rounded up, so that similar needs share textures. */
gso_lease gso_lease_describe(const gso_context *ctx, gso_format format, int width, int height);
uint64_t gso_lease_bytes(const gso_lease *lease);

/* Gives a described lease its texture. Idle ones are freed until they take at most `room` bytes. */
gso_result gso_lease_fill(gso_context *ctx, gso_resources *resources, gso_lease *lease,
                          uint64_t room);

/* Takes the texture back, if there is one, and zeroes the lease. */
void gso_lease_end(gso_resources *resources, gso_lease *lease);

/* Takes back every texture, and frees those that recent renders had no use for. */
void gso_resources_end_render(gso_context *ctx, gso_resources *resources);

/* Find or compile a kernel. The key, or else the desc's code, must tell all descs apart. */
gso_result gso_resources_kernel_by_key(gso_context *ctx, gso_resources *resources, const void *key,
                                       size_t key_size, const gso_kernel_desc *desc,
                                       gso_kernel *kernel);
gso_result gso_resources_kernel(gso_context *ctx, gso_resources *resources,
                                const gso_kernel_desc *desc, gso_kernel *kernel);

#endif
