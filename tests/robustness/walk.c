#include "walk.h"

#include <float.h>
#include <limits.h>
#include <math.h>

int below(walker *self, int limit)
{
    return (int)(test_random(&self->seed) % (uint32_t)limit);
}

bool rarely(walker *self)
{
    return below(self, 16) == 0;
}

int any_int(walker *self, int limit)
{
    static const int extremes[] = {-1, INT_MIN, INT_MAX, INT_MAX - 1, 1 << 30, -(1 << 30)};
    return rarely(self) ? extremes[below(self, GSO_COUNT(extremes))] : below(self, limit);
}

size_t any_size(walker *self, int limit)
{
    static const size_t extremes[] = {SIZE_MAX, SIZE_MAX - 3, SIZE_MAX / 2 + 1, UINT32_MAX, 1};
    return rarely(self) ? extremes[below(self, GSO_COUNT(extremes))] : (size_t)below(self, limit);
}

float any_float(walker *self, float limit)
{
    static const float extremes[] = {NAN,    INFINITY, -INFINITY, FLT_MAX, -FLT_MAX,
                                     1e-40f, -1,       0,         3e9f};
    return rarely(self) ? extremes[below(self, GSO_COUNT(extremes))]
                        : limit * test_random_float(&self->seed);
}

gso_vec2 any_vec2(walker *self)
{
    const float x = any_float(self, 16);
    return (gso_vec2){x, any_float(self, 16)};
}

gso_vec3 any_vec3(walker *self)
{
    const gso_vec2 first = any_vec2(self);
    return (gso_vec3){first.x, first.y, any_float(self, 16)};
}

uint64_t any_id(walker *self, handle_kind kind)
{
    if (!rarely(self)) {
        return self->handles[kind][below(self, REMEMBERED)];
    }
    const uint64_t other_kind = self->handles[below(self, HANDLE_KINDS)][0];
    const uint64_t odd[] = {0, self->foreign_id, UINT64_MAX, test_random(&self->seed), other_kind};
    return odd[below(self, GSO_COUNT(odd))];
}

gso_result result_of(walker *self, uint64_t id)
{
    if (id == 0) {
        assert_int_not_equal(gso_last_error(self->ctx)->code, GSO_OK);
    }
    return id ? GSO_OK : gso_last_error(self->ctx)->code;
}

gso_result remember(walker *self, handle_kind kind, uint64_t id)
{
    if (id != 0) {
        self->handles[kind][below(self, REMEMBERED)] = id;
    }
    return result_of(self, id);
}
