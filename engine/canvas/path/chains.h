/* Outlines as chains: runs of edges that only go down. Level edges are left out, since they bound
 * nothing along a row of pixels. */
#ifndef GESSO_CANVAS_PATH_CHAINS_H
#define GESSO_CANVAS_PATH_CHAINS_H

#include "canvas/path/flatten.h"

/* Every y is a whole number of these parts of a pixel. */
#define GSO_SUBROWS 1024

/* How often the polygons of a fill, and those of a stroke, wind round a point. */
typedef struct gso_winding {
    int32_t fill;
    int32_t stroke;
} gso_winding;

/* What is inside, by its winding. */
typedef struct gso_region_rule {
    gso_fill_rule fill_rule;
    bool is_stroke;
    gso_stroke_align align;
} gso_region_rule;

static inline gso_winding gso_winding_add(gso_winding first, gso_winding second)
{
    return (gso_winding){first.fill + second.fill, first.stroke + second.stroke};
}

static inline bool gso_region_holds(gso_region_rule rule, gso_winding winding)
{
    const bool is_filled = winding.fill & (rule.fill_rule == GSO_FILL_EVEN_ODD ? 1 : -1);
    if (!rule.is_stroke) {
        return is_filled;
    }
    return winding.stroke != 0 && is_filled == (rule.align == GSO_STROKE_INSIDE);
}

typedef struct gso_chain {
    uint32_t first; /* its points, with y rising from each to the next */
    uint32_t last;
    float top;
    gso_winding winding; /* what it adds on its right */
} gso_chain;

/* In pixels, none of them negative. Starts zeroed but for the allocator. */
typedef struct gso_chains {
    const gso_allocator *allocator;
    gso_vec2 *points;
    size_t point_count;
    size_t point_capacity;
    gso_chain *items;
    size_t count;
    size_t capacity;
} gso_chains;

/* What the polygons were that chains have been made of. A star-shaped one goes once round a point
 * without turning back, so it cannot cross itself. Most shapes of a user interface are. */
typedef struct gso_polygon_census {
    size_t clockwise_stars;
    size_t anticlockwise_stars;
    size_t others;
} gso_polygon_census;

/* Makes room for so many more. False if memory runs out. */
bool gso_chains_reserve(gso_chains *chains, size_t point_count, size_t chain_count);

/* Adds polygons, pressed into the view's window, which leaves the winding inside it as it was.
 * `scratch` is working memory. The polygons' points are spoilt. */
gso_result gso_chains_add(gso_chains *chains, gso_polygons *polygons, const gso_path_view *view,
                          bool is_stroke, gso_polygons *scratch, gso_polygon_census *census);

/* Sorts them by their tops. */
void gso_chains_sort(gso_chains *chains);

/* The sum of their heights. */
double gso_chains_height(const gso_chains *chains);

/* Where the edge that starts at a point is, at a height. */
static inline double gso_edge_x(const gso_vec2 *start, double y)
{
    return start->x + (y - start->y) * ((double)start[1].x - start->x) / (start[1].y - start->y);
}

#endif
