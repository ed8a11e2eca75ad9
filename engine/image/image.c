#include "base/error.h"
#include "base/memory.h"
#include "image/image_internal.h"

#include <string.h>

static gso_color_space default_color_space(const gso_format_info *format)
{
    if (format->channel_count < 3) {
        return GSO_COLOR_SPACE_DATA;
    }
    return format->channel_type == GSO_CHANNEL_UNORM ? GSO_COLOR_SPACE_SRGB
                                                     : GSO_COLOR_SPACE_LINEAR;
}

/* Checks everything but the pixels, and fills in the defaults. */
static gso_result resolve_layout(gso_image *image, gso_error *error)
{
    const gso_format_info *format = gso_format_describe(image->format);
    if (!format || (unsigned)image->color_space > GSO_COLOR_SPACE_DATA ||
        (unsigned)image->alpha_mode > GSO_ALPHA_PREMULTIPLIED) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "image: the format, colour space or alpha mode is not a valid value");
    }
    if (format->compressed || format->channel_type == GSO_CHANNEL_UINT ||
        format->channel_type == GSO_CHANNEL_INT) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "image: %s is a compressed or integer format", format->name);
    }
    if (image->width <= 0 || image->height <= 0) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT, "image: the size %dx%d is empty",
                             image->width, image->height);
    }
    if (gso_format_size(image->format, image->width, image->height, 1) == 0) {
        return gso_error_set(error, GSO_ERROR_LIMIT, "image: %dx%d is too large to address",
                             image->width, image->height);
    }
    image->format = image->format ? image->format : GSO_FORMAT_RGBA8;
    image->color_space = image->color_space ? image->color_space : default_color_space(format);
    image->alpha_mode = image->alpha_mode ? image->alpha_mode : GSO_ALPHA_STRAIGHT;
    return GSO_OK;
}

gso_result gso_image_resolve(const gso_image *image, gso_image *resolved, gso_error *error)
{
    if (!GSO_DESC_IS_VALID(image) || !image->pixels) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "image: it is NULL, not initialised or has no pixels");
    }
    *resolved = *image;
    return resolve_layout(resolved, error);
}

size_t gso_image_pixel_size(const gso_image *image)
{
    return gso_format_size(image->format, 1, 1, 1);
}

gso_result gso_image_allocate(const gso_image_desc *desc, gso_image *image, gso_error *error)
{
    if (image) {
        *image = (gso_image){0};
    }
    if (!image || !GSO_DESC_IS_VALID(desc)) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "image: the result is NULL, or the desc is NULL or not initialised");
    }
    gso_image made = {
        .width = desc->width,
        .height = desc->height,
        .format = desc->format,
        .color_space = desc->color_space,
        .alpha_mode = desc->alpha_mode,
        .allocator = desc->allocator,
    };
    GSO_TRY(resolve_layout(&made, error));
    made.pixels =
        gso_allocate(&made.allocator, gso_image_pixel_count(&made), gso_image_pixel_size(&made));
    if (!made.pixels) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory for a %dx%d image",
                             made.width, made.height);
    }
    *image = made;
    return GSO_OK;
}

gso_result gso_image_create(const gso_image_desc *desc, gso_image *image, gso_error *error)
{
    GSO_TRY(gso_image_allocate(desc, image, error));
    memset(image->pixels, 0, gso_image_pixel_count(image) * gso_image_pixel_size(image));
    return GSO_OK;
}

void gso_image_free(gso_image *image)
{
    if (image) {
        gso_deallocate(&image->allocator, image->pixels);
        *image = (gso_image){0};
    }
}
