/* What the engine uses of stb_image, stb_image_write and stb_image_resize. */
#ifndef GESSO_IMAGE_STB_H
#define GESSO_IMAGE_STB_H

#include "image/scan.h"

/* Finds the size of a BMP, TGA or HDR file. */
gso_result gso_stb_scan(gso_image_file *file, gso_error *error);

gso_result gso_stb_decode(const gso_image_file *file, const gso_allocator *allocator,
                          gso_image *image, gso_error *error);

/* For a JPEG whose end marker was supplied, and that decoded to `image`: checks that its last scan
 * is whole. */
gso_result gso_stb_verify_last_scan(const gso_image_file *file, const gso_image *image,
                                    gso_error *error);

/* `*size` is the room in `output`, and then what was used. The checksum is not verified. */
bool gso_stb_inflate(gso_span stream, unsigned char *output, size_t *size);

/* The same for a stream without zlib's header. */
bool gso_stb_inflate_raw(gso_span stream, unsigned char *output, size_t *size);

/* These append to `output`, and mark it as failed if memory runs out. */
void gso_stb_deflate(gso_span bytes, gso_text *output);
void gso_stb_write_jpeg(const gso_image *image, int quality, gso_text *output);
void gso_stb_write_hdr(const gso_image *image, gso_text *output);

/* Whether gso_stb_resize() takes sRGB in this image's format. stb_image_resize2 needs 8 bits. */
bool gso_stb_resizes_encoded(const gso_image *image);

/* Both images have one format, of 8-bit, 16-bit or 32-bit float channels, and straight alpha. */
gso_result gso_stb_resize(const gso_image *source, gso_image *result, gso_error *error);

#endif
