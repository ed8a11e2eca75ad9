#include "image/pixels.h"

#include "base/numbers.h"
#include "base/srgb.h"

#include <math.h>
#include <string.h>

enum {
    RUN_LENGTH = 256
};

/* What the floats of a run mean. */
typedef struct meaning {
    gso_color_space space;
    bool premultiplied;
} meaning;

static size_t channel_size(const gso_format_info *format)
{
    return (size_t)(format->block_size / format->channel_count);
}

static void read_channels(const gso_format_info *format, const unsigned char *bytes, size_t count,
                          float *values)
{
    if (channel_size(format) == sizeof(float)) {
        memcpy(values, bytes, count * sizeof(float));
    } else if (channel_size(format) == 1) {
        for (size_t index = 0; index < count; index++) {
            values[index] = (float)bytes[index] / 255.0f;
        }
    } else {
        const bool half = format->channel_type == GSO_CHANNEL_FLOAT;
        for (size_t index = 0; index < count; index++) {
            uint16_t word = 0;
            memcpy(&word, bytes + index * sizeof word, sizeof word);
            values[index] = half ? gso_half_to_float(word) : (float)word / 65535.0f;
        }
    }
}

/* NaN becomes 0. */
static int quantize(float value, float largest)
{
    const float positive = value > 0.0f ? value : 0.0f;
    return (int)((positive < 1.0f ? positive : 1.0f) * largest + 0.5f);
}

static void write_channels(const gso_format_info *format, const float *values, size_t count,
                           unsigned char *bytes)
{
    if (channel_size(format) == sizeof(float)) {
        memcpy(bytes, values, count * sizeof(float));
    } else if (channel_size(format) == 1) {
        for (size_t index = 0; index < count; index++) {
            bytes[index] = (unsigned char)quantize(values[index], 255.0f);
        }
    } else {
        const bool half = format->channel_type == GSO_CHANNEL_FLOAT;
        for (size_t index = 0; index < count; index++) {
            const uint16_t word = half ? gso_half_from_float(values[index])
                                       : (uint16_t)quantize(values[index], 65535.0f);
            memcpy(bytes + index * sizeof word, &word, sizeof word);
        }
    }
}

/* Spreads pixels of fewer channels out to four, from the end so that it works in place. */
static void widen(float *values, size_t channels, size_t count)
{
    for (size_t index = count; channels < 4 && index-- > 0;) {
        const float *narrow = values + index * channels;
        const float grey = channels == 1 ? narrow[0] : 0.0f;
        const float wide[4] = {narrow[0], channels > 1 ? narrow[1] : grey,
                               channels > 2 ? narrow[2] : grey, 1.0f};
        memcpy(values + index * 4, wide, sizeof wide);
    }
}

static void narrow(float *values, size_t channels, size_t count)
{
    for (size_t index = 0; channels < 4 && index < count; index++) {
        memmove(values + index * channels, values + index * 4, channels * sizeof(float));
    }
}

static void apply_curve(float *values, size_t count, float (*curve)(float))
{
    for (float *pixel = values; pixel < values + count * 4; pixel += 4) {
        pixel[0] = curve(pixel[0]);
        pixel[1] = curve(pixel[1]);
        pixel[2] = curve(pixel[2]);
    }
}

static void scale_by_alpha(float *values, size_t count, bool divide)
{
    for (float *pixel = values; pixel < values + count * 4; pixel += 4) {
        const float inverse = pixel[3] > 0.0f ? 1.0f / pixel[3] : 0.0f;
        const float factor = divide ? inverse : pixel[3];
        pixel[0] *= factor;
        pixel[1] *= factor;
        pixel[2] *= factor;
    }
}

/* An sRGB format encodes after premultiplying, where a plain one tagged sRGB encodes before. */
static bool encodes_last(const gso_image *image)
{
    return gso_format_describe(image->format)->srgb && image->alpha_mode == GSO_ALPHA_PREMULTIPLIED;
}

static meaning meaning_of(const gso_image *image)
{
    meaning result = {image->color_space, image->alpha_mode == GSO_ALPHA_PREMULTIPLIED};
    if (gso_format_describe(image->format)->srgb) {
        result.space = result.premultiplied ? GSO_COLOR_SPACE_LINEAR : GSO_COLOR_SPACE_SRGB;
    }
    return result;
}

static bool needs_curve(meaning from, meaning to)
{
    return from.space != to.space && from.space != GSO_COLOR_SPACE_DATA &&
           to.space != GSO_COLOR_SPACE_DATA;
}

static void change_meaning(float *values, size_t count, meaning from, meaning to)
{
    const bool curve = needs_curve(from, to);
    if (from.premultiplied && (curve || !to.premultiplied)) {
        scale_by_alpha(values, count, true);
    }
    if (curve) {
        apply_curve(values, count,
                    to.space == GSO_COLOR_SPACE_LINEAR ? gso_srgb_decode : gso_srgb_encode);
    }
    if (to.premultiplied && (curve || !from.premultiplied)) {
        scale_by_alpha(values, count, false);
    }
}

bool gso_pixels_match(const gso_image *first, const gso_image *second)
{
    const gso_format_info *first_format = gso_format_describe(first->format);
    const gso_format_info *second_format = gso_format_describe(second->format);
    return first_format->block_size == second_format->block_size &&
           first_format->channel_count == second_format->channel_count &&
           first_format->channel_type == second_format->channel_type &&
           first->alpha_mode == second->alpha_mode && encodes_last(first) == encodes_last(second) &&
           !needs_curve(meaning_of(first), meaning_of(second));
}

void gso_pixels_convert(const gso_image *from, const void *source, const gso_image *to,
                        void *destination, size_t count)
{
    const gso_format_info *in = gso_format_describe(from->format);
    const gso_format_info *out = gso_format_describe(to->format);
    if (gso_pixels_match(from, to)) {
        memcpy(destination, source, count * (size_t)in->block_size);
        return;
    }
    for (size_t start = 0; start < count; start += RUN_LENGTH) {
        const size_t length = gso_min_size(RUN_LENGTH, count - start);
        float values[RUN_LENGTH * 4];
        read_channels(in, (const unsigned char *)source + start * (size_t)in->block_size,
                      length * (size_t)in->channel_count, values);
        widen(values, (size_t)in->channel_count, length);
        if (encodes_last(from)) {
            apply_curve(values, length, gso_srgb_decode);
        }
        change_meaning(values, length, meaning_of(from), meaning_of(to));
        if (encodes_last(to)) {
            apply_curve(values, length, gso_srgb_encode);
        }
        narrow(values, (size_t)out->channel_count, length);
        write_channels(out, values, length * (size_t)out->channel_count,
                       (unsigned char *)destination + start * (size_t)out->block_size);
    }
}
