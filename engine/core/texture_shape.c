/* Checking what a texture is said to be: its kind, format, size and tags. */
#include "base/numbers.h"
#include "core/context.h"
#include "core/texture.h"

bool gso_format_supports(const gso_context *ctx, gso_format format, unsigned features)
{
    const unsigned present = ctx ? gso_gl_format_features(ctx->gl, format) : 0;
    return present != 0 && (present & features) == features;
}

gso_color_space gso_default_color_space(gso_format format)
{
    const gso_format_info *info = gso_format_describe(format);
    if (format == GSO_FORMAT_BC6H ||
        (info->channel_type == GSO_CHANNEL_FLOAT && info->channel_count == 4)) {
        return GSO_COLOR_SPACE_LINEAR;
    }
    const bool is_color = info->channel_type == GSO_CHANNEL_UNORM && info->channel_count >= 3;
    return is_color ? GSO_COLOR_SPACE_SRGB : GSO_COLOR_SPACE_DATA;
}

gso_result gso_check_tags(gso_context *ctx, const void *object, gso_color_space color_space,
                          gso_alpha_mode alpha_mode)
{
    if ((unsigned)color_space > GSO_COLOR_SPACE_DATA ||
        (unsigned)alpha_mode > GSO_ALPHA_PREMULTIPLIED) {
        return gso_object_fail(ctx, object, GSO_ERROR_INVALID_ARGUMENT,
                               "colour space %d or alpha mode %d is out of range", (int)color_space,
                               (int)alpha_mode);
    }
    return GSO_OK;
}

static gso_result check_format(gso_context *ctx, const void *object, const gso_gl_texture *shape)
{
    const gso_format_info *info = gso_format_describe(shape->format);
    if (!info || (unsigned)shape->kind > GSO_TEXTURE_3D) {
        return gso_object_fail(ctx, object, GSO_ERROR_INVALID_ARGUMENT,
                               "format %d or kind %d is out of range", (int)shape->format,
                               (int)shape->kind);
    }
    if (!gso_format_supports(ctx, shape->format, GSO_FORMAT_CAN_SAMPLE)) {
        return gso_object_fail(ctx, object, GSO_ERROR_UNSUPPORTED,
                               "format %s is not supported by this driver in profile %s",
                               info->name, gso_profile_name(ctx->capabilities->profile));
    }
    if (shape->kind == GSO_TEXTURE_3D &&
        (info->compressed || info->channel_type == GSO_CHANNEL_DEPTH)) {
        return gso_object_fail(ctx, object, GSO_ERROR_INVALID_ARGUMENT,
                               "a 3D texture cannot be of format %s", info->name);
    }
    return GSO_OK;
}

static const char *find_size_problem(const gso_gl_texture *shape)
{
    if (shape->width <= 0 || shape->height <= 0 || shape->depth <= 0) {
        return "must be positive";
    }
    if (shape->kind == GSO_TEXTURE_CUBE && (shape->width != shape->height || shape->depth != 6)) {
        return "is not six square faces";
    }
    if (shape->kind == GSO_TEXTURE_2D && shape->depth != 1) {
        return "has a depth, so its kind must be array or 3D";
    }
    return NULL;
}

static gso_result check_size(gso_context *ctx, const void *object, const gso_gl_texture *shape)
{
    const char *problem = find_size_problem(shape);
    if (problem) {
        return gso_object_fail(ctx, object, GSO_ERROR_INVALID_ARGUMENT, "its size of %dx%dx%d %s",
                               shape->width, shape->height, shape->depth, problem);
    }
    const gso_capabilities *limits = ctx->capabilities;
    const int side_limits[] = {
        [GSO_TEXTURE_2D] = limits->max_texture_size,
        [GSO_TEXTURE_CUBE] = limits->max_cube_size,
        [GSO_TEXTURE_ARRAY] = limits->max_texture_size,
        [GSO_TEXTURE_3D] = limits->max_volume_size,
    };
    const int limit = side_limits[shape->kind];
    if (shape->width > limit || shape->height > limit) {
        return gso_object_fail(ctx, object, GSO_ERROR_LIMIT,
                               "its size of %dx%d passes the limit of %d", shape->width,
                               shape->height, limit);
    }
    const int depth_limit = shape->kind == GSO_TEXTURE_3D ? limit : limits->max_array_layers;
    if (shape->depth > depth_limit) {
        return gso_object_fail(ctx, object, GSO_ERROR_LIMIT,
                               "its depth of %d passes the limit of %d", shape->depth, depth_limit);
    }
    if (gso_format_size(shape->format, shape->width, shape->height, shape->depth) == 0) {
        return gso_object_fail(ctx, object, GSO_ERROR_LIMIT, "it has too many bytes to address");
    }
    return GSO_OK;
}

static gso_result resolve_levels(gso_context *ctx, const void *object, gso_gl_texture *shape)
{
    int side = gso_max_int(shape->width, shape->height);
    side = gso_max_int(side, shape->kind == GSO_TEXTURE_3D ? shape->depth : 1);
    const int most = gso_full_level_count(side);
    if (shape->level_count < GSO_ALL_LEVELS || shape->level_count > most) {
        return gso_object_fail(ctx, object, GSO_ERROR_INVALID_ARGUMENT,
                               "%d levels were asked for, and its size has room for %d",
                               shape->level_count, most);
    }
    shape->level_count =
        shape->level_count == GSO_ALL_LEVELS ? most : gso_max_int(shape->level_count, 1);
    return GSO_OK;
}

static unsigned ways_to_read(gso_format format)
{
    const gso_channel_type type = gso_format_describe(format)->channel_type;
    const bool integers = type == GSO_CHANNEL_UINT || type == GSO_CHANNEL_INT;
    return 1U << type | (integers ? 0 : 1U << GSO_CHANNEL_FLOAT);
}

gso_result gso_texture_take_shape(gso_context *ctx, const void *object,
                                  const gso_texture_desc *desc, gso_texture_data *shape)
{
    const int default_depth = desc->kind == GSO_TEXTURE_CUBE ? 6 : 1;
    shape->gl = (gso_gl_texture){
        .kind = desc->kind,
        .format = desc->format ? desc->format : GSO_FORMAT_RGBA8,
        .width = desc->width,
        .height = desc->height,
        .depth = desc->depth ? desc->depth : default_depth,
        .level_count = desc->level_count,
    };
    GSO_TRY(check_format(ctx, object, &shape->gl));
    GSO_TRY(check_size(ctx, object, &shape->gl));
    GSO_TRY(resolve_levels(ctx, object, &shape->gl));
    GSO_TRY(gso_check_tags(ctx, object, desc->color_space, desc->alpha_mode));
    shape->features = gso_gl_format_features(ctx->gl, shape->gl.format);
    shape->read_as = ways_to_read(shape->gl.format);
    shape->color_space =
        desc->color_space ? desc->color_space : gso_default_color_space(shape->gl.format);
    shape->alpha_mode = desc->alpha_mode ? desc->alpha_mode : GSO_ALPHA_STRAIGHT;
    return GSO_OK;
}
