/* A JPEG that is decoded at a fraction of its size has a pixel for each block that it touches, so
 * its last column and row reach past the picture's edge. This takes that excess out. */
#include "base/error.h"
#include "base/numbers.h"
#include "image/codecs.h"
#include "image/image_internal.h"

#include <math.h>

/* The four pixels that one of the result is made from, as offsets in bytes. */
typedef struct taps {
    size_t offsets[4];
    float weights[4];
} taps;

/* Catmull-Rom's. */
static taps find_taps(int position, double scale, int length, size_t stride)
{
    const double centre = (position + 0.5) * scale - 0.5;
    const int before = (int)floor(centre);
    const float t = (float)(centre - before);
    const float s = 1.0f - t;
    taps found = {.weights = {-0.5f * t * s * s, 1.0f + t * t * (1.5f * t - 2.5f),
                              1.0f + s * s * (1.5f * s - 2.5f), -0.5f * s * t * t}};
    for (int tap = 0; tap < 4; tap++) {
        found.offsets[tap] = (size_t)gso_clamp_int(before - 1 + tap, 0, length - 1) * stride;
    }
    return found;
}

/* It stays between the two nearest pixels, and so does not ring. */
static void interpolate(const unsigned char *restrict line, const taps *from,
                        unsigned char *restrict pixel)
{
    for (size_t channel = 0; channel < 4; channel++) {
        float sum = 0.5f;
        for (int tap = 0; tap < 4; tap++) {
            sum += from->weights[tap] * (float)line[from->offsets[tap] + channel];
        }
        const int first = line[from->offsets[1] + channel];
        const int second = line[from->offsets[2] + channel];
        pixel[channel] = (unsigned char)gso_clamp_int((int)sum, gso_min_int(first, second),
                                                      gso_max_int(first, second));
    }
}

static void stretch_rows(const gso_image *source, double extent, gso_image *result)
{
    const size_t source_row = (size_t)source->width * 4;
    const size_t result_row = (size_t)result->width * 4;
    enum {
        BAND = 16
    }; /* rows that share the work of finding taps, and stay in the cache */
    for (int top = 0; top < result->height; top += BAND) {
        const size_t bottom = (size_t)gso_min_int(top + BAND, result->height);
        for (int x = 0; x < result->width; x++) {
            const taps from = find_taps(x, extent / result->width, source->width, 4);
            for (size_t y = (size_t)top; y < bottom; y++) {
                interpolate((const unsigned char *)source->pixels + y * source_row, &from,
                            (unsigned char *)result->pixels + y * result_row + (size_t)x * 4);
            }
        }
    }
}

static void stretch_columns(const gso_image *source, double extent, gso_image *result)
{
    const size_t row = (size_t)source->width * 4;
    for (int y = 0; y < result->height; y++) {
        const taps from = find_taps(y, extent / result->height, source->height, row);
        for (size_t x = 0; x < row; x += 4) {
            interpolate((const unsigned char *)source->pixels + x, &from,
                        (unsigned char *)result->pixels + (size_t)y * row + x);
        }
    }
}

static gso_result stretch_axis(gso_image *image, bool vertical, double extent, gso_error *error)
{
    if (extent == (vertical ? image->height : image->width)) {
        return GSO_OK;
    }
    const int length = (int)lround(extent);
    const gso_image_desc desc = {
        .width = vertical ? image->width : length,
        .height = vertical ? length : image->height,
        .allocator = image->allocator,
    };
    gso_image result;
    GSO_TRY(gso_image_allocate(&desc, &result, error));
    (vertical ? stretch_columns : stretch_rows)(image, extent, &result);
    gso_image_free(image);
    *image = result;
    return GSO_OK;
}

gso_result gso_image_stretch(gso_image *image, double width, double height, gso_error *error)
{
    GSO_TRY(stretch_axis(image, true, height, error));
    return stretch_axis(image, false, width, error);
}
