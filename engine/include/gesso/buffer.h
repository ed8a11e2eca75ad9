/* Buffers: bytes in GPU memory. */
#ifndef GESSO_BUFFER_H
#define GESSO_BUFFER_H

#include <gesso/base.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_buffer {
    uint64_t id;
} gso_buffer;

/* Any buffer can be written, read, copied, and copied to or from a texture. */
typedef enum gso_buffer_usage {
    GSO_BUFFER_VERTEX = 1 << 0,
    GSO_BUFFER_INDEX = 1 << 1, /* must stand alone without the shared_index_buffers capability */
    GSO_BUFFER_UNIFORM = 1 << 2,
    GSO_BUFFER_STORAGE = 1 << 3, /* for kernels, on every profile */
    GSO_BUFFER_INDIRECT = 1 << 4
} gso_buffer_usage;

/* Fills a buffer again after its context was lost and restored, as a gso_texture_reload_fn does. */
typedef gso_result (*gso_buffer_reload_fn)(gso_context *ctx, gso_buffer buffer, void *user);

typedef struct gso_buffer_desc {
    unsigned usage; /* gso_buffer_usage flags. Default: all but GSO_BUFFER_INDEX */
    size_t size;
    const void *data;   /* `size` bytes, or NULL for zeroes */
    bool uninitialized; /* skips the zeroes, when every byte will be written before it is read */
    bool dynamic;       /* a hint that the CPU will rewrite it often */
    bool keep_copy;     /* keeps what the CPU writes, to put back after a context loss */
    gso_buffer_reload_fn reload;
    void *reload_user; /* kept for the life of the buffer */
    const char *label;
    bool internal; /* another object owns it: it is in no scope and no leak report */
    uint64_t reserved[8];
} gso_buffer_desc;

typedef struct gso_buffer_info {
    unsigned usage;
    size_t size;
    const char *label;  /* valid while the buffer lives */
    bool contents_lost; /* a context loss zeroed it, and nothing has written to it since */
    uint64_t reserved[8];
} gso_buffer_info;

/* Part of a buffer. Where a range is an input, a size of 0 means "to the end". */
typedef struct gso_buffer_range {
    gso_buffer buffer;
    size_t offset;
    size_t size;
} gso_buffer_range;

GSO_API gso_buffer gso_buffer_create(gso_context *ctx, const gso_buffer_desc *desc);

/* Makes the handle stale at once. The storage lives on while another object uses it. As with
 * every destroy function, a null handle is ignored. */
GSO_API gso_result gso_buffer_destroy(gso_context *ctx, gso_buffer buffer);

/* A second, internal handle to the same storage, for an object that must keep it alive. */
GSO_API gso_buffer gso_buffer_share(gso_context *ctx, gso_buffer buffer);

GSO_API gso_result gso_buffer_get_info(gso_context *ctx, gso_buffer buffer, gso_buffer_info *info);

/* Work given earlier sees the old bytes, and later work the new. Rewriting part of a buffer that
 * is in use stalls some drivers: a stream is the tool for data that changes every frame. */
GSO_API gso_result gso_buffer_write(gso_context *ctx, gso_buffer buffer, size_t offset,
                                    const void *data, size_t size);

/* Waits for the GPU. readback.h reads without waiting. */
GSO_API gso_result gso_buffer_read(gso_context *ctx, gso_buffer buffer, size_t offset, void *data,
                                   size_t size);

/* Sets a range to zero. */
GSO_API gso_result gso_buffer_clear(gso_context *ctx, gso_buffer_range range);

/* Copies `source` on the GPU. The two ranges must not overlap. */
GSO_API gso_result gso_buffer_copy(gso_context *ctx, gso_buffer destination, size_t offset,
                                   gso_buffer_range source);

GSO_END_DECLARATIONS

#endif
