/* Strokes. A contour becomes stations, which dashes cut into shorter rows; the two sides of each
 * row and its caps then make a polygon. Every part of it winds the same way, so its nonzero fill is
 * all that the pen sweeps, however tight a bend is (see Levien and Uguray, GPU-friendly Stroke
 * Expansion, 2024). */
#ifndef GESSO_CANVAS_PATH_STROKE_H
#define GESSO_CANVAS_PATH_STROKE_H

#include "canvas/path/flatten.h"
#include "canvas/path/trim.h"

/* A gso_stroke that has been checked, with its defaults filled in. */
typedef struct gso_pen {
    double radius; /* twice as much if the stroke is not centred. 0 draws nothing */
    double miter_limit;
    gso_line_join join;
    gso_line_cap cap;
    gso_stroke_align align;
    const float *dashes;
    int dash_count; /* 0 for a solid line */
    double dash_offset;
    double dash_sum;
} gso_pen;

/* Returns what is wrong with the stroke, or NULL. The stroke may be NULL. */
const char *gso_pen_from(const gso_stroke *stroke, gso_pen *pen);

/* The furthest that it paints from the path, leaving out miters longer than `most_miter`. */
double gso_pen_reach(const gso_pen *pen, double most_miter);

/* How a station is reached from the one before. The last two stay at one point. */
typedef enum gso_link_kind {
    GSO_LINK_BODY,
    GSO_LINK_CORNER,
    GSO_LINK_CUSP
} gso_link_kind;

typedef struct gso_station {
    gso_xy point;
    gso_xy tangent; /* of length 1; within a curve, a little more */
    double length;  /* of the link, in a stroke with dashes */
    gso_link_kind link;
} gso_station;

/* The first station of a closed row is reached from the last, at the same point. */
typedef struct gso_stations {
    gso_station *items;
    size_t count;
    size_t capacity;
} gso_stations;

/* Its lists are memory that lasts from one stroke to the next, and start zeroed. */
typedef struct gso_stroker {
    const gso_pen *pen;
    const gso_path_view *view;
    gso_polygons *polygons;
    double tolerance;   /* the flatness, in the path's units */
    double widest_turn; /* from one point of a side to the next */
    size_t dashes_left;
    gso_stations contour;
    gso_stations dash;
    gso_stations first_dash;
    gso_detour *detours; /* of the polygon that is being made */
    size_t detour_count;
    size_t detour_capacity;
} gso_stroker;

/* stations.c */

void gso_flatten_stroke(gso_stroker *stroker, const gso_path_data *path, const gso_pen *pen,
                        const gso_path_view *view, gso_polygons *polygons);

/* dash.c */

void gso_stroke_dashes(gso_stroker *stroker, bool is_closed);

/* stroke.c */

/* Makes room for one more station, or sets the polygons' failure. */
bool gso_stations_grow(gso_stroker *stroker, gso_stations *row);

static inline void gso_stations_add(gso_stroker *stroker, gso_stations *row, gso_station station)
{
    if (row->count < row->capacity || gso_stations_grow(stroker, row)) {
        row->items[row->count++] = station;
    }
}

/* A row of one station is its two caps. */
void gso_stroke_row(gso_stroker *stroker, const gso_stations *row, bool is_closed);

#endif
