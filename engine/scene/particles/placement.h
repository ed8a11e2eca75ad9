/* Where a node was at some moment. The position is in doubles, since what an effect leaves in the
 * world must stay in place however far from the origin that is. */
#ifndef GESSO_SCENE_PARTICLES_PLACEMENT_H
#define GESSO_SCENE_PARTICLES_PLACEMENT_H

#include "scene/geometry.h"

typedef struct gso_spot {
    double axes[3];
} gso_spot;

typedef struct gso_placement {
    gso_spot place;
    mat3s basis; /* its rotation and scale */
} gso_placement;

static inline gso_spot gso_spot_at(vec3s position)
{
    return (gso_spot){{position.x, position.y, position.z}};
}

static inline gso_spot gso_spot_shift(gso_spot place, vec3s offset)
{
    return (gso_spot){
        {place.axes[0] + offset.x, place.axes[1] + offset.y, place.axes[2] + offset.z}};
}

static inline vec3s gso_spot_offset(gso_spot from, gso_spot to)
{
    return (vec3s){{(float)(to.axes[0] - from.axes[0]), (float)(to.axes[1] - from.axes[1]),
                    (float)(to.axes[2] - from.axes[2])}};
}

static inline gso_spot gso_spot_mix(gso_spot from, gso_spot to, double share)
{
    for (int axis = 0; axis < 3; axis++) {
        from.axes[axis] += (to.axes[axis] - from.axes[axis]) * share;
    }
    return from;
}

static inline gso_placement gso_placement_identity(void)
{
    return (gso_placement){.basis = glms_mat3_identity()};
}

static inline gso_placement gso_placement_mix(const gso_placement *from, const gso_placement *to,
                                              double share)
{
    gso_placement mixed = {.place = gso_spot_mix(from->place, to->place, share)};
    for (int axis = 0; axis < 3; axis++) {
        mixed.basis.col[axis] =
            glms_vec3_lerp(from->basis.col[axis], to->basis.col[axis], (float)share);
    }
    return mixed;
}

static inline bool gso_placements_match(const gso_placement *first, const gso_placement *second)
{
    bool match = glms_vec3_eq(gso_spot_offset(first->place, second->place), 0.0f);
    for (int axis = 0; axis < 3; axis++) {
        match = match && glms_vec3_eqv(first->basis.col[axis], second->basis.col[axis]);
    }
    return match;
}

/* The transform to a space whose zero is at `origin`. */
static inline gso_mat3x4 gso_placement_matrix(const gso_placement *placement, gso_spot origin)
{
    const vec3s offset = gso_spot_offset(origin, placement->place);
    gso_mat3x4 matrix;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            matrix.rows[row][column] = placement->basis.raw[column][row];
        }
        matrix.rows[row][3] = offset.raw[row];
    }
    return matrix;
}

/* Along the axis that it scales most. */
static inline float gso_placement_scale(const gso_placement *placement)
{
    const vec3s *axes = placement->basis.col;
    return sqrtf(glms_vec3_max(
        (vec3s){{glms_vec3_norm2(axes[0]), glms_vec3_norm2(axes[1]), glms_vec3_norm2(axes[2])}}));
}

#endif
