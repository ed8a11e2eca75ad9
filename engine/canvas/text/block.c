#include "canvas/text/block.h"

#include "canvas/canvas.h"
#include "canvas/text/layout_cache.h"

static void set_size(gso_text_block *block, float size)
{
    const gso_layout *layout = block->layout;
    const gso_font_data *font = block->content.styles[0].font;
    const gso_laid_line *last = &layout->lines[layout->line_count - 1];
    const float spacing = block->content.desc->line_spacing;
    block->size = size;
    block->ascent = font->ascent * size;
    block->natural_height = font->line_height * size;
    block->line_height = block->natural_height * (spacing != 0.0f ? spacing : 1.0f);
    block->box = (gso_box){
        .width = layout->block_width * size,
        .height = block->natural_height + block->line_height * (float)(layout->line_count - 1) +
                  (last->drop + last->extra_below) * size,
    };
}

bool gso_block_place(gso_context *ctx, const gso_text_desc *desc, gso_text_block *block)
{
    block->layout = ctx ? gso_layout_get(ctx, desc, &block->content) : NULL;
    if (!block->layout) {
        return false;
    }
    set_size(block, block->content.size);
    block->box.x = desc->position.x - desc->pivot.x * block->box.width;
    block->box.y = desc->position.y - desc->pivot.y * block->box.height;
    return true;
}

gso_text_block gso_block_at_size(const gso_text_block *block, float size)
{
    gso_text_block resized = *block;
    set_size(&resized, size);
    return resized;
}

gso_box gso_block_line_box(const gso_text_block *block, int line, float left, float right)
{
    const gso_laid_line *laid = &block->layout->lines[line];
    return (gso_box){
        gso_block_x(block, left),
        gso_block_baseline(block, line) - block->ascent - laid->extra_above * block->size,
        (right - left) * block->size,
        block->natural_height + (laid->extra_above + laid->extra_below) * block->size,
    };
}

static bool is_decorated(const gso_text_block *block, size_t style, gso_decoration_kind kind)
{
    const gso_text_desc *desc = block->content.desc;
    const gso_text_span *span = gso_block_span(block, style);
    switch (kind) {
    case GSO_DECORATION_BACKGROUND:
        return span && span->background.a > 0.0f;
    case GSO_DECORATION_UNDERLINE:
        return desc->underline || (span && span->underline);
    case GSO_DECORATION_STRIKETHROUGH:
        return desc->strikethrough || (span && span->strikethrough);
    }
    return false;
}

bool gso_block_next_decoration(const gso_text_block *block, gso_decoration *decoration)
{
    const gso_laid_run *end = block->layout->runs + block->layout->run_count;
    const gso_laid_run *first = block->layout->runs + decoration->next_run;
    while (first < end && !is_decorated(block, first->style, decoration->kind)) {
        first++;
    }
    if (first == end) {
        return false;
    }
    const gso_laid_run *last = first;
    while (last + 1 < end && last[1].style == first->style && last[1].line == first->line) {
        last++;
    }
    decoration->next_run = (size_t)(last + 1 - block->layout->runs);
    decoration->style = first->style;
    decoration->box = gso_block_line_box(block, first->line, first->left, last->right);
    if (decoration->kind != GSO_DECORATION_BACKGROUND) {
        const gso_text_style *style = &block->content.styles[first->style];
        const gso_font_rule rule = decoration->kind == GSO_DECORATION_UNDERLINE
                                       ? style->font->underline
                                       : style->font->strikethrough;
        const float top = (rule.middle - 0.5f * rule.thickness) * style->scale - style->rise;
        decoration->box.y = gso_block_baseline(block, first->line) + top * block->size;
        decoration->box.height = rule.thickness * style->scale * block->size;
    }
    return true;
}

gso_result gso_text_measure(gso_context *ctx, const gso_text_desc *desc, gso_text_metrics *metrics)
{
    gso_text_block block;
    if (!gso_block_place(ctx, desc, &block)) {
        return gso_canvas_last_code(ctx);
    }
    if (!metrics) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "text: `metrics` is NULL");
    }
    const gso_layout *layout = block.layout;
    *metrics = (gso_text_metrics){
        .box = block.box,
        .width = layout->width * block.size,
        .ascent = block.ascent + layout->lines[0].drop * block.size,
        .line_height = block.line_height,
        .line_count = (int)layout->line_count,
        .glyph_count = (int)layout->glyph_count,
        .missing_count = (int)layout->missing_count,
        .right_to_left = layout->lines[0].right_to_left,
        .shown_length = layout->lines[layout->line_count - 1].end,
    };
    return GSO_OK;
}

gso_result gso_text_get_glyphs(gso_context *ctx, const gso_text_desc *desc, gso_glyph *glyphs,
                               int capacity, int *count)
{
    gso_text_block block;
    if (!gso_block_place(ctx, desc, &block)) {
        return gso_canvas_last_code(ctx);
    }
    if (!count || (capacity > 0 && !glyphs)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "text: `glyphs` or `count` is NULL");
    }
    *count = (int)block.layout->glyph_count;
    const gso_laid_run *run = block.layout->runs;
    for (int index = 0; index < capacity && index < *count; index++) {
        const gso_laid_glyph *laid = &block.layout->glyphs[index];
        run += (uint32_t)index == run->end_glyph;
        glyphs[index] = (gso_glyph){
            .position = gso_block_origin(&block, gso_block_baseline(&block, run->line), laid),
            .advance = laid->advance * block.size,
            .offset = laid->offset,
            .index = laid->index,
            .fallback = run->fallback,
            .line = run->line,
            .right_to_left = run->right_to_left,
            .span = (int)run->style - 1,
            .is_picture = run->is_picture,
        };
    }
    return GSO_OK;
}
