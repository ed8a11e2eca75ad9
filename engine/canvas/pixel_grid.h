/* What makes tiles meet. Two sprites that share a corner must give the rasteriser the very same
 * float for it, but a piece is a start and two sides, whose sum rounds. So a corner is worked out
 * from its own coordinates alone, in doubles, as what x gives plus what y gives, and each of the
 * two is rounded to a fine grid. Sums and differences of points on that grid are exact in floats.
 * placing.glsl finds the same points for a batch. */
#ifndef GESSO_CANVAS_PIXEL_GRID_H
#define GESSO_CANVAS_PIXEL_GRID_H

#include "canvas/geometry.h"
#include "canvas/path/curve.h"

#include <string.h>

/* A transform, with its translation kept in doubles as the two parts that moves along x and along
 * y have given it. */
typedef struct gso_fine_affine {
    gso_affine rounded;
    gso_xy x_shift;
    gso_xy y_shift;
} gso_fine_affine;

static inline gso_fine_affine gso_fine_affine_from(gso_affine transform)
{
    return (gso_fine_affine){transform, {transform.e, 0.0}, {0.0, transform.f}};
}

/* `kept` if it is of this transform, which may have been set without it. */
static inline gso_fine_affine gso_fine_affine_of(const gso_affine *transform,
                                                 const gso_fine_affine *kept)
{
    const bool is_same = memcmp(transform, &kept->rounded, sizeof *transform) == 0;
    return is_same ? *kept : gso_fine_affine_from(*transform);
}

/* `inner` is applied first. */
static inline gso_fine_affine gso_fine_affine_multiply(gso_fine_affine outer, gso_affine inner)
{
    const gso_affine axes = outer.rounded;
    const gso_xy x_shift = {outer.x_shift.x + (double)axes.a * inner.e,
                            outer.x_shift.y + (double)axes.b * inner.e};
    const gso_xy y_shift = {outer.y_shift.x + (double)axes.c * inner.f,
                            outer.y_shift.y + (double)axes.d * inner.f};
    const bool swaps_axes = fabsf(inner.b) > fabsf(inner.a);
    return (gso_fine_affine){gso_affine_multiply(axes, inner), swaps_axes ? y_shift : x_shift,
                             swaps_axes ? x_shift : y_shift};
}

/* The grid's steps in a pixel: as many as leave room in a float for twice the target's size. */
static inline float gso_grid_density(gso_vec2 pixel_size)
{
    const float side = pixel_size.x > pixel_size.y ? pixel_size.x : pixel_size.y;
    float density = 4096.0f;
    while (side * density > 0x1p23f) {
        density /= 2.0f;
    }
    return density;
}

/* What x, or y, gives a point. Adding `rounder` and taking it away again rounds that to the grid.
 */
static inline gso_xy gso_grid_x_part(const gso_fine_affine *to, double x, double rounder)
{
    return (gso_xy){to->rounded.a * x + to->x_shift.x + rounder - rounder,
                    to->rounded.b * x + to->x_shift.y + rounder - rounder};
}

static inline gso_xy gso_grid_y_part(const gso_fine_affine *to, double y, double rounder)
{
    return (gso_xy){to->rounded.c * y + to->y_shift.x + rounder - rounder,
                    to->rounded.d * y + to->y_shift.y + rounder - rounder};
}

/* The place of a piece, from the parts that its four sides give. */
static inline gso_affine gso_grid_place(gso_xy left, gso_xy top, gso_xy right, gso_xy bottom)
{
    const gso_vec2 start = {(float)(left.x + top.x), (float)(left.y + top.y)};
    return (gso_affine){(float)(right.x + top.x) - start.x,
                        (float)(right.y + top.y) - start.y,
                        (float)(left.x + bottom.x) - start.x,
                        (float)(left.y + bottom.y) - start.y,
                        start.x,
                        start.y};
}

/* A batch's view, as placing.glsl has it in `gso_view_grid`. */
typedef struct gso_view_grid {
    gso_vec2 anchor;     /* a round point of the batch, near the middle of the target */
    gso_vec2 landing;    /* where it lands on the grid, in pixels */
    float remainders[4]; /* what that rounded off the two parts, in steps */
    float density;       /* 0 where the view has no inverse */
    float padding[3];
} gso_view_grid;

gso_view_grid gso_view_grid_of(const gso_fine_affine *view, gso_vec2 pixel_size);

#endif
