/* Outlines as chains of edges, in pixels. Those that the sweep and the scanlines take only go down,
 * and leave out level edges, which bound nothing along a row. */
#ifndef GESSO_CANVAS_PATH_CHAINS_H
#define GESSO_CANVAS_PATH_CHAINS_H

#include "canvas/path/flatten.h"

/* In those, every y is a whole number of these parts of a pixel. */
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
    uint32_t first; /* its points */
    uint32_t last;
    float top, left, right; /* of one that only goes down */
    gso_winding winding;    /* what it adds on its right, where it goes down */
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

/* Makes room for so many more. False if memory runs out. */
bool gso_chains_reserve(gso_chains *chains, size_t point_count, size_t chain_count);

/* Replaces `chains` with the descending chains of some loops, sorted by their tops. False if memory
 * runs out. */
bool gso_chains_split(gso_chains *chains, const gso_chains *loops);

/* The sum of the heights of descending chains. */
double gso_chains_height(const gso_chains *chains);

gso_xy_box gso_chains_box(const gso_chains *chains);

/* Where the edge that starts at a point is, at a height. */
static inline double gso_edge_x(const gso_vec2 *start, double y)
{
    return start->x + (y - start->y) * ((double)start[1].x - start->x) / (start[1].y - start->y);
}

#endif
