/* Signed distance fields of glyphs, as shaders/canvas/glyph.glsl reads them. */
#ifndef GESSO_CANVAS_TEXT_FIELD_H
#define GESSO_CANVAS_TEXT_FIELD_H

#include "canvas/path/path.h"

/* Fills texels with the field of a path that lies GSO_FIELD_SPREAD inside their sides, and whose
 * contours end where they start. False if memory runs out. */
bool gso_field_draw(const gso_path_data *path, int width, int height, uint8_t *texels,
                    size_t stride);

#endif
