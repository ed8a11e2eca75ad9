/* One-byte pictures of glyphs: bitmaps and distance fields. */
#ifndef GESSO_CANVAS_TEXT_RASTER_H
#define GESSO_CANVAS_TEXT_RASTER_H

#include "canvas/text/font.h"

typedef struct gso_glyph_request {
    const gso_font_data *font;
    uint32_t index;
    int eighths; /* of a pixel in the em */
    int shift;   /* to the right, in quarters of a pixel */
    bool is_field;
} gso_glyph_request;

/* Loads a glyph, and gives the texels that it needs, from its origin with y down. They are empty
 * for one that shows nothing. A side over `max_side` is refused. */
gso_result gso_raster_prepare(gso_context *ctx, gso_glyph_request request, int max_side,
                              gso_rect *bounds);

/* Draws the glyph that was just prepared, into zeroed texels. */
gso_result gso_raster_draw(gso_context *ctx, gso_glyph_request request, gso_rect bounds,
                           uint8_t *texels, size_t stride);

#endif
