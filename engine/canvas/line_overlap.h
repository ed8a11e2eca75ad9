/* Translucent lines whose segments overlap. A segment's piece knows only its two neighbours, so
 * these are stroked as paths, which paint each pixel once. */
#ifndef GESSO_CANVAS_LINE_OVERLAP_H
#define GESSO_CANVAS_LINE_OVERLAP_H

#include "canvas/canvas.h"

/* The line is valid, with its points in `points`, none repeated, and a width. */
bool gso_line_needs_path(const gso_canvas *canvas, const gso_line *line);
gso_result gso_line_add_as_path(gso_canvas *canvas, const gso_line *line);

#endif
