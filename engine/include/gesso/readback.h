/* Readbacks: fetching GPU results without waiting for them. */
#ifndef GESSO_READBACK_H
#define GESSO_READBACK_H

#include <gesso/texture.h>

GSO_BEGIN_DECLARATIONS

/* A staging area for one transfer at a time. Keep two or three and use them in turn. */
typedef struct gso_readback {
    uint64_t id;
} gso_readback;

typedef struct gso_readback_desc {
    const char *label;
    bool internal;
    uint64_t reserved[8];
} gso_readback_desc;

GSO_API gso_readback gso_readback_create(gso_context *ctx, const gso_readback_desc *desc);
GSO_API gso_result gso_readback_destroy(gso_context *ctx, gso_readback readback);

/* Start fetching the contents as they are at this point in the work, in place of any earlier
 * transfer. A NULL region is all of level 0. Rows arrive packed. */
GSO_API gso_result gso_readback_start_buffer(gso_context *ctx, gso_readback readback,
                                             gso_buffer_range range);
GSO_API gso_result gso_readback_start_texture(gso_context *ctx, gso_readback readback,
                                              gso_texture texture,
                                              const gso_texture_region *region);

/* Whether collecting would return at once, with the bytes or with an error. */
GSO_API bool gso_readback_is_ready(gso_context *ctx, gso_readback readback);

/* Waits if need be, and copies the bytes out. `size` must be enough for them. */
GSO_API gso_result gso_readback_collect(gso_context *ctx, gso_readback readback, void *data,
                                        size_t size);

/* Waits if need be, and returns the bytes, in place where the profile allows; NULL on failure. Any
 * thread may read them, until the readback is started again or destroyed, or the context is lost.
 * `size` may be NULL. */
GSO_API const void *gso_readback_view(gso_context *ctx, gso_readback readback, size_t *size);

GSO_END_DECLARATIONS

#endif
