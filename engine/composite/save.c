/* Rendering a picture into a new image, or a file. */
#include "base/error.h"
#include "image/image_internal.h"

#include <gesso/extension.h>
#include <gesso/graph.h>

static gso_result pass_on(gso_context *ctx, gso_result result, const gso_error *error)
{
    return result == GSO_OK ? GSO_OK : gso_context_fail(ctx, result, "%s", error->message);
}

gso_result gso_picture_to_image(gso_context *ctx, gso_picture picture, gso_format format,
                                gso_image *image)
{
    if (image) {
        *image = (gso_image){0};
    }
    gso_picture_info info;
    gso_error error;
    GSO_TRY(gso_picture_get_info(ctx, picture, &info));
    const gso_image_desc desc = {.width = info.width, .height = info.height, .format = format};
    GSO_TRY(pass_on(ctx, gso_image_allocate(&desc, image, &error), &error));
    const gso_result result = gso_picture_render(ctx, picture, &(gso_output_desc){.image = image});
    if (result != GSO_OK) {
        gso_image_free(image);
    }
    return result;
}

gso_result gso_picture_save(gso_context *ctx, gso_picture picture, const char *path,
                            const gso_image_save_desc *desc)
{
    gso_image_save_desc settings = desc ? *desc : (gso_image_save_desc){0};
    gso_error error;
    if (settings.codec == GSO_CODEC_DEFAULT) {
        GSO_TRY(pass_on(ctx, gso_image_codec_for_path(path, &settings.codec, &error), &error));
    }
    const bool light = settings.codec == GSO_CODEC_HDR || settings.codec == GSO_CODEC_EXR;
    const bool wide = settings.bit_depth > 8 || (settings.metadata && settings.metadata->profile);
    const gso_format whole = wide ? GSO_FORMAT_RGBA16 : GSO_FORMAT_RGBA8;
    gso_image image;
    GSO_TRY(gso_picture_to_image(ctx, picture, light ? GSO_FORMAT_RGBA32F : whole, &image));
    const gso_result result = gso_image_save(&image, path, &settings, &error);
    gso_image_free(&image);
    return pass_on(ctx, result, &error);
}
