/* Shapes on the canvas. Their edges are smooth without multisampling, under any transform, and they
 * share draws with sprites and text. */
#ifndef GESSO_SHAPE_H
#define GESSO_SHAPE_H

#include <gesso/canvas.h>

GSO_BEGIN_DECLARATIONS

#define GSO_MAX_GRADIENT_STOPS 4

typedef enum gso_gradient_kind {
    GSO_GRADIENT_NONE = 0,
    GSO_GRADIENT_LINEAR = 1, /* offset 0 at `from` and 1 at `to` */
    GSO_GRADIENT_RADIAL = 2  /* offset 0 at `from`, and 1 at `radius` from it */
} gso_gradient_kind;

typedef struct gso_gradient_stop {
    float offset; /* from 0 to 1. The list ends at a later stop that is all zeroes */
    gso_color color;
} gso_gradient_stop;

/* Positions are in the same units as the shape. Stops are mixed as premultiplied sRGB, as in CSS,
 * and the end colours carry on past the ends. */
typedef struct gso_gradient {
    gso_gradient_kind kind;
    gso_vec2 from;
    gso_vec2 to;
    float radius;
    gso_gradient_stop stops[GSO_MAX_GRADIENT_STOPS]; /* offsets must not fall */
} gso_gradient;

/* A band inside a shape's edge, in place of the fill. */
typedef struct gso_border {
    float width;
    gso_optional_color color; /* Default: white */
} gso_border;

/* In every shape, a gradient takes the place of `color`. With neither, the fill is white, or
 * nothing if there is a border. */
typedef struct gso_rectangle {
    gso_box box;
    float radius; /* of the corners; at most half of the shorter side counts */
    /* In place of `radius`, if any is set: top left, top right, bottom right, bottom left. */
    float radii[4];
    gso_optional_color color;
    gso_gradient gradient;
    gso_border border;
    uint64_t reserved[4];
} gso_rectangle;

GSO_API gso_result gso_canvas_rectangle(gso_context *ctx, const gso_rectangle *rectangle);

/* For an ellipse, scale the canvas. */
typedef struct gso_circle {
    gso_vec2 center;
    float radius;
    gso_optional_color color;
    gso_gradient gradient;
    gso_border border;
    uint64_t reserved[4];
} gso_circle;

GSO_API gso_result gso_canvas_circle(gso_context *ctx, const gso_circle *circle);

typedef enum gso_line_join {
    GSO_JOIN_MITER = 0,
    GSO_JOIN_ROUND = 1,
    GSO_JOIN_BEVEL = 2
} gso_line_join;

typedef enum gso_line_cap {
    GSO_CAP_BUTT = 0,
    GSO_CAP_ROUND = 1,
    GSO_CAP_SQUARE = 2
} gso_line_cap;

typedef struct gso_line {
    gso_vec2 from; /* one segment, when `points` is NULL */
    gso_vec2 to;
    const gso_vec2 *points;
    size_t point_count;
    bool closed;              /* joins the last point to the first */
    gso_optional_float width; /* Default: 1 */
    gso_line_join join;
    gso_line_cap cap;
    float miter_limit; /* a miter longer than this many widths is bevelled. Default: 4, as in SVG */
    gso_optional_color color;
    gso_gradient gradient;
    uint64_t reserved[4];
} gso_line;

/* A translucent line that does not cross itself is painted once. One that does is painted twice
 * there, if its segments are longer than its width and it crosses within 32 of them.
 * gso_canvas_stroke() never paints twice. */
GSO_API gso_result gso_canvas_line(gso_context *ctx, const gso_line *line);

typedef struct gso_polygon {
    const gso_vec2 *points; /* in either direction */
    size_t point_count;
    gso_optional_color color;
    gso_gradient gradient;
    uint64_t reserved[4];
} gso_polygon;

/* One that is not convex is refused, unless its dents are only the rounding of its coordinates. One
 * with no area draws nothing. */
GSO_API gso_result gso_canvas_polygon(gso_context *ctx, const gso_polygon *polygon);

GSO_END_DECLARATIONS

#endif
