/* Pictures of glyphs in colour: from bitmaps (CBDT, sbix), or from layers of outlines (COLR 0). */
#ifndef GESSO_CANVAS_TEXT_COLOR_GLYPH_H
#define GESSO_CANVAS_TEXT_COLOR_GLYPH_H

#include "canvas/piece.h"
#include "canvas/text/raster.h"

typedef struct gso_color_pixels {
    gso_rgba8 *pixels; /* premultiplied; NULL for a glyph that has no colour. Deallocate them */
    gso_rect bounds;   /* from the glyph's origin, with y down. They include a blank border */
    bool shows_text_color;
} gso_color_pixels;

bool gso_glyph_has_color(const gso_font_data *font, uint32_t index);

/* The size past which a font's colour glyphs are magnified, in eighths of a pixel in the em. */
int gso_color_glyph_most_eighths(const gso_font_data *font);

gso_result gso_color_glyph_draw(gso_context *ctx, gso_glyph_request request, gso_rgba8 text_color,
                                int max_side, gso_color_pixels *picture);

#endif
