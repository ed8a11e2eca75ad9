/* Four floats that stay in one vector register. cglm's vectors go through memory between calls, and
 * stall there. Each operation has an SSE2 form and a plain one, with the same results. */
#ifndef GESSO_BASE_LANES_H
#define GESSO_BASE_LANES_H

#include <math.h>
#include <stdbool.h>
#include <string.h>

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(GSO_PLAIN_LANES)

#include <emmintrin.h>

typedef __m128 gso_lanes;

#define GSO_LANES(x, y, z, w) _mm_setr_ps(x, y, z, w)

/* Lanes `x` and `y` of the first, then `z` and `w` of the second. The numbers are constants. */
#define GSO_LANES_PICK(first, second, x, y, z, w)                                                  \
    _mm_shuffle_ps(first, second, _MM_SHUFFLE(w, z, y, x))
#define GSO_LANES_SWIZZLE(lanes, x, y, z, w)                                                       \
    _mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(lanes), _MM_SHUFFLE(w, z, y, x)))

#define GSO_LANEWISE(name, intrinsic, expression)                                                  \
    static inline gso_lanes name(gso_lanes first, gso_lanes second)                                \
    {                                                                                              \
        return intrinsic(first, second);                                                           \
    }

static inline float gso_lanes_x(gso_lanes lanes)
{
    return _mm_cvtss_f32(lanes);
}

static inline gso_lanes gso_lanes_abs(gso_lanes lanes)
{
    return _mm_andnot_ps(_mm_set1_ps(-0.0f), lanes);
}

/* A bit for each lane that is below zero. */
static inline unsigned gso_lanes_negatives(gso_lanes lanes)
{
    return (unsigned)_mm_movemask_ps(_mm_cmplt_ps(lanes, _mm_setzero_ps()));
}

/* With zero in the other three. */
static inline gso_lanes gso_lanes_only_w(gso_lanes lanes)
{
    return _mm_and_ps(lanes, _mm_castsi128_ps(_mm_setr_epi32(0, 0, 0, -1)));
}

#else

typedef struct gso_lanes {
    float at[4];
} gso_lanes;

#define GSO_LANES(x, y, z, w) ((gso_lanes){{x, y, z, w}})
#define GSO_LANES_PICK(first, second, x, y, z, w)                                                  \
    GSO_LANES((first).at[x], (first).at[y], (second).at[z], (second).at[w])
#define GSO_LANES_SWIZZLE(lanes, x, y, z, w) GSO_LANES_PICK(lanes, lanes, x, y, z, w)

#define GSO_LANEWISE(name, intrinsic, expression)                                                  \
    static inline gso_lanes name(gso_lanes first, gso_lanes second)                                \
    {                                                                                              \
        for (int lane = 0; lane < 4; lane++) {                                                     \
            const float a = first.at[lane];                                                        \
            const float b = second.at[lane];                                                       \
            first.at[lane] = (expression);                                                         \
        }                                                                                          \
        return first;                                                                              \
    }

static inline float gso_lanes_x(gso_lanes lanes)
{
    return lanes.at[0];
}

static inline gso_lanes gso_lanes_abs(gso_lanes lanes)
{
    return GSO_LANES(fabsf(lanes.at[0]), fabsf(lanes.at[1]), fabsf(lanes.at[2]),
                     fabsf(lanes.at[3]));
}

static inline unsigned gso_lanes_negatives(gso_lanes lanes)
{
    unsigned bits = 0;
    for (int lane = 0; lane < 4; lane++) {
        bits |= lanes.at[lane] < 0.0f ? 1U << lane : 0U;
    }
    return bits;
}

static inline gso_lanes gso_lanes_only_w(gso_lanes lanes)
{
    return GSO_LANES(0.0f, 0.0f, 0.0f, lanes.at[3]);
}

#endif

GSO_LANEWISE(gso_lanes_add, _mm_add_ps, (a + b))
GSO_LANEWISE(gso_lanes_subtract, _mm_sub_ps, (a - b))
GSO_LANEWISE(gso_lanes_multiply, _mm_mul_ps, (a * b))
GSO_LANEWISE(gso_lanes_divide, _mm_div_ps, (a / b))

/* With a NaN in either, these give the second. */
GSO_LANEWISE(gso_lanes_min, _mm_min_ps, (a < b ? a : b))
GSO_LANEWISE(gso_lanes_max, _mm_max_ps, (a > b ? a : b))

#define GSO_LANES_SPREAD(lanes, lane) GSO_LANES_SWIZZLE(lanes, lane, lane, lane, lane)

static inline gso_lanes gso_lanes_all(float value)
{
    return GSO_LANES(value, value, value, value);
}

/* The four floats need no more alignment than one has. */
static inline gso_lanes gso_lanes_load(const void *floats)
{
    gso_lanes lanes;
    memcpy(&lanes, floats, sizeof lanes);
    return lanes;
}

static inline void gso_lanes_store(void *floats, gso_lanes lanes)
{
    memcpy(floats, &lanes, sizeof lanes);
}

static inline gso_lanes gso_lanes_add_product(gso_lanes sum, gso_lanes first, gso_lanes second)
{
    return gso_lanes_add(sum, gso_lanes_multiply(first, second));
}

/* In every lane. */
static inline gso_lanes gso_lanes_dot(gso_lanes first, gso_lanes second)
{
    const gso_lanes products = gso_lanes_multiply(first, second);
    const gso_lanes pairs = gso_lanes_add(products, GSO_LANES_SWIZZLE(products, 1, 0, 3, 2));
    return gso_lanes_add(pairs, GSO_LANES_SWIZZLE(pairs, 2, 3, 0, 1));
}

#endif
