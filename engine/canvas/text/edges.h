/* The boundary of what a glyph fills, as straight edges. Where contours overlap or abut, the parts
 * of them that lie inside the glyph are no boundary. */
#ifndef GESSO_CANVAS_TEXT_EDGES_H
#define GESSO_CANVAS_TEXT_EDGES_H

#include <gesso/base.h>

typedef struct gso_glyph_edge {
    gso_vec2 start;
    gso_vec2 end;
} gso_glyph_edge;

typedef struct gso_glyph_edges {
    gso_glyph_edge *items;
    size_t count;
    size_t capacity;
} gso_glyph_edges;

/* Both append to a list, and give false if memory runs out. Units are texels. */

/* An edge with no length is left out. */
bool gso_glyph_edges_add(const gso_allocator *allocator, gso_glyph_edges *edges, gso_vec2 start,
                         gso_vec2 end);

/* The parts of `edges` that do not have the nonzero fill on both sides. They lie between rows 0 and
 * `height`. */
bool gso_glyph_edges_find_boundary(const gso_allocator *allocator, const gso_glyph_edges *edges,
                                   int height, gso_glyph_edges *boundary);

/* Which way an edge crosses the level `y`, or 0; and where. */
static inline int gso_glyph_edge_crossing(gso_glyph_edge edge, float y, float *x)
{
    const int direction = (edge.start.y <= y) - (edge.end.y <= y);
    if (direction != 0) {
        *x = edge.start.x +
             (y - edge.start.y) / (edge.end.y - edge.start.y) * (edge.end.x - edge.start.x);
    }
    return direction;
}

#endif
