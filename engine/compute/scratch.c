#include "compute/scratch.h"

#include "base/numbers.h"
#include "compute/element_type.h"

#include <gesso/extension.h>

enum {
    SLOT_COUNT = 32,
    /* Small arrays all get one size, so that any of them can stand in for another. */
    MIN_WORDS = 8192,
    /* Beside what the latest job used, the pool keeps this much for other jobs. */
    MAX_SPARE_WORDS = 32 << 20
};

typedef struct slot {
    gso_array storage; /* `words` is its capacity; 0 for an empty slot */
    uint64_t last_job;
    bool lent;
} slot;

struct gso_scratch_pool {
    slot slots[SLOT_COUNT];
    uint64_t job;
};

static void empty_slot(gso_context *ctx, slot *entry)
{
    gso_buffer_destroy(ctx, entry->storage.buffer);
    gso_texture_destroy(ctx, entry->storage.texture);
    *entry = (slot){0};
}

static void empty_idle_slots(gso_context *ctx, void *data)
{
    gso_scratch_pool *pool = data;
    for (int index = 0; index < SLOT_COUNT; index++) {
        if (!pool->slots[index].lent) {
            empty_slot(ctx, &pool->slots[index]);
        }
    }
}

static const gso_object_type pool_type = {
    .name = "kernel scratch",
    .size = sizeof(gso_scratch_pool),
    .destroy = empty_idle_slots,
    .trim = empty_idle_slots,
};

gso_scratch_pool *gso_scratch_pool_get(gso_context *ctx)
{
    return gso_object_singleton(ctx, &pool_type);
}

/* The smallest idle storage that is large enough, and not wastefully so. */
static slot *find_fit(gso_scratch_pool *pool, bool wants_texture, size_t words)
{
    slot *best = NULL;
    for (int index = 0; index < SLOT_COUNT; index++) {
        slot *entry = &pool->slots[index];
        const size_t capacity = entry->storage.words;
        const bool fits = !entry->lent && (entry->storage.texture.id != 0) == wants_texture &&
                          capacity >= words && capacity / 4 <= words;
        if (fits && (!best || capacity < best->storage.words)) {
            best = entry;
        }
    }
    return best;
}

/* The idle slot that was used longest ago. Empty slots count as oldest, if they count at all. */
static slot *find_oldest(gso_scratch_pool *pool, bool allow_empty)
{
    slot *oldest = NULL;
    for (int index = 0; index < SLOT_COUNT; index++) {
        slot *entry = &pool->slots[index];
        const bool eligible = !entry->lent && (allow_empty || entry->storage.words > 0);
        if (eligible && (!oldest || entry->last_job < oldest->last_job)) {
            oldest = entry;
        }
    }
    return oldest;
}

static bool create_storage(gso_context *ctx, bool wants_texture, size_t words, gso_array *storage)
{
    *storage = (gso_array){.words = words};
    if (wants_texture) {
        const size_t row = gso_word_row(ctx);
        const gso_texture_desc desc = {
            .format = GSO_FORMAT_RGBA32UI,
            .width = (int)row,
            .height = (int)gso_divide_up(words, row * 4),
            .uninitialized = true,
            .label = "kernel scratch",
            .internal = true,
        };
        storage->texture = gso_texture_create(ctx, &desc);
        return storage->texture.id != 0;
    }
    const gso_buffer_desc desc = {
        .size = words * GSO_WORD_SIZE,
        .uninitialized = true,
        .label = "kernel scratch",
        .internal = true,
    };
    storage->buffer = gso_buffer_create(ctx, &desc);
    return storage->buffer.id != 0;
}

/* Sizes rise in steps of an eighth at most, so a count that creeps up seldom needs new storage. */
static size_t capacity_for(size_t words, size_t max_words)
{
    size_t step = 4;
    while (step * 16 <= words) {
        step *= 2;
    }
    const size_t rounded = gso_round_up(gso_max_size(words, MIN_WORDS), step);
    return gso_max_size(gso_min_size(rounded, max_words), gso_round_up(words, 4));
}

gso_result gso_scratch_borrow(gso_context *ctx, gso_scratch_pool *pool, gso_lowering lowering,
                              size_t words, gso_array *array)
{
    const bool wants_texture = lowering == GSO_LOWERING_FRAGMENT;
    const size_t capacity = capacity_for(words, gso_max_words(ctx, lowering));
    slot *entry = find_fit(pool, wants_texture, capacity);
    if (!entry) {
        entry = find_oldest(pool, true);
        if (!entry) {
            return gso_context_fail(ctx, GSO_ERROR_LIMIT, "more than %d scratch arrays are in use",
                                    SLOT_COUNT);
        }
        empty_slot(ctx, entry);
        gso_array storage;
        if (!create_storage(ctx, wants_texture, capacity, &storage)) {
            const gso_result result = gso_last_error(ctx)->code;
            empty_idle_slots(ctx, pool); /* so that trying again may succeed */
            return result;
        }
        entry->storage = storage;
    }
    entry->lent = true;
    entry->last_job = pool->job + 1;
    *array = entry->storage;
    array->words = words;
    return GSO_OK;
}

void gso_scratch_return(gso_scratch_pool *pool, gso_array array)
{
    for (int index = 0; index < SLOT_COUNT; index++) {
        slot *entry = &pool->slots[index];
        if (entry->storage.buffer.id == array.buffer.id &&
            entry->storage.texture.id == array.texture.id) {
            entry->lent = false;
        }
    }
}

void gso_scratch_return_all(gso_context *ctx, gso_scratch_pool *pool)
{
    pool->job++;
    size_t spare_words = 0;
    for (int index = 0; index < SLOT_COUNT; index++) {
        slot *entry = &pool->slots[index];
        entry->lent = false;
        spare_words += entry->last_job < pool->job ? entry->storage.words : 0;
    }
    while (spare_words > MAX_SPARE_WORDS) {
        slot *oldest = find_oldest(pool, false);
        spare_words -= oldest->storage.words;
        empty_slot(ctx, oldest);
    }
}
