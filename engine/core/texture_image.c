#include "base/error.h"
#include "base/memory.h"

#include <gesso/capabilities.h>
#include <gesso/extension.h>
#include <gesso/texture_image.h>

static gso_result pass_on(gso_context *ctx, const gso_error *error)
{
    return gso_context_fail(ctx, error->code, "%s", error->message);
}

static bool check_desc(gso_context *ctx, const gso_texture_image_desc *desc, const void *source)
{
    if (gso_context_check(ctx) != GSO_OK) {
        return false;
    }
    if (!source || !GSO_DESC_IS_VALID(desc)) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "texture: %s",
                         source ? "the desc is not initialised" : "the image or path is NULL");
        return false;
    }
    return true;
}

static gso_texture create_texture(gso_context *ctx, const gso_image *image,
                                  const gso_texture_image_desc *desc)
{
    const gso_texture_desc texture = {
        .format = image->format,
        .width = image->width,
        .height = image->height,
        .level_count = desc->mipmaps ? GSO_ALL_LEVELS : 1,
        .color_space = image->color_space,
        .alpha_mode = image->alpha_mode,
        .data = image->pixels,
        .keep_copy = desc->keep_copy,
        .label = desc->label,
        .internal = desc->internal,
    };
    return gso_texture_create(ctx, &texture);
}

static gso_format choose_format(gso_context *ctx, const gso_image *image, gso_format wanted)
{
    if (wanted != GSO_FORMAT_DEFAULT) {
        return wanted;
    }
    const bool missing = image->format == GSO_FORMAT_RGBA16 &&
                         !gso_format_supports(ctx, GSO_FORMAT_RGBA16, GSO_FORMAT_CAN_SAMPLE);
    return missing ? GSO_FORMAT_RGBA32F : image->format;
}

gso_texture gso_texture_from_image(gso_context *ctx, const gso_image *image,
                                   const gso_texture_image_desc *desc)
{
    const gso_texture_image_desc defaults = {0};
    desc = desc ? desc : &defaults;
    if (!check_desc(ctx, desc, image)) {
        return (gso_texture){0};
    }
    gso_image source = *image;
    if (desc->color_space != GSO_COLOR_SPACE_DEFAULT) {
        source.color_space = desc->color_space;
    }
    const gso_image_desc wanted = {
        .format = choose_format(ctx, image, desc->format),
        .alpha_mode = desc->alpha_mode ? desc->alpha_mode : image->alpha_mode,
        .allocator = *gso_context_allocator(ctx),
    };
    if (source.pixels && wanted.format == source.format && wanted.alpha_mode == source.alpha_mode) {
        return create_texture(ctx, &source, desc);
    }

    gso_image converted;
    gso_error error;
    if (gso_image_convert(&source, &wanted, &converted, &error) != GSO_OK) {
        pass_on(ctx, &error);
        return (gso_texture){0};
    }
    const gso_texture texture = create_texture(ctx, &converted, desc);
    gso_image_free(&converted);
    return texture;
}

gso_texture gso_texture_load(gso_context *ctx, const char *path, const gso_texture_image_desc *desc)
{
    gso_texture_image_desc named = desc ? *desc : (gso_texture_image_desc){0};
    if (!check_desc(ctx, &named, path)) {
        return (gso_texture){0};
    }
    named.label = named.label ? named.label : path;
    const gso_image_load_desc load = {
        .path = path,
        .format = named.format,
        .ignore_profile = named.color_space != GSO_COLOR_SPACE_DEFAULT,
        .allocator = *gso_context_allocator(ctx),
        .logger = *gso_context_logger(ctx),
        .files = *gso_context_files(ctx),
    };
    gso_image image;
    gso_error error;
    if (gso_image_load(&load, &image, &error) != GSO_OK) {
        pass_on(ctx, &error);
        return (gso_texture){0};
    }
    const gso_texture texture = gso_texture_from_image(ctx, &image, &named);
    gso_image_free(&image);
    return texture;
}

/* Reads `texture`, or `target` if the texture is null. */
static gso_result read_image(gso_context *ctx, gso_texture texture, gso_target target,
                             const gso_image_desc *desc, gso_image *image)
{
    gso_error error;
    if (gso_image_create(desc, image, &error) != GSO_OK) {
        return pass_on(ctx, &error);
    }
    const size_t size = gso_format_size(image->format, image->width, image->height, 1);
    const gso_result result = texture.id ? gso_texture_read(ctx, texture, image->pixels, size)
                                         : gso_target_read(ctx, target, image->pixels, size);
    if (result != GSO_OK) {
        gso_image_free(image);
    }
    return result;
}

gso_result gso_texture_to_image(gso_context *ctx, gso_texture texture, gso_image *image)
{
    if (image) {
        *image = (gso_image){0};
    }
    gso_texture_info info;
    GSO_TRY(gso_texture_get_info(ctx, texture, &info));
    if (info.kind != GSO_TEXTURE_2D) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "texture \"%s\": only a 2D texture becomes an image", info.label);
    }
    const gso_image_desc desc = {
        .width = info.width,
        .height = info.height,
        .format = info.format,
        .color_space = info.color_space,
        .alpha_mode = info.alpha_mode,
    };
    return read_image(ctx, texture, (gso_target){0}, &desc, image);
}

gso_result gso_target_to_image(gso_context *ctx, gso_target target, gso_image *image)
{
    if (image) {
        *image = (gso_image){0};
    }
    gso_target_info info;
    GSO_TRY(gso_target_get_info(ctx, target, &info));
    const gso_image_desc desc = {
        .width = info.width,
        .height = info.height,
        .format = info.color_formats[0],
        .color_space = info.color_space,
        .alpha_mode = info.alpha_mode,
    };
    return read_image(ctx, (gso_texture){0}, target, &desc, image);
}

static gso_result save_and_free(gso_context *ctx, gso_image *image, const char *path)
{
    const gso_image_save_desc desc = {.allocator = *gso_context_allocator(ctx)};
    gso_error error;
    const gso_result result = gso_image_save(image, path, &desc, &error);
    gso_image_free(image);
    return result == GSO_OK ? GSO_OK : pass_on(ctx, &error);
}

gso_result gso_texture_save(gso_context *ctx, gso_texture texture, const char *path)
{
    gso_image image;
    GSO_TRY(gso_texture_to_image(ctx, texture, &image));
    return save_and_free(ctx, &image, path);
}

gso_result gso_target_save(gso_context *ctx, gso_target target, const char *path)
{
    gso_image image;
    GSO_TRY(gso_target_to_image(ctx, target, &image));
    return save_and_free(ctx, &image, path);
}
