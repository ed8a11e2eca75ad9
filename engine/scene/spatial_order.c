#include "scene/spatial_order.h"

static int longest_axis(const gso_place *places, size_t count)
{
    /* A sample is enough to choose by. */
    const size_t step = count / 64 + 1;
    gso_bounds bounds = gso_bounds_empty();
    for (size_t i = 0; i < count; i += step) {
        gso_bounds_add_point(&bounds, gso_from_vec3s(places[i].position));
    }
    const vec3s extent = gso_bounds_extent(&bounds);
    return extent.x >= extent.y && extent.x >= extent.z ? 0 : extent.y >= extent.z ? 1 : 2;
}

/* Hoare's selection: afterwards no place before `middle` is further along the axis than any after.
 * Pivots come from near the middle, which makes short work of an order that has only drifted. */
static void divide_at(gso_place *places, ptrdiff_t count, ptrdiff_t middle, int axis)
{
    ptrdiff_t low = 0;
    ptrdiff_t high = count - 1;
    for (uint32_t seed = 1; low < high; seed = seed * 1664525U + 1013904223U) {
        const ptrdiff_t choice =
            seed == 1 ? middle : low + (ptrdiff_t)(seed >> 8) % (high - low + 1);
        const float pivot = places[choice].position.raw[axis];
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (places[left].position.raw[axis] < pivot) {
                left++;
            }
            while (places[right].position.raw[axis] > pivot) {
                right--;
            }
            if (left <= right) {
                const gso_place moved = places[left];
                places[left++] = places[right];
                places[right--] = moved;
            }
        }
        low = right < middle ? left : low;
        high = middle < left ? right : high;
    }
}

void gso_order_places(gso_place *places, size_t count, size_t group_size)
{
    if (count <= group_size) {
        return;
    }
    size_t half = group_size;
    while (2 * half < count) {
        half *= 2;
    }
    divide_at(places, (ptrdiff_t)count, (ptrdiff_t)half, longest_axis(places, count));
    gso_order_places(places, half, group_size);
    gso_order_places(places + half, count - half, group_size);
}

/* Follows each cycle of the permutation, so that no second array is needed. */
void gso_apply_order(gso_place *places, size_t count,
                     void (*swap)(void *user, uint32_t first, uint32_t second), void *user)
{
    for (uint32_t start = 0; start < count; start++) {
        for (uint32_t to = start; places[to].index != to;) {
            const uint32_t from = places[to].index;
            if (from != start) {
                swap(user, to, from);
            }
            places[to].index = to;
            to = from;
        }
    }
}

float gso_bounds_log_size(const gso_bounds *bounds)
{
    const float size = gso_max_float(1e-9f, glms_vec3_max(gso_bounds_extent(bounds)));
    uint32_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    return (float)bits / (1 << (FLT_MANT_DIG - 1));
}
