/* A layout at its size and place. Measuring, drawing, paths and carets all go by this. */
#ifndef GESSO_CANVAS_TEXT_BLOCK_H
#define GESSO_CANVAS_TEXT_BLOCK_H

#include "canvas/text/content.h"
#include "canvas/text/layout.h"

typedef struct gso_text_block {
    gso_text_content content;
    gso_layout *layout;
    float size;
    gso_box box;
    float ascent; /* these three are of the desc's font */
    float natural_height;
    float line_height;
} gso_text_block;

/* False, with the error set, on failure. The block is valid until the next is placed. */
bool gso_block_place(gso_context *ctx, const gso_text_desc *desc, gso_text_block *block);

/* The same text at another size, with its corner at the origin. */
gso_text_block gso_block_at_size(const gso_text_block *block, float size);

static inline float gso_block_baseline(const gso_text_block *block, int line)
{
    return block->box.y + block->ascent + block->line_height * (float)line +
           block->layout->lines[line].drop * block->size;
}

static inline float gso_block_x(const gso_text_block *block, float ems)
{
    return block->box.x + ems * block->size;
}

static inline gso_vec2 gso_block_origin(const gso_text_block *block, float baseline,
                                        const gso_laid_glyph *glyph)
{
    return (gso_vec2){gso_block_x(block, glyph->position.x),
                      baseline + glyph->position.y * block->size};
}

/* A part of a line, at its full height. */
gso_box gso_block_line_box(const gso_text_block *block, int line, float left, float right);

/* NULL for the desc's own text. */
static inline const gso_text_span *gso_block_span(const gso_text_block *block, size_t style)
{
    return style > 0 ? &block->content.desc->spans[style - 1] : NULL;
}

typedef enum gso_decoration_kind {
    GSO_DECORATION_BACKGROUND,
    GSO_DECORATION_UNDERLINE,
    GSO_DECORATION_STRIKETHROUGH
} gso_decoration_kind;

/* Start it zeroed but for the kind. */
typedef struct gso_decoration {
    gso_decoration_kind kind;
    size_t next_run;
    size_t style;
    gso_box box;
} gso_decoration;

/* Moves to the next box of its kind, or returns false. */
bool gso_block_next_decoration(const gso_text_block *block, gso_decoration *decoration);

#endif
