#include "canvas/text/paragraph.h"

#include "base/error.h"
#include "base/memory.h"
#include "canvas/text/unicode.h"

#include <gesso/extension.h>

#include <string.h>

/* Most labels have nothing from these on, and need neither ICU nor FriBidi. */
#define FIRST_MARK 0x300
#define FIRST_RIGHT_TO_LEFT 0x590

#define ELLIPSIS_TEXT "\xe2\x80\xa6"
#define ELLIPSIS 0x2026

void gso_paragraph_start(gso_paragraph *paragraph, gso_context *ctx,
                         const gso_text_content *content)
{
    paragraph->ctx = ctx;
    paragraph->content = content;
    paragraph->next_offset = 0;
    paragraph->next_style = 0;
    paragraph->is_last = false;
}

void gso_paragraph_free(gso_paragraph *paragraph)
{
    if (paragraph->fonts) {
        gso_deallocate(gso_context_allocator(paragraph->ctx), paragraph->fonts);
    }
    paragraph->fonts = NULL;
    paragraph->capacity = 0;
}

/* The arrays share one block, with the widest elements first. */
static gso_result make_room(gso_paragraph *paragraph)
{
    const size_t needed = paragraph->content->length + GSO_MAX_ELLIPSIS_LENGTH;
    if (needed <= paragraph->capacity) {
        return GSO_OK;
    }
    gso_paragraph_free(paragraph);
    const size_t room = needed + 256;
    const size_t each = sizeof *paragraph->fonts + sizeof *paragraph->characters +
                        sizeof *paragraph->code_points + sizeof *paragraph->types +
                        sizeof *paragraph->brackets + sizeof *paragraph->levels +
                        sizeof *paragraph->flags;
    paragraph->fonts = gso_allocate(gso_context_allocator(paragraph->ctx), room, each);
    if (!paragraph->fonts) {
        return gso_text_out_of_memory(paragraph->ctx);
    }
    paragraph->characters = (void *)(paragraph->fonts + room);
    paragraph->code_points = (void *)(paragraph->characters + room);
    paragraph->types = (void *)(paragraph->code_points + room);
    paragraph->brackets = (void *)(paragraph->types + room);
    paragraph->levels = (void *)(paragraph->brackets + room);
    paragraph->flags = (void *)(paragraph->levels + room);
    paragraph->capacity = room;
    return GSO_OK;
}

/* A picture is one character, however long its text. */
static uint32_t take_character(gso_paragraph *paragraph)
{
    const gso_text_content *content = paragraph->content;
    while (paragraph->next_offset >= gso_content_style_end(content, paragraph->next_style)) {
        paragraph->next_style++;
    }
    if (gso_style_is_picture(&content->styles[paragraph->next_style])) {
        paragraph->next_offset = gso_content_style_end(content, paragraph->next_style);
        return GSO_OBJECT_CHARACTER;
    }
    const unsigned char first = (unsigned char)content->text[paragraph->next_offset];
    if (first < 0x80) {
        paragraph->next_offset++;
        return first;
    }
    return gso_utf8_next(content->text, content->length, &paragraph->next_offset);
}

static void take_characters(gso_paragraph *paragraph)
{
    const gso_text_content *content = paragraph->content;
    paragraph->count = 0;
    paragraph->highest_code_point = 0;
    paragraph->end_offset = content->length;
    paragraph->is_last = true;
    while (paragraph->next_offset < content->length) {
        const size_t offset = paragraph->next_offset;
        const uint32_t code_point = take_character(paragraph);
        if (gso_is_line_end(code_point)) {
            paragraph->next_offset += code_point == '\r' && offset + 1 < content->length &&
                                      content->text[offset + 1] == '\n';
            paragraph->end_offset = offset;
            paragraph->is_last = false;
            return;
        }
        const size_t index = paragraph->count++;
        paragraph->code_points[index] = code_point == '\t' ? ' ' : code_point;
        paragraph->characters[index] =
            (gso_character){(uint32_t)offset, (uint32_t)paragraph->next_style};
        if (code_point > paragraph->highest_code_point) {
            paragraph->highest_code_point = code_point;
        }
    }
}

gso_result gso_paragraph_find_breaks(gso_paragraph *paragraph, gso_break_kind kind)
{
    return gso_breaks_find(paragraph->ctx, kind, paragraph->content->desc->language,
                           paragraph->code_points, paragraph->count, paragraph->flags);
}

gso_result gso_paragraph_read(gso_paragraph *paragraph)
{
    GSO_TRY(make_room(paragraph));
    take_characters(paragraph);
    const bool is_simple = paragraph->highest_code_point < FIRST_MARK;
    memset(paragraph->flags, is_simple ? GSO_BREAK_CLUSTER : 0, paragraph->count);
    return is_simple ? GSO_OK : gso_paragraph_find_breaks(paragraph, GSO_BREAK_CLUSTER);
}

static const gso_text_style *style_at(const gso_paragraph *paragraph, size_t index)
{
    return &paragraph->content->styles[paragraph->characters[index].style];
}

/* The characters from `start` to `end` are one cluster, and take the style of the first. */
static gso_result choose_fonts(gso_paragraph *paragraph, size_t start, size_t end)
{
    const gso_text_style *style = style_at(paragraph, start);
    const gso_font_data *font = style->font;
    gso_chosen_font chosen = {font};
    bool is_chosen = gso_style_is_picture(style) || (!font->fallback && !font->search);
    if (!is_chosen && start > 0 && style_at(paragraph, start - 1)->font == font &&
        gso_is_invisible(paragraph->code_points[start]) && end == start + 1) {
        chosen = paragraph->fonts[start - 1];
        is_chosen = true;
    }
    for (size_t index = start; index < end; index++) {
        paragraph->fonts[index] = chosen;
        paragraph->characters[index].style = paragraph->characters[start].style;
    }
    return is_chosen ? GSO_OK
                     : gso_fallback_choose(paragraph->ctx, font, paragraph->code_points + start,
                                           end - start, paragraph->fonts + start);
}

static gso_result find_fonts(gso_paragraph *paragraph, size_t start)
{
    const gso_font_data *font = paragraph->content->styles[0].font;
    if (paragraph->content->style_count == 1 && !font->fallback && !font->search) {
        for (size_t index = start; index < paragraph->count; index++) {
            paragraph->fonts[index] = (gso_chosen_font){font};
        }
        return GSO_OK;
    }
    for (size_t end = start + 1; start < paragraph->count; end++) {
        if (end == paragraph->count || (paragraph->flags[end] & GSO_BREAK_CLUSTER) ||
            gso_style_is_picture(style_at(paragraph, start)) ||
            gso_style_is_picture(style_at(paragraph, end))) {
            GSO_TRY(choose_fonts(paragraph, start, end));
            start = end;
        }
    }
    return GSO_OK;
}

static hb_script_t script_of(uint32_t code_point)
{
    if (code_point < 0x80) {
        return gso_is_within(code_point | 0x20, 'a', 'z') ? HB_SCRIPT_LATIN : HB_SCRIPT_COMMON;
    }
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code_point);
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

/* Punctuation, digits and marks take the script before them, or at the start the first one. */
static void find_scripts(gso_paragraph *paragraph)
{
    hb_script_t current = HB_SCRIPT_COMMON;
    for (size_t index = 0; index < paragraph->count; index++) {
        const hb_script_t script = script_of(paragraph->code_points[index]);
        if (script != HB_SCRIPT_COMMON && current == HB_SCRIPT_COMMON) {
            for (size_t earlier = 0; earlier < index; earlier++) {
                paragraph->characters[earlier].script = script;
            }
        }
        current = script == HB_SCRIPT_COMMON ? current : script;
        paragraph->characters[index].script = current;
    }
}

static gso_result find_levels(gso_paragraph *paragraph)
{
    static const FriBidiParType directions[] = {FRIBIDI_PAR_ON, FRIBIDI_PAR_LTR, FRIBIDI_PAR_RTL};
    FriBidiParType direction = directions[paragraph->content->desc->direction];
    paragraph->right_to_left = false;
    if (direction != FRIBIDI_PAR_RTL && paragraph->highest_code_point < FIRST_RIGHT_TO_LEFT) {
        memset(paragraph->levels, 0, paragraph->count);
        return GSO_OK;
    }
    const FriBidiStrIndex count = (FriBidiStrIndex)paragraph->count;
    fribidi_get_bidi_types(paragraph->code_points, count, paragraph->types);
    fribidi_get_bracket_types(paragraph->code_points, count, paragraph->types, paragraph->brackets);
    const FriBidiLevel level_count = fribidi_get_par_embedding_levels_ex(
        paragraph->types, paragraph->brackets, count, &direction, paragraph->levels);
    paragraph->right_to_left = direction == FRIBIDI_PAR_RTL;
    /* Or a joiner at the end of a paragraph would be parted from its cluster. */
    for (size_t index = 1; level_count > 0 && index < paragraph->count; index++) {
        if (!(paragraph->flags[index] & GSO_BREAK_CLUSTER)) {
            paragraph->levels[index] = paragraph->levels[index - 1];
        }
    }
    return level_count > 0 ? GSO_OK : gso_text_out_of_memory(paragraph->ctx);
}

gso_result gso_paragraph_analyze(gso_paragraph *paragraph)
{
    GSO_TRY(find_fonts(paragraph, 0));
    find_scripts(paragraph);
    return find_levels(paragraph);
}

/* An ellipsis looks like the text before it. */
static uint32_t style_before(const gso_paragraph *paragraph, size_t end)
{
    while (end > 0 && gso_style_is_picture(style_at(paragraph, end - 1))) {
        end--;
    }
    return end > 0 ? paragraph->characters[end - 1].style : 0;
}

gso_result gso_paragraph_cut(gso_paragraph *paragraph, size_t end, size_t offset)
{
    const uint32_t style = style_before(paragraph, end);
    const gso_font_data *font = paragraph->content->styles[style].font;
    const char *text = paragraph->content->desc->ellipsis;
    if (!text) {
        text = gso_font_data_has(font, ELLIPSIS) ? ELLIPSIS_TEXT : "...";
    }
    paragraph->count = end;
    paragraph->end_offset = offset;
    for (size_t length = strlen(text), read = 0; read < length;) {
        const size_t index = paragraph->count++;
        const uint32_t code_point = gso_utf8_next(text, length, &read);
        paragraph->code_points[index] = code_point;
        paragraph->characters[index] =
            (gso_character){(uint32_t)offset, style, script_of(code_point)};
        paragraph->levels[index] = paragraph->right_to_left;
        paragraph->flags[index] = GSO_IN_ELLIPSIS | (index == end ? GSO_STARTS_RUN : 0);
    }
    GSO_TRY(gso_breaks_find(paragraph->ctx, GSO_BREAK_CLUSTER, NULL, paragraph->code_points + end,
                            paragraph->count - end, paragraph->flags + end));
    return find_fonts(paragraph, end);
}

gso_result gso_paragraph_show_hyphen(gso_paragraph *paragraph, size_t index)
{
    paragraph->code_points[index] = '-';
    return choose_fonts(paragraph, index, index + 1);
}
