/* A stream is a queue of chunks, each an internal buffer that is filled once from start to end.
 * With persistent mapping a chunk is reused after its fence; without, it is orphaned at once. */
#include "core/stream.h"

#include "base/numbers.h"
#include "core/buffer.h"
#include "core/context.h"

#include <string.h>

enum {
    DEFAULT_CHUNK_SIZE = 1 << 20,
    DEFAULT_MAX_SIZE = 64 << 20,
    MIN_ALIGNMENT = 16
};

typedef struct chunk {
    gso_buffer handle;
    gso_buffer_data *buffer;
    gso_gl_fence fence;
    bool unused;
} chunk;

struct gso_stream_data {
    unsigned usage;
    size_t alignment;
    size_t chunk_size;
    size_t max_size; /* 0 for the default */
    /* Every stream needs a second chunk once the first is full. A frame may fill a short one, and
     * three frames in flight then reach into four. An engine's stream has them from the start, so
     * that no frame long after the first has to allocate. A memory budget saves the fourth. */
    size_t spare_count;

    /* Oldest first. The first `retired_count` get no more work; the last may be being filled. */
    chunk *chunks;
    size_t chunk_count;
    size_t chunk_capacity;
    size_t retired_count;
    bool filling;
    size_t used; /* of the chunk being filled */
    uint64_t epoch;

    bool mapped;
    size_t mapped_size;
    unsigned char *staging; /* stands in for the mapping on the floor profiles */
    size_t staging_capacity;
};

static chunk take_oldest(gso_context *ctx, gso_stream_data *stream)
{
    assert(stream->chunk_count > 0);
    chunk oldest = stream->chunks[0];
    gso_gl_fence_delete(ctx->gl, &oldest.fence);
    stream->chunk_count--;
    stream->retired_count -= stream->retired_count > 0;
    memmove(stream->chunks, stream->chunks + 1, stream->chunk_count * sizeof(chunk));
    return oldest;
}

static void destroy_chunk(gso_context *ctx, chunk old)
{
    gso_handle_drop(ctx, old.handle.id);
    gso_object_release(ctx, old.buffer);
}

static void release_stream(gso_context *ctx, void *data)
{
    gso_stream_data *stream = data;
    while (stream->chunk_count > 0) {
        destroy_chunk(ctx, take_oldest(ctx, stream));
    }
    stream->filling = false;
    stream->mapped = false;
}

static void destroy_stream(gso_context *ctx, void *data)
{
    gso_stream_data *stream = data;
    release_stream(ctx, stream);
    gso_deallocate(&ctx->allocator, stream->chunks);
    gso_deallocate(&ctx->allocator, stream->staging);
}

static void trim_stream(gso_context *ctx, void *data)
{
    gso_stream_data *stream = data;
    while (stream->retired_count > 0) {
        destroy_chunk(ctx, take_oldest(ctx, stream));
    }
    if (!stream->mapped) {
        gso_deallocate(&ctx->allocator, stream->staging);
        stream->staging = NULL;
        stream->staging_capacity = 0;
    }
}

const gso_core_type gso_stream_type = {
    {"stream", sizeof(gso_stream_data), destroy_stream, .trim = trim_stream}, release_stream};

static gso_result set_up(gso_context *ctx, gso_stream_data *stream, const gso_stream_desc *desc)
{
    const gso_capabilities *capabilities = ctx->capabilities;
    stream->usage = desc->usage ? desc->usage : GSO_BUFFER_VERTEX;
    stream->chunk_size = desc->chunk_size ? desc->chunk_size : DEFAULT_CHUNK_SIZE;
    stream->max_size = desc->max_size;
    if (desc->internal && !desc->max_size) {
        const size_t for_short_chunks = ctx->memory_budget ? 2 : 3;
        stream->spare_count = stream->chunk_size < DEFAULT_CHUNK_SIZE ? for_short_chunks : 1;
    }
    stream->alignment = MIN_ALIGNMENT;
    if (stream->usage & GSO_BUFFER_UNIFORM) {
        stream->alignment = gso_max_size(stream->alignment, capabilities->uniform_offset_alignment);
    }
    if (stream->usage & GSO_BUFFER_STORAGE) {
        stream->alignment = gso_max_size(stream->alignment, capabilities->storage_offset_alignment);
    }
    return gso_buffer_resolve_usage(ctx, stream, &stream->usage);
}

gso_stream gso_stream_create(gso_context *ctx, const gso_stream_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_stream_desc);
    uint64_t id = 0;
    gso_stream_data *stream =
        GSO_OBJECT_FROM_DESC(ctx, &gso_stream_type.base, desc, desc->internal, &id);
    return (gso_stream){stream ? gso_object_keep_if(ctx, id, set_up(ctx, stream, desc)) : 0};
}

gso_result gso_stream_destroy(gso_context *ctx, gso_stream stream)
{
    return gso_object_destroy(ctx, &gso_stream_type.base, stream.id);
}

gso_result gso_stream_ensure(gso_context *ctx, gso_stream_data **stream, unsigned usage,
                             const char *label)
{
    if (*stream) {
        return GSO_OK;
    }
    const gso_stream created = gso_stream_create(
        ctx, &(gso_stream_desc){.usage = usage, .label = label, .internal = true});
    if (!created.id) {
        return gso_context_failure(ctx);
    }
    *stream = gso_object_retain(gso_object_get(ctx, &gso_stream_type.base, created.id));
    return GSO_OK;
}

uint64_t gso_stream_epoch(const gso_stream_data *stream)
{
    return stream && stream->filling ? stream->epoch : 0;
}

static bool may_grow(const gso_stream_data *stream, size_t size)
{
    size_t total = 0;
    for (size_t index = 0; index < stream->chunk_count; index++) {
        total += stream->chunks[index].buffer->gl.size;
    }
    return stream->max_size ? total < stream->max_size
                            : total < DEFAULT_MAX_SIZE || total / 3 < size;
}

/* Sets `*reused` to an old chunk of at least `size` bytes, unless a new one is the better choice.
 */
static gso_result reclaim(gso_context *ctx, gso_stream_data *stream, size_t size, chunk *reused)
{
    while (stream->retired_count > 0) {
        gso_gl_fence fence = stream->chunks[0].fence;
        if (fence && gso_gl_fence_wait(ctx->gl, fence, 0.0) != GSO_OK) {
            if (!gso_gl_is_lost(ctx->gl) && may_grow(stream, size)) {
                return GSO_OK;
            }
            ctx->stats.stream_waits++;
            GSO_TRY(gso_gl_is_lost(ctx->gl) ? gso_context_fail_lost(ctx)
                                            : gso_context_wait_for(ctx, fence));
        }
        const bool is_safe =
            fence || stream->chunks[0].unused || !ctx->capabilities->persistent_mapping;
        const chunk oldest = take_oldest(ctx, stream);
        if (is_safe && oldest.buffer->gl.size >= size) {
            *reused = oldest;
            return GSO_OK;
        }
        destroy_chunk(ctx, oldest);
    }
    return GSO_OK;
}

static gso_result create_chunk(gso_context *ctx, const gso_stream_data *stream, size_t size,
                               chunk *created)
{
    created->handle = gso_buffer_create_chunk(ctx, stream->usage, size, gso_object_label(stream));
    if (!created->handle.id) {
        return gso_context_failure(ctx);
    }
    gso_object_lend(ctx, created->handle.id);
    created->buffer = gso_object_retain(gso_buffer_get(ctx, created->handle));
    return GSO_OK;
}

static gso_result add_spare_chunks(gso_context *ctx, gso_stream_data *stream)
{
    while (stream->chunk_count < stream->spare_count) {
        chunk spare = {.unused = true};
        GSO_TRY(create_chunk(ctx, stream, stream->chunk_size, &spare));
        stream->chunks[stream->chunk_count++] = spare;
        stream->retired_count++;
    }
    return GSO_OK;
}

static gso_result start_chunk(gso_context *ctx, gso_stream_data *stream, size_t needed)
{
    if (!GSO_RESERVE(&ctx->allocator, stream->chunks, stream->chunk_capacity,
                     stream->chunk_count + stream->spare_count + 1)) {
        return gso_object_outcome(ctx, stream, GSO_ERROR_OUT_OF_MEMORY);
    }
    const size_t size = gso_max_size(needed, stream->chunk_size);
    chunk next = {0};
    const bool is_first = stream->chunk_count == 0 && size == stream->chunk_size;
    GSO_TRY(is_first ? add_spare_chunks(ctx, stream) : reclaim(ctx, stream, size, &next));
    next.unused = false;
    if (!next.buffer) {
        GSO_TRY(create_chunk(ctx, stream, size, &next));
    } else if (!next.buffer->gl.mapped) {
        const gso_result result = gso_gl_buffer_orphan(ctx->gl, &next.buffer->gl, NULL);
        if (result != GSO_OK) {
            destroy_chunk(ctx, next);
            return gso_object_outcome(ctx, stream, result);
        }
    }
    stream->chunks[stream->chunk_count++] = next;
    stream->filling = true;
    stream->used = 0;
    stream->epoch++;
    return GSO_OK;
}

static const chunk *current_chunk(const gso_stream_data *stream)
{
    assert(stream->filling && stream->retired_count < stream->chunk_count);
    return &stream->chunks[stream->chunk_count - 1];
}

static bool has_room(const gso_stream_data *stream, size_t size)
{
    const size_t capacity = stream->filling ? current_chunk(stream)->buffer->gl.size : 0;
    return stream->used < capacity && size <= capacity - stream->used;
}

static gso_result reserve(gso_context *ctx, gso_stream_data *stream, size_t size,
                          gso_stream_place *place)
{
    if (stream->mapped) {
        return gso_object_fail(ctx, stream, GSO_ERROR_INVALID_STATE,
                               "it is already mapped; commit that range first");
    }
    if (size == 0) {
        return gso_object_fail(ctx, stream, GSO_ERROR_INVALID_ARGUMENT, "the size to map is 0");
    }
    if (!has_room(stream, size)) {
        GSO_TRY(start_chunk(ctx, stream, size));
    }
    stream->mapped_size = size;
    *place = (gso_stream_place){&current_chunk(stream)->buffer->gl, stream->used};
    return GSO_OK;
}

/* `data` is NULL for bytes that are already in place. */
static void fill(gso_context *ctx, gso_stream_data *stream, const void *data, size_t size)
{
    gso_gl_buffer *buffer = &current_chunk(stream)->buffer->gl;
    assert(size <= stream->mapped_size && stream->used + size <= buffer->size);
    if (data && buffer->mapped) {
        memcpy((char *)buffer->mapped + stream->used, data, size);
    } else if (data && size > 0) {
        gso_gl_buffer_append(ctx->gl, buffer, stream->used, data, size);
    }
    stream->used = gso_round_up(stream->used + size, stream->alignment);
    ctx->stats.bytes_uploaded += size;
}

void *gso_stream_open(gso_context *ctx, gso_stream_data *stream, size_t size,
                      gso_stream_place *place)
{
    if (reserve(ctx, stream, size, place) != GSO_OK) {
        return NULL;
    }
    char *mapping = current_chunk(stream)->buffer->gl.mapped;
    if (!mapping && !GSO_RESERVE(&ctx->allocator, stream->staging, stream->staging_capacity,
                                 gso_max_size(size, stream->chunk_size))) {
        gso_object_outcome(ctx, stream, GSO_ERROR_OUT_OF_MEMORY);
        return NULL;
    }
    stream->mapped = true;
    return mapping ? (void *)(mapping + stream->used) : (void *)stream->staging;
}

void gso_stream_close(gso_context *ctx, gso_stream_data *stream, size_t used)
{
    assert(stream->mapped);
    fill(ctx, stream, current_chunk(stream)->buffer->gl.mapped ? NULL : stream->staging, used);
    stream->mapped = false;
}

gso_result gso_stream_append(gso_context *ctx, gso_stream_data *stream, const void *data,
                             size_t size, gso_stream_place *place)
{
    GSO_TRY(reserve(ctx, stream, size, place));
    fill(ctx, stream, data, size);
    return GSO_OK;
}

void gso_stream_retire(gso_context *ctx, gso_stream_data *stream)
{
    /* A chunk too full for another such map is fenced now, rather than a batch later. */
    if (!stream->mapped && !has_room(stream, stream->mapped_size)) {
        stream->filling = false;
    }
    for (; stream->retired_count + stream->filling < stream->chunk_count; stream->retired_count++) {
        if (ctx->capabilities->persistent_mapping) {
            stream->chunks[stream->retired_count].fence = gso_gl_fence_insert(ctx->gl);
        }
    }
}

void *gso_stream_map(gso_context *ctx, gso_stream stream, size_t size, gso_buffer_range *range)
{
    gso_stream_data *data = gso_object_use(ctx, &gso_stream_type.base, stream.id);
    if (!data || !gso_context_require(ctx, range, "the range")) {
        return NULL;
    }
    gso_stream_place place = {0};
    void *memory = gso_stream_open(ctx, data, size, &place);
    if (memory) {
        *range = (gso_buffer_range){current_chunk(data)->handle, place.offset, size};
    }
    return memory;
}

gso_result gso_stream_commit(gso_context *ctx, gso_stream stream, size_t used)
{
    gso_stream_data *data = gso_object_use(ctx, &gso_stream_type.base, stream.id);
    if (!data) {
        return gso_context_failure(ctx);
    }
    if (!data->mapped) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_STATE, "it is not mapped");
    }
    if (used > data->mapped_size) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                               "commit of %zu bytes passes the %zu that were mapped", used,
                               data->mapped_size);
    }
    gso_stream_close(ctx, data, used);
    return GSO_OK;
}

gso_result gso_stream_write(gso_context *ctx, gso_stream stream, const void *data, size_t size,
                            gso_buffer_range *range)
{
    if (!gso_context_require(ctx, data, "the data to write")) {
        return GSO_ERROR_INVALID_ARGUMENT;
    }
    gso_stream_data *target = gso_object_use(ctx, &gso_stream_type.base, stream.id);
    if (!target || !gso_context_require(ctx, range, "the range")) {
        return gso_context_failure(ctx);
    }
    gso_stream_place place = {0};
    GSO_TRY(gso_stream_append(ctx, target, data, size, &place));
    *range = (gso_buffer_range){current_chunk(target)->handle, place.offset, size};
    return GSO_OK;
}

gso_result gso_stream_advance(gso_context *ctx, gso_stream stream)
{
    gso_stream_data *data = gso_object_use(ctx, &gso_stream_type.base, stream.id);
    if (!data) {
        return gso_context_failure(ctx);
    }
    gso_stream_retire(ctx, data);
    return GSO_OK;
}
