#ifndef GESSO_CORE_BUFFER_H
#define GESSO_CORE_BUFFER_H

#include "core/contents.h"
#include "core/hazard.h"
#include "core/object.h"

typedef struct gso_buffer_data {
    gso_gl_buffer gl;
    unsigned usage;
    gso_hazard hazard;
    gso_contents contents;
    unsigned char *copy; /* with keep_copy */
    gso_buffer_reload_fn reload;
} gso_buffer_data;

extern const gso_core_type gso_buffer_type;

/* A buffer that can be used now, or NULL with the error set. Does not check the context. */
gso_buffer_data *gso_buffer_get(gso_context *ctx, gso_buffer buffer);

/* Takes it back to what a reload function first finds: its kept copy, or zeroes. */
gso_result gso_buffer_reset(gso_context *ctx, gso_buffer_data *buffer);

/* The same for a range, whose size is filled in if it was 0. `usage` is a flag that the buffer must
 * have, or 0; `action` names the access in messages. */
gso_buffer_data *gso_buffer_get_range(gso_context *ctx, gso_buffer_range *range, unsigned usage,
                                      const char *action);

gso_result gso_buffer_check_span(gso_context *ctx, const gso_buffer_data *buffer, size_t offset,
                                 size_t size, const char *action);

/* Refuses a buffer that belongs to a stream. */
gso_result gso_buffer_check_writable(gso_context *ctx, const gso_buffer_data *buffer);

/* Refuses an index buffer, where indices cannot be copied to or from anything else. */
gso_result gso_buffer_check_may_share(gso_context *ctx, const gso_buffer_data *buffer);

/* Fills in the default, and refuses what the profile cannot do. */
gso_result gso_buffer_resolve_usage(gso_context *ctx, const void *object, unsigned *usage);

/* An internal buffer for a stream, or the null handle. */
gso_buffer gso_buffer_create_chunk(gso_context *ctx, unsigned usage, size_t size,
                                   const char *label);

#endif
