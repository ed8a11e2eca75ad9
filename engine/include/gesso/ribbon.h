/* Ribbons that face the eye: lines with a width, and trails behind moving nodes.
 *
 *     gso_node_set_polyline(ctx, node, &(gso_polyline_desc){.points = path, .point_count = 9,
 *                                                           .width = 3, .in_pixels = true});
 *     gso_node_set_trail(ctx, ball, &(gso_trail_desc){.lifetime = 0.5f, .additive = true});
 *
 * Any node can have one, in place of the emitter, line or trail that it had. It is hidden and
 * destroyed with the node, and takes its layers and draw order. A ribbon casts no shadow, and
 * picking passes through it. All colours are linear, and may pass 1. */
#ifndef GESSO_RIBBON_H
#define GESSO_RIBBON_H

#include <gesso/particles.h>

GSO_BEGIN_DECLARATIONS

#define GSO_MAX_RIBBON_POINTS (1 << 20)

/* Joins are round. */
typedef struct gso_polyline_desc {
    const gso_vec3 *points; /* in the node's space */
    int point_count;
    const gso_color *colors;  /* optional: one for each point, which multiplies `color` */
    const float *widths;      /* optional: one for each point, which multiplies `width` */
    gso_optional_color color; /* Default: white */
    float width;              /* in the world's units. Default: 0.05, or 2 pixels */
    bool in_pixels;
    bool closed;    /* the last point is joined to the first */
    bool flat_ends; /* where they would be round */
    bool lit;
    gso_transparency transparency; /* a blended or added line has smooth edges */
    float softness; /* from 0 to 1: the share of the width over which alpha fades to the edges */

    gso_texture texture;  /* u runs along the line and v across it. The line keeps it alive */
    gso_sampler sampler;  /* Default: trilinear, and repeating along the line */
    float texture_length; /* of one repeat, in the node's units. Default: the whole line */
    float texture_offset; /* is added to u, to make it flow */

    float depth_bias; /* these two are as a material's */
    bool no_depth_test;
    int max_points; /* makes room for later calls with more points */
    uint64_t reserved[16];
} gso_polyline_desc;

/* NULL removes it. Calling it again allocates nothing while the points fit the room that it has,
 * and only they, the colours, the widths, `closed` and the texture's length and offset differ. */
GSO_API gso_result gso_node_set_polyline(gso_context *ctx, gso_node node,
                                         const gso_polyline_desc *desc);

/* It starts at the node's origin, and gso_scene_advance() lays it through the world. */
typedef struct gso_trail_desc {
    float lifetime; /* the seconds that each part lasts. Default: 1 */
    float width;    /* in the world's units. Default: 0.1, or 4 pixels */
    /* These multiply the width and colour, from 0 at the node to 1 at the end of the lifetime. By
     * default it tapers to a point and fades out. */
    gso_size_key width_over_life[GSO_MAX_LIFE_KEYS];
    gso_color_key color_over_life[GSO_MAX_LIFE_KEYS];
    gso_optional_color color;    /* Default: white */
    gso_optional_float softness; /* as a line's. Default: 0.5 */
    bool in_pixels;
    bool additive; /* where it would be blended */
    bool lit;
    bool stopped; /* it waits for gso_trail_start() */

    gso_texture texture; /* as a line's */
    gso_sampler sampler;
    float texture_length; /* of one repeat, which then stays in place. Default: u is the life */

    int max_points; /* that it keeps of the node's path. Default: 128 */
    uint64_t reserved[16];
} gso_trail_desc;

/* NULL removes it. */
GSO_API gso_result gso_node_set_trail(gso_context *ctx, gso_node node, const gso_trail_desc *desc);

/* These allocate nothing. What was laid before a stop fades as usual, and is not joined to what
 * follows a start. Clearing removes it at once, so that a jump leaves no streak. */
GSO_API gso_result gso_trail_start(gso_context *ctx, gso_node node);
GSO_API gso_result gso_trail_stop(gso_context *ctx, gso_node node);
GSO_API gso_result gso_trail_clear(gso_context *ctx, gso_node node);

GSO_END_DECLARATIONS

#endif
