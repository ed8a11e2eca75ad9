/* Colour glyphs, as sprites from one page. */
#ifndef GESSO_CANVAS_TEXT_COLOR_CACHE_H
#define GESSO_CANVAS_TEXT_COLOR_CACHE_H

#include "canvas/canvas.h"
#include "canvas/text/color_glyph.h"

/* Sets the texture, source and position of a sprite, in texels from the glyph's origin. The texture
 * is valid until the next call, and null for a glyph that has no colour. */
gso_result gso_color_cache_find(const gso_canvas *canvas, gso_glyph_request request,
                                gso_rgba8 text_color, gso_sprite *sprite);

#endif
