/* A short label's outline as upright strips, which other labels share. */
#ifndef GESSO_CANVAS_TEXT_STRIPS_H
#define GESSO_CANVAS_TEXT_STRIPS_H

#include "canvas/fill.h"
#include "canvas/text/block.h"

#define GSO_MAX_STRIP_GLYPHS 32

/* In pixels. Widths are rounded to steps of this at most, so a label that swells has few. */
#define GSO_STROKE_WIDTH_STEP 0.0625f

typedef struct gso_strip {
    gso_path_data *path; /* at GSO_KEPT_PATH_SIZE */
    gso_vec2 origin;
    gso_extent pixels; /* whole columns, in which its stroke is that of the whole label */
} gso_strip;

typedef struct gso_strip_list {
    gso_strip items[GSO_MAX_STRIP_GLYPHS];
    size_t count;
} gso_strip_list;

/* The list is empty if the block is better stroked whole. It is valid until the next call. */
gso_result gso_block_find_strips(gso_canvas *canvas, const gso_text_block *block,
                                 const gso_pen *pen, gso_strip_list *list);

#endif
