/* The decoders and encoders. Those of optional libraries exist only where the library was found. */
#ifndef GESSO_IMAGE_CODECS_H
#define GESSO_IMAGE_CODECS_H

#include "image/embed.h"
#include "image/scan.h"

typedef struct gso_decoding {
    const gso_image_file *file;
    gso_allocator allocator;
    uint32_t least_width; /* as stored, not upright */
    uint32_t least_height;
    gso_image image;    /* the result, which the caller frees even after a failure */
    bool cmyk;          /* the channels are inks, with 255 for none */
    const char *damage; /* harmless damage that the decoder met, or NULL */
} gso_decoding;

/* Refuses a codec that this build has no library for, and names the package. */
gso_result gso_image_require_codec(gso_image_codec codec, gso_error *error);

const char *gso_libjpeg_name(void);
gso_result gso_avif_decode(gso_decoding *decoding, gso_error *error);
gso_result gso_exr_decode(gso_decoding *decoding, gso_error *error);
gso_result gso_gif_decode(gso_decoding *decoding, gso_error *error);
gso_result gso_ktx2_decode(gso_decoding *decoding, gso_error *error);
gso_result gso_libjpeg_decode(gso_decoding *decoding, gso_error *error);
gso_result gso_spng_decode(gso_decoding *decoding, gso_error *error);
gso_result gso_tga_decode(gso_decoding *decoding, gso_error *error);
gso_result gso_webp_decode(gso_decoding *decoding, gso_error *error);

/* Replaces an RGBA8 image with the part of it that has this size, from the top left, in the nearest
 * whole number of pixels. */
gso_result gso_image_stretch(gso_image *image, double width, double height, gso_error *error);

/* These take straight sRGB in RGBA8, or also RGBA16 for PNG and AVIF, R16UI for PNG, and for
 * OpenEXR any format of floats. They append to `output`, and mark it as failed if memory runs out.
 */
gso_result gso_avif_encode(const gso_image *image, const gso_image_save_desc *desc,
                           const gso_embedding *embedding, gso_text *output, gso_error *error);
void gso_exr_encode(const gso_image *image, gso_text *output);
void gso_libjpeg_encode(const gso_image *image, const gso_image_save_desc *desc, gso_text *output);
void gso_spng_encode(const gso_image *image, gso_text *output);
void gso_webp_encode(const gso_image *image, int quality, gso_text *output);
void gso_write_png(const gso_image *image, gso_text *output);

/* Converts the decoded image to sRGB by an ICC profile. Returns NULL, or why that was not done. */
const char *gso_profile_apply(gso_span profile, gso_decoding *decoding);

#endif
