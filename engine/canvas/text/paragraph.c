#include "canvas/text/paragraph.h"

#include "base/memory.h"
#include "base/text.h"
#include "canvas/text/unicode.h"

#define SPACES_IN_TAB 4.0f

bool gso_paragraph_open(gso_paragraph *paragraph, const gso_allocator *allocator,
                        const gso_text_desc *desc, gso_font_data *font)
{
    const size_t room = desc->length;
    *paragraph = (gso_paragraph){
        .allocator = allocator,
        .desc = desc,
        .font = font,
        .buffer = hb_buffer_create(),
        .code_points = gso_allocate(allocator, room, sizeof *paragraph->code_points),
        .characters = gso_allocate(allocator, room, sizeof *paragraph->characters),
        .types = gso_allocate(allocator, room, sizeof *paragraph->types),
        .brackets = gso_allocate(allocator, room, sizeof *paragraph->brackets),
        .levels = gso_allocate(allocator, room, sizeof *paragraph->levels),
        .runs = gso_allocate(allocator, room, sizeof *paragraph->runs),
    };
    return paragraph->code_points && paragraph->characters && paragraph->types &&
           paragraph->brackets && paragraph->levels && paragraph->runs;
}

void gso_paragraph_close(gso_paragraph *paragraph)
{
    hb_buffer_destroy(paragraph->buffer);
    gso_deallocate(paragraph->allocator, paragraph->code_points);
    gso_deallocate(paragraph->allocator, paragraph->characters);
    gso_deallocate(paragraph->allocator, paragraph->types);
    gso_deallocate(paragraph->allocator, paragraph->brackets);
    gso_deallocate(paragraph->allocator, paragraph->levels);
    gso_deallocate(paragraph->allocator, paragraph->runs);
}

/* Marks and joiners stay with the font of their base where they can, or it could not place them. */
static const gso_font_data *choose_font(const gso_paragraph *paragraph, size_t index)
{
    const uint32_t code_point = paragraph->code_points[index];
    const hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point);
    const bool is_format = category == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
    const bool is_mark = category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
                         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
                         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
    const gso_font_data *found = gso_font_data_find(paragraph->font, code_point);
    if (index > 0 && (is_mark || is_format)) {
        const gso_font_data *base = paragraph->characters[index - 1].font;
        if (is_format || !found || gso_font_data_has(base, code_point)) {
            return base;
        }
    }
    return found ? found : paragraph->font;
}

/* Punctuation, digits and marks take the script before them, or at the start the first one. */
static void find_scripts(gso_paragraph *paragraph)
{
    hb_script_t current = HB_SCRIPT_COMMON;
    for (size_t index = 0; index < paragraph->count; index++) {
        const hb_script_t script =
            hb_unicode_script(hb_unicode_funcs_get_default(), paragraph->code_points[index]);
        const bool is_shared = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ||
                               script == HB_SCRIPT_UNKNOWN;
        if (!is_shared && current == HB_SCRIPT_COMMON) {
            for (size_t earlier = 0; earlier < index; earlier++) {
                paragraph->characters[earlier].script = script;
            }
        }
        current = is_shared ? current : script;
        paragraph->characters[index].script = current;
    }
}

static bool find_levels(gso_paragraph *paragraph)
{
    static const FriBidiParType directions[] = {FRIBIDI_PAR_ON, FRIBIDI_PAR_LTR, FRIBIDI_PAR_RTL};
    const FriBidiStrIndex count = (FriBidiStrIndex)paragraph->count;
    FriBidiParType direction = directions[paragraph->desc->direction];
    fribidi_get_bidi_types(paragraph->code_points, count, paragraph->types);
    fribidi_get_bracket_types(paragraph->code_points, count, paragraph->types, paragraph->brackets);
    const FriBidiLevel level_count = fribidi_get_par_embedding_levels_ex(
        paragraph->types, paragraph->brackets, count, &direction, paragraph->levels);
    paragraph->right_to_left = direction == FRIBIDI_PAR_RTL;
    return level_count > 0;
}

bool gso_paragraph_read(gso_paragraph *paragraph, size_t *offset, bool *is_last)
{
    const char *text = paragraph->desc->text;
    const size_t length = paragraph->desc->length;
    paragraph->count = 0;
    *is_last = true;
    while (*offset < length) {
        const size_t start = *offset;
        const uint32_t code_point = gso_utf8_next(text, length, offset);
        if (gso_is_line_end(code_point)) {
            *offset += code_point == '\r' && *offset < length && text[*offset] == '\n';
            *is_last = false;
            break;
        }
        const size_t index = paragraph->count++;
        paragraph->code_points[index] = code_point == '\t' ? ' ' : code_point;
        paragraph->characters[index] =
            (gso_character){.offset = (uint32_t)start, .font = choose_font(paragraph, index)};
    }
    find_scripts(paragraph);
    return find_levels(paragraph);
}

static size_t find_runs(gso_paragraph *paragraph, size_t start, size_t end)
{
    const gso_character *characters = paragraph->characters;
    size_t count = 0;
    for (size_t index = start; index < end; index++) {
        if (index == start || paragraph->levels[index] != paragraph->levels[index - 1] ||
            characters[index].font != characters[index - 1].font ||
            characters[index].script != characters[index - 1].script) {
            paragraph->runs[count++] =
                (gso_character_run){index, .level = paragraph->levels[index]};
        }
        paragraph->runs[count - 1].end = index + 1;
    }
    return count;
}

static void reverse_runs(gso_character_run *runs, size_t count)
{
    for (size_t index = 0; index < count / 2; index++) {
        const gso_character_run run = runs[index];
        runs[index] = runs[count - 1 - index];
        runs[count - 1 - index] = run;
    }
}

/* Rule L2 of the bidirectional algorithm: from the highest level down to 1, reverse each stretch
 * that is at that level or above. */
static void order_runs(gso_character_run *runs, size_t count)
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

static bool shape_run(gso_paragraph *paragraph, gso_character_run run)
{
    const gso_text_desc *desc = paragraph->desc;
    const gso_character *first = &paragraph->characters[run.start];
    hb_buffer_t *buffer = paragraph->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, paragraph->code_points, (int)paragraph->count,
                             (unsigned)run.start, (int)(run.end - run.start));
    hb_buffer_set_direction(buffer, run.level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, first->script);
    hb_buffer_set_language(buffer, hb_language_from_string(desc->language, -1));
    const hb_feature_t features[] = {
        {HB_TAG('k', 'e', 'r', 'n'), !desc->no_kerning, 0, HB_FEATURE_GLOBAL_END},
        {HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END},
        {HB_TAG('c', 'l', 'i', 'g'), 0, 0, HB_FEATURE_GLOBAL_END},
    };
    hb_shape(first->font->shaper, buffer, features, desc->no_ligatures ? 3 : 1);
    return hb_buffer_allocation_successful(buffer);
}

static bool take_glyphs(const gso_paragraph *paragraph, gso_character_run run,
                        gso_glyph_list *glyphs, double *pen)
{
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(paragraph->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(paragraph->buffer, NULL);
    if (!GSO_RESERVE(paragraph->allocator, glyphs->items, glyphs->capacity,
                     glyphs->count + count)) {
        return false;
    }
    const gso_font_data *font = paragraph->characters[run.start].font;
    for (unsigned index = 0; index < count; index++) {
        const uint32_t offset = paragraph->characters[infos[index].cluster].offset;
        const float stretch = paragraph->desc->text[offset] == '\t' ? SPACES_IN_TAB : 1.0f;
        const gso_laid_glyph glyph = {
            .font = font,
            .position = {(float)*pen + (float)places[index].x_offset * font->unit,
                         -(float)places[index].y_offset * font->unit},
            .advance = (float)places[index].x_advance * font->unit * stretch,
            .index = infos[index].codepoint,
            .character = infos[index].cluster,
            .offset = offset,
            .right_to_left = run.level % 2,
        };
        glyphs->items[glyphs->count++] = glyph;
        *pen += glyph.advance;
    }
    return true;
}

bool gso_paragraph_shape(gso_paragraph *paragraph, size_t start, size_t end, gso_glyph_list *glyphs,
                         float *width)
{
    const size_t run_count = find_runs(paragraph, start, end);
    order_runs(paragraph->runs, run_count);
    double pen = 0.0;
    for (size_t index = 0; index < run_count; index++) {
        const gso_character_run run = paragraph->runs[index];
        if (!shape_run(paragraph, run) || !take_glyphs(paragraph, run, glyphs, &pen)) {
            return false;
        }
    }
    *width = (float)pen;
    return true;
}
