/* A path's paint, as shaders/canvas/paint.glsl reads it. */
#ifndef GESSO_CANVAS_PAINT_H
#define GESSO_CANVAS_PAINT_H

#include "canvas/canvas.h"
#include "canvas/path/curve.h"

#define GSO_MAX_PAINT_STOPS 65536

static inline gso_xy_transform gso_canvas_wide_transform(const gso_canvas *canvas)
{
    const gso_fine_affine fine = gso_canvas_fine_transform(canvas);
    gso_xy_transform wide = gso_xy_transform_from(fine.rounded);
    wide.e = fine.x_shift.x + fine.y_shift.x;
    wide.f = fine.x_shift.y + fine.y_shift.y;
    return wide;
}

/* A shape's stops end before the first that is zeroed, after the first of all. */
int gso_gradient_stop_count(const gso_gradient *gradient);

/* Refuses offsets that fall, or are not from 0 to 1. */
gso_result gso_gradient_check_offsets(gso_canvas *canvas, const gso_gradient_stop *stops,
                                      int count);

/* Refuses a paint that is not valid. */
gso_result gso_paint_check(gso_canvas *canvas, const gso_paint *paint);

/* Starts the piece for a checked paint over these pixels, and adds what else it needs to the tile
 * table's queue. */
gso_result gso_paint_encode(gso_canvas *canvas, const gso_paint *paint, gso_rect pixels,
                            gso_piece *piece);

/* Makes room for one more such piece, with its texture bound, and sets its flags for that. */
gso_result gso_paint_make_room(gso_canvas *canvas, const gso_paint *paint, gso_piece *piece);

/* Stores an index in two halves of a piece's source. */
static inline void gso_piece_set_index(uint16_t halves[2], size_t index)
{
    halves[0] = (uint16_t)index;
    halves[1] = (uint16_t)(index >> 16);
}

#endif
