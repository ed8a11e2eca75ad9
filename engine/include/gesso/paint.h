/* Filling, stroking and clipping by paths on the canvas. docs/paths.md is the guide.
 *
 *     gso_canvas_fill(ctx, star, &(gso_paint){.color.value = gold});
 *     gso_canvas_stroke(ctx, star, &(gso_stroke){.width.value = 3}, NULL);
 *
 * Each pixel is painted once, by the share of its area that is inside. Paths share draws with
 * sprites, shapes and text, and can be recorded in batches. */
#ifndef GESSO_PAINT_H
#define GESSO_PAINT_H

#include <gesso/path.h>

GSO_BEGIN_DECLARATIONS

typedef enum gso_paint_kind {
    GSO_PAINT_COLOR = 0,
    GSO_PAINT_LINEAR = 1, /* offset 0 at `from`, and 1 at `to` */
    /* Offset 0 on the circle of `from_radius` about `from`, and 1 on that of `to_radius` about
     * `to`, as in HTML's canvas. Nothing is painted outside the cone that they sweep. */
    GSO_PAINT_RADIAL = 2,
    GSO_PAINT_CONIC = 3, /* clockwise about `from`: 0 at `angle`, and 1 after `sweep` */
    GSO_PAINT_IMAGE = 4  /* `texture`, with its corner at the origin and a texel to a unit */
} gso_paint_kind;

/* What lies past the ends of a gradient, or the sides of an image. */
typedef enum gso_spread {
    GSO_SPREAD_PAD = 0, /* the colours at the ends */
    GSO_SPREAD_REPEAT = 1,
    GSO_SPREAD_REFLECT = 2,
    GSO_SPREAD_NONE = 3 /* nothing */
} gso_spread;

/* Positions are in the path's units. A gradient with no length is its last colour, and one with no
 * stops is refused. An image is filtered as gso_canvas_set_sampling() says. */
typedef struct gso_paint {
    gso_optional_color color; /* it tints a gradient or an image. Default: white */
    gso_paint_kind kind;      /* `stops` or a `texture` needs one */
    gso_vec2 from;
    gso_vec2 to;
    float from_radius;
    float to_radius;
    float angle;                    /* from the x axis */
    float sweep;                    /* Default: a full turn */
    const gso_gradient_stop *stops; /* offsets are from 0 to 1, and must not fall */
    int stop_count;
    gso_spread spread;
    gso_texture texture;
    gso_affine transform; /* from the positions above, or texels, to the path's units */
    /* Stops are mixed before alpha is applied, as in SVG. Default: premultiplied, as in CSS. */
    bool mixes_straight;
    bool aliased; /* a pixel that is half inside is painted whole, and any other not at all */
    uint64_t reserved[4];
} gso_paint;

/* Contours that are open are closed by a line. The stroke and the paint may be NULL. */
GSO_API gso_result gso_canvas_fill(gso_context *ctx, gso_path path, const gso_paint *paint);
GSO_API gso_result gso_canvas_stroke(gso_context *ctx, gso_path path, const gso_stroke *stroke,
                                     const gso_paint *paint);

/* Confines drawing to the part of the present clip that is in a path's fill, until a restore. Its
 * edges are smooth. Any number can be in force, and drawing under many is no slower than under one.
 * The path may be changed or destroyed afterwards. */
GSO_API gso_result gso_canvas_clip_path(gso_context *ctx, gso_path path);

GSO_END_DECLARATIONS

#endif
