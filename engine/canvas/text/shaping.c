#include "canvas/text/shaping.h"

#include "base/error.h"
#include "base/memory.h"

#include <gesso/extension.h>

#define SPACES_IN_TAB 4.0f

/* Characters with one font, size, script and direction. Their colours may differ. */
typedef struct gso_character_run {
    size_t start;
    size_t end;
    FriBidiLevel level;
} character_run;

void gso_shaper_free(gso_context *ctx, gso_shaper *shaper)
{
    const gso_allocator *allocator = gso_context_allocator(ctx);
    gso_run_shaper_free(&shaper->run_shaper);
    gso_deallocate(allocator, shaper->items);
    gso_deallocate(allocator, shaper->runs);
    gso_deallocate(allocator, shaper->glyphs);
    *shaper = (gso_shaper){0};
}

void gso_shaper_rewind(gso_shaper *shaper, size_t run_count)
{
    shaper->run_count = run_count;
    shaper->glyph_count = run_count > 0 ? shaper->runs[run_count - 1].end_glyph : 0;
}

static bool differs_from_last(const gso_paragraph *paragraph, size_t index)
{
    const gso_character *character = &paragraph->characters[index];
    if (paragraph->levels[index] != paragraph->levels[index - 1] ||
        paragraph->fonts[index].font != paragraph->fonts[index - 1].font ||
        character->script != character[-1].script || (paragraph->flags[index] & GSO_STARTS_RUN)) {
        return true;
    }
    if (character->style == character[-1].style) {
        return false;
    }
    const gso_text_style *style = &paragraph->content->styles[character->style];
    const gso_text_style *before = &paragraph->content->styles[character[-1].style];
    return style->scale != before->scale || style->rise != before->rise ||
           gso_style_is_picture(style) || gso_style_is_picture(before);
}

static gso_result find_runs(gso_shaper *shaper, gso_paragraph *paragraph, size_t start, size_t end,
                            size_t *count)
{
    *count = 0;
    for (size_t index = start; index < end; index++) {
        if (index == start || differs_from_last(paragraph, index)) {
            if (!GSO_RESERVE(gso_context_allocator(paragraph->ctx), shaper->items,
                             shaper->item_capacity, *count + 1)) {
                return gso_text_out_of_memory(paragraph->ctx);
            }
            shaper->items[(*count)++] = (character_run){index, .level = paragraph->levels[index]};
        }
        shaper->items[*count - 1].end = index + 1;
        paragraph->characters[index].advance = 0.0f;
        paragraph->flags[index] &= (uint8_t)~GSO_STARTS_GLYPHS;
    }
    return GSO_OK;
}

static void reverse_runs(character_run *runs, size_t count)
{
    for (size_t index = 0; index < count / 2; index++) {
        const character_run run = runs[index];
        runs[index] = runs[count - 1 - index];
        runs[count - 1 - index] = run;
    }
}

/* Rule L2 of the bidirectional algorithm: from the highest level down to 1, reverse each stretch
 * that is at that level or above. */
static void order_runs(character_run *runs, size_t count)
{
    FriBidiLevel highest = 0;
    for (size_t index = 0; index < count; index++) {
        if (runs[index].level > highest) {
            highest = runs[index].level;
        }
    }
    for (FriBidiLevel level = highest; level >= 1; level--) {
        size_t start = 0;
        for (size_t index = 0; index <= count; index++) {
            if (index == count || runs[index].level < level) {
                reverse_runs(runs + start, index - start);
                start = index + 1;
            }
        }
    }
}

static float spacing_of(const gso_paragraph *paragraph, character_run run)
{
    const hb_script_t script = paragraph->characters[run.start].script;
    const bool joins = script == HB_SCRIPT_ARABIC || script == HB_SCRIPT_SYRIAC ||
                       script == HB_SCRIPT_NKO || script == HB_SCRIPT_MONGOLIAN;
    return joins ? 0.0f : paragraph->content->desc->letter_spacing / paragraph->content->size;
}

static bool shape_run(gso_shaper *shaper, const gso_paragraph *paragraph, character_run run)
{
    const gso_text_desc *desc = paragraph->content->desc;
    const gso_font_data *font = paragraph->fonts[run.start].font;
    const gso_run_request request = {
        .style = {.font = font->shaper,
                  .language = hb_language_from_string(desc->language, -1),
                  .script = paragraph->characters[run.start].script,
                  .right_to_left = run.level % 2,
                  .has_kerning = !desc->no_kerning,
                  .has_ligatures = !desc->no_ligatures && spacing_of(paragraph, run) == 0.0f},
        .font_serial = font->serial,
        .code_points = paragraph->code_points,
        .count = paragraph->count,
        .start = run.start,
        .end = run.end,
    };
    return gso_run_shaper_shape(&shaper->run_shaper, gso_context_allocator(paragraph->ctx),
                                &request);
}

/* Starts a run with room for some glyphs. NULL if memory runs out. */
static gso_laid_run *start_run(gso_shaper *shaper, const gso_paragraph *paragraph, size_t character,
                               size_t glyph_count, float pen)
{
    const gso_allocator *allocator = gso_context_allocator(paragraph->ctx);
    if (!GSO_RESERVE(allocator, shaper->runs, shaper->run_capacity, shaper->run_count + 1) ||
        !GSO_RESERVE(allocator, shaper->glyphs, shaper->glyph_capacity,
                     shaper->glyph_count + glyph_count)) {
        return NULL;
    }
    gso_laid_run *run = &shaper->runs[shaper->run_count++];
    *run = (gso_laid_run){.font = paragraph->fonts[character].font,
                          .first_glyph = (uint32_t)shaper->glyph_count,
                          .style = paragraph->characters[character].style,
                          .fallback = paragraph->fonts[character].rank,
                          .left = pen,
                          .right_to_left = paragraph->levels[character] % 2,
                          .is_ellipsis = paragraph->flags[character] & GSO_IN_ELLIPSIS};
    return run;
}

/* It goes in the last run, which has room. Its position is from the pen. */
static void add_glyph(gso_shaper *shaper, gso_paragraph *paragraph, size_t character,
                      gso_laid_glyph glyph, double *pen)
{
    glyph.position.x += (float)*pen;
    glyph.offset = paragraph->characters[character].offset;
    shaper->glyphs[shaper->glyph_count++] = glyph;
    *pen += glyph.advance;
    paragraph->characters[character].advance += glyph.advance;
    paragraph->flags[character] |= GSO_STARTS_GLYPHS;
    gso_laid_run *run = &shaper->runs[shaper->run_count - 1];
    run->end_glyph = (uint32_t)shaper->glyph_count;
    run->right = (float)*pen;
}

static bool is_tab(const gso_paragraph *paragraph, size_t index)
{
    return paragraph->code_points[index] == ' ' && !(paragraph->flags[index] & GSO_IN_ELLIPSIS) &&
           paragraph->content->text[paragraph->characters[index].offset] == '\t';
}

static bool take_glyphs(gso_shaper *shaper, gso_paragraph *paragraph, character_run item,
                        double *pen)
{
    const size_t count = shaper->run_shaper.glyph_count;
    const gso_shaped_glyph *shaped = shaper->run_shaper.glyphs;
    const gso_text_style *style =
        &paragraph->content->styles[paragraph->characters[item.start].style];
    const float unit = paragraph->fonts[item.start].font->unit * style->scale;
    const float spacing = spacing_of(paragraph, item);
    const gso_laid_run *run = NULL;
    for (size_t index = 0; index < count; index++) {
        const size_t character = shaped[index].character;
        if (!run || run->style != paragraph->characters[character].style) {
            run = start_run(shaper, paragraph, character, count - index, (float)*pen);
        }
        if (!run) {
            return false;
        }
        const float stretch = is_tab(paragraph, character) ? SPACES_IN_TAB : 1.0f;
        gso_laid_glyph glyph = {
            .position = {(float)shaped[index].x_offset * unit,
                         -(float)shaped[index].y_offset * unit - style->rise},
            .advance = (float)shaped[index].advance * unit * stretch,
            .index = shaped[index].index,
        };
        const bool ends_cluster = index + 1 == count || shaped[index + 1].character != character;
        if (ends_cluster && glyph.advance + paragraph->characters[character].advance > 0.0f) {
            glyph.advance += spacing;
        }
        add_glyph(shaper, paragraph, character, glyph, pen);
    }
    return true;
}

static bool add_run(gso_shaper *shaper, gso_paragraph *paragraph, character_run item, double *pen)
{
    const gso_text_style *style =
        &paragraph->content->styles[paragraph->characters[item.start].style];
    if (!gso_style_is_picture(style)) {
        return shape_run(shaper, paragraph, item) && take_glyphs(shaper, paragraph, item, pen);
    }
    gso_laid_run *run = start_run(shaper, paragraph, item.start, 1, (float)*pen);
    if (run) {
        const gso_laid_glyph glyph = {{0.0f, -style->rise}, style->picture_size.x};
        run->is_picture = true;
        add_glyph(shaper, paragraph, item.start, glyph, pen);
    }
    return run != NULL;
}

static gso_result add_runs(gso_shaper *shaper, gso_paragraph *paragraph, size_t start, size_t end,
                           float *width)
{
    size_t count = 0;
    GSO_TRY(find_runs(shaper, paragraph, start, end, &count));
    order_runs(shaper->items, count);
    double pen = 0.0;
    for (size_t index = 0; index < count; index++) {
        if (!add_run(shaper, paragraph, shaper->items[index], &pen)) {
            return gso_text_out_of_memory(paragraph->ctx);
        }
    }
    *width = (float)pen;
    return GSO_OK;
}

/* Spans are shaped together, so they kern and join. But a glyph has one colour, so a ligature that
 * has formed across two must be parted. Returns whether there was one. */
static bool part_ligatures(gso_paragraph *paragraph, size_t start, size_t end)
{
    bool has_parted = false;
    for (size_t index = start + 1; index < end; index++) {
        if (paragraph->characters[index].style != paragraph->characters[index - 1].style &&
            !(paragraph->flags[index] & (GSO_STARTS_GLYPHS | GSO_STARTS_RUN))) {
            paragraph->flags[index] |= GSO_STARTS_RUN;
            has_parted = true;
        }
    }
    return has_parted;
}

gso_result gso_shaper_add_line(gso_shaper *shaper, gso_paragraph *paragraph, size_t start,
                               size_t end, float *width)
{
    const size_t first_run = shaper->run_count;
    GSO_TRY(add_runs(shaper, paragraph, start, end, width));
    if (paragraph->content->style_count == 1 || !part_ligatures(paragraph, start, end)) {
        return GSO_OK;
    }
    gso_shaper_rewind(shaper, first_run);
    return add_runs(shaper, paragraph, start, end, width);
}
