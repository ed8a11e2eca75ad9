/* Learning what an image file holds, and that its structure is whole, before any decoder runs.
 * Messages here and in the codecs give the cause alone; the loader adds the file's name. */
#ifndef GESSO_IMAGE_SCAN_H
#define GESSO_IMAGE_SCAN_H

#include "base/text.h"
#include "image/bytes.h"

#include <gesso/image.h>

/* Start with `bytes` and `profile.allocator`, and free `profile` afterwards. */
typedef struct gso_image_file {
    gso_span bytes;
    bool verify; /* checks what can be checked without decoding, however long that takes */
    gso_image_codec codec;
    uint32_t width; /* as stored */
    uint32_t height;
    gso_format format;
    int orientation;
    int png_bits_per_pixel;
    gso_text profile; /* ICC data, or empty */
} gso_image_file;

/* Tells the codec from the first bytes. Kinds that Gesso does not read are refused by name. */
gso_result gso_image_identify(gso_image_file *file, gso_error *error);

/* Fills in the rest of an identified file. */
gso_result gso_image_scan(gso_image_file *file, gso_error *error);
gso_result gso_scan_png(gso_image_file *file, gso_error *error);
gso_result gso_scan_jpeg(gso_image_file *file, gso_error *error);

/* Inflates a scanned PNG's pixel data, to check its length and its Adler-32. */
gso_result gso_png_verify_stream(const gso_image_file *file, gso_error *error);

const char *gso_image_codec_name(gso_image_codec codec);

#endif
