#include "base/memory.h"
#include "base/numbers.h"

#include <gesso/format.h>

#include <math.h>
#include <string.h>

/* clang-format off */
#define PLAIN(format, type, channels, size) \
    [GSO_FORMAT_##format] = {#format, GSO_CHANNEL_##type, channels, size, 1, 1, false, false, false}
#define BLOCK(format, type, channels, size, side, srgb) \
    [GSO_FORMAT_##format] = {#format, GSO_CHANNEL_##type, channels, size, side, side, srgb, true, false}
#define BLOCK_PAIR(format, channels, size, side) \
    BLOCK(format, UNORM, channels, size, side, false), \
    BLOCK(format##_SRGB, UNORM, channels, size, side, true)
/* clang-format on */

static const gso_format_info formats[] = {
    PLAIN(R8, UNORM, 1, 1),
    PLAIN(RG8, UNORM, 2, 2),
    PLAIN(RGB8, UNORM, 3, 3),
    PLAIN(RGBA8, UNORM, 4, 4),
    [GSO_FORMAT_RGBA8_SRGB] = {"RGBA8_SRGB", GSO_CHANNEL_UNORM, 4, 4, 1, 1, .srgb = true},
    PLAIN(RGBA16, UNORM, 4, 8),
    PLAIN(R16F, FLOAT, 1, 2),
    PLAIN(RG16F, FLOAT, 2, 4),
    PLAIN(RGBA16F, FLOAT, 4, 8),
    PLAIN(R32F, FLOAT, 1, 4),
    PLAIN(RG32F, FLOAT, 2, 8),
    PLAIN(RGBA32F, FLOAT, 4, 16),
    PLAIN(R8UI, UINT, 1, 1),
    PLAIN(RGBA8UI, UINT, 4, 4),
    PLAIN(R16UI, UINT, 1, 2),
    PLAIN(RGBA16UI, UINT, 4, 8),
    PLAIN(R32UI, UINT, 1, 4),
    PLAIN(RG32UI, UINT, 2, 8),
    PLAIN(RGBA32UI, UINT, 4, 16),
    PLAIN(R32I, INT, 1, 4),
    PLAIN(RG32I, INT, 2, 8),
    PLAIN(RGBA32I, INT, 4, 16),
    PLAIN(DEPTH16, DEPTH, 1, 4),
    PLAIN(DEPTH24, DEPTH, 1, 4),
    PLAIN(DEPTH32F, DEPTH, 1, 4),
    [GSO_FORMAT_DEPTH24_STENCIL8] = {"DEPTH24_STENCIL8", GSO_CHANNEL_DEPTH, 1, 4, 1, 1,
                                     .has_stencil = true},
    [GSO_FORMAT_DEPTH32F_STENCIL8] = {"DEPTH32F_STENCIL8", GSO_CHANNEL_DEPTH, 1, 4, 1, 1,
                                      .has_stencil = true},
    BLOCK_PAIR(BC1, 4, 8, 4),
    BLOCK_PAIR(BC1_RGB, 3, 8, 4),
    BLOCK_PAIR(BC2, 4, 16, 4),
    BLOCK_PAIR(BC3, 4, 16, 4),
    BLOCK(BC4, UNORM, 1, 8, 4, false),
    BLOCK(BC5, UNORM, 2, 16, 4, false),
    BLOCK(BC6H, FLOAT, 3, 16, 4, false),
    BLOCK_PAIR(BC7, 4, 16, 4),
    BLOCK_PAIR(ETC2_RGB, 3, 8, 4),
    BLOCK_PAIR(ETC2_RGBA, 4, 16, 4),
    BLOCK(EAC_R11, UNORM, 1, 8, 4, false),
    BLOCK(EAC_RG11, UNORM, 2, 16, 4, false),
    BLOCK_PAIR(ASTC_4X4, 4, 16, 4),
    BLOCK_PAIR(ASTC_5X5, 4, 16, 5),
    BLOCK_PAIR(ASTC_6X6, 4, 16, 6),
    BLOCK_PAIR(ASTC_8X8, 4, 16, 8),
    BLOCK_PAIR(ASTC_10X10, 4, 16, 10),
    BLOCK_PAIR(ASTC_12X12, 4, 16, 12),
};

const gso_format_info *gso_format_describe(gso_format format)
{
    if (format == GSO_FORMAT_DEFAULT) {
        return &formats[GSO_FORMAT_RGBA8];
    }
    return (unsigned)format < (unsigned)GSO_COUNT(formats) ? &formats[format] : NULL;
}

size_t gso_format_size(gso_format format, int width, int height, int depth)
{
    const gso_format_info *info = gso_format_describe(format);
    if (!info || width <= 0 || height <= 0 || depth <= 0) {
        return 0;
    }
    const size_t columns = gso_divide_up((size_t)width, (size_t)info->block_width);
    const size_t rows = gso_divide_up((size_t)height, (size_t)info->block_height);
    size_t size = (size_t)info->block_size;
    const bool fits = gso_multiply_sizes(size, columns, &size) &&
                      gso_multiply_sizes(size, rows, &size) &&
                      gso_multiply_sizes(size, (size_t)depth, &size);
    return fits ? size : 0;
}

static uint32_t shift_rounding_to_even(uint32_t value, uint32_t shift)
{
    const uint32_t just_under_half = (1U << (shift - 1)) - 1;
    return (value + just_under_half + ((value >> shift) & 1)) >> shift;
}

uint16_t gso_half_from_float(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    const uint32_t sign = (bits >> 16) & 0x8000;
    const uint32_t magnitude = bits & 0x7FFFFFFF;
    const uint32_t exponent = magnitude >> 23;

    uint32_t half = 0;
    if (magnitude > 0x7F800000) {
        half = 0x7E00;
    } else if (exponent >= 127 + 16) {
        half = 0x7C00;
    } else if (exponent >= 127 - 14) {
        half = shift_rounding_to_even(magnitude - ((127U - 15) << 23), 13);
    } else if (exponent >= 127 - 25) {
        half = shift_rounding_to_even((magnitude & 0x7FFFFF) | 0x800000, 126 - exponent);
    }
    return (uint16_t)(sign | half);
}

float gso_half_to_float(uint16_t half)
{
    const uint32_t exponent = (half >> 10) & 0x1FU;
    const uint32_t fraction = half & 0x3FFU;
    float magnitude = 0.0f;
    if (exponent == 0) {
        magnitude = (float)fraction * 0x1p-24f;
    } else if (exponent == 31) {
        magnitude = fraction ? NAN : INFINITY;
    } else {
        const uint32_t bits = (exponent + 127 - 15) << 23 | fraction << 13;
        memcpy(&magnitude, &bits, sizeof magnitude);
    }
    return half & 0x8000 ? -magnitude : magnitude;
}
