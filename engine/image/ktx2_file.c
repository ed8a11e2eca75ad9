#include "image/ktx2_file.h"

#include "base/error.h"
#include "base/numbers.h"

/* Byte offsets, from the KTX 2.0 and Khronos Data Format specifications. */
enum {
    AT_FORMAT = 12,
    AT_WIDTH = 20,
    AT_HEIGHT = 24,
    AT_DEPTH = 28,
    AT_LAYER_COUNT = 32,
    AT_FACE_COUNT = 36,
    AT_LEVEL_COUNT = 40,
    AT_SUPERCOMPRESSION = 44,
    AT_DESCRIPTOR_OFFSET = 48,
    AT_DESCRIPTOR_SIZE = 52,
    AT_KEYS_OFFSET = 56,
    AT_KEYS_SIZE = 60,
    AT_LEVEL_INDEX = 80,
    LEVEL_ENTRY_SIZE = 24,
    DESCRIPTOR_MODEL = 12,
    DESCRIPTOR_TRANSFER = 14,
    DESCRIPTOR_FLAGS = 15,
    DESCRIPTOR_MIN_SIZE = 28
};

enum {
    MODEL_UASTC = 166,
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

static uint32_t word_at(gso_span bytes, size_t offset)
{
    return gso_read_little_endian(bytes.data + offset, 4);
}

static uint64_t long_at(gso_span bytes, size_t offset)
{
    return (uint64_t)word_at(bytes, offset + 4) << 32 | word_at(bytes, offset);
}

/* False if the part does not lie within the file. */
static bool find_part(gso_span bytes, uint64_t offset, uint64_t size, gso_span *part)
{
    if (offset > bytes.size || size > bytes.size - offset) {
        return false;
    }
    *part = (gso_span){bytes.data + offset, (size_t)size};
    return true;
}

static gso_result check_identity(gso_span bytes, gso_error *error)
{
    if (GSO_SPAN_HAS(bytes, 0, "\xABKTX 11\xBB")) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED, "it is KTX 1; convert it to KTX2");
    }
    if (!GSO_SPAN_HAS(bytes, 0, "\xABKTX 20\xBB\r\n\x1A\n")) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "it is %s",
                             bytes.size == 0 ? "empty" : "not a KTX2 file");
    }
    if (bytes.size < AT_LEVEL_INDEX) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "it is truncated, within its header");
    }
    static const char *const schemes[] = {NULL, "BasisLZ", "Zstandard", "zlib"};
    const uint32_t scheme = word_at(bytes, AT_SUPERCOMPRESSION);
    if (scheme != 0) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                             "it is supercompressed with %s; save it without that",
                             scheme < GSO_COUNT(schemes) ? schemes[scheme] : "an unknown scheme");
    }
    return GSO_OK;
}

static gso_result read_format(gso_span bytes, gso_texture_desc *shape, gso_error *error)
{
    gso_span descriptor;
    if (!find_part(bytes, word_at(bytes, AT_DESCRIPTOR_OFFSET), word_at(bytes, AT_DESCRIPTOR_SIZE),
                   &descriptor) ||
        descriptor.size < DESCRIPTOR_MIN_SIZE) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "its format descriptor is missing or cut");
    }
    if (descriptor.data[DESCRIPTOR_MODEL] == MODEL_UASTC) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                             "it holds Basis Universal (UASTC); transcode it to a GPU format");
    }
    const uint32_t vulkan_format = word_at(bytes, AT_FORMAT);
    if (vulkan_format >= sizeof formats || formats[vulkan_format] == 0) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED, "its VkFormat, %u, is not a gso_format",
                             (unsigned)vulkan_format);
    }
    shape->format = (gso_format)formats[vulkan_format];
    const int transfer = descriptor.data[DESCRIPTOR_TRANSFER];
    const gso_format_info *info = gso_format_describe(shape->format);
    if (transfer == TRANSFER_SRGB) {
        shape->color_space = GSO_COLOR_SPACE_SRGB;
    } else if (transfer == TRANSFER_LINEAR && info->channel_count >= 3 &&
               info->channel_type == GSO_CHANNEL_UNORM) {
        shape->color_space = GSO_COLOR_SPACE_LINEAR;
    }
    if (descriptor.data[DESCRIPTOR_FLAGS] & FLAG_PREMULTIPLIED) {
        shape->alpha_mode = GSO_ALPHA_PREMULTIPLIED;
    }
    return GSO_OK;
}

static gso_result read_shape(gso_span bytes, gso_texture_desc *shape, gso_error *error)
{
    const uint32_t width = word_at(bytes, AT_WIDTH);
    const uint32_t height = word_at(bytes, AT_HEIGHT);
    const uint32_t depth = word_at(bytes, AT_DEPTH);
    const uint32_t layers = word_at(bytes, AT_LAYER_COUNT);
    const uint32_t faces = word_at(bytes, AT_FACE_COUNT);
    if (width == 0 || (width | height | depth | layers) > INT32_MAX || (faces != 1 && faces != 6)) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "%ux%ux%u with %u faces is no texture",
                             (unsigned)width, (unsigned)height, (unsigned)depth, (unsigned)faces);
    }
    if ((depth > 0) + (layers > 0) + (faces == 6) > 1) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED, "it is an array of cubes or volumes");
    }
    shape->width = (int)width;
    shape->height = gso_max_int((int)height, 1);
    shape->depth = gso_max_int((int)(depth | layers), (int)faces);
    if (faces == 6) {
        shape->kind = GSO_TEXTURE_CUBE;
    } else if (depth > 0 || layers > 0) {
        shape->kind = depth > 0 ? GSO_TEXTURE_3D : GSO_TEXTURE_ARRAY;
    }
    return GSO_OK;
}

/* The value of KTXorientation is a letter for each axis, and "rd" is Gesso's own. */
static gso_result check_orientation(gso_span bytes, gso_error *error)
{
    gso_span keys;
    if (!find_part(bytes, word_at(bytes, AT_KEYS_OFFSET), word_at(bytes, AT_KEYS_SIZE), &keys)) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "it is truncated, within its metadata");
    }
    gso_span entry;
    while (keys.size >= 4 && find_part(keys, 4, word_at(keys, 0), &entry)) {
        if (GSO_SPAN_HAS(entry, 0, "KTXorientation\0l") ||
            GSO_SPAN_HAS(entry, 0, "KTXorientation\0ru")) {
            return gso_error_set(
                error, GSO_ERROR_UNSUPPORTED,
                "its KTXorientation is not \"rd\"; save it with the top row first");
        }
        keys = gso_span_from(keys, gso_min_size(gso_round_up(4 + entry.size, 4), keys.size));
    }
    return GSO_OK;
}

static gso_result find_level(gso_span bytes, gso_ktx2_file *file, int level, gso_error *error)
{
    const gso_texture_desc *shape = &file->shape;
    const size_t entry = AT_LEVEL_INDEX + (size_t)level * LEVEL_ENTRY_SIZE;
    if (bytes.size < entry + LEVEL_ENTRY_SIZE ||
        !find_part(bytes, long_at(bytes, entry), long_at(bytes, entry + 8), &file->levels[level])) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "it is truncated, within level %d", level);
    }
    const int depth = shape->kind == GSO_TEXTURE_3D ? shape->depth >> level : shape->depth;
    const size_t size =
        gso_format_size(shape->format, gso_max_int(shape->width >> level, 1),
                        gso_max_int(shape->height >> level, 1), gso_max_int(depth, 1));
    if (size == 0 || size != file->levels[level].size) {
        return gso_error_set(error, GSO_ERROR_FORMAT,
                             "level %d has %zu bytes, which is wrong for %dx%dx%d %s", level,
                             file->levels[level].size, shape->width, shape->height, shape->depth,
                             gso_format_describe(shape->format)->name);
    }
    return GSO_OK;
}

gso_result gso_ktx2_parse(gso_span bytes, gso_ktx2_file *file, gso_error *error)
{
    *file = (gso_ktx2_file){0};
    GSO_TRY(check_identity(bytes, error));
    GSO_TRY(read_format(bytes, &file->shape, error));
    GSO_TRY(read_shape(bytes, &file->shape, error));
    GSO_TRY(check_orientation(bytes, error));
    const uint32_t level_count = word_at(bytes, AT_LEVEL_COUNT);
    if (level_count > GSO_KTX2_MAX_LEVELS) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "it claims %u levels", (unsigned)level_count);
    }
    file->shape.level_count = level_count ? (int)level_count : GSO_ALL_LEVELS;
    file->stored_level_count = gso_max_int((int)level_count, 1);
    for (int level = 0; level < file->stored_level_count; level++) {
        GSO_TRY(find_level(bytes, file, level, error));
    }
    return GSO_OK;
}
