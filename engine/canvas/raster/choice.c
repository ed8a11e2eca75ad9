#include "canvas/raster/choice.h"

#include "base/numbers.h"
#include "canvas/raster/kernels.h"
#include "canvas/variants.h"

enum {
    MAX_SAMPLES = 128,
    SAMPLES_FOR_PROBE = 8
};

/* In microseconds on an H100: what the hardware pays beyond the kernels for a piece, and for each
 * of its pixels. */
typedef struct piece_cost {
    float piece;
    float pixel;
} piece_cost;

static piece_cost cost_of(const gso_piece *piece)
{
    switch (piece->flags & GSO_PIECE_KIND_MASK) {
    case GSO_PIECE_SPRITE:
        return (piece_cost){0.004f, 8e-5f};
    case GSO_PIECE_GLYPH: /* the hardware draws small ones faster than the CPU lays them out */
    case GSO_PIECE_FIELD:
        return (piece_cost){-0.01f, 8e-5f};
    case GSO_PIECE_TILES:
        return (piece_cost){0.15f, 2.2e-4f};
    default:
        return (piece_cost){0.03f, 2.2e-4f};
    }
}

/* And what only the kernels pay. */
#define START_COST 45.0f
#define SHAPES_START_COST 75.0f
#define SWEPT_PIXEL_COST 8e-6f    /* a group visits each tile in reach, even an empty one */
#define DEPTH_COST 0.24f          /* one group paints all the pieces of a tile in turn */
#define STAND_IN_PIXEL_COST 8e-5f /* to copy from a target, and again to draw back */

/* From the unit square to about what a piece covers. */
static gso_affine quad_of(const gso_piece *piece, const gso_piece_detail *detail)
{
    const uint32_t kind = piece->flags & GSO_PIECE_KIND_MASK;
    if (!gso_piece_is_shape(piece)) {
        return piece->place;
    }
    const gso_vec2 *points = detail->points;
    if (kind == GSO_PIECE_BOX) {
        return gso_affine_of_extent(
            piece->place, (gso_extent){points[0].x, points[0].y, points[1].x, points[1].y});
    }
    const gso_vec2 along = gso_point_subtract(points[2], points[1]);
    const float breadth = 2.0f * detail->measures.x / sqrtf(gso_point_dot(along, along));
    const gso_vec2 across = kind == GSO_PIECE_WEDGE
                                ? gso_point_subtract(detail->measures, points[1])
                                : (gso_vec2){-along.y * breadth, along.x * breadth};
    return gso_affine_multiply(
        piece->place, (gso_affine){along.x, along.y, across.x, across.y, points[1].x, points[1].y});
}

/* The most of the others that share a tile with the middle of one, of the few that are probed. */
static int count_crowd(const gso_extent *extents, int count)
{
    int most = 0;
    for (int probe = 0; probe < count; probe += SAMPLES_FOR_PROBE) {
        const float x = 0.5f * (extents[probe].left + extents[probe].right);
        const float y = 0.5f * (extents[probe].top + extents[probe].bottom);
        const gso_extent tile = gso_extent_grow((gso_extent){x, y, x, y}, 0.5f * GSO_GROUP_WIDTH,
                                                0.5f * GSO_GROUP_HEIGHT);
        int others = -1;
        for (int index = 0; index < count; index++) {
            others += gso_extents_meet(extents[index], tile);
        }
        most = gso_max_int(most, others);
    }
    return most;
}

/* Only a few quads are worth bounding. Pixel art moves them by up to a pixel. */
static gso_extent reach_of(const gso_piece *pieces, int count, gso_extent clip)
{
    gso_extent reach = GSO_EXTENT_NOWHERE;
    for (int index = 0; index < count; index++) {
        if (count > MAX_SAMPLES || gso_piece_is_shape(&pieces[index])) {
            return clip;
        }
        const gso_extent quad = gso_extent_of_square(pieces[index].place);
        const float slack = 1.0f + 1e-6f * (quad.right - quad.left + quad.bottom - quad.top);
        reach = gso_extent_union(reach, gso_extent_grow(quad, slack, slack));
    }
    return gso_extent_intersect(gso_extent_round_out(reach), clip);
}

gso_run_load gso_run_load_of(const gso_piece *pieces, const gso_piece_detail *details, int count,
                             gso_extent clip)
{
    const int stride = (count + MAX_SAMPLES - 1) / MAX_SAMPLES;
    const float weight = (float)stride;
    gso_extent extents[MAX_SAMPLES];
    int sample_count = 0;
    gso_run_load load = {count, .reach = reach_of(pieces, count, clip)};
    for (int index = 0; index < count; index += stride) {
        const gso_affine quad = quad_of(&pieces[index], &details[index]);
        const gso_extent extent = gso_extent_of_square(quad);
        const float area = fminf(fabsf(gso_affine_determinant(quad)),
                                 gso_extent_area(gso_extent_intersect(extent, clip)));
        const piece_cost cost = cost_of(&pieces[index]);
        load.piece_cost += weight * cost.piece;
        load.pixel_cost += weight * cost.pixel * area;
        extents[sample_count++] = extent;
    }
    load.depth = weight * (float)count_crowd(extents, sample_count);
    return load;
}

float gso_run_load_gain(gso_run_load load, unsigned features)
{
    const float start = features & GSO_FEATURE_SHAPES ? SHAPES_START_COST : START_COST;
    return load.piece_cost + load.pixel_cost - start -
           SWEPT_PIXEL_COST * gso_extent_area(load.reach) - DEPTH_COST * load.depth;
}

float gso_stand_in_cost(gso_vec2 size, bool needs_copy)
{
    return STAND_IN_PIXEL_COST * size.x * size.y * (needs_copy ? 2.0f : 1.0f);
}
