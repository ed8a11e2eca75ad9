#include "image/ktx2_file.h"

#include "base/error.h"
#include "image/ktx2_format.h"

#ifdef GSO_HAS_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

/* Byte offsets, from the KTX 2.0 specification. */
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
    LEVEL_ENTRY_SIZE = 24
};

enum {
    /* Of a file whose bytes do not bound its size. It keeps sums of sizes from overflowing. */
    LONGEST_PACKED_SIDE = 1 << 16,
    /* A Zstandard block takes at least four bytes, and gives at most 128 KiB. */
    ZSTANDARD_GREATEST_RATIO = 1 << 15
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

static gso_result read_format(gso_span bytes, gso_ktx2_file *file, gso_error *error)
{
    gso_span descriptor = {0};
    find_part(bytes, word_at(bytes, AT_DESCRIPTOR_OFFSET), word_at(bytes, AT_DESCRIPTOR_SIZE),
              &descriptor);
    return gso_ktx2_read_format(word_at(bytes, AT_FORMAT), word_at(bytes, AT_SUPERCOMPRESSION),
                                descriptor, file, error);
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
        gso_ktx2_add_swizzle(file, letters.data);
    }
    return GSO_OK;
}

int gso_ktx2_full_level_count(const gso_texture_desc *shape)
{
    const int depth = shape->kind == GSO_TEXTURE_3D ? shape->depth : 1;
    return gso_full_level_count(gso_max_int(gso_max_int(shape->width, shape->height), depth));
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
