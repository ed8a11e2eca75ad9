#ifndef GESSO_CORE_STREAM_H
#define GESSO_CORE_STREAM_H

#include "core/object.h"

#include <gesso/stream.h>

extern const gso_core_type gso_stream_type;

/* Creates one of the context's own streams, unless `*stream` already is one. */
gso_result gso_stream_ensure(gso_context *ctx, gso_stream *stream, unsigned usage,
                             const char *label);

/* Names the chunk being filled, and is never 0 or repeated while there is one. Until it changes,
 * what was written under it stays valid, even across an advance. */
uint64_t gso_stream_epoch(gso_context *ctx, gso_stream stream);

#endif
