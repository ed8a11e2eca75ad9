/* The pixels of two images that are being compared. */
#ifndef GESSO_TESTING_COLOR_H
#define GESSO_TESTING_COLOR_H

#include <gesso/image.h>

#include <math.h>

/* Straight sRGB, out of 255. */
typedef struct color {
    float channels[4];
} color;

/* Of an image in RGBA8, RGBA16 or RGBA32F. */
static inline color color_at(const gso_image *image, int x, int y)
{
    const size_t first = ((size_t)y * (size_t)image->width + (size_t)x) * 4;
    color result;
    for (size_t channel = 0; channel < 4; channel++) {
        float *value = &result.channels[channel];
        if (image->format == GSO_FORMAT_RGBA8) {
            *value = ((const uint8_t *)image->pixels)[first + channel];
        } else if (image->format == GSO_FORMAT_RGBA16) {
            *value = (float)((const uint16_t *)image->pixels)[first + channel] / 257.0f;
        } else {
            *value = ((const float *)image->pixels)[first + channel] * 255.0f;
        }
    }
    return result;
}

/* NaN equals NaN, and is infinitely far from any number. */
static inline float gap(float first, float second)
{
    if (first == second || (isnan(first) && isnan(second))) {
        return 0.0f;
    }
    return isnan(first - second) ? INFINITY : fabsf(first - second);
}

static inline color premultiplied(color straight)
{
    for (int channel = 0; channel < 3; channel++) {
        straight.channels[channel] *= straight.channels[3] / 255.0f;
    }
    return straight;
}

#endif
