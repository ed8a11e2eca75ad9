#include "canvas/path/trim.h"

#define MOST_EDGES 8 /* that are searched on each side of a detour */

typedef struct ring {
    gso_xy *points;
    ptrdiff_t count;
} ring;

/* The points that lead away from a detour, as far as they keep going away. */
typedef struct arm {
    gso_xy points[MOST_EDGES + 1];
    int edge_count;
} arm;

/* The index may be up to one lap out. */
static gso_xy *point_at(ring polygon, ptrdiff_t index)
{
    index += index < 0 ? polygon.count : 0;
    return &polygon.points[index < polygon.count ? index : index - polygon.count];
}

static gso_xy edge_of(const arm *limb, int index)
{
    return gso_xy_subtract(limb->points[index + 1], limb->points[index]);
}

static void follow_arm(ring polygon, ptrdiff_t start, ptrdiff_t step, ptrdiff_t most, arm *limb)
{
    limb->points[0] = *point_at(polygon, start);
    for (limb->edge_count = 0; limb->edge_count < most && limb->edge_count < MOST_EDGES;) {
        const int edge = limb->edge_count;
        limb->points[edge + 1] = *point_at(polygon, start + step * (edge + 1));
        if (!(gso_xy_dot(edge_of(limb, edge), edge_of(limb, 0)) > 0.0)) {
            return;
        }
        limb->edge_count++;
    }
}

static double squared_span(const arm *limb)
{
    const gso_xy span = gso_xy_subtract(limb->points[limb->edge_count], limb->points[0]);
    return gso_xy_dot(span, span);
}

/* The loop lies in the stroke along each arm only if both reach as far as it does: by the radius,
 * or at a gentle corner by that times the sine of the turn. */
static bool cover_loop(const arm *back, const arm *ahead, gso_xy first, gso_xy second,
                       double radius)
{
    const double cross = gso_xy_cross(first, second);
    const double share =
        gso_xy_dot(first, second) < 0.0
            ? cross * cross / (gso_xy_dot(first, first) * gso_xy_dot(second, second))
            : 1.0;
    return gso_lesser(squared_span(back), squared_span(ahead)) >= share * radius * radius;
}

/* Moves the detour's ends to where its arms cross, if they do. */
static bool cut(ring polygon, gso_detour *detour, const arm *back, const arm *ahead, double radius)
{
    for (int behind = 0; behind < back->edge_count; behind++) {
        const gso_xy first = edge_of(back, behind);
        for (int beyond = 0; beyond < ahead->edge_count; beyond++) {
            const gso_xy second = edge_of(ahead, beyond);
            const gso_xy gap = gso_xy_subtract(ahead->points[beyond], back->points[behind]);
            const double whole = gso_xy_cross(first, second);
            const double along_first = gso_xy_cross(gap, second);
            const double along_second = gso_xy_cross(gap, first);
            if (gso_lesser(along_first, along_second) < 0.0 ||
                gso_greater(along_first, along_second) >= whole) {
                continue;
            }
            if (!cover_loop(back, ahead, first, second, radius)) {
                return false;
            }
            detour->before -= behind;
            detour->after += beyond;
            *point_at(polygon, detour->before) = *point_at(polygon, detour->after) =
                gso_xy_step(back->points[behind], first, along_first / whole);
            return true;
        }
    }
    return false;
}

/* The points of each loop are marked as not a number, and then left out. */
static size_t drop_loops(ring polygon, const gso_detour *detours, size_t detour_count)
{
    for (const gso_detour *detour = detours; detour < detours + detour_count; detour++) {
        for (ptrdiff_t index = detour->before; detour->is_inner && index < detour->after; index++) {
            point_at(polygon, index)->x = NAN;
        }
    }
    size_t kept = 0;
    for (ptrdiff_t index = 0; index < polygon.count; index++) {
        const gso_xy point = polygon.points[index];
        polygon.points[kept] = point;
        kept += isnan(point.x) ? 0 : 1;
    }
    return kept;
}

size_t gso_trim_polygon(gso_xy *points, size_t count, gso_detour *detours, size_t detour_count,
                        double radius)
{
    const ring polygon = {points, (ptrdiff_t)count};
    const ptrdiff_t sharing = detour_count == 1 ? 2 : 1; /* a lone one's arms must not meet */
    bool has_cut = false;
    for (size_t index = 0; index < detour_count; index++) {
        gso_detour *detour = &detours[index];
        if (!detour->is_inner) {
            continue;
        }
        const ptrdiff_t previous =
            index > 0 ? detour[-1].after : detours[detour_count - 1].after - polygon.count;
        const ptrdiff_t next =
            index + 1 < detour_count ? detour[1].before : detours->before + polygon.count;
        arm back;
        arm ahead;
        follow_arm(polygon, detour->before, -1, (detour->before - previous) / sharing, &back);
        follow_arm(polygon, detour->after, 1, (next - detour->after) / sharing, &ahead);
        detour->is_inner = cut(polygon, detour, &back, &ahead, radius);
        has_cut = has_cut || detour->is_inner;
    }
    return has_cut ? drop_loops(polygon, detours, detour_count) : count;
}
