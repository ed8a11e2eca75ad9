/* An ICC profile of Display P3's primaries and a power for its curve, laid out by ICC.1. */
#ifndef GESSO_TESTS_ICC_PROFILE_H
#define GESSO_TESTS_ICC_PROFILE_H

#include <math.h>
#include <stdint.h>
#include <string.h>

enum {
    ICC_PROFILE_SIZE = 280
};

static inline void icc_put(uint8_t *bytes, size_t offset, long value)
{
    for (size_t index = 0; index < 4; index++) {
        bytes[offset + index] = (uint8_t)((uint32_t)value >> (24 - 8 * index));
    }
}

/* The bytes start as zeroes, and any past ICC_PROFILE_SIZE are padding. */
static inline void write_p3_profile(uint8_t *bytes, size_t size, double gamma)
{
    enum {
        TAGS = 132,
        COLORANTS = 204,
        CURVE = 264
    };
    /* XYZ, adapted to D50. */
    static const double colorants[3][3] = {
        {0.51512, 0.24120, -0.00105}, {0.29198, 0.69225, 0.04189}, {0.15710, 0.06657, 0.78407}};
    icc_put(bytes, 0, (long)size);
    memcpy(bytes + 8, "\2\x40\0\0mntrRGB XYZ ", 17);
    memcpy(bytes + 36, "acsp", 5);
    icc_put(bytes, TAGS - 4, 6);
    for (size_t channel = 0; channel < 3; channel++) {
        uint8_t *tags = bytes + TAGS + 24 * channel;
        const size_t colorant = COLORANTS + 20 * channel;
        memcpy(tags, "?XYZ\0\0\0\0\0\0\0\x14?TRC", 17);
        tags[0] = tags[12] = (uint8_t) "rgb"[channel];
        icc_put(tags, 4, (long)colorant);
        icc_put(tags, 16, CURVE);
        icc_put(tags, 20, 14);
        memcpy(bytes + colorant, "XYZ ", 5);
        for (size_t axis = 0; axis < 3; axis++) {
            icc_put(bytes, colorant + 8 + 4 * axis, lround(65536 * colorants[channel][axis]));
        }
    }
    memcpy(bytes + CURVE, "curv", 5);
    icc_put(bytes, CURVE + 8, 1);
    icc_put(bytes, CURVE + 12, lround(256 * gamma) << 16);
}

#endif
