#include "canvas/path/curve.h"

/* The larger singular value. */
double gso_xy_transform_scale(const gso_xy_transform *transform)
{
    const gso_xy turning = {transform->a + transform->d, transform->b - transform->c};
    const gso_xy mirroring = {transform->a - transform->d, transform->b + transform->c};
    return 0.5 * (gso_xy_length(turning) + gso_xy_length(mirroring));
}

gso_xy_box gso_xy_transform_box(const gso_xy_transform *transform, gso_xy_box box)
{
    const gso_xy first = gso_xy_apply(transform, box.low);
    gso_xy_box moved = {first, first};
    moved = gso_xy_box_add(moved, gso_xy_apply(transform, box.high));
    moved = gso_xy_box_add(moved, gso_xy_apply(transform, (gso_xy){box.low.x, box.high.y}));
    return gso_xy_box_add(moved, gso_xy_apply(transform, (gso_xy){box.high.x, box.low.y}));
}

gso_xy_transform gso_xy_transform_invert(const gso_xy_transform *transform)
{
    const gso_xy_transform given = *transform;
    const double factor = 1.0 / (given.a * given.d - given.b * given.c);
    return (gso_xy_transform){given.d * factor,
                              -given.b * factor,
                              -given.c * factor,
                              given.a * factor,
                              (given.c * given.f - given.d * given.e) * factor,
                              (given.b * given.e - given.a * given.f) * factor};
}

gso_xy_transform gso_xy_transform_multiply(const gso_xy_transform *outer,
                                           const gso_xy_transform *inner)
{
    const gso_xy origin = gso_xy_apply(outer, (gso_xy){inner->e, inner->f});
    return (gso_xy_transform){outer->a * inner->a + outer->c * inner->b,
                              outer->b * inner->a + outer->d * inner->b,
                              outer->a * inner->c + outer->c * inner->d,
                              outer->b * inner->c + outer->d * inner->d,
                              origin.x,
                              origin.y};
}

double gso_polynomial_length(const gso_polynomial *curve, double from, double to, int step_count)
{
    static const double nodes[] = {0.0694318442029737, 0.3300094782075719, 0.6699905217924281,
                                   0.9305681557970263};
    static const double weights[] = {0.1739274225687269, 0.3260725774312731, 0.3260725774312731,
                                     0.1739274225687269};
    const double step = (to - from) / step_count;
    double sum = 0.0;
    for (int index = 0; index < step_count; index++) {
        for (int node = 0; node < GSO_COUNT(nodes); node++) {
            const double t = from + step * (index + nodes[node]);
            sum += weights[node] * gso_xy_length(gso_polynomial_derivative(curve, t));
        }
    }
    return sum * step;
}

void gso_cubic_halve(const gso_cubic *cubic, gso_cubic halves[2])
{
    gso_cubic level = *cubic;
    for (int count = 4; count > 0; count--) {
        halves[0].points[4 - count] = level.points[0];
        halves[1].points[count - 1] = level.points[count - 1];
        for (int index = 0; index + 1 < count; index++) {
            level.points[index] =
                gso_xy_scale(gso_xy_step(level.points[index], level.points[index + 1], 1.0), 0.5);
        }
    }
}

gso_xy gso_cubic_end_tangent(const gso_cubic *cubic, bool at_end, double slack)
{
    const gso_xy *points = cubic->points;
    gso_xy tangent = {0.0, 0.0};
    double longest = 0.0;
    for (int index = 1; index < 4 && longest <= slack * slack; index++) {
        const gso_xy step = at_end ? gso_xy_subtract(points[3], points[3 - index])
                                   : gso_xy_subtract(points[index], points[0]);
        if (gso_xy_dot(step, step) > longest) {
            longest = gso_xy_dot(step, step);
            tangent = step;
        }
    }
    return longest > 0.0 ? gso_xy_scale(tangent, 1.0 / sqrt(longest)) : tangent;
}
