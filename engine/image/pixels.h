/* Converting runs of pixels between formats, colour spaces and alpha modes. */
#ifndef GESSO_IMAGE_PIXELS_H
#define GESSO_IMAGE_PIXELS_H

#include <gesso/image.h>

/* Converts `count` pixels. Only the formats and tags of `from` and `to` are used, and none may be
 * left at a default. */
void gso_pixels_convert(const gso_image *from, const void *source, const gso_image *to,
                        void *destination, size_t count);

/* Whether the same bytes mean the same pixels in both. */
bool gso_pixels_match(const gso_image *first, const gso_image *second);

#endif
