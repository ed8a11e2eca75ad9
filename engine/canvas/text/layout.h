/* Text as lines of runs of glyphs. Lengths are in ems of the desc's size, and offsets in bytes. */
#ifndef GESSO_CANVAS_TEXT_LAYOUT_H
#define GESSO_CANVAS_TEXT_LAYOUT_H

#include "canvas/text/font.h"

typedef struct gso_laid_glyph {
    gso_vec2 position; /* from the left of the block, and down from its line's baseline */
    float advance;
    uint32_t index;
    uint32_t offset; /* of the first character of its cluster */
} gso_laid_glyph;

/* Glyphs of one font, style and direction. A picture is a run of one glyph. */
typedef struct gso_laid_run {
    const gso_font_data *font;
    uint32_t first_glyph;
    uint32_t end_glyph;
    uint32_t style;
    int fallback;
    int line;
    float left;
    float right;
    bool right_to_left;
    bool is_picture;
    bool is_ellipsis;
} gso_laid_run;

typedef struct gso_laid_line {
    uint32_t first_run; /* they go from the left */
    uint32_t end_run;
    uint32_t start;
    uint32_t shown_end; /* spaces at a wrap come after it, and have no glyphs */
    uint32_t end;       /* before any line end; at a wrap, the next line's start */
    float left;
    float width;
    float hanging_width; /* of those spaces */
    float extra_above;   /* what its spans need beyond the height of the desc's font */
    float extra_below;
    float drop; /* how far all that, up to here, lowers its baseline */
    bool right_to_left;
} gso_laid_line;

typedef struct gso_layout {
    gso_laid_run *runs; /* one block, which also holds the next two */
    gso_laid_line *lines;
    gso_laid_glyph *glyphs;
    uint32_t run_count;
    uint32_t line_count;
    uint32_t glyph_count;
    uint32_t missing_count;
    float width; /* of the longest line */
    float block_width;

    /* These are made on first use. */
    uint8_t *boundaries; /* see boundaries.h */
    gso_path outline;    /* see text_path.h */
    uint64_t outline_signature;
    uint64_t stroke_count; /* in strips; see strips.c */
} gso_layout;

#endif
