/* Finds the levels in a KTX2 file, checks that they are all there, and inflates them.
 * Messages give the cause alone; the caller adds the file's name. */
#ifndef GESSO_IMAGE_KTX2_FILE_H
#define GESSO_IMAGE_KTX2_FILE_H

#include "base/numbers.h"
#include "image/bytes.h"

#include <gesso/texture.h>

enum {
    GSO_KTX2_MAX_LEVELS = 31
};

typedef enum gso_ktx2_content {
    GSO_KTX2_GPU_FORMAT, /* the levels are in `shape.format` */
    GSO_KTX2_ETC1S,
    GSO_KTX2_UASTC
} gso_ktx2_content;

/* Where red, green, blue and alpha come from: a stored channel, or one of these. */
enum {
    GSO_SWIZZLE_ZERO = 4,
    GSO_SWIZZLE_ONE = 5
};

typedef struct gso_swizzle {
    uint8_t from[4];
} gso_swizzle;

#define GSO_NO_SWIZZLE ((gso_swizzle){{0, 1, 2, 3}})

static inline bool gso_swizzle_moves(gso_swizzle swizzle)
{
    return memcmp(swizzle.from, GSO_NO_SWIZZLE.from, sizeof swizzle.from) != 0;
}

typedef struct gso_ktx2_file {
    /* `level_count` is GSO_ALL_LEVELS if they are to be generated. Basis is given as RGBA8. */
    gso_texture_desc shape;
    gso_ktx2_content content;
    bool zstandard;
    int channel_count; /* 1 to 4, before the swizzle */
    /* Basis's layout of channels, and then KTXswizzle. It takes one stored channel to be grey. */
    gso_swizzle swizzle;
    int orientation; /* as EXIF's: 1 to 4 */
    gso_span global_data;
    int stored_level_count;
    gso_span levels[GSO_KTX2_MAX_LEVELS];
} gso_ktx2_file;

gso_result gso_ktx2_parse(gso_span bytes, gso_ktx2_file *file, gso_error *error);

/* The whole of a level. */
static inline gso_texture_region gso_ktx2_level(const gso_texture_desc *shape, int level)
{
    const int depth = shape->kind == GSO_TEXTURE_3D ? shape->depth >> level : shape->depth;
    return (gso_texture_region){.level = level,
                                .width = gso_max_int(shape->width >> level, 1),
                                .height = gso_max_int(shape->height >> level, 1),
                                .depth = gso_max_int(depth, 1)};
}

/* The levels down to 1x1. */
int gso_ktx2_full_level_count(const gso_texture_desc *shape);

/* The bytes of a level, and of the first `level_count`, if they were in `format`. */
size_t gso_ktx2_level_size(const gso_texture_desc *shape, gso_format format, int level);
uint64_t gso_ktx2_total_size(const gso_texture_desc *shape, gso_format format, int level_count);

/* Refuses a file that needs a library that this build lacks. */
gso_result gso_ktx2_check_build(const gso_ktx2_file *file, gso_error *error);

/* Inflates or copies a level that is not ETC1S, into memory of its exact size. */
gso_result gso_ktx2_read_level(const gso_ktx2_file *file, int level, void *memory, size_t size,
                               gso_error *error);

#endif
