/* One paragraph on its way from characters to glyphs. */
#ifndef GESSO_CANVAS_TEXT_PARAGRAPH_H
#define GESSO_CANVAS_TEXT_PARAGRAPH_H

#include "canvas/text/font.h"

#include <fribidi.h>

/* Lengths are in ems. */
typedef struct gso_laid_glyph {
    const gso_font_data *font;
    gso_vec2 position; /* from the left of the block, and down from its line's baseline */
    float advance;
    uint32_t index;
    uint32_t character; /* in the paragraph: the first of its cluster */
    uint32_t offset;    /* of that character in the text */
    int line;
    bool right_to_left;
} gso_laid_glyph;

typedef struct gso_glyph_list {
    gso_laid_glyph *items;
    size_t count;
    size_t capacity;
} gso_glyph_list;

typedef struct gso_character {
    uint32_t offset; /* in the text */
    const gso_font_data *font;
    hb_script_t script;
    float advance; /* these two are for breaking lines */
    bool starts_cluster;
} gso_character;

/* Characters with one font, script and direction. */
typedef struct gso_character_run {
    size_t start;
    size_t end;
    FriBidiLevel level;
} gso_character_run;

/* The arrays have room for the longest paragraph that the text can hold. */
typedef struct gso_paragraph {
    const gso_allocator *allocator;
    const gso_text_desc *desc;
    gso_font_data *font;
    hb_buffer_t *buffer;
    size_t count;
    uint32_t *code_points;
    gso_character *characters;
    FriBidiCharType *types;
    FriBidiBracketType *brackets;
    FriBidiLevel *levels;
    gso_character_run *runs;
    bool right_to_left;
} gso_paragraph;

/* Those that return a bool give false when memory runs out. Close it whatever opening gave. */
bool gso_paragraph_open(gso_paragraph *paragraph, const gso_allocator *allocator,
                        const gso_text_desc *desc, gso_font_data *font);
void gso_paragraph_close(gso_paragraph *paragraph);

/* Takes the characters from `*offset` to the next line end, and moves past that. `*is_last` is
 * set if there was none. */
bool gso_paragraph_read(gso_paragraph *paragraph, size_t *offset, bool *is_last);

/* Appends the glyphs of some characters, as one line from the left, and gives its width. */
bool gso_paragraph_shape(gso_paragraph *paragraph, size_t start, size_t end, gso_glyph_list *glyphs,
                         float *width);

#endif
