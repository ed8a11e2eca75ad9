#ifndef GESSO_CORE_STREAM_H
#define GESSO_CORE_STREAM_H

#include "core/object.h"
#include "gl/resources.h"

#include <gesso/stream.h>

typedef struct gso_stream_data gso_stream_data;

extern const gso_core_type gso_stream_type;

/* The rest is for the context's own streams. It does not check the context again, which can take a
 * system call. */

/* Creates one, unless `*stream` already is one. */
gso_result gso_stream_ensure(gso_context *ctx, gso_stream_data **stream, unsigned usage,
                             const char *label);

typedef struct gso_stream_place {
    const gso_gl_buffer *buffer;
    size_t offset;
} gso_stream_place;

/* As gso_stream_map(), _commit(), _write() and _advance(). */
void *gso_stream_open(gso_context *ctx, gso_stream_data *stream, size_t size,
                      gso_stream_place *place);
void gso_stream_close(gso_context *ctx, gso_stream_data *stream, size_t used);
gso_result gso_stream_append(gso_context *ctx, gso_stream_data *stream, const void *data,
                             size_t size, gso_stream_place *place);
void gso_stream_retire(gso_context *ctx, gso_stream_data *stream);

/* Names the chunk being filled, and is never 0 or repeated while there is one. Until it changes,
 * what was written under it stays valid, even across an advance. */
uint64_t gso_stream_epoch(const gso_stream_data *stream);

#endif
