/* Learning what an image file holds, and that its structure is whole, before any decoder runs.
 * Messages here and in the codecs give the cause alone; the loader adds the file's name. */
#ifndef GESSO_IMAGE_SCAN_H
#define GESSO_IMAGE_SCAN_H

#include "base/text.h"
#include "image/bytes.h"
#include "image/credits.h"

#include <gesso/image.h>

/* Start with `bytes` and the allocators of `profile` and `mended`, and free those afterwards. */
typedef struct gso_image_file {
    gso_span bytes;
    bool verify;          /* checks what can be checked without decoding, however long that takes */
    gso_credits *credits; /* what the scan offers any to, or NULL */
    gso_image_codec codec;
    uint32_t width; /* as stored */
    uint32_t height;
    gso_format format;
    int orientation;
    bool has_inks; /* a JPEG of four components */
    int png_bits_per_pixel;
    int exr_channel_count;
    int ktx2_layer_count; /* all of which are unpacked to get the first */
    gso_span webp_frame;  /* the body of an animation's first ANMF chunk, or empty */
    gso_text profile;     /* ICC data, or empty */

    /* Harmless damage is mended in a copy, which a verifying scan leaves in `bytes`. So every
     * decoder is given a sound file. */
    const char *damage; /* the first that was found, or NULL */
    bool lacks_end;     /* only decoding tells whether more than that is missing */
    gso_text mended;
    size_t mended_up_to; /* how much of the original the copy stands for */
} gso_image_file;

/* Tells the codec from the first bytes. Kinds that Gesso does not read are refused by name. */
gso_result gso_image_identify(gso_image_file *file, gso_error *error);

/* Fills in the rest of an identified file. */
gso_result gso_image_scan(gso_image_file *file, gso_error *error);
gso_result gso_scan_png(gso_image_file *file, gso_error *error);
gso_result gso_scan_jpeg(gso_image_file *file, gso_error *error);
gso_result gso_scan_avif(gso_image_file *file, gso_error *error);
gso_result gso_scan_gif(gso_image_file *file, gso_error *error);
gso_result gso_scan_ktx2(gso_image_file *file, gso_error *error);
gso_result gso_scan_exr(gso_image_file *file, gso_error *error);

/* For a scan: takes the orientation and the credits. */
void gso_image_file_read_exif(gso_image_file *file, gso_span exif);

/* For a scan: replaces a part of `bytes` that comes after any that was replaced before. */
void gso_image_file_mend(gso_image_file *file, gso_span part, gso_span replacement,
                         const char *damage);

/* Makes the mended copy, if there is one, the file's bytes. */
void gso_image_file_finish_mending(gso_image_file *file);

const char *gso_image_codec_name(gso_image_codec codec);

#endif
