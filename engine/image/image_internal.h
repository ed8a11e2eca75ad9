/* Checking and allocating images, for the rest of the engine. */
#ifndef GESSO_IMAGE_IMAGE_INTERNAL_H
#define GESSO_IMAGE_IMAGE_INTERNAL_H

#include <gesso/image.h>

/* Checks an image that the program described, and copies it with no field left at a default. */
gso_result gso_image_resolve(const gso_image *image, gso_image *resolved, gso_error *error);

/* As gso_image_create(), but the pixels are not zeroed. */
gso_result gso_image_allocate(const gso_image_desc *desc, gso_image *image, gso_error *error);

/* Replaces an image that Gesso made with a converted one. On failure it is freed. */
gso_result gso_image_convert_in_place(gso_image *image, const gso_image_desc *desc,
                                      gso_error *error);

size_t gso_image_pixel_size(const gso_image *image);

static inline int gso_image_channel_count(const gso_image *image)
{
    return gso_format_describe(image->format)->channel_count;
}

static inline size_t gso_image_channel_size(const gso_image *image)
{
    return gso_image_pixel_size(image) / (size_t)gso_image_channel_count(image);
}

static inline unsigned char *gso_image_pixel_at(const gso_image *image, int x, int y)
{
    const size_t index = (size_t)y * (size_t)image->width + (size_t)x;
    return (unsigned char *)image->pixels + index * gso_image_pixel_size(image);
}

static inline size_t gso_image_pixel_count(const gso_image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

#endif
