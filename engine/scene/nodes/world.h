/* Places in the world, more precisely than floats can say. 10 km out a float moves in steps of a
 * millimetre, so a far position carries what rounding took from it. Whatever is drawn or measured
 * is first made relative to a point nearby, where floats are enough again. */
#ifndef GESSO_SCENE_NODES_WORLD_H
#define GESSO_SCENE_NODES_WORLD_H

#include "scene/rows.h"

/* The sum of the two. */
typedef struct gso_precise_point {
    vec3s position;
    vec3s remainder;
} gso_precise_point;

static inline vec3s gso_offset_between(gso_precise_point from, gso_precise_point to)
{
    return glms_vec3_add(glms_vec3_sub(to.position, from.position),
                         glms_vec3_sub(to.remainder, from.remainder));
}

/* A node's transform to the world. shaders/scene/instance.glsl unpacks the remainder too. */
typedef struct gso_world {
    gso_mat3x4 matrix;
    uint32_t remainder; /* ten signed bits an axis, in steps of GSO_REMAINDER_STEP x its position */
} gso_world;

#define GSO_REMAINDER_BITS 10
#define GSO_REMAINDER_STEP (0.5f * FLT_EPSILON / 511.0f)

/* Nearer to the origin than this, floats are good to 0.02 mm and remainders are left at zero. */
#define GSO_NEAR_ORIGIN 512.0f

static inline gso_precise_point gso_world_point(const gso_world *world)
{
    gso_precise_point point = {gso_mat3x4_position(&world->matrix)};
    for (int axis = 0; world->remainder && axis < 3; axis++) {
        const int range = 1 << GSO_REMAINDER_BITS;
        const int bits = (int)(world->remainder >> GSO_REMAINDER_BITS * axis) % range;
        const int steps = bits < range / 2 ? bits : bits - range;
        point.remainder.raw[axis] =
            (float)steps * GSO_REMAINDER_STEP * fabsf(point.position.raw[axis]);
    }
    return point;
}

/* The transform to a space whose zero is at `origin`. */
static inline gso_mat3x4 gso_world_relative(const gso_world *world, gso_precise_point origin)
{
    gso_mat3x4 matrix = world->matrix;
    const vec3s offset = gso_offset_between(origin, gso_world_point(world));
    for (int axis = 0; axis < 3; axis++) {
        matrix.rows[axis][3] = offset.raw[axis];
    }
    return matrix;
}

/* Works out a child's position again, in double precision. */
void gso_world_refine(gso_world *world, const gso_world *parent, gso_vec3 local_position);

/* `parent` is NULL for a root. */
static GSO_IN_LINE void gso_world_compose(gso_world *world, const gso_world *parent,
                                          const gso_transform *local)
{
    const gso_rows inner = gso_rows_from_transform(local);
    world->remainder = 0;
    if (!parent) {
        gso_rows_store(&world->matrix, inner);
        return;
    }
    const gso_rows outer = gso_rows_load(&parent->matrix);
    const gso_rows product = gso_rows_multiply(outer, inner);
    gso_rows_store(&world->matrix, product);
    const gso_lanes largest = gso_lanes_max(gso_lanes_abs(gso_rows_position(outer)),
                                            gso_lanes_abs(gso_rows_position(product)));
    if (gso_lanes_negatives(gso_lanes_subtract(gso_lanes_all(GSO_NEAR_ORIGIN), largest))) {
        gso_world_refine(world, parent, local->position);
    }
}

#endif
