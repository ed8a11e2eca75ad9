/* Small helpers for numbers, and the defaults of optional values. */
#ifndef GESSO_BASE_NUMBERS_H
#define GESSO_BASE_NUMBERS_H

#include <gesso/base.h>

static inline int gso_min_int(int first, int second)
{
    return first < second ? first : second;
}

static inline int gso_max_int(int first, int second)
{
    return first > second ? first : second;
}

static inline int gso_clamp_int(int value, int low, int high)
{
    return gso_min_int(gso_max_int(value, low), high);
}

/* Unlike fminf() and fmaxf(), these compile to one instruction. A NaN in `second` is ignored. */
static inline float gso_min_float(float first, float second)
{
    return second < first ? second : first;
}

static inline float gso_max_float(float first, float second)
{
    return second > first ? second : first;
}

static inline float gso_clamp_float(float value, float low, float high)
{
    return gso_min_float(high, gso_max_float(low, value));
}

static inline size_t gso_min_size(size_t first, size_t second)
{
    return first < second ? first : second;
}

static inline size_t gso_max_size(size_t first, size_t second)
{
    return first > second ? first : second;
}

static inline size_t gso_divide_up(size_t value, size_t divisor)
{
    return value / divisor + (value % divisor != 0);
}

static inline size_t gso_round_up(size_t value, size_t multiple)
{
    return gso_divide_up(value, multiple) * multiple;
}

/* The mipmap levels of a texture with this longest side, down to one texel. */
static inline int gso_full_level_count(int longest_side)
{
    int count = 1;
    while (longest_side >> count) {
        count++;
    }
    return count;
}

/* Of a word that is not 0. */
static inline size_t gso_lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (size_t)__builtin_ctzll(bits);
#else
    size_t bit = 0;
    while (!(bits >> bit & 1)) {
        bit++;
    }
    return bit;
#endif
}

static inline float gso_float_or(gso_optional_float optional, float fallback)
{
    return optional.given || optional.value != 0.0f ? optional.value : fallback;
}

static inline gso_color gso_color_or(gso_optional_color optional, gso_color fallback)
{
    const gso_color color = optional.value;
    const bool zero = color.r == 0.0f && color.g == 0.0f && color.b == 0.0f && color.a == 0.0f;
    return optional.given || !zero ? color : fallback;
}

#endif
