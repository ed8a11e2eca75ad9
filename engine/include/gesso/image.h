/* Images: pixels in CPU memory, and the files they come from and go to. No context is needed, and
 * any thread may call these on its own images. */
#ifndef GESSO_IMAGE_H
#define GESSO_IMAGE_H

#include <gesso/format.h>

GSO_BEGIN_DECLARATIONS

/* Rows are packed, top first. To describe memory of your own, fill in the fields up to `pixels`.
 * Any uncompressed format will do, except the integer ones. One channel counts as grey. */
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

typedef struct gso_image_desc {
    int width;
    int height;
    gso_format format;
    gso_color_space color_space;
    gso_alpha_mode alpha_mode;
    gso_allocator allocator;
    uint64_t reserved[4];
} gso_image_desc;

/* Makes an image whose pixels are zero. Here and below, a failed call leaves its result zeroed. */
GSO_API gso_result gso_image_create(const gso_image_desc *desc, gso_image *image, gso_error *error);

/* Frees the pixels of an image that Gesso made, and zeroes it. A zeroed image is ignored. */
GSO_API void gso_image_free(gso_image *image);

/* Makes a new image that shows the same picture as `source`. Whatever `desc` leaves at zero stays
 * as it is in the source, so a zeroed desc makes a copy. Data is never converted as a colour.
 *
 * Another size resamples on the CPU, with a cubic filter in linear light. That suits fitting a
 * texture to a device's limit; the compositor is faster and has more filters. */
GSO_API gso_result gso_image_convert(const gso_image *source, const gso_image_desc *desc,
                                     gso_image *result, gso_error *error);

typedef enum gso_image_codec {
    GSO_CODEC_DEFAULT = 0, /* when saving: by the path's extension; PNG in memory */
    GSO_CODEC_PNG = 1,
    GSO_CODEC_JPEG = 2,
    GSO_CODEC_HDR = 3,  /* Radiance RGBE */
    GSO_CODEC_WEBP = 4, /* needs libwebp */
    GSO_CODEC_BMP = 5,  /* only read */
    GSO_CODEC_TGA = 6,  /* only read */
    GSO_CODEC_KTX2 = 7, /* only read: the first picture of level 0, in Basis or plain pixels */
    GSO_CODEC_AVIF = 8, /* needs libavif */
    GSO_CODEC_EXR = 9,  /* OpenEXR; needs TinyEXR */
    GSO_CODEC_GIF = 10  /* only read; needs giflib */
} gso_image_codec;

/* The library that decodes a codec in this build, such as "libspng"; NULL if there is none. */
GSO_API const char *gso_image_decoder_name(gso_image_codec codec);

/* Whether this build converts embedded colour profiles. Without Little CMS it logs a warning. */
GSO_API bool gso_image_converts_profiles(void);

/* What can be carried from one file to another besides the pixels. Each may be NULL. */
typedef struct gso_image_metadata {
    /* An ICC profile for RGB. The image that goes with it has that profile's primaries, but still
     * the curve that its `color_space` says, so filters and conversions are right for it. */
    const void *profile;
    size_t profile_size;
    const char *creator; /* UTF-8. Up to 4,096 bytes of each can be written */
    const char *copyright;
    gso_allocator allocator; /* what gso_image_metadata_free() returns them to */
    uint64_t reserved[8];
} gso_image_metadata;

/* Frees what gso_image_load() filled in, and zeroes it. */
GSO_API void gso_image_metadata_free(gso_image_metadata *metadata);

/* The matrix that takes linear light from one profile's primaries to another's, such as for a logo
 * on a wide-gamut photo. NULL, or no profile, stands for sRGB. Returns false if it is the identity,
 * as it always is without Little CMS. */
GSO_API bool gso_image_gamut_matrix(const gso_image_metadata *from, const gso_image_metadata *to,
                                    float rows[3][3]);

typedef struct gso_image_load_desc {
    const char *path; /* the file to read; with `data`, only a name for messages */
    const void *data; /* or the file's bytes */
    size_t size;
    /* Default: what keeps the file's precision: RGBA8, RGBA16 or RGBA32F. Another format keeps the
     * file's colour space, except that HDR files are encoded as sRGB for formats without floats. */
    gso_format format;
    bool ignore_orientation; /* leaves the pixels as stored, whatever EXIF says */
    bool ignore_profile;     /* leaves the values as stored, whatever profile is embedded */
    uint64_t max_pixels;     /* Default: 2^29 */
    size_t max_file_size;    /* of a file that is read from `path`. Default: 4 GiB less a byte */
    unsigned codecs;         /* those allowed, as `1U << GSO_CODEC_PNG | ...`. Default: all */
    /* Lets libjpeg decode at a half, a quarter or an eighth of the size, rounded to nearest, as
     * long as the result is at least this large. That is much faster, but averages encoded values
     * and not light, so fine bright detail darkens. Default: the full size. */
    int least_width;
    int least_height;
    gso_allocator allocator;
    gso_logger logger;
    gso_file_reader files;
    uint64_t reserved[6];
    gso_image_metadata *metadata; /* receives what these two ask for. A probe leaves it alone */
    /* Keeps an RGB profile and its whole gamut, in place of converting to sRGB. If the profile's
     * curves are not sRGB's, the default format is RGBA16. Grey and CMYK are still converted, with
     * a warning. */
    bool keep_profile;
    bool keep_copyright; /* and the creator: from EXIF, XMP, IPTC or PNG's text */
} gso_image_load_desc;

/* Decodes to four channels with straight alpha. The kind of file is told from its contents. An
 * animation gives its first frame. Damage that leaves the pixels whole is a warning to the logger,
 * and any other is refused. */
GSO_API gso_result gso_image_load(const gso_image_load_desc *desc, gso_image *image,
                                  gso_error *error);

typedef struct gso_image_file_info {
    gso_image_codec codec;
    int width; /* upright, unless the orientation is ignored */
    int height;
    gso_format format; /* the one that keeps the file's precision */
    int orientation;   /* EXIF's number, from 1 to 8 */
    bool has_profile;
    uint64_t reserved[4];
} gso_image_file_info;

/* What gso_image_load() would give at full size, without decoding. The pixels may still be
 * damaged. */
GSO_API gso_result gso_image_probe(const gso_image_load_desc *desc, gso_image_file_info *info,
                                   gso_error *error);

typedef struct gso_image_save_desc {
    gso_image_codec codec;
    /* 1 to 100, at which WebP and 8-bit AVIF are lossless. Default: 90 for JPEG and WebP, and 75
     * for AVIF, whose scale is avifenc's. */
    int quality;
    gso_optional_color background; /* sRGB; what JPEG is flattened onto. Default: white */
    /* PNG: 8 or 16. AVIF: 8, 10 or 12. Default: 8. OpenEXR: 16 for halves, which end at 65504, or
     * 32 for floats. Default: what keeps the image's precision. */
    int bit_depth;
    gso_allocator allocator;
    uint64_t reserved[6];
    /* Embedded in PNG, JPEG, WebP and AVIF. Colour is given the profile's curves, and data is taken
     * to have them. HDR and OpenEXR embed nothing, and are converted to sRGB's primaries. */
    const gso_image_metadata *metadata;
    bool progressive; /* JPEG; needs libjpeg */
} gso_image_save_desc;

/* The codec that writes files with this path's extension, in any letter case. */
GSO_API gso_result gso_image_codec_for_path(const char *path, gso_image_codec *codec,
                                            gso_error *error);

/* Converts by the image's tags to what the codec stores, and writes the file whole or not at all.
 * `desc` may be NULL.
 *
 * OpenEXR stores colour as linear RGBA with premultiplied alpha. Data keeps its values, whatever
 * its alpha mode. With one channel it is Y in OpenEXR and grey in a 16-bit PNG, and with two it is
 * R and G in OpenEXR. */
GSO_API gso_result gso_image_save(const gso_image *image, const char *path,
                                  const gso_image_save_desc *desc, gso_error *error);

/* The bytes of an image file. */
typedef struct gso_encoded_image {
    void *data;
    size_t size;
    gso_allocator allocator;
} gso_encoded_image;

/* As gso_image_save(), into memory. */
GSO_API gso_result gso_image_encode(const gso_image *image, const gso_image_save_desc *desc,
                                    gso_encoded_image *encoded, gso_error *error);
GSO_API void gso_encoded_image_free(gso_encoded_image *encoded);

GSO_END_DECLARATIONS

#endif
