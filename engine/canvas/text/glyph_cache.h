/* The pictures of glyphs, in one texture for the whole context. */
#ifndef GESSO_CANVAS_TEXT_GLYPH_CACHE_H
#define GESSO_CANVAS_TEXT_GLYPH_CACHE_H

#include "canvas/canvas.h"
#include "canvas/text/font.h"

typedef struct gso_glyph_picture {
    gso_rect texels; /* with a blank border; empty for a glyph that shows nothing */
    int left;        /* of those texels from the glyph's origin, with y down */
    int top;
} gso_glyph_picture;

/* Finds or makes a picture. It is valid for a piece that is queued before the next call, which may
 * flush the queue to make room. */
gso_result gso_glyph_cache_find(gso_canvas *canvas, const gso_font_data *font, gso_glyph_key key,
                                gso_glyph_picture *picture);

#endif
