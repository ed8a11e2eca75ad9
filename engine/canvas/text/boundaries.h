/* Where a text's clusters and words begin and end, for carets. */
#ifndef GESSO_CANVAS_TEXT_BOUNDARIES_H
#define GESSO_CANVAS_TEXT_BOUNDARIES_H

#include "canvas/text/block.h"

/* A layout's `boundaries` have these for each offset, that of the text's end included. The start
 * and the end have the first three. */
enum {
    GSO_AT_CLUSTER = 1 << 0,
    GSO_AT_SEGMENT = 1 << 1, /* a word, a stretch of spaces or a mark begins */
    GSO_AT_GLYPHS = 1 << 2,
    GSO_AT_WORD_START = 1 << 3,
    GSO_AT_WORD_END = 1 << 4
};

/* Makes them, unless the layout has them. */
gso_result gso_boundaries_find(gso_context *ctx, const gso_text_block *block);

/* The nearest offset before or after one that has a flag, or else the start or the end. */
size_t gso_boundary_before(const gso_text_block *block, size_t offset, unsigned flag);
size_t gso_boundary_after(const gso_text_block *block, size_t offset, unsigned flag);

/* The offset itself if it has the flag. */
static inline size_t gso_boundary_at(const gso_text_block *block, size_t offset, unsigned flag)
{
    return block->layout->boundaries[offset] & flag ? offset
                                                    : gso_boundary_before(block, offset, flag);
}

#endif
