/* Paths: outlines of lines, curves and arcs. paint.h draws them, and docs/paths.md is the guide.
 *
 *     const gso_path bolt = gso_path_create(ctx, &(gso_path_desc){"M13 2 4 14h7l-1 8 9-12h-7z"});
 *
 * A path lives in CPU memory, and needs no open canvas. One that is drawn again unchanged reuses
 * the work of the last time, so keep those that last. For one that changes in every frame, keep the
 * handle and call gso_path_clear(). A path with a coordinate that is not finite draws nothing. */
#ifndef GESSO_PATH_H
#define GESSO_PATH_H

#include <gesso/shape.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_path {
    uint64_t id;
} gso_path;

/* Which points are inside, by how often the outline winds round them. */
typedef enum gso_fill_rule {
    GSO_FILL_NONZERO = 0,
    GSO_FILL_EVEN_ODD = 1
} gso_fill_rule;

typedef struct gso_path_desc {
    const char *svg; /* what it starts as, in the syntax of SVG's `d` attribute. Default: empty */
    gso_fill_rule fill_rule;
    const char *label;
    bool internal; /* another object owns it: it is in no scope and no leak report */
    uint64_t reserved[8];
} gso_path_desc;

GSO_API gso_path gso_path_create(gso_context *ctx, const gso_path_desc *desc);
GSO_API gso_result gso_path_destroy(gso_context *ctx, gso_path path);

/* Empties a path, and keeps its memory and its fill rule. If memory ran out while a path was built,
 * every use of it fails until this is called, so the calls that add to it need no checks. */
GSO_API gso_result gso_path_clear(gso_context *ctx, gso_path path);
GSO_API gso_result gso_path_set_fill_rule(gso_context *ctx, gso_path path, gso_fill_rule rule);

/* A move starts a contour. The others go on from the present point. In an empty path they start at
 * the first point that they are given, and after a close they start a contour where that began. */
GSO_API gso_result gso_path_move_to(gso_context *ctx, gso_path path, float x, float y);
GSO_API gso_result gso_path_line_to(gso_context *ctx, gso_path path, float x, float y);
GSO_API gso_result gso_path_quadratic_to(gso_context *ctx, gso_path path, gso_vec2 control,
                                         gso_vec2 end);
GSO_API gso_result gso_path_cubic_to(gso_context *ctx, gso_path path, gso_vec2 first_control,
                                     gso_vec2 second_control, gso_vec2 end);
GSO_API gso_result gso_path_close(gso_context *ctx, gso_path path);

/* A line to the start of an arc of a circle, and then the arc. Angles are from the x axis, and a
 * positive sweep is clockwise. At most one full turn counts. */
GSO_API gso_result gso_path_arc(gso_context *ctx, gso_path path, gso_vec2 center, float radius,
                                float start, float sweep);

/* An arc of an ellipse from the present point, as in SVG. Radii that are too small grow. */
typedef struct gso_elliptical_arc {
    gso_vec2 end;
    gso_vec2 radii; /* a zero gives a line */
    float rotation; /* of the ellipse */
    bool is_large;  /* more than half a turn */
    bool is_clockwise;
    uint64_t reserved[2];
} gso_elliptical_arc;

GSO_API gso_result gso_path_arc_to(gso_context *ctx, gso_path path, const gso_elliptical_arc *arc);

/* A line toward `corner`, and an arc that rounds the turn from there toward `next`. */
GSO_API gso_result gso_path_round_corner(gso_context *ctx, gso_path path, gso_vec2 corner,
                                         gso_vec2 next, float radius);

/* Each adds one closed contour, which starts and runs clockwise as SVG's shape does. `radii` are
 * across and down. For a rectangle's corners `{8}` is 8 both ways, and at most half of a side
 * counts. A size that is not positive adds nothing. */
GSO_API gso_result gso_path_add_rectangle(gso_context *ctx, gso_path path, gso_box box,
                                          gso_vec2 radii);
GSO_API gso_result gso_path_add_ellipse(gso_context *ctx, gso_path path, gso_vec2 center,
                                        gso_vec2 radii);

/* Adds a contour of lines. */
GSO_API gso_result gso_path_add_polyline(gso_context *ctx, gso_path path, const gso_vec2 *points,
                                         size_t point_count, bool closed);

/* Adds the contours of a path, which may be the same one, under a transform. */
GSO_API gso_result gso_path_add_path(gso_context *ctx, gso_path path, gso_path source,
                                     gso_affine transform);

/* Adds contours in the syntax of SVG's `d` attribute. A fault gives GSO_ERROR_FORMAT with its
 * place in the text, and adds nothing. */
GSO_API gso_result gso_path_add_svg(gso_context *ctx, gso_path path, const char *text);

typedef enum gso_path_verb {
    GSO_PATH_MOVE = 0,
    GSO_PATH_LINE = 1,
    GSO_PATH_CUBIC = 2, /* quadratics and arcs are kept as cubics */
    GSO_PATH_CLOSE = 3
} gso_path_verb;

typedef struct gso_path_command {
    gso_path_verb verb;
    gso_vec2 controls[2]; /* of a cubic */
    gso_vec2 end;         /* for a close, the start of its contour */
    bool continues_arc;   /* it is a cubic of an arc, and not the first */
    uint64_t reserved[2];
} gso_path_command;

/* Fills in up to `capacity` commands, and sets `*count` to how many there are. Every contour starts
 * with a move. */
GSO_API gso_result gso_path_get_commands(gso_context *ctx, gso_path path,
                                         gso_path_command *commands, size_t capacity,
                                         size_t *count);

typedef struct gso_path_metrics {
    gso_box bounds; /* the smallest box that holds its lines and curves */
    float length;   /* of all its contours, with the lines that close them */
    size_t contour_count;
    uint64_t reserved[4];
} gso_path_metrics;

GSO_API gso_result gso_path_measure(gso_context *ctx, gso_path path, gso_path_metrics *metrics);

typedef struct gso_path_point {
    gso_vec2 position;
    gso_vec2 direction; /* of length 1; along the x axis in a path that has no length */
    uint64_t reserved[2];
} gso_path_point;

/* The point at a distance along a path, which is clamped to its length. An empty path is refused.
 */
GSO_API gso_result gso_path_point_at(gso_context *ctx, gso_path path, float distance,
                                     gso_path_point *point);

/* Where a stroke lies. The last two are for closed contours, and go by the path's fill rule. */
typedef enum gso_stroke_align {
    GSO_STROKE_CENTER = 0,
    GSO_STROKE_INSIDE = 1,
    GSO_STROKE_OUTSIDE = 2
} gso_stroke_align;

/* The shape of a stroke, in the path's units. Its rules are SVG's. */
typedef struct gso_stroke {
    gso_optional_float width; /* Default: 1 */
    gso_line_join join;
    gso_line_cap cap;
    float miter_limit; /* a miter longer than this many widths is bevelled. Default: 4 */
    gso_stroke_align align;
    /* Lengths of dashes and gaps by turns, none negative. An odd number is gone through twice, and
     * all zeroes gives a solid line. Each contour starts the pattern again. */
    const float *dashes;
    int dash_count;
    float dash_offset; /* how far into the pattern a contour starts */
    uint64_t reserved[4];
} gso_stroke;

/* Hit tests: whether a point is in a path's fill, or in its stroke, which may be NULL. The point is
 * in the path's units, whatever the canvas's transform is. A refused call gives false. */
GSO_API bool gso_path_contains(gso_context *ctx, gso_path path, gso_vec2 point);
GSO_API bool gso_path_stroke_contains(gso_context *ctx, gso_path path, const gso_stroke *stroke,
                                      gso_vec2 point);

GSO_END_DECLARATIONS

#endif
