#include "image/ktx2_format.h"

#include "base/error.h"

/* Byte offsets, from the Khronos Data Format specification. */
enum {
    DESCRIPTOR_BLOCK_SIZE = 10,
    DESCRIPTOR_MODEL = 12,
    DESCRIPTOR_TRANSFER = 14,
    DESCRIPTOR_FLAGS = 15,
    DESCRIPTOR_MIN_SIZE = 28,
    SAMPLE_SIZE = 16,
    SAMPLE_CHANNEL = 3
};

enum {
    SCHEME_BASIS_LZ = 1,
    SCHEME_ZSTANDARD = 2,
    SCHEME_ZLIB = 3,
    MODEL_ETC1S = 163,
    MODEL_UASTC = 166,
    ETC1S_RRR = 3,
    ETC1S_GGG = 4,
    UASTC_RGB = 0,
    UASTC_RRR = 4,
    UASTC_RRRG = 5,
    UASTC_RG = 6,
    TRANSFER_LINEAR = 1,
    TRANSFER_SRGB = 2,
    FLAG_PREMULTIPLIED = 1
};

/* By VkFormat. */
static const unsigned char formats[] = {
    [9] = GSO_FORMAT_R8,
    [13] = GSO_FORMAT_R8UI,
    [16] = GSO_FORMAT_RG8,
    [23] = GSO_FORMAT_RGB8,
    [29] = GSO_FORMAT_RGB8,
    [37] = GSO_FORMAT_RGBA8,
    [41] = GSO_FORMAT_RGBA8UI,
    [43] = GSO_FORMAT_RGBA8_SRGB,
    [74] = GSO_FORMAT_R16UI,
    [76] = GSO_FORMAT_R16F,
    [83] = GSO_FORMAT_RG16F,
    [91] = GSO_FORMAT_RGBA16,
    [95] = GSO_FORMAT_RGBA16UI,
    [97] = GSO_FORMAT_RGBA16F,
    [98] = GSO_FORMAT_R32UI,
    [99] = GSO_FORMAT_R32I,
    [100] = GSO_FORMAT_R32F,
    [101] = GSO_FORMAT_RG32UI,
    [102] = GSO_FORMAT_RG32I,
    [103] = GSO_FORMAT_RG32F,
    [107] = GSO_FORMAT_RGBA32UI,
    [108] = GSO_FORMAT_RGBA32I,
    [109] = GSO_FORMAT_RGBA32F,
    [131] = GSO_FORMAT_BC1_RGB,
    [132] = GSO_FORMAT_BC1_RGB_SRGB,
    [133] = GSO_FORMAT_BC1,
    [134] = GSO_FORMAT_BC1_SRGB,
    [135] = GSO_FORMAT_BC2,
    [136] = GSO_FORMAT_BC2_SRGB,
    [137] = GSO_FORMAT_BC3,
    [138] = GSO_FORMAT_BC3_SRGB,
    [139] = GSO_FORMAT_BC4,
    [141] = GSO_FORMAT_BC5,
    [143] = GSO_FORMAT_BC6H,
    [145] = GSO_FORMAT_BC7,
    [146] = GSO_FORMAT_BC7_SRGB,
    [147] = GSO_FORMAT_ETC2_RGB,
    [148] = GSO_FORMAT_ETC2_RGB_SRGB,
    [151] = GSO_FORMAT_ETC2_RGBA,
    [152] = GSO_FORMAT_ETC2_RGBA_SRGB,
    [153] = GSO_FORMAT_EAC_R11,
    [155] = GSO_FORMAT_EAC_RG11,
    [157] = GSO_FORMAT_ASTC_4X4,
    [158] = GSO_FORMAT_ASTC_4X4_SRGB,
    [161] = GSO_FORMAT_ASTC_5X5,
    [162] = GSO_FORMAT_ASTC_5X5_SRGB,
    [165] = GSO_FORMAT_ASTC_6X6,
    [166] = GSO_FORMAT_ASTC_6X6_SRGB,
    [171] = GSO_FORMAT_ASTC_8X8,
    [172] = GSO_FORMAT_ASTC_8X8_SRGB,
    [179] = GSO_FORMAT_ASTC_10X10,
    [180] = GSO_FORMAT_ASTC_10X10_SRGB,
    [183] = GSO_FORMAT_ASTC_12X12,
    [184] = GSO_FORMAT_ASTC_12X12_SRGB,
};

static gso_result read_content(uint32_t vulkan_format, uint32_t scheme, int model,
                               gso_ktx2_file *file, gso_error *error)
{
    if (scheme > SCHEME_ZSTANDARD) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                             "it is supercompressed with %s; save it with Zstandard, BasisLZ or "
                             "neither",
                             scheme == SCHEME_ZLIB ? "zlib" : "an unknown scheme");
    }
    file->zstandard = scheme == SCHEME_ZSTANDARD;
    const bool basis = model == MODEL_ETC1S || model == MODEL_UASTC;
    if (basis && vulkan_format != 0) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "it claims both %s and VkFormat %u",
                             model == MODEL_ETC1S ? "ETC1S" : "UASTC", (unsigned)vulkan_format);
    }
    if ((scheme == SCHEME_BASIS_LZ) != (model == MODEL_ETC1S)) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                             "it has one of BasisLZ and ETC1S without the other");
    }
    if (basis) {
        file->content = model == MODEL_ETC1S ? GSO_KTX2_ETC1S : GSO_KTX2_UASTC;
        file->shape.format = GSO_FORMAT_RGBA8;
        return GSO_OK;
    }
    if (vulkan_format == 0) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                             "it has no VkFormat, and its colour model, %d, is neither ETC1S nor "
                             "UASTC LDR 4x4",
                             model);
    }
    if (vulkan_format >= sizeof formats || formats[vulkan_format] == 0) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED, "its VkFormat, %u, is not a gso_format",
                             (unsigned)vulkan_format);
    }
    file->shape.format = (gso_format)formats[vulkan_format];
    return GSO_OK;
}

/* The channel of one of the descriptor's samples, or -1 if there is no such sample. */
static int sample_channel(gso_span descriptor, size_t sample)
{
    const size_t start = DESCRIPTOR_MIN_SIZE + sample * SAMPLE_SIZE;
    const size_t end = 4 + gso_read_little_endian(descriptor.data + DESCRIPTOR_BLOCK_SIZE, 2);
    return start + SAMPLE_SIZE <= gso_min_size(end, descriptor.size)
               ? descriptor.data[start + SAMPLE_CHANNEL] & 15
               : -1;
}

/* Basis mostly keeps the second of two channels in alpha, with the first as grey. */
static void read_channels(gso_span descriptor, gso_ktx2_file *file)
{
    const int first = sample_channel(descriptor, 0);
    const int second = sample_channel(descriptor, 1);
    file->channel_count = gso_format_describe(file->shape.format)->channel_count;
    file->swizzle = GSO_NO_SWIZZLE;
    if (file->content == GSO_KTX2_ETC1S) {
        file->channel_count = second == ETC1S_GGG  ? 2
                              : second >= 0        ? 4
                              : first == ETC1S_RRR ? 1
                                                   : 3;
    } else if (file->content == GSO_KTX2_UASTC) {
        file->channel_count = first == UASTC_RRRG || first == UASTC_RG ? 2
                              : first == UASTC_RRR                     ? 1
                              : first == UASTC_RGB                     ? 3
                                                                       : 4;
    }
    if (file->content != GSO_KTX2_GPU_FORMAT && file->channel_count == 2) {
        const uint8_t green = first == UASTC_RG ? 1 : 3;
        file->swizzle = (gso_swizzle){{0, green, GSO_SWIZZLE_ZERO, GSO_SWIZZLE_ONE}};
    }
}

gso_result gso_ktx2_read_format(uint32_t vulkan_format, uint32_t scheme, gso_span descriptor,
                                gso_ktx2_file *file, gso_error *error)
{
    if (descriptor.size < DESCRIPTOR_MIN_SIZE) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "its format descriptor is missing or cut");
    }
    GSO_TRY(read_content(vulkan_format, scheme, descriptor.data[DESCRIPTOR_MODEL], file, error));
    read_channels(descriptor, file);
    gso_texture_desc *shape = &file->shape;
    const int transfer = descriptor.data[DESCRIPTOR_TRANSFER];
    if (transfer == TRANSFER_SRGB) {
        shape->color_space = GSO_COLOR_SPACE_SRGB;
    } else if (transfer == TRANSFER_LINEAR && file->channel_count >= 3 &&
               gso_format_describe(shape->format)->channel_type == GSO_CHANNEL_UNORM) {
        shape->color_space = GSO_COLOR_SPACE_LINEAR;
    } else if (file->content != GSO_KTX2_GPU_FORMAT) {
        shape->color_space = GSO_COLOR_SPACE_DATA;
    }
    if (descriptor.data[DESCRIPTOR_FLAGS] & FLAG_PREMULTIPLIED) {
        shape->alpha_mode = GSO_ALPHA_PREMULTIPLIED;
    }
    return GSO_OK;
}

void gso_ktx2_add_swizzle(gso_ktx2_file *file, const unsigned char *letters)
{
    static const char names[6] = {'r', 'g', 'b', 'a', '0', '1'};
    const int count = file->channel_count;
    const bool green_in_alpha = file->swizzle.from[1] == 3;
    const bool grey = count == 1 || green_in_alpha;
    /* Writers that moved green to alpha call it by either name. */
    const uint8_t sources[6] = {0,
                                count > 1 ? file->swizzle.from[1] : GSO_SWIZZLE_ZERO,
                                count > 2 ? 2 : GSO_SWIZZLE_ZERO,
                                count > 3 || green_in_alpha ? 3 : GSO_SWIZZLE_ONE,
                                GSO_SWIZZLE_ZERO,
                                GSO_SWIZZLE_ONE};
    gso_swizzle swizzle;
    for (uint8_t channel = 0; channel < 4; channel++) {
        const char *name = memchr(names, letters[channel], sizeof names);
        if (!name) {
            return;
        }
        const uint8_t source = sources[name - names];
        const bool there_already =
            channel < 3 ? grey && source == 0 : source == GSO_SWIZZLE_ONE && count % 2 == 1;
        swizzle.from[channel] = there_already ? channel : source;
    }
    file->swizzle = swizzle;
}
