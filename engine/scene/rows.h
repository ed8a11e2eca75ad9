/* Affine transforms while they are worked on: the rows of a gso_mat3x4, in vector registers. */
#ifndef GESSO_SCENE_ROWS_H
#define GESSO_SCENE_ROWS_H

#include "base/inlining.h"
#include "base/lanes.h"
#include "scene/geometry.h"

#include <assert.h>
#include <stddef.h>

typedef struct gso_rows {
    gso_lanes x, y, z;
} gso_rows;

static inline gso_rows gso_rows_load(const gso_mat3x4 *matrix)
{
    return (gso_rows){gso_lanes_load(matrix->rows[0]), gso_lanes_load(matrix->rows[1]),
                      gso_lanes_load(matrix->rows[2])};
}

static inline void gso_rows_store(gso_mat3x4 *matrix, gso_rows rows)
{
    gso_lanes_store(matrix->rows[0], rows.x);
    gso_lanes_store(matrix->rows[1], rows.y);
    gso_lanes_store(matrix->rows[2], rows.z);
}

/* Lane i of each is in row i: on the diagonal, one column after it and one before it, wrapping. */
static inline gso_rows gso_rows_from_diagonals(gso_lanes on, gso_lanes after, gso_lanes before,
                                               gso_lanes position)
{
    const gso_lanes x_start = GSO_LANES_PICK(on, after, 0, 0, 0, 0);
    const gso_lanes x_end = GSO_LANES_PICK(before, position, 0, 0, 0, 0);
    const gso_lanes y_start = GSO_LANES_PICK(before, on, 1, 1, 1, 1);
    const gso_lanes y_end = GSO_LANES_PICK(after, position, 1, 1, 1, 1);
    const gso_lanes z_start = GSO_LANES_PICK(after, before, 2, 2, 2, 2);
    const gso_lanes z_end = GSO_LANES_PICK(on, position, 2, 2, 2, 2);
    return (gso_rows){GSO_LANES_PICK(x_start, x_end, 0, 2, 0, 2),
                      GSO_LANES_PICK(y_start, y_end, 0, 2, 0, 2),
                      GSO_LANES_PICK(z_start, z_end, 0, 2, 0, 2)};
}

static_assert(offsetof(gso_transform, rotation) == 12 && sizeof(gso_transform) == 40,
              "its position starts a run of four floats, and its scale ends one");

static inline gso_lanes gso_lanes_ending_in_scale(const gso_transform *transform)
{
    return gso_lanes_load((const char *)(transform + 1) - sizeof(gso_lanes));
}

/* The rotation may have any length, and a zeroed one is no rotation. */
static GSO_IN_LINE gso_rows gso_rows_from_transform(const gso_transform *transform)
{
    const gso_lanes q = gso_lanes_load(&transform->rotation);
    const gso_lanes last = gso_lanes_ending_in_scale(transform);
    const gso_lanes norm = gso_lanes_add(gso_lanes_dot(q, q), gso_lanes_all(1e-30f));
    const gso_lanes twice = gso_lanes_divide(gso_lanes_all(2.0f), norm);
    const gso_lanes squares = gso_lanes_multiply(q, q);
    const gso_lanes others = gso_lanes_add(GSO_LANES_SWIZZLE(squares, 1, 0, 0, 3),
                                           GSO_LANES_SWIZZLE(squares, 2, 2, 1, 3));
    /* xy, yz and zx; and wz, wx and wy. */
    const gso_lanes even = gso_lanes_multiply(q, GSO_LANES_SWIZZLE(q, 1, 2, 0, 3));
    const gso_lanes odd =
        gso_lanes_multiply(GSO_LANES_SPREAD(q, 3), GSO_LANES_SWIZZLE(q, 2, 0, 1, 3));
    const gso_lanes sums = gso_lanes_add(even, odd);
    const gso_lanes on = gso_lanes_subtract(gso_lanes_all(1.0f), gso_lanes_multiply(others, twice));
    const gso_lanes after = gso_lanes_multiply(gso_lanes_subtract(even, odd), twice);
    const gso_lanes before = gso_lanes_multiply(GSO_LANES_SWIZZLE(sums, 2, 0, 1, 3), twice);
    return gso_rows_from_diagonals(gso_lanes_multiply(on, GSO_LANES_SWIZZLE(last, 1, 2, 3, 3)),
                                   gso_lanes_multiply(after, GSO_LANES_SWIZZLE(last, 2, 3, 1, 3)),
                                   gso_lanes_multiply(before, GSO_LANES_SWIZZLE(last, 3, 1, 2, 3)),
                                   gso_lanes_load(transform));
}

/* Whether it turns faces inside out: an odd number of its scales are negative. */
static inline bool gso_transform_mirrors(const gso_transform *transform)
{
    const unsigned odd_counts = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 7;
    return odd_counts >> (gso_lanes_negatives(gso_lanes_ending_in_scale(transform)) >> 1) & 1;
}

static inline gso_lanes gso_row_times_rows(gso_lanes row, gso_rows inner)
{
    gso_lanes sum = gso_lanes_multiply(GSO_LANES_SPREAD(row, 0), inner.x);
    sum = gso_lanes_add_product(sum, GSO_LANES_SPREAD(row, 1), inner.y);
    sum = gso_lanes_add_product(sum, GSO_LANES_SPREAD(row, 2), inner.z);
    return gso_lanes_add(sum, gso_lanes_only_w(row));
}

static GSO_IN_LINE gso_rows gso_rows_multiply(gso_rows outer, gso_rows inner)
{
    return (gso_rows){gso_row_times_rows(outer.x, inner), gso_row_times_rows(outer.y, inner),
                      gso_row_times_rows(outer.z, inner)};
}

/* Adds to the position. */
static inline gso_rows gso_rows_shift(gso_rows rows, vec3s offset)
{
    return (gso_rows){gso_lanes_add(rows.x, GSO_LANES(0.0f, 0.0f, 0.0f, offset.x)),
                      gso_lanes_add(rows.y, GSO_LANES(0.0f, 0.0f, 0.0f, offset.y)),
                      gso_lanes_add(rows.z, GSO_LANES(0.0f, 0.0f, 0.0f, offset.z))};
}

/* The last lane repeats z. */
static inline gso_lanes gso_rows_position(gso_rows rows)
{
    const gso_lanes first_two = GSO_LANES_PICK(rows.x, rows.y, 3, 3, 3, 3);
    return GSO_LANES_PICK(first_two, rows.z, 0, 2, 3, 3);
}

#endif
