#include "canvas/text/boundaries.h"

#include "base/error.h"
#include "base/memory.h"
#include "canvas/text/layout_cache.h"
#include "canvas/text/paragraph.h"
#include "canvas/text/unicode.h"

#include <gesso/extension.h>

#define AT_EDGE (GSO_AT_CLUSTER | GSO_AT_SEGMENT | GSO_AT_GLYPHS)

static gso_result mark_paragraph(gso_paragraph *paragraph, uint8_t *marks)
{
    marks[paragraph->next_offset] |= AT_EDGE;
    GSO_TRY(gso_paragraph_read(paragraph));
    GSO_TRY(gso_paragraph_find_breaks(paragraph, GSO_BREAK_WORD));
    bool is_in_word = false;
    for (size_t index = 0; index < paragraph->count; index++) {
        uint8_t *mark = &marks[paragraph->characters[index].offset];
        if (!(paragraph->flags[index] & GSO_BREAK_CLUSTER)) {
            continue;
        }
        *mark |= GSO_AT_CLUSTER;
        if (paragraph->flags[index] & GSO_BREAK_WORD) {
            *mark |= is_in_word ? GSO_AT_SEGMENT | GSO_AT_WORD_END : GSO_AT_SEGMENT;
            is_in_word = gso_is_wordlike(paragraph->code_points[index]);
            *mark |= is_in_word ? GSO_AT_WORD_START : 0;
        }
    }
    marks[paragraph->end_offset] |= is_in_word ? AT_EDGE | GSO_AT_WORD_END : AT_EDGE;
    return GSO_OK;
}

gso_result gso_boundaries_find(gso_context *ctx, const gso_text_block *block)
{
    gso_layout *layout = block->layout;
    if (layout->boundaries) {
        return GSO_OK;
    }
    const size_t count = block->content.length + 1;
    uint8_t *marks = gso_allocate_zeroed(gso_context_allocator(ctx), count, 1);
    if (!marks) {
        return gso_text_out_of_memory(ctx);
    }
    gso_paragraph paragraph = {0};
    gso_paragraph_start(&paragraph, ctx, &block->content);
    gso_result result = GSO_OK;
    while (result == GSO_OK && !paragraph.is_last) {
        result = mark_paragraph(&paragraph, marks);
    }
    gso_paragraph_free(&paragraph);
    if (result != GSO_OK) {
        gso_deallocate(gso_context_allocator(ctx), marks);
        return result;
    }
    for (size_t index = 0; index < layout->glyph_count; index++) {
        marks[layout->glyphs[index].offset] |= GSO_AT_GLYPHS;
    }
    for (size_t index = 0; index < layout->line_count; index++) {
        marks[layout->lines[index].shown_end] |= GSO_AT_GLYPHS;
    }
    layout->boundaries = marks;
    gso_layout_add_cost(ctx, layout, count);
    return GSO_OK;
}

size_t gso_boundary_before(const gso_text_block *block, size_t offset, unsigned flag)
{
    while (offset > 0 && !(block->layout->boundaries[--offset] & flag)) {
    }
    return offset;
}

size_t gso_boundary_after(const gso_text_block *block, size_t offset, unsigned flag)
{
    while (offset < block->content.length && !(block->layout->boundaries[++offset] & flag)) {
    }
    return offset;
}
