/* Points, transforms and extents in two dimensions. */
#ifndef GESSO_CANVAS_GEOMETRY_H
#define GESSO_CANVAS_GEOMETRY_H

#include <gesso/canvas.h>

#include <math.h>

#define GSO_AFFINE_IDENTITY ((gso_affine){1.0f, 0.0f, 0.0f, 1.0f, 0.0f, 0.0f})

/* Squares of coordinates up to this still fit in a float. */
#define GSO_FARTHEST 1e18f

typedef struct gso_extent {
    float left, top, right, bottom;
} gso_extent;

#define GSO_EXTENT_EVERYWHERE                                                                      \
    ((gso_extent){-GSO_FARTHEST, -GSO_FARTHEST, GSO_FARTHEST, GSO_FARTHEST})

/* Its union with anything is that thing. */
#define GSO_EXTENT_NOWHERE ((gso_extent){GSO_FARTHEST, GSO_FARTHEST, -GSO_FARTHEST, -GSO_FARTHEST})

/* How many standard deviations a Gaussian reaches. */
#define GSO_BLUR_REACH 3.0f

static inline gso_vec2 gso_point_subtract(gso_vec2 first, gso_vec2 second)
{
    return (gso_vec2){first.x - second.x, first.y - second.y};
}

static inline float gso_point_dot(gso_vec2 first, gso_vec2 second)
{
    return first.x * second.x + first.y * second.y;
}

static inline float gso_point_cross(gso_vec2 first, gso_vec2 second)
{
    return first.x * second.y - first.y * second.x;
}

static inline gso_vec2 gso_affine_apply(gso_affine transform, gso_vec2 point)
{
    return (gso_vec2){transform.a * point.x + transform.c * point.y + transform.e,
                      transform.b * point.x + transform.d * point.y + transform.f};
}

/* In a desc, all zeroes stands for no change. */
static inline gso_affine gso_affine_or_identity(gso_affine given)
{
    const bool is_zero = given.a == 0.0f && given.b == 0.0f && given.c == 0.0f && given.d == 0.0f &&
                         given.e == 0.0f && given.f == 0.0f;
    return is_zero ? GSO_AFFINE_IDENTITY : given;
}

/* `inner` is applied first. */
static inline gso_affine gso_affine_multiply(gso_affine outer, gso_affine inner)
{
    const gso_vec2 origin = gso_affine_apply(outer, (gso_vec2){inner.e, inner.f});
    return (gso_affine){outer.a * inner.a + outer.c * inner.b,
                        outer.b * inner.a + outer.d * inner.b,
                        outer.a * inner.c + outer.c * inner.d,
                        outer.b * inner.c + outer.d * inner.d,
                        origin.x,
                        origin.y};
}

static inline float gso_affine_determinant(gso_affine transform)
{
    return transform.a * transform.d - transform.b * transform.c;
}

/* The transform that takes the unit square to `extent`, and then through `transform`. */
static inline gso_affine gso_affine_of_extent(gso_affine transform, gso_extent extent)
{
    const gso_affine fit = {.a = extent.right - extent.left,
                            .d = extent.bottom - extent.top,
                            .e = extent.left,
                            .f = extent.top};
    return gso_affine_multiply(transform, fit);
}

/* What the unit square reaches under a transform. A part that is not finite gives NaN. */
static inline gso_extent gso_extent_of_square(gso_affine place)
{
    const float reach_x = 0.5f * (fabsf(place.a) + fabsf(place.c));
    const float reach_y = 0.5f * (fabsf(place.b) + fabsf(place.d));
    const float x = place.e + 0.5f * (place.a + place.c);
    const float y = place.f + 0.5f * (place.b + place.d);
    return (gso_extent){x - reach_x, y - reach_y, x + reach_x, y + reach_y};
}

/* False if either has a NaN. It does not branch, so loops over it can be vectorised. */
static inline bool gso_extents_meet(gso_extent first, gso_extent second)
{
    return (first.left <= second.right) & (first.right >= second.left) &
           (first.top <= second.bottom) & (first.bottom >= second.top);
}

static inline gso_extent gso_extent_grow(gso_extent extent, float across, float down)
{
    return (gso_extent){extent.left - across, extent.top - down, extent.right + across,
                        extent.bottom + down};
}

static inline gso_extent gso_extent_move(gso_extent extent, float across, float down)
{
    return (gso_extent){extent.left + across, extent.top + down, extent.right + across,
                        extent.bottom + down};
}

static inline bool gso_extent_has_area(gso_extent extent)
{
    return extent.left < extent.right && extent.top < extent.bottom;
}

static inline float gso_extent_area(gso_extent extent)
{
    return gso_extent_has_area(extent) ? (extent.right - extent.left) * (extent.bottom - extent.top)
                                       : 0.0f;
}

static inline gso_extent gso_extent_of_box(gso_box box)
{
    return (gso_extent){box.x, box.y, box.x + box.width, box.y + box.height};
}

static inline gso_box gso_box_of_extent(gso_extent extent)
{
    return (gso_box){extent.left, extent.top, extent.right - extent.left,
                     extent.bottom - extent.top};
}

static inline gso_extent gso_extent_of_rect(gso_rect rect)
{
    return (gso_extent){(float)rect.x, (float)rect.y, (float)(rect.x + rect.width),
                        (float)(rect.y + rect.height)};
}

/* Of one that is in whole pixels. */
static inline gso_rect gso_rect_of_extent(gso_extent extent)
{
    return (gso_rect){(int)extent.left, (int)extent.top, (int)(extent.right - extent.left),
                      (int)(extent.bottom - extent.top)};
}

/* The whole pixels that it touches. */
static inline gso_extent gso_extent_round_out(gso_extent extent)
{
    return (gso_extent){floorf(extent.left), floorf(extent.top), ceilf(extent.right),
                        ceilf(extent.bottom)};
}

static inline gso_extent gso_extent_intersect(gso_extent first, gso_extent second)
{
    return (gso_extent){fmaxf(first.left, second.left), fmaxf(first.top, second.top),
                        fminf(first.right, second.right), fminf(first.bottom, second.bottom)};
}

static inline gso_extent gso_extent_union(gso_extent first, gso_extent second)
{
    return (gso_extent){fminf(first.left, second.left), fminf(first.top, second.top),
                        fmaxf(first.right, second.right), fmaxf(first.bottom, second.bottom)};
}

#endif
