/* From a path to closed polygons: those of its fill, or of its stroke. */
#ifndef GESSO_CANVAS_PATH_FLATTEN_H
#define GESSO_CANVAS_PATH_FLATTEN_H

#include "canvas/path/path.h"

/* How far, in pixels, a polygon may stray from its curve. It is cairo's default. */
#define GSO_FLATNESS 0.1

/* In pixels. A huge pen is no more exact than the float that gives its width. */
static inline double gso_flatness_for(double reach)
{
    return gso_greater(GSO_FLATNESS, 1e-7 * reach);
}

#define GSO_MAX_POLYGON_POINTS ((size_t)1 << 23)

/* Where a path is seen. Only within the window need its polygons be true to it. */
typedef struct gso_path_view {
    gso_xy_transform to_pixels;
    double scale; /* gso_xy_transform_scale() of that */
    gso_xy_box window;
    bool holds_all; /* nothing can reach past the window */
} gso_path_view;

/* In the path's units. Starts zeroed but for the allocator. */
typedef struct gso_polygons {
    const gso_allocator *allocator;
    gso_xy *points;
    size_t count;
    size_t capacity;
    size_t *ends; /* of each polygon's points */
    size_t end_count;
    size_t end_capacity;
    gso_result failure; /* out of memory, or the limit; after which nothing is added */
} gso_polygons;

void gso_polygons_clear(gso_polygons *polygons);

/* Makes room for `count` more points, or sets the failure. */
bool gso_polygons_grow(gso_polygons *polygons, size_t count);

static inline bool gso_polygons_reserve(gso_polygons *polygons, size_t count)
{
    return polygons->count + count <= polygons->capacity || gso_polygons_grow(polygons, count);
}

static inline void gso_polygons_add(gso_polygons *polygons, gso_xy point)
{
    if (gso_polygons_reserve(polygons, 1)) {
        polygons->points[polygons->count++] = point;
    }
}

/* The first point of the polygon that is being added to. */
static inline size_t gso_polygons_start(const gso_polygons *polygons)
{
    return polygons->end_count > 0 ? polygons->ends[polygons->end_count - 1] : 0;
}

/* Ends a polygon, and drops it if it has fewer than three points. */
void gso_polygons_close(gso_polygons *polygons);

#define GSO_OUT_OF_VIEW (-1.0)

/* Receives a part of a cubic, and the least number of equal steps of its parameter that keep its
 * chords within the flatness; or GSO_OUT_OF_VIEW. Returns false to stop. */
typedef bool (*gso_cubic_part_fn)(void *user, const gso_cubic *part, double steps);

/* Halves a cubic until each part takes few steps, or is further than `reach` pixels from the
 * window. So one of any size costs little more than what is seen of it. */
bool gso_cubic_visit_parts(const gso_cubic *cubic, const gso_path_view *view, double reach,
                           gso_cubic_part_fn visit, void *user);

/* Chords lie inside a curve, by a twelfth of its second derivative times the squared step on
 * average. So the points between a part's ends are moved out by as much, which gives the polygon
 * the curve's area, and lets it do with fewer steps. */
typedef struct gso_curve_steps {
    int count;
    double shift; /* times the second derivative */
} gso_curve_steps;

static inline gso_curve_steps gso_curve_steps_for(double steps)
{
    if (steps < 0.35) {
        return (gso_curve_steps){1, 0.0};
    }
    const int count = (int)(1.5 + sqrt(0.25 + steps * steps * (1.0 / 1.5)));
    return (gso_curve_steps){count, -1.0 / (12.0 * count * (count - 1))};
}

void gso_flatten_fill(const gso_path_data *path, const gso_path_view *view, gso_polygons *polygons);

#endif
