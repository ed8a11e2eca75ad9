/* Breaking paragraphs into lines, and setting those in a block. */
#ifndef GESSO_CANVAS_TEXT_TYPESETTER_H
#define GESSO_CANVAS_TEXT_TYPESETTER_H

#include "canvas/text/shaping.h"

/* Starts zeroed, and keeps its memory from one layout to the next. */
typedef struct gso_typesetter {
    gso_paragraph paragraph;
    gso_shaper shaper;
    gso_laid_line *lines;
    size_t line_count;
    size_t line_capacity;
    float wrap_width; /* 0 for none */
    bool is_full;     /* it has as many lines as it may */
} gso_typesetter;

/* Fills in a zeroed layout. Its owner deallocates `runs`. */
gso_result gso_typeset(gso_context *ctx, gso_typesetter *setter, const gso_text_content *content,
                       gso_layout *layout);

void gso_typesetter_free(gso_context *ctx, gso_typesetter *setter);

/* The bytes at a layout's `runs`. */
size_t gso_layout_size(const gso_layout *layout);

#endif
