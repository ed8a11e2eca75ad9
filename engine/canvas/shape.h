/* What all shapes share: their paint, and their way into the queue. */
#ifndef GESSO_CANVAS_SHAPE_H
#define GESSO_CANVAS_SHAPE_H

#include "canvas/canvas.h"

#include <gesso/shape.h>

/* A piece of a shape. The pieces of one shape differ in their geometry and a few flags. */
typedef struct gso_shape_piece {
    gso_piece piece;
    gso_piece_detail detail;
} gso_shape_piece;

/* The open canvas, if there is one and the shape's desc is valid; otherwise NULL. */
gso_canvas *gso_shape_begin(gso_context *ctx, bool desc_is_valid);

/* Starts a piece with the canvas's transform and a paint. */
gso_result gso_shape_paint(gso_canvas *canvas, gso_color color, const gso_gradient *gradient,
                           gso_shape_piece *shape);

/* Queues a piece unless `extent`, in its own coordinates, is out of view or not finite. */
gso_result gso_shape_add(gso_canvas *canvas, const gso_shape_piece *shape, gso_extent extent);

#endif
