/* Signed distance fields of glyphs, as shaders/canvas/glyph.glsl reads them. */
#ifndef GESSO_CANVAS_TEXT_FIELD_H
#define GESSO_CANVAS_TEXT_FIELD_H

#include "canvas/text/edges.h"

/* Fills texels with the field of closed contours that lie GSO_FIELD_SPREAD inside their sides.
 * False if memory runs out. */
bool gso_field_draw(const gso_allocator *allocator, const gso_glyph_edges *edges, int width,
                    int height, uint8_t *texels, size_t stride);

#endif
