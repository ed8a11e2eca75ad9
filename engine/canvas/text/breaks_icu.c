/* Each of ICU's iterators is opened when it is first needed, which plain labels never do. */
#include "canvas/text/breaks.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <gesso/extension.h>

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/uloc.h>
#include <unicode/utf16.h>

#include <string.h>

#define MAX_UNITS_KEPT 65536

typedef struct open_iterator {
    UBreakIterator *iterator;
    char locale[ULOC_FULLNAME_CAPACITY];
} open_iterator;

typedef struct break_iterators {
    open_iterator kinds[3];
    UChar *units;
    size_t unit_capacity;
} break_iterators;

static void free_units(gso_context *ctx, break_iterators *iterators)
{
    gso_deallocate(gso_context_allocator(ctx), iterators->units);
    iterators->units = NULL;
    iterators->unit_capacity = 0;
}

static void close_iterators(gso_context *ctx, void *data)
{
    break_iterators *iterators = data;
    for (int index = 0; index < GSO_COUNT(iterators->kinds); index++) {
        ubrk_close(iterators->kinds[index].iterator);
        iterators->kinds[index].iterator = NULL;
    }
    free_units(ctx, iterators);
}

static const gso_object_type iterators_type = {
    .name = "text breaks",
    .size = sizeof(break_iterators),
    .destroy = close_iterators,
    .trim = close_iterators,
};

static UBreakIterator *open_for(break_iterators *iterators, gso_break_kind kind,
                                const char *language, UErrorCode *status)
{
    static const UBreakIteratorType types[] = {UBRK_CHARACTER, UBRK_WORD, UBRK_LINE};
    const size_t index = gso_lowest_bit(kind);
    open_iterator *kept = &iterators->kinds[index];
    char locale[sizeof kept->locale] = "";
    if (language && kind != GSO_BREAK_CLUSTER) {
        UErrorCode ignored = U_ZERO_ERROR;
        uloc_forLanguageTag(language, locale, sizeof locale - 1, NULL, &ignored);
    }
    if (!kept->iterator || strcmp(kept->locale, locale) != 0) {
        ubrk_close(kept->iterator);
        kept->iterator = ubrk_open(types[index], locale, NULL, 0, status);
        memcpy(kept->locale, locale, sizeof locale);
    }
    return kept->iterator;
}

static int32_t encode(const uint32_t *code_points, size_t count, UChar *units)
{
    int32_t length = 0;
    for (size_t index = 0; index < count; index++) {
        U16_APPEND_UNSAFE(units, length, code_points[index]);
    }
    return length;
}

gso_result gso_breaks_find(gso_context *ctx, gso_break_kind kind, const char *language,
                           const uint32_t *code_points, size_t count, uint8_t *flags)
{
    break_iterators *iterators = gso_object_singleton(ctx, &iterators_type);
    if (!iterators || !GSO_RESERVE(gso_context_allocator(ctx), iterators->units,
                                   iterators->unit_capacity, 2 * count + 1)) {
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "text: out of memory");
    }
    UErrorCode status = U_ZERO_ERROR;
    UBreakIterator *iterator = open_for(iterators, kind, language, &status);
    if (iterator) {
        ubrk_setText(iterator, iterators->units, encode(code_points, count, iterators->units),
                     &status);
    }
    if (!iterator || U_FAILURE(status)) {
        return gso_context_fail(ctx, GSO_ERROR_UNSUPPORTED, "text: ICU cannot find breaks: %s",
                                u_errorName(status));
    }
    int32_t next_break = ubrk_first(iterator);
    int32_t unit = 0;
    for (size_t index = 0; index < count; index++) {
        if (unit == next_break) {
            flags[index] |= (uint8_t)kind;
            next_break = ubrk_next(iterator);
        }
        unit += U16_LENGTH(code_points[index]);
    }
    if (iterators->unit_capacity > MAX_UNITS_KEPT) {
        ubrk_setText(iterator, NULL, 0, &status);
        free_units(ctx, iterators);
    }
    return GSO_OK;
}

bool gso_is_shown_as_emoji(uint32_t character)
{
    return u_hasBinaryProperty((UChar32)character, UCHAR_EMOJI_PRESENTATION);
}
