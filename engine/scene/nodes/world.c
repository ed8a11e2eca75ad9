#include "scene/nodes/world.h"

void gso_world_refine(gso_world *world, const gso_world *parent, gso_vec3 local_position)
{
    const gso_precise_point start = gso_world_point(parent);
    for (int axis = 0; axis < 3; axis++) {
        const float *row = parent->matrix.rows[axis];
        const double exact = (double)start.position.raw[axis] + start.remainder.raw[axis] +
                             (double)row[0] * local_position.x + (double)row[1] * local_position.y +
                             (double)row[2] * local_position.z;
        if (!(fabs(exact) > 1.0 && fabs(exact) < FLT_MAX)) {
            world->matrix.rows[axis][3] = fabs(exact) <= 1.0 ? (float)exact : INFINITY;
            continue;
        }
        const float rounded = (float)exact;
        const float steps = (float)(exact - rounded) / (GSO_REMAINDER_STEP * fabsf(rounded));
        const uint32_t bits = (uint32_t)(int32_t)(steps + copysignf(0.5f, steps));
        world->matrix.rows[axis][3] = rounded;
        world->remainder |= bits % (1U << GSO_REMAINDER_BITS) << GSO_REMAINDER_BITS * axis;
    }
}
