/* One paragraph's characters, with all that shaping needs to know of each. */
#ifndef GESSO_CANVAS_TEXT_PARAGRAPH_H
#define GESSO_CANVAS_TEXT_PARAGRAPH_H

#include "canvas/text/breaks.h"
#include "canvas/text/content.h"
#include "canvas/text/fallback.h"

#include <fribidi.h>

/* A character's flags, beside those of gso_break_kind. */
enum {
    GSO_STARTS_GLYPHS = 1 << 3, /* it is the first of a cluster of HarfBuzz's, such as a ligature */
    GSO_STARTS_RUN = 1 << 4,    /* it is shaped apart from the character before */
    GSO_IN_ELLIPSIS = 1 << 5
};

typedef struct gso_character {
    uint32_t offset; /* in the text */
    uint32_t style;
    hb_script_t script;
    float advance; /* for breaking lines */
} gso_character;

/* Starts zeroed. The arrays have room for an ellipsis after the characters. */
typedef struct gso_paragraph {
    gso_context *ctx;
    const gso_text_content *content;
    size_t count;
    size_t end_offset; /* before its line end */
    size_t next_offset;
    size_t next_style;
    bool is_last;
    bool right_to_left;
    uint32_t highest_code_point;

    size_t capacity;
    gso_chosen_font *fonts;
    gso_character *characters;
    uint32_t *code_points;
    FriBidiCharType *types;
    FriBidiBracketType *brackets;
    FriBidiLevel *levels;
    uint8_t *flags;
} gso_paragraph;

/* Makes ready for the first paragraph of a text. */
void gso_paragraph_start(gso_paragraph *paragraph, gso_context *ctx,
                         const gso_text_content *content);
void gso_paragraph_free(gso_paragraph *paragraph);

/* Takes the characters up to the next line end, and finds their clusters. */
gso_result gso_paragraph_read(gso_paragraph *paragraph);

/* Finds their fonts, scripts and directions. */
gso_result gso_paragraph_analyze(gso_paragraph *paragraph);

gso_result gso_paragraph_find_breaks(gso_paragraph *paragraph, gso_break_kind kind);

/* Puts the desc's ellipsis in place of the characters from `end` on, which are at `offset`. */
gso_result gso_paragraph_cut(gso_paragraph *paragraph, size_t end, size_t offset);

/* Shows a soft hyphen that a line ends at. */
gso_result gso_paragraph_show_hyphen(gso_paragraph *paragraph, size_t index);

static inline size_t gso_paragraph_offset_of(const gso_paragraph *paragraph, size_t index)
{
    return index < paragraph->count ? paragraph->characters[index].offset : paragraph->end_offset;
}

#endif
