#include "kit/pool.h"

#include "base/error.h"
#include "base/memory.h"

#include <gesso/context.h>
#include <gesso/extension.h>

#include <assert.h>
#include <string.h>

enum {
    MAX_IDLE_ENTRIES = 64,
    MAX_OVERSIZE = 4
};

typedef enum entry_kind {
    TEXTURE,
    TARGET,
    BUFFER
} entry_kind;

/* What must be equal for one entry to stand in for another. */
typedef struct entry_layout {
    entry_kind kind;
    gso_format colors[GSO_POOL_MAX_COLORS];
    gso_format depth;
    gso_alpha_mode alpha_mode;
    int width;
    int level_count;
    int samples;
    int sampled_depth;
} entry_layout;

static_assert(sizeof(entry_layout) == 10 * sizeof(int), "it is compared as bytes, so no padding");

struct gso_pool_entry {
    entry_layout layout;
    size_t length;              /* rows, or a buffer's bytes */
    gso_pooled_target surfaces; /* a lone texture is the first colour */
    gso_buffer buffer;
    uint64_t id; /* by which it is released */
    uint64_t bytes;
    uint64_t last_round;
    uint64_t released_at;
    bool in_use;
};

static void destroy_objects(gso_context *ctx, gso_pool_entry *entry)
{
    gso_target_destroy(ctx, entry->surfaces.target);
    for (int index = 0; index < GSO_POOL_MAX_COLORS; index++) {
        gso_texture_destroy(ctx, entry->surfaces.colors[index]);
    }
    gso_texture_destroy(ctx, entry->surfaces.depth);
    gso_buffer_destroy(ctx, entry->buffer);
    *entry = (gso_pool_entry){.layout = entry->layout, .length = entry->length};
}

static void remove_entry(gso_context *ctx, gso_pool *pool, gso_pool_entry *entry)
{
    destroy_objects(ctx, entry);
    *entry = pool->entries[--pool->count];
}

static gso_result outcome(gso_context *ctx, uint64_t id)
{
    return id ? GSO_OK : gso_last_error(ctx)->code;
}

static gso_result create_texture(gso_context *ctx, const gso_pool *pool, gso_pool_entry *entry,
                                 gso_format format, gso_texture *texture)
{
    const gso_texture_desc desc = {
        .format = format,
        .width = entry->layout.width,
        .height = (int)entry->length,
        .level_count = texture == entry->surfaces.colors ? entry->layout.level_count : 1,
        .alpha_mode = entry->layout.alpha_mode,
        .uninitialized = true,
        .label = pool->label,
        .internal = true,
    };
    *texture = gso_texture_create(ctx, &desc);
    const uint64_t bytes = gso_format_size(format, desc.width, desc.height, 1);
    entry->bytes += desc.level_count == 1 ? bytes : bytes + bytes / 3;
    return outcome(ctx, texture->id);
}

static uint64_t renderbuffer_bytes(const gso_pool_entry *entry, gso_format format, bool has_texture)
{
    const entry_layout *layout = &entry->layout;
    return format && (layout->samples > 1 || !has_texture)
               ? gso_format_size(format, layout->width, (int)entry->length, layout->samples)
               : 0;
}

static gso_result create_target(gso_context *ctx, const gso_pool *pool, gso_pool_entry *entry)
{
    const entry_layout *layout = &entry->layout;
    gso_pooled_target *surfaces = &entry->surfaces;
    gso_target_desc desc = {
        .width = layout->width,
        .height = (int)entry->length,
        .depth_only = !layout->colors[0],
        .samples = layout->samples,
        .label = pool->label,
        .internal = true,
    };
    for (int index = 0; index < GSO_POOL_MAX_COLORS && layout->colors[index]; index++) {
        GSO_TRY(create_texture(ctx, pool, entry, layout->colors[index], &surfaces->colors[index]));
        desc.colors[index].texture = surfaces->colors[index];
        entry->bytes += renderbuffer_bytes(entry, layout->colors[index], true);
    }
    if (layout->sampled_depth) {
        GSO_TRY(create_texture(ctx, pool, entry, layout->depth, &surfaces->depth));
        desc.depth.texture = surfaces->depth;
    } else {
        desc.depth.format = layout->depth;
    }
    entry->bytes += renderbuffer_bytes(entry, layout->depth, layout->sampled_depth);
    surfaces->target = gso_target_create(ctx, &desc);
    return outcome(ctx, surfaces->target.id);
}

/* On failure, nothing is left of them. */
static gso_result create_objects(gso_context *ctx, const gso_pool *pool, gso_pool_entry *entry)
{
    gso_result result;
    if (entry->layout.kind == TEXTURE) {
        result = create_texture(ctx, pool, entry, entry->layout.colors[0], entry->surfaces.colors);
        entry->id = entry->surfaces.colors[0].id;
    } else if (entry->layout.kind == TARGET) {
        result = create_target(ctx, pool, entry);
        entry->id = entry->surfaces.target.id;
    } else {
        const gso_buffer_desc desc = {
            .size = entry->length, .uninitialized = true, .label = pool->label, .internal = true};
        entry->buffer = gso_buffer_create(ctx, &desc);
        entry->bytes = entry->length;
        entry->id = entry->buffer.id;
        result = outcome(ctx, entry->id);
    }
    if (result != GSO_OK) {
        destroy_objects(ctx, entry);
    }
    return result;
}

/* The smallest idle entry that will do, and of those the one that was released last. */
static gso_pool_entry *find_idle(const gso_pool *pool, const gso_pool_entry *wanted,
                                 bool may_be_longer)
{
    gso_pool_entry *best = NULL;
    for (size_t index = 0; index < pool->count; index++) {
        gso_pool_entry *entry = &pool->entries[index];
        const bool fits = may_be_longer ? entry->length >= wanted->length &&
                                              entry->length / MAX_OVERSIZE <= wanted->length
                                        : entry->length == wanted->length;
        if (entry->in_use || !fits ||
            memcmp(&entry->layout, &wanted->layout, sizeof entry->layout) != 0) {
            continue;
        }
        if (!best || entry->length < best->length ||
            (entry->length == best->length && entry->released_at > best->released_at)) {
            best = entry;
        }
    }
    return best;
}

typedef struct idle_summary {
    gso_pool_entry *oldest;
    size_t count;
    uint64_t bytes;
} idle_summary;

/* Of the idle entries that were last used before a round. */
static idle_summary summarize_idle(const gso_pool *pool, uint64_t before_round)
{
    idle_summary idle = {0};
    for (size_t index = 0; index < pool->count; index++) {
        gso_pool_entry *entry = &pool->entries[index];
        if (entry->in_use || entry->last_round >= before_round) {
            continue;
        }
        idle.count++;
        idle.bytes += entry->bytes;
        if (!idle.oldest || entry->released_at < idle.oldest->released_at) {
            idle.oldest = entry;
        }
    }
    return idle;
}

/* Returns whether it freed any. */
static bool free_idle(gso_context *ctx, gso_pool *pool, uint64_t before_round, uint64_t max_bytes)
{
    const size_t count = pool->count;
    idle_summary idle = summarize_idle(pool, before_round);
    while (idle.oldest && (idle.bytes > max_bytes || idle.count > MAX_IDLE_ENTRIES)) {
        remove_entry(ctx, pool, idle.oldest);
        idle = summarize_idle(pool, before_round);
    }
    return pool->count < count;
}

static gso_result add_entry(gso_context *ctx, gso_pool *pool, gso_pool_entry entry)
{
    free_idle(ctx, pool, UINT64_MAX, UINT64_MAX);
    if (!GSO_RESERVE(gso_context_allocator(ctx), pool->entries, pool->capacity, pool->count + 1)) {
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "%s: out of memory", pool->label);
    }
    gso_result result = create_objects(ctx, pool, &entry);
    /* Idle entries may be what fills the GPU's memory, or the context's budget. */
    const bool lacks_room = result == GSO_ERROR_OUT_OF_MEMORY || result == GSO_ERROR_LIMIT;
    if (lacks_room && free_idle(ctx, pool, UINT64_MAX, 0)) {
        result = create_objects(ctx, pool, &entry);
    }
    GSO_TRY(result);
    pool->entries[pool->count++] = entry;
    return GSO_OK;
}

/* Fills in the objects of `wanted`. */
static gso_result acquire(gso_context *ctx, gso_pool *pool, gso_pool_entry *wanted,
                          bool may_be_longer)
{
    assert(pool->label);
    gso_pool_entry *entry = find_idle(pool, wanted, may_be_longer);
    if (!entry) {
        GSO_TRY(add_entry(ctx, pool, *wanted));
        entry = &pool->entries[pool->count - 1];
    }
    entry->in_use = true;
    entry->last_round = pool->round;
    *wanted = *entry;
    return GSO_OK;
}

static gso_pool_entry describe_texture(gso_pool_texture_key key)
{
    return (gso_pool_entry){
        .layout = {.kind = TEXTURE,
                   .colors = {key.format},
                   .alpha_mode = key.alpha_mode,
                   .width = key.width,
                   .level_count = key.level_count ? key.level_count : 1},
        .length = (size_t)key.height,
    };
}

gso_result gso_pool_acquire_texture(gso_context *ctx, gso_pool *pool, gso_pool_texture_key key,
                                    gso_texture *texture)
{
    gso_pool_entry entry = describe_texture(key);
    const gso_result result = acquire(ctx, pool, &entry, key.may_be_taller);
    *texture = entry.surfaces.colors[0];
    return result;
}

bool gso_pool_has_texture(const gso_pool *pool, gso_pool_texture_key key)
{
    const gso_pool_entry entry = describe_texture(key);
    return find_idle(pool, &entry, key.may_be_taller) != NULL;
}

gso_result gso_pool_acquire_target(gso_context *ctx, gso_pool *pool, gso_pool_target_key key,
                                   gso_pooled_target *target)
{
    assert(key.depth || (key.colors[0] && !key.sampled_depth));
    gso_pool_entry entry = {
        .layout = {.kind = TARGET,
                   .colors = {key.colors[0], key.colors[1], key.colors[2]},
                   .depth = key.depth,
                   .alpha_mode = GSO_ALPHA_PREMULTIPLIED,
                   .width = key.width,
                   .level_count = key.level_count ? key.level_count : 1,
                   .samples = key.samples ? key.samples : 1,
                   .sampled_depth = key.sampled_depth},
        .length = (size_t)key.height,
    };
    const gso_result result = acquire(ctx, pool, &entry, false);
    *target = entry.surfaces;
    return result;
}

gso_result gso_pool_acquire_buffer(gso_context *ctx, gso_pool *pool, size_t size,
                                   gso_buffer *buffer)
{
    gso_pool_entry entry = {.layout.kind = BUFFER, .length = size};
    const gso_result result = acquire(ctx, pool, &entry, true);
    *buffer = entry.buffer;
    return result;
}

static void release(gso_pool *pool, gso_pool_entry *entry)
{
    if (entry->in_use) {
        entry->in_use = false;
        entry->released_at = ++pool->clock;
    }
}

void gso_pool_release(gso_pool *pool, uint64_t id)
{
    for (size_t index = 0; index < pool->count; index++) {
        if (pool->entries[index].id == id) {
            release(pool, &pool->entries[index]);
            return;
        }
    }
    assert(id == 0);
}

void gso_pool_end_round(gso_context *ctx, gso_pool *pool)
{
    for (size_t index = 0; index < pool->count; index++) {
        release(pool, &pool->entries[index]);
    }
    if (pool->max_idle_rounds > 0 && pool->round >= pool->max_idle_rounds) {
        free_idle(ctx, pool, pool->round - pool->max_idle_rounds + 1, 0);
    }
    if (pool->max_spare_bytes > 0) {
        free_idle(ctx, pool, pool->round, pool->max_spare_bytes);
    }
    pool->round++;
}

void gso_pool_trim(gso_context *ctx, gso_pool *pool, uint64_t max_idle_bytes)
{
    free_idle(ctx, pool, UINT64_MAX, max_idle_bytes);
}

void gso_pool_clear(gso_context *ctx, gso_pool *pool)
{
    for (size_t index = 0; index < pool->count; index++) {
        destroy_objects(ctx, &pool->entries[index]);
    }
    gso_deallocate(gso_context_allocator(ctx), pool->entries);
    *pool = (gso_pool){pool->label, pool->max_idle_rounds, pool->max_spare_bytes};
}
