/* Trimming a stroke's polygon. On the inside of a corner or a tight bend a side runs into the
 * stroke and comes out again. Cutting that loop off changes no pixel, and spares the sweep its
 * crossings. */
#ifndef GESSO_CANVAS_PATH_TRIM_H
#define GESSO_CANVAS_PATH_TRIM_H

#include "canvas/path/curve.h"

/* A part of a polygon that is not simply beside the path: a join, a cap or a tight bend. */
typedef struct gso_detour {
    ptrdiff_t
        before; /* its first and last points, counted from the polygon's first; -1 is its last */
    ptrdiff_t after;
    bool is_inner; /* and turns by less than half a turn */
} gso_detour;

/* `detours` are all that the polygon has, in order, and are spoilt. Returns its new count of
 * points. */
size_t gso_trim_polygon(gso_xy *points, size_t count, gso_detour *detours, size_t detour_count,
                        double radius);

#endif
