#include "image/ktx2_file.h"

#include "base/error.h"

#ifdef GSO_HAS_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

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
    AT_GLOBAL_OFFSET = 64,
    AT_GLOBAL_SIZE = 72,
    AT_LEVEL_INDEX = 80,
    LEVEL_ENTRY_SIZE = 24,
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

enum {
    /* Of a file whose bytes do not bound its size. It keeps sums of sizes from overflowing. */
    LONGEST_PACKED_SIDE = 1 << 16,
    /* A Zstandard block takes at least four bytes, and gives at most 128 KiB. */
    ZSTANDARD_GREATEST_RATIO = 1 << 15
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
    return GSO_OK;
}

static gso_result read_content(gso_span bytes, int model, gso_ktx2_file *file, gso_error *error)
{
    const uint32_t scheme = word_at(bytes, AT_SUPERCOMPRESSION);
    const uint32_t vulkan_format = word_at(bytes, AT_FORMAT);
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

static gso_result read_format(gso_span bytes, gso_ktx2_file *file, gso_error *error)
{
    gso_span descriptor;
    if (!find_part(bytes, word_at(bytes, AT_DESCRIPTOR_OFFSET), word_at(bytes, AT_DESCRIPTOR_SIZE),
                   &descriptor) ||
        descriptor.size < DESCRIPTOR_MIN_SIZE) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "its format descriptor is missing or cut");
    }
    GSO_TRY(read_content(bytes, descriptor.data[DESCRIPTOR_MODEL], file, error));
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

/* `letters` are four of "rgba01". One that is not leaves the swizzle as it is. */
static void add_swizzle(gso_ktx2_file *file, const unsigned char *letters)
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

/* The value of KTXorientation is a letter for each axis, and "rd" is Gesso's own. */
static gso_result read_metadata(gso_span bytes, gso_ktx2_file *file, gso_error *error)
{
    static const char *const orientations[] = {"rd", "ld", "lu", "ru"};
    gso_span keys;
    if (!find_part(bytes, word_at(bytes, AT_KEYS_OFFSET), word_at(bytes, AT_KEYS_SIZE), &keys)) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "it is truncated, within its metadata");
    }
    file->orientation = 1;
    gso_span letters = {0};
    gso_span entry;
    while (keys.size >= 4 && find_part(keys, 4, word_at(keys, 0), &entry)) {
        if (GSO_SPAN_HAS(entry, 0, "KTXorientation\0")) {
            file->orientation = GSO_SPAN_HAS(entry, sizeof "KTXorientation", "l") ? 2 : 1;
            for (int i = 0; i < GSO_COUNT(orientations); i++) {
                if (gso_span_has(entry, sizeof "KTXorientation", orientations[i], 2)) {
                    file->orientation = i + 1;
                }
            }
        } else if (GSO_SPAN_HAS(entry, 0, "KTXswizzle\0")) {
            letters = gso_span_from(entry, sizeof "KTXswizzle");
        }
        keys = gso_span_from(keys, gso_min_size(gso_round_up(4 + entry.size, 4), keys.size));
    }
    if (letters.size >= 4 && !GSO_SPAN_HAS(letters, 0, "rgba")) {
        add_swizzle(file, letters.data);
    }
    return GSO_OK;
}

int gso_ktx2_full_level_count(const gso_texture_desc *shape)
{
    const int depth = shape->kind == GSO_TEXTURE_3D ? shape->depth : 1;
    int count = 1;
    while ((shape->width | shape->height | depth) >> count) {
        count++;
    }
    return count;
}

size_t gso_ktx2_level_size(const gso_texture_desc *shape, gso_format format, int level)
{
    const gso_texture_region whole = gso_ktx2_level(shape, level);
    return gso_format_size(format, whole.width, whole.height, whole.depth);
}

uint64_t gso_ktx2_total_size(const gso_texture_desc *shape, gso_format format, int level_count)
{
    uint64_t size = 0;
    for (int level = 0; level < level_count; level++) {
        size += gso_ktx2_level_size(shape, format, level);
    }
    return size;
}

static gso_result check_packed_shape(const gso_ktx2_file *file, gso_error *error)
{
    const gso_texture_desc *shape = &file->shape;
    if (gso_max_int(gso_max_int(shape->width, shape->height), shape->depth) > LONGEST_PACKED_SIDE ||
        gso_ktx2_level_size(shape, shape->format, 0) == 0) {
        return gso_error_set(error, GSO_ERROR_LIMIT,
                             "%dx%dx%d passes the limit of %d on a side, or cannot be addressed",
                             shape->width, shape->height, shape->depth, LONGEST_PACKED_SIDE);
    }
    if (file->stored_level_count > gso_ktx2_full_level_count(shape)) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "%dx%d has no room for %d levels",
                             shape->width, shape->height, file->stored_level_count);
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
    if (file->content == GSO_KTX2_ETC1S) {
        return GSO_OK;
    }
    const bool uastc = file->content == GSO_KTX2_UASTC;
    const size_t size =
        gso_ktx2_level_size(shape, uastc ? GSO_FORMAT_ASTC_4X4 : shape->format, level);
    const size_t stored = file->levels[level].size;
    const uint64_t claimed = file->zstandard ? long_at(bytes, entry + 16) : stored;
    if (size == 0 || size != claimed) {
        return gso_error_set(error, GSO_ERROR_FORMAT,
                             "level %d has %llu bytes, which is wrong for %dx%dx%d %s", level,
                             (unsigned long long)claimed, shape->width, shape->height, shape->depth,
                             uastc ? "UASTC" : gso_format_describe(shape->format)->name);
    }
    if (size / ZSTANDARD_GREATEST_RATIO > stored) {
        return gso_error_set(error, GSO_ERROR_FORMAT,
                             "level %d is truncated: %zu bytes of Zstandard cannot hold %zu", level,
                             stored, size);
    }
    return GSO_OK;
}

gso_result gso_ktx2_parse(gso_span bytes, gso_ktx2_file *file, gso_error *error)
{
    *file = (gso_ktx2_file){0};
    GSO_TRY(check_identity(bytes, error));
    GSO_TRY(read_format(bytes, file, error));
    GSO_TRY(read_shape(bytes, &file->shape, error));
    GSO_TRY(read_metadata(bytes, file, error));
    const uint32_t level_count = word_at(bytes, AT_LEVEL_COUNT);
    if (level_count > GSO_KTX2_MAX_LEVELS) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "it claims %u levels", (unsigned)level_count);
    }
    file->shape.level_count = level_count ? (int)level_count : GSO_ALL_LEVELS;
    file->stored_level_count = gso_max_int((int)level_count, 1);
    if (file->zstandard || file->content != GSO_KTX2_GPU_FORMAT) {
        GSO_TRY(check_packed_shape(file, error));
    }
    if (file->content == GSO_KTX2_ETC1S &&
        !find_part(bytes, long_at(bytes, AT_GLOBAL_OFFSET), long_at(bytes, AT_GLOBAL_SIZE),
                   &file->global_data)) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "it is truncated, within its codebooks");
    }
    for (int level = 0; level < file->stored_level_count; level++) {
        GSO_TRY(find_level(bytes, file, level, error));
    }
    return GSO_OK;
}

gso_result gso_ktx2_check_build(const gso_ktx2_file *file, gso_error *error)
{
#ifdef GSO_HAS_ZSTD
    const bool has_library = true;
#else
    const bool has_library = false;
#endif
    return has_library || !file->zstandard
               ? GSO_OK
               : gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                               "Zstandard needs a build with libzstd: install libzstd-dev");
}

gso_result gso_ktx2_read_level(const gso_ktx2_file *file, int level, void *memory, size_t size,
                               gso_error *error)
{
    const gso_span stored = file->levels[level];
    if (!file->zstandard) {
        memcpy(memory, stored.data, size);
        return GSO_OK;
    }
#ifdef GSO_HAS_ZSTD
    /* In one call the output is the window, so the size that a frame claims for that is moot. */
    const size_t inflated = ZSTD_decompress(memory, size, stored.data, stored.size);
    if (ZSTD_getErrorCode(inflated) == ZSTD_error_memory_allocation) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory for Zstandard");
    }
    if (inflated != size) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "level %d's Zstandard data is damaged: %s",
                             level,
                             ZSTD_isError(inflated) ? ZSTD_getErrorName(inflated) : "it is short");
    }
#endif
    return gso_ktx2_check_build(file, error);
}
