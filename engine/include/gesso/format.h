/* Pixel formats, and what the stored values mean. */
#ifndef GESSO_FORMAT_H
#define GESSO_FORMAT_H

#include <gesso/base.h>

GSO_BEGIN_DECLARATIONS

/* In CPU memory, channels are in RGBA order and in the machine's byte order, with no padding.
 * Depth is always a float from 0 to 1 there, whatever the GPU stores. */
typedef enum gso_format {
    GSO_FORMAT_DEFAULT = 0, /* RGBA8 where a format is needed, "none" where it is optional */
    GSO_FORMAT_R8 = 1,
    GSO_FORMAT_RG8 = 2,
    GSO_FORMAT_RGB8 = 3,
    GSO_FORMAT_RGBA8 = 4,
    GSO_FORMAT_RGBA8_SRGB = 5, /* the GPU decodes when sampling and encodes when drawing */
    GSO_FORMAT_RGBA16 = 6,
    GSO_FORMAT_R16F = 7,
    GSO_FORMAT_RG16F = 8,
    GSO_FORMAT_RGBA16F = 9,
    GSO_FORMAT_R32F = 10,
    GSO_FORMAT_RG32F = 11,
    GSO_FORMAT_RGBA32F = 12,
    GSO_FORMAT_R8UI = 13,
    GSO_FORMAT_RGBA8UI = 14,
    GSO_FORMAT_R16UI = 15,
    GSO_FORMAT_RGBA16UI = 16,
    GSO_FORMAT_R32UI = 17,
    GSO_FORMAT_RG32UI = 18,
    GSO_FORMAT_RGBA32UI = 19,
    GSO_FORMAT_R32I = 20,
    GSO_FORMAT_RG32I = 21,
    GSO_FORMAT_RGBA32I = 22,
    GSO_FORMAT_DEPTH16 = 23,
    GSO_FORMAT_DEPTH24 = 24,
    GSO_FORMAT_DEPTH32F = 25,
    GSO_FORMAT_DEPTH24_STENCIL8 = 26,
    GSO_FORMAT_BC1 = 27,
    GSO_FORMAT_BC1_SRGB = 28,
    GSO_FORMAT_BC2 = 29,
    GSO_FORMAT_BC2_SRGB = 30,
    GSO_FORMAT_BC3 = 31,
    GSO_FORMAT_BC3_SRGB = 32,
    GSO_FORMAT_BC4 = 33,
    GSO_FORMAT_BC5 = 34,
    GSO_FORMAT_BC6H = 35,
    GSO_FORMAT_BC7 = 36,
    GSO_FORMAT_BC7_SRGB = 37,
    GSO_FORMAT_ETC2_RGB = 38,
    GSO_FORMAT_ETC2_RGB_SRGB = 39,
    GSO_FORMAT_ETC2_RGBA = 40,
    GSO_FORMAT_ETC2_RGBA_SRGB = 41,
    GSO_FORMAT_EAC_R11 = 42,
    GSO_FORMAT_EAC_RG11 = 43,
    GSO_FORMAT_ASTC_4X4 = 44,
    GSO_FORMAT_ASTC_4X4_SRGB = 45,
    GSO_FORMAT_ASTC_5X5 = 46,
    GSO_FORMAT_ASTC_5X5_SRGB = 47,
    GSO_FORMAT_ASTC_6X6 = 48,
    GSO_FORMAT_ASTC_6X6_SRGB = 49,
    GSO_FORMAT_ASTC_8X8 = 50,
    GSO_FORMAT_ASTC_8X8_SRGB = 51,
    GSO_FORMAT_ASTC_10X10 = 52,
    GSO_FORMAT_ASTC_10X10_SRGB = 53,
    GSO_FORMAT_ASTC_12X12 = 54,
    GSO_FORMAT_ASTC_12X12_SRGB = 55,
    GSO_FORMAT_BC1_RGB = 56, /* BC1 whose fourth colour is black, not transparent */
    GSO_FORMAT_BC1_RGB_SRGB = 57,
    GSO_FORMAT_DEPTH32F_STENCIL8 = 58
} gso_format;

/* How stored values relate to light. The core stores bytes untouched; consumers convert. */
typedef enum gso_color_space {
    /* sRGB for 8- and 16-bit RGB and RGBA, linear for float RGBA, and data for the rest. */
    GSO_COLOR_SPACE_DEFAULT = 0,
    GSO_COLOR_SPACE_SRGB = 1,
    GSO_COLOR_SPACE_LINEAR = 2,
    GSO_COLOR_SPACE_DATA = 3 /* not a colour: never converted */
} gso_color_space;

typedef enum gso_alpha_mode {
    /* Straight for textures and images, premultiplied for what a target creates. */
    GSO_ALPHA_DEFAULT = 0,
    GSO_ALPHA_STRAIGHT = 1,
    GSO_ALPHA_PREMULTIPLIED = 2 /* in a plain RGBA8 tagged sRGB: encode(colour) x alpha */
} gso_alpha_mode;

typedef enum gso_channel_type {
    GSO_CHANNEL_UNORM = 0, /* whole numbers that a shader sees as 0 to 1 */
    GSO_CHANNEL_FLOAT = 1,
    GSO_CHANNEL_UINT = 2,
    GSO_CHANNEL_INT = 3,
    GSO_CHANNEL_DEPTH = 4
} gso_channel_type;

typedef struct gso_format_info {
    const char *name; /* such as "RGBA8" */
    gso_channel_type channel_type;
    int channel_count;
    int block_size;   /* bytes of CPU memory in a pixel, or in a compressed block */
    int block_width;  /* 1 unless compressed */
    int block_height; /* 1 unless compressed */
    bool srgb;        /* shaders read and write linear light, and the GPU converts */
    bool compressed;
    bool has_stencil;
} gso_format_info;

/* Facts about a format, or NULL for a value that is none. Any thread may call this. */
GSO_API const gso_format_info *gso_format_describe(gso_format format);

/* Bytes of CPU memory in a packed block of pixels; 0 for a bad format or size, or on overflow. */
GSO_API size_t gso_format_size(gso_format format, int width, int height, int depth);

/* Converts between float and the 16-bit floats of the 16F formats, rounding to nearest even. */
GSO_API uint16_t gso_half_from_float(float value);
GSO_API float gso_half_to_float(uint16_t half);

GSO_END_DECLARATIONS

#endif
