/* Where clusters, words and lines may break: by ICU, or without it by the commonest of Unicode's
 * rules (UAX #29 and #14). */
#ifndef GESSO_CANVAS_TEXT_BREAKS_H
#define GESSO_CANVAS_TEXT_BREAKS_H

#include <gesso/base.h>

typedef enum gso_break_kind {
    GSO_BREAK_CLUSTER = 1 << 0,
    GSO_BREAK_WORD = 1 << 1,
    GSO_BREAK_LINE = 1 << 2
} gso_break_kind;

/* Adds `kind` to the flags of each character that such a break comes before. The characters are one
 * paragraph, and the first is flagged. The language may be NULL. */
gso_result gso_breaks_find(gso_context *ctx, gso_break_kind kind, const char *language,
                           const uint32_t *code_points, size_t count, uint8_t *flags);

/* Whether a character is an emoji even with no selector after it. */
bool gso_is_shown_as_emoji(uint32_t character);

#endif
