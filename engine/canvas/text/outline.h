/* The outlines of glyphs. They are not hinted, so that glyphs fill the advances that were measured.
 */
#ifndef GESSO_CANVAS_TEXT_OUTLINE_H
#define GESSO_CANVAS_TEXT_OUTLINE_H

#include "canvas/path/path.h"
#include "canvas/text/font.h"

#include FT_OUTLINE_H

/* Loads an outline into the face's glyph slot, in the font's units with y up. It may be empty. */
gso_result gso_outline_load(gso_context *ctx, const gso_font_data *font, uint32_t index);

/* The same in 64ths of a pixel, for an em of `eighths` of a pixel. */
gso_result gso_outline_load_scaled(gso_context *ctx, const gso_font_data *font, uint32_t index,
                                   int eighths);

/* Adds the slot's outline to a path. What it fills is wound clockwise, once `transform` has turned
 * y down, so that glyphs of any font can overlap each other and rectangles. */
void gso_outline_add_to_path(const gso_font_data *font, gso_affine transform, gso_path_data *path);

#endif
