#include "canvas/text/typesetter.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "canvas/text/unicode.h"

#include <gesso/extension.h>

#include <math.h>
#include <string.h>

/* Lets text fit in a width that came from measuring it. */
#define WRAP_SLACK 1.0001f

#define MAX_CHARACTERS_KEPT 16384

void gso_typesetter_free(gso_context *ctx, gso_typesetter *setter)
{
    gso_paragraph_free(&setter->paragraph);
    gso_shaper_free(ctx, &setter->shaper);
    gso_deallocate(gso_context_allocator(ctx), setter->lines);
    *setter = (gso_typesetter){0};
}

static float room_of(const gso_typesetter *setter)
{
    return setter->wrap_width > 0.0f ? setter->wrap_width * WRAP_SLACK : INFINITY;
}

static size_t first_free_run(const gso_typesetter *setter)
{
    return setter->line_count > 0 ? setter->lines[setter->line_count - 1].end_run : 0;
}

/* A line is as high as the fonts of its spans, and not their fallbacks, so that an emoji or a
 * foreign word does not push lines apart. */
static void make_room_for(const gso_text_content *content, size_t style_index, gso_laid_line *line)
{
    const gso_text_style *style = &content->styles[style_index];
    const gso_font_data *font = style->font;
    float above = font->ascent * style->scale + style->rise;
    float below = (font->line_height - font->ascent) * style->scale - style->rise;
    if (gso_style_is_picture(style)) {
        above = 0.5f * style->picture_size.y + gso_style_picture_middle(style);
        below = style->picture_size.y - above;
    }
    const gso_font_data *own = content->styles[0].font;
    line->extra_above = gso_max_float(line->extra_above, above - own->ascent);
    line->extra_below = gso_max_float(line->extra_below, below - (own->line_height - own->ascent));
}

/* Makes a line of the runs that are in none. It brings its offsets and widths. */
static gso_result end_line(gso_typesetter *setter, gso_laid_line line)
{
    const gso_paragraph *paragraph = &setter->paragraph;
    if (!GSO_RESERVE(gso_context_allocator(paragraph->ctx), setter->lines, setter->line_capacity,
                     setter->line_count + 1)) {
        return gso_text_out_of_memory(paragraph->ctx);
    }
    line.first_run = (uint32_t)first_free_run(setter);
    line.end_run = (uint32_t)setter->shaper.run_count;
    line.right_to_left = paragraph->right_to_left;
    for (size_t index = line.first_run; index < line.end_run; index++) {
        gso_laid_run *run = &setter->shaper.runs[index];
        run->line = (int)setter->line_count;
        if (run->style > 0) {
            make_room_for(paragraph->content, run->style, &line);
        }
    }
    line.drop = line.extra_above;
    if (setter->line_count > 0) {
        const gso_laid_line *before = &setter->lines[setter->line_count - 1];
        line.drop += before->drop + before->extra_below;
    }
    setter->lines[setter->line_count++] = line;
    setter->is_full = setter->line_count == (size_t)paragraph->content->desc->max_lines;
    return GSO_OK;
}

static bool starts_cluster(const gso_paragraph *paragraph, size_t index)
{
    const unsigned both = GSO_BREAK_CLUSTER | GSO_STARTS_GLYPHS;
    return (paragraph->flags[index] & both) == both;
}

/* What a break after this character adds to its line. */
static float hyphen_width(const gso_paragraph *paragraph, size_t index)
{
    if (paragraph->code_points[index] != GSO_SOFT_HYPHEN) {
        return 0.0f;
    }
    const gso_text_style *style = &paragraph->content->styles[paragraph->characters[index].style];
    hb_codepoint_t glyph = 0;
    hb_font_get_nominal_glyph(style->font->shaper, '-', &glyph);
    return (float)hb_font_get_glyph_h_advance(style->font->shaper, glyph) * style->font->unit *
           style->scale;
}

/* Where the line that begins at `start` ends, with its trailing spaces: at a break of this kind if
 * it has one. It has a cluster at least. */
static size_t find_line_end(const gso_paragraph *paragraph, size_t start, float room,
                            gso_break_kind kind)
{
    size_t word_start = start;
    size_t cluster_start = start;
    float width = 0.0f;
    for (size_t index = start; index < paragraph->count; index++) {
        if (index > start && starts_cluster(paragraph, index)) {
            cluster_start = index;
            const float hyphen = hyphen_width(paragraph, index - 1);
            if ((paragraph->flags[index] & kind) && (hyphen == 0.0f || width + hyphen <= room)) {
                word_start = index;
            }
        }
        width += paragraph->characters[index].advance;
        if (width > room && cluster_start > start &&
            !gso_is_breaking_space(paragraph->code_points[index])) {
            return word_start > start ? word_start : cluster_start;
        }
    }
    return paragraph->count;
}

static size_t drop_spaces(const gso_paragraph *paragraph, size_t start, size_t end)
{
    while (end > start && gso_is_breaking_space(paragraph->code_points[end - 1]) &&
           (paragraph->flags[end - 1] & GSO_BREAK_CLUSTER)) {
        end--;
    }
    return end;
}

/* The end of a line that is shorter by `excess`, or by a cluster at least. */
static size_t shorten(const gso_paragraph *paragraph, size_t start, size_t end, float excess)
{
    do {
        excess -= paragraph->characters[--end].advance;
    } while (end > start && (excess > 0.0f || !starts_cluster(paragraph, end)));
    return drop_spaces(paragraph, start, end);
}

/* The last line of text that is cut has as many clusters as leave room for the ellipsis. */
static gso_result add_cut_line(gso_typesetter *setter, size_t start)
{
    gso_paragraph *paragraph = &setter->paragraph;
    const float room = room_of(setter);
    gso_laid_line line = {.start = (uint32_t)gso_paragraph_offset_of(paragraph, start)};
    size_t end = find_line_end(paragraph, start, room, GSO_BREAK_CLUSTER);
    end = drop_spaces(paragraph, start, end);
    for (;;) {
        line.end = (uint32_t)gso_paragraph_offset_of(paragraph, end);
        line.shown_end = line.end;
        gso_shaper_rewind(&setter->shaper, first_free_run(setter));
        GSO_TRY(gso_paragraph_cut(paragraph, end, line.end));
        GSO_TRY(
            gso_shaper_add_line(&setter->shaper, paragraph, start, paragraph->count, &line.width));
        if (!(line.width > room) || end == start) {
            return end_line(setter, line);
        }
        end = shorten(paragraph, start, end, line.width - room);
    }
}

/* Whether a line that ends here is the last, and leaves text out. */
static bool must_cut(const gso_typesetter *setter, size_t end)
{
    const gso_paragraph *paragraph = &setter->paragraph;
    return setter->line_count + 1 == (size_t)paragraph->content->desc->max_lines &&
           (end < paragraph->count || paragraph->next_offset < paragraph->content->length);
}

static gso_result add_wrapped_line(gso_typesetter *setter, size_t start, size_t end)
{
    gso_paragraph *paragraph = &setter->paragraph;
    const size_t shown_end = drop_spaces(paragraph, start, end);
    gso_laid_line line = {.start = (uint32_t)gso_paragraph_offset_of(paragraph, start),
                          .shown_end = (uint32_t)gso_paragraph_offset_of(paragraph, shown_end),
                          .end = (uint32_t)gso_paragraph_offset_of(paragraph, end)};
    for (size_t index = shown_end; index < end; index++) {
        line.hanging_width += paragraph->characters[index].advance;
    }
    if (end < paragraph->count && paragraph->code_points[end - 1] == GSO_SOFT_HYPHEN) {
        GSO_TRY(gso_paragraph_show_hyphen(paragraph, end - 1));
    }
    GSO_TRY(gso_shaper_add_line(&setter->shaper, paragraph, start, shown_end, &line.width));
    return end_line(setter, line);
}

/* Breaks by the advances of the unbroken paragraph, whose glyphs it then replaces. Each line is
 * shaped and ordered afresh, since both depend on where it ends. */
static gso_result wrap_paragraph(gso_typesetter *setter)
{
    gso_paragraph *paragraph = &setter->paragraph;
    gso_shaper_rewind(&setter->shaper, first_free_run(setter));
    GSO_TRY(gso_paragraph_find_breaks(paragraph, GSO_BREAK_LINE));
    for (size_t start = 0; start < paragraph->count;) {
        const size_t end = find_line_end(paragraph, start, room_of(setter), GSO_BREAK_LINE);
        if (must_cut(setter, end)) {
            return add_cut_line(setter, start);
        }
        GSO_TRY(add_wrapped_line(setter, start, end));
        start = end;
    }
    return GSO_OK;
}

static gso_result add_paragraph(gso_typesetter *setter)
{
    gso_paragraph *paragraph = &setter->paragraph;
    gso_laid_line line = {.start = (uint32_t)paragraph->next_offset};
    GSO_TRY(gso_paragraph_read(paragraph));
    GSO_TRY(gso_paragraph_analyze(paragraph));
    GSO_TRY(gso_shaper_add_line(&setter->shaper, paragraph, 0, paragraph->count, &line.width));
    if (line.width > room_of(setter)) {
        return wrap_paragraph(setter);
    }
    line.end = (uint32_t)paragraph->end_offset;
    line.shown_end = line.end;
    return must_cut(setter, paragraph->count) ? add_cut_line(setter, 0) : end_line(setter, line);
}

static void align_line(gso_layout *layout, gso_text_align align, gso_laid_line *line)
{
    const bool to_right =
        align == GSO_ALIGN_RIGHT || (align == GSO_ALIGN_START && line->right_to_left);
    const float share_on_left = align == GSO_ALIGN_CENTER ? 0.5f : (float)to_right;
    line->left = share_on_left * (layout->block_width - line->width);
    for (size_t index = line->first_run; index < line->end_run; index++) {
        gso_laid_run *run = &layout->runs[index];
        run->left += line->left;
        run->right += line->left;
        for (size_t glyph = run->first_glyph; glyph < run->end_glyph; glyph++) {
            layout->glyphs[glyph].position.x += line->left;
            layout->missing_count += layout->glyphs[glyph].index == 0 && !run->is_picture;
        }
    }
}

size_t gso_layout_size(const gso_layout *layout)
{
    return layout->run_count * sizeof *layout->runs + layout->line_count * sizeof *layout->lines +
           layout->glyph_count * sizeof *layout->glyphs;
}

static gso_result fill_layout(gso_context *ctx, const gso_typesetter *setter, gso_text_align align,
                              gso_layout *layout)
{
    layout->run_count = (uint32_t)setter->shaper.run_count;
    layout->line_count = (uint32_t)setter->line_count;
    layout->glyph_count = (uint32_t)setter->shaper.glyph_count;
    layout->runs = gso_allocate(gso_context_allocator(ctx), 1, gso_layout_size(layout));
    if (!layout->runs) {
        return gso_text_out_of_memory(ctx);
    }
    layout->lines = (void *)(layout->runs + layout->run_count);
    layout->glyphs = (void *)(layout->lines + layout->line_count);
    if (layout->run_count > 0) {
        memcpy(layout->runs, setter->shaper.runs, layout->run_count * sizeof *layout->runs);
        memcpy(layout->glyphs, setter->shaper.glyphs, layout->glyph_count * sizeof *layout->glyphs);
    }
    for (size_t index = 0; index < layout->line_count; index++) {
        layout->lines[index] = setter->lines[index];
        layout->width = gso_max_float(layout->width, layout->lines[index].width);
    }
    layout->block_width = setter->wrap_width > 0.0f ? setter->wrap_width : layout->width;
    for (size_t index = 0; index < layout->line_count; index++) {
        align_line(layout, align, &layout->lines[index]);
    }
    return GSO_OK;
}

gso_result gso_typeset(gso_context *ctx, gso_typesetter *setter, const gso_text_content *content,
                       gso_layout *layout)
{
    gso_paragraph_start(&setter->paragraph, ctx, content);
    gso_shaper_rewind(&setter->shaper, 0);
    setter->line_count = 0;
    setter->wrap_width = content->desc->wrap_width / content->size;
    setter->is_full = false;
    gso_result result = GSO_OK;
    while (result == GSO_OK && !setter->paragraph.is_last && !setter->is_full) {
        result = add_paragraph(setter);
    }
    if (result == GSO_OK) {
        result = fill_layout(ctx, setter, content->desc->align, layout);
    }
    if (setter->paragraph.capacity > MAX_CHARACTERS_KEPT) {
        gso_typesetter_free(ctx, setter);
    }
    return result;
}
