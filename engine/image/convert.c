#include "base/error.h"
#include "base/memory.h"
#include "image/image_internal.h"
#include "image/pixels.h"
#include "image/stb.h"

static gso_image_desc desc_of(const gso_image *image, const gso_allocator *allocator)
{
    return (gso_image_desc){
        .width = image->width,
        .height = image->height,
        .format = image->format,
        .color_space = image->color_space,
        .alpha_mode = image->alpha_mode,
        .allocator = *allocator,
    };
}

/* `desc` is complete, and has the source's size. */
static gso_result reformat(const gso_image *source, const gso_image_desc *desc, gso_image *result,
                           gso_error *error)
{
    GSO_TRY(gso_image_allocate(desc, result, error));
    gso_pixels_convert(source, source->pixels, result, result->pixels,
                       gso_image_pixel_count(source));
    return GSO_OK;
}

/* `source` is in a form that stb resamples, and the result has the same form. */
static gso_result resample(const gso_image *source, const gso_image_desc *desc, gso_image *result,
                           gso_error *error)
{
    gso_image_desc sized = desc_of(source, &desc->allocator);
    sized.width = desc->width;
    sized.height = desc->height;
    GSO_TRY(gso_image_allocate(&sized, result, error));
    const gso_result outcome = gso_stb_resize(source, result, error);
    if (outcome != GSO_OK) {
        gso_image_free(result);
    }
    return outcome;
}

static gso_result resample_any(const gso_image *source, const gso_image_desc *desc,
                               gso_image *result, gso_error *error)
{
    const bool unorm = gso_format_describe(source->format)->channel_type == GSO_CHANNEL_UNORM;
    const bool encoded = source->color_space == GSO_COLOR_SPACE_SRGB;
    if (source->alpha_mode == GSO_ALPHA_STRAIGHT &&
        (unorm || source->format == GSO_FORMAT_RGBA32F) &&
        (!encoded || gso_stb_resizes_encoded(source))) {
        return resample(source, desc, result, error);
    }
    gso_image_desc plain = desc_of(source, &desc->allocator);
    plain.format = GSO_FORMAT_RGBA32F;
    plain.alpha_mode = GSO_ALPHA_STRAIGHT;
    plain.color_space = encoded ? GSO_COLOR_SPACE_LINEAR : plain.color_space;
    gso_image floats;
    GSO_TRY(reformat(source, &plain, &floats, error));
    const gso_result outcome = resample(&floats, desc, result, error);
    gso_image_free(&floats);
    return outcome;
}

gso_result gso_image_convert(const gso_image *source, const gso_image_desc *desc, gso_image *result,
                             gso_error *error)
{
    if (!result || result == source) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "image: the result is NULL, or is the source");
    }
    *result = (gso_image){0};
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_image_desc);
    if (!GSO_DESC_IS_VALID(desc)) {
        return gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                             "image: the desc is not initialised");
    }
    gso_image from;
    GSO_TRY(gso_image_resolve(source, &from, error));
    const gso_image_desc to = {
        .width = desc->width ? desc->width : from.width,
        .height = desc->height ? desc->height : from.height,
        .format = desc->format ? desc->format : from.format,
        .color_space = desc->color_space ? desc->color_space : from.color_space,
        .alpha_mode = desc->alpha_mode ? desc->alpha_mode : from.alpha_mode,
        .allocator = desc->allocator,
    };
    if (to.width == from.width && to.height == from.height) {
        return reformat(&from, &to, result, error);
    }
    gso_image resampled;
    GSO_TRY(resample_any(&from, &to, &resampled, error));
    const gso_result outcome = reformat(&resampled, &to, result, error);
    gso_image_free(&resampled);
    return outcome;
}

gso_result gso_image_convert_in_place(gso_image *image, const gso_image_desc *desc,
                                      gso_error *error)
{
    gso_image converted;
    const gso_result result = gso_image_convert(image, desc, &converted, error);
    gso_image_free(image);
    *image = converted;
    return result;
}
