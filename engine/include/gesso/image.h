/* Images: pixels in CPU memory, and the files they come from and go to. No context is needed, and
 * any thread may call these on its own images. */
#ifndef GESSO_IMAGE_H
#define GESSO_IMAGE_H

#include <gesso/format.h>

GSO_BEGIN_DECLARATIONS

/* Rows are packed, top first. To describe memory of your own, fill in the fields up to `pixels`. */
typedef struct gso_image {
    int width;
    int height;
    gso_format format;
    gso_color_space color_space;
    gso_alpha_mode alpha_mode;
    void *pixels;
    gso_allocator allocator; /* what gso_image_free() returns `pixels` to */
    uint64_t reserved[4];
} gso_image;

typedef struct gso_image_load_desc {
    const char *path; /* the file to read; with `data`, only a name for messages */
    const void *data; /* or the file's bytes */
    size_t size;
    /* Default: what keeps the file's precision: RGBA8, RGBA16 or RGBA32F. */
    gso_format format;
    bool ignore_orientation; /* leaves the pixels as stored, whatever EXIF says */
    bool ignore_profile;     /* leaves the values as stored, whatever profile is embedded */
    uint64_t max_pixels;     /* Default: 2^29 */
    gso_allocator allocator;
    gso_logger logger;
    gso_file_reader files;
    uint64_t reserved[8];
} gso_image_load_desc;

/* Decodes to four channels with straight alpha. The kind of file is told from its contents. */
GSO_API gso_result gso_image_load(const gso_image_load_desc *desc, gso_image *image,
                                  gso_error *error);

/* Frees the pixels of an image that Gesso made, and zeroes it. A zeroed image is ignored. */
GSO_API void gso_image_free(gso_image *image);

typedef enum gso_image_codec {
    GSO_CODEC_DEFAULT = 0, /* by the path's extension; PNG in memory */
    GSO_CODEC_PNG = 1,
    GSO_CODEC_JPEG = 2,
    GSO_CODEC_HDR = 3
} gso_image_codec;

typedef struct gso_image_save_desc {
    gso_image_codec codec;
    int quality;                   /* JPEG, from 1 to 100. Default: 90 */
    gso_optional_color background; /* sRGB; what JPEG is flattened onto. Default: white */
    gso_allocator allocator;
    uint64_t reserved[8];
} gso_image_save_desc;

/* Converts by the image's tags to what the codec stores, and writes the file whole or not at all.
 * `desc` may be NULL. */
GSO_API gso_result gso_image_save(const gso_image *image, const char *path,
                                  const gso_image_save_desc *desc, gso_error *error);

GSO_END_DECLARATIONS

#endif
