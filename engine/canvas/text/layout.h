/* Text as lines of glyphs. Lengths are in ems, so one layout serves every size. */
#ifndef GESSO_CANVAS_TEXT_LAYOUT_H
#define GESSO_CANVAS_TEXT_LAYOUT_H

#include "canvas/text/paragraph.h"

typedef struct gso_layout {
    gso_glyph_list glyphs;
    float width; /* of the longest line */
    float block_width;
    int line_count;
} gso_layout;

/* From the cache, and valid until the next call; NULL with the error set. The desc has been checked
 * and its length and size filled in. */
const gso_layout *gso_layout_get(gso_context *ctx, const gso_text_desc *desc, gso_font_data *font);

#endif
