/* Streams: data that is written once and used once, without stalling on the GPU.
 *
 *     gso_buffer_range range;
 *     vertex *vertices = gso_stream_map(ctx, stream, size, &range);
 *     ... fill in the vertices ...
 *     gso_stream_commit(ctx, stream, size);
 *     ... draw from `range` ...
 *     gso_stream_advance(ctx, stream);
 */
#ifndef GESSO_STREAM_H
#define GESSO_STREAM_H

#include <gesso/buffer.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_stream {
    uint64_t id;
} gso_stream;

typedef struct gso_stream_desc {
    unsigned usage;    /* gso_buffer_usage flags. Default: GSO_BUFFER_VERTEX */
    size_t chunk_size; /* the stream grows by this much, or by what one map asks. Default: 1 MiB */
    /* With this much waiting for the GPU, the stream waits too instead of growing.
     * Default: 64 MiB, or three chunks if that is more. */
    size_t max_size;
    const char *label;
    bool internal;
    uint64_t reserved[8];
} gso_stream_desc;

GSO_API gso_stream gso_stream_create(gso_context *ctx, const gso_stream_desc *desc);
GSO_API gso_result gso_stream_destroy(gso_context *ctx, gso_stream stream);

/* Reserves `size` bytes, aligned for the stream's usage, and returns where to write them, or NULL.
 * The memory may be slow to read. `range` is where the GPU will find them. Other calls may be made
 * while it is mapped, but the stream maps one range at a time. */
GSO_API void *gso_stream_map(gso_context *ctx, gso_stream stream, size_t size,
                             gso_buffer_range *range);

/* Ends the map. The first `used` bytes go to the GPU and the rest return to the stream. */
GSO_API gso_result gso_stream_commit(gso_context *ctx, gso_stream stream, size_t used);

/* Map, copy and commit in one call. */
GSO_API gso_result gso_stream_write(gso_context *ctx, gso_stream stream, const void *data,
                                    size_t size, gso_buffer_range *range);

/* Says that all work using the ranges committed so far has been given. They become invalid, and
 * their memory is reused once the GPU is done with it. Cheap: call it after each batch or frame. */
GSO_API gso_result gso_stream_advance(gso_context *ctx, gso_stream stream);

GSO_END_DECLARATIONS

#endif
