/* Paths on their way into the queue. */
#ifndef GESSO_CANVAS_FILL_H
#define GESSO_CANVAS_FILL_H

#include "canvas/canvas.h"
#include "canvas/path/outline.h"

typedef struct gso_seen_outline {
    gso_path_workspace *work;
    gso_placed_outline outline;
    gso_rect pixels; /* that it touches within the clip; all zeroes for none */
} gso_seen_outline;

/* Under the canvas's transform. Without a pen, both of these are of the path's fill. */
gso_result gso_canvas_find_outline(gso_canvas *canvas, gso_path_data *path, const gso_pen *pen,
                                   gso_seen_outline *seen);

/* Draws what a path has in some whole pixels, with a paint that is known to be valid. */
gso_result gso_canvas_draw_path_within(gso_canvas *canvas, gso_path_data *path, const gso_pen *pen,
                                       const gso_paint *paint, gso_extent pixels);

/* Draws a path, or records a copy of it. */
gso_result gso_canvas_add_path(gso_canvas *canvas, gso_path_data *path, const gso_pen *pen,
                               const gso_paint *paint);

#endif
