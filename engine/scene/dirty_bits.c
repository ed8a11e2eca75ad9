#include "scene/dirty_bits.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/storage.h"

#include <assert.h>
#include <string.h>

enum {
    WORD_BITS = 64,
    /* Unchanged bytes that are cheaper to upload than to skip: after any range, and at most. */
    SMALL_GAP = 8192,
    LARGEST_GAP = 65536
};

gso_result gso_dirty_bits_reserve(gso_context *ctx, gso_dirty_bits *dirty, size_t element_count)
{
    const size_t old_capacity = dirty->capacity;
    GSO_TRY(GSO_GROW(ctx, dirty->words, dirty->capacity, gso_divide_up(element_count, WORD_BITS)));
    for (size_t word = old_capacity; word < dirty->capacity; word++) {
        dirty->words[word] = 0;
    }
    return GSO_OK;
}

void gso_dirty_bits_free(gso_context *ctx, gso_dirty_bits *dirty)
{
    gso_scene_free(ctx, dirty->words);
    *dirty = (gso_dirty_bits){0};
}

void gso_dirty_bits_mark(gso_dirty_bits *dirty, uint32_t first, uint32_t count)
{
    assert((size_t)first + count <= dirty->capacity * WORD_BITS);
    dirty->any |= count > 0;
    while (count > 0) {
        const uint32_t in_word = (uint32_t)gso_min_size(count, WORD_BITS - first % WORD_BITS);
        dirty->words[first / WORD_BITS] |= UINT64_MAX >> (WORD_BITS - in_word) << first % WORD_BITS;
        first += in_word;
        count -= in_word;
    }
}

/* From the lowest bit that is set to the highest. */
static gso_range span_of_bits(uint64_t bits)
{
    gso_range span = {0, WORD_BITS};
    while (!(bits >> span.first & 1)) {
        span.first++;
    }
    while (!(bits >> (span.count - 1) & 1)) {
        span.count--;
    }
    span.count -= span.first;
    return span;
}

/* A range of many rows of a table takes three copies, so a wider gap is worth crossing after it. */
static bool reaches(gso_range range, uint32_t next, size_t element_size)
{
    const size_t gap = (next - range.first - range.count) * element_size;
    return gap <= SMALL_GAP || gap <= gso_min_size(range.count * element_size / 2, LARGEST_GAP);
}

gso_result gso_dirty_bits_flush(gso_dirty_bits *dirty, uint32_t element_count, size_t element_size,
                                gso_result (*upload)(void *user, gso_range range), void *user)
{
    if (!dirty->any) {
        return GSO_OK;
    }
    gso_range range = {0};
    for (uint32_t word = 0; word < dirty->capacity; word++) {
        gso_range span = dirty->words[word] ? span_of_bits(dirty->words[word]) : (gso_range){0};
        span.first += word * WORD_BITS;
        if (span.count == 0 || span.first >= element_count) {
            continue;
        }
        if (range.count > 0 && !reaches(range, span.first, element_size)) {
            GSO_TRY(upload(user, range));
            range.count = 0;
        }
        range.first = range.count > 0 ? range.first : span.first;
        range.count = (uint32_t)gso_min_size(span.first + span.count, element_count) - range.first;
    }
    if (range.count > 0) {
        GSO_TRY(upload(user, range));
    }
    memset(dirty->words, 0, dirty->capacity * sizeof *dirty->words);
    dirty->any = false;
    return GSO_OK;
}
