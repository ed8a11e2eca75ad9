/* The sRGB transfer function of IEC 61966-2-1, for one channel. */
#ifndef GESSO_BASE_SRGB_H
#define GESSO_BASE_SRGB_H

#include <math.h>

static inline float gso_srgb_decode(float encoded)
{
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

static inline float gso_srgb_encode(float light)
{
    return light <= 0.0031308f ? light * 12.92f : 1.055f * powf(light, 1.0f / 2.4f) - 0.055f;
}

#endif
