/* Where pictures come from: textures, images, files and colours. */
#include "composite/steps.h"

#include "image/image_internal.h"

static const gso_operation texture_source = {.name = "texture", .kind = GSO_OPERATION_TEXTURE};
static const gso_operation image_source = {.name = "image", .kind = GSO_OPERATION_IMAGE};

static const gso_operation color_source = {
    .name = "colour",
    .kind = GSO_OPERATION_LIGHT,
    .code = "return $0;",
    .word_count = 1,
};

gso_form gso_form_of(gso_format format, gso_color_space space, gso_alpha_mode alpha_mode)
{
    const gso_format_info *info = gso_format_describe(format);
    return (gso_form){
        .space = info->srgb ? GSO_COLOR_SPACE_LINEAR : space,
        .premultiplied = alpha_mode == GSO_ALPHA_PREMULTIPLIED,
    };
}

static gso_picture_node source_node(const gso_operation *operation, gso_format format, int width,
                                    int height)
{
    const gso_format_info *info = gso_format_describe(format);
    const int channel_size = info->compressed ? 1 : info->block_size / info->channel_count;
    return (gso_picture_node){
        .operation = operation,
        .width = width,
        .height = height,
        .bright = info->channel_type == GSO_CHANNEL_FLOAT,
        .deep = channel_size > 2 || format == GSO_FORMAT_RGBA16,
        .format = format,
    };
}

int gso_step_texture(gso_builder *builder, gso_texture texture)
{
    gso_texture_info info;
    if (builder->failed ||
        !gso_build_check(builder, gso_texture_get_info(builder->ctx, texture, &info) == GSO_OK)) {
        return 0;
    }
    const gso_format_info *format = gso_format_describe(info.format);
    gso_require(builder, info.kind == GSO_TEXTURE_2D, "texture \"%s\" is not 2D", info.label);
    gso_require(builder,
                format->channel_type != GSO_CHANNEL_UINT && format->channel_type != GSO_CHANNEL_INT,
                "texture \"%s\" has the integer format %s", info.label, format->name);
    gso_picture_node node = source_node(&texture_source, info.format, info.width, info.height);
    node.form = gso_form_of(info.format, info.color_space, info.alpha_mode);
    node.texture = gso_build_share_texture(builder, texture);
    const int stored = gso_build_add(builder, &node);
    return info.bottom_up ? gso_step_flip(builder, stored, false, true) : stored;
}

static bool pass_on(gso_builder *builder, gso_result result, const gso_error *error)
{
    if (result != GSO_OK) {
        gso_context_fail(builder->ctx, result, "%s", error->message);
    }
    return gso_build_check(builder, result == GSO_OK);
}

int gso_step_image(gso_builder *builder, const gso_image *image)
{
    gso_image resolved;
    gso_error error;
    if (builder->failed || !pass_on(builder, gso_image_resolve(image, &resolved, &error), &error)) {
        return 0;
    }
    gso_require_size(builder, resolved.width, resolved.height);
    const bool is_depth = gso_format_describe(resolved.format)->channel_type == GSO_CHANNEL_DEPTH;
    gso_picture_node node = source_node(&image_source, is_depth ? GSO_FORMAT_R32F : resolved.format,
                                        resolved.width, resolved.height);
    node.form = gso_form_of(resolved.format, resolved.color_space, resolved.alpha_mode);
    node.pixels = resolved.pixels;
    return gso_build_add(builder, &node);
}

int gso_step_color(gso_builder *builder, int width, int height, gso_color color)
{
    gso_require_size(builder, width, height);
    gso_require_range(builder, "red", color.r, 0.0, 1.0);
    gso_require_range(builder, "green", color.g, 0.0, 1.0);
    gso_require_range(builder, "blue", color.b, 0.0, 1.0);
    gso_require_range(builder, "alpha", color.a, 0.0, 1.0);
    const gso_picture_node node = {
        .operation = &color_source,
        .width = width,
        .height = height,
        .form = {GSO_COLOR_SPACE_SRGB, false},
        .words = {{.floats = {color.r, color.g, color.b, color.a}}},
    };
    return gso_build_add(builder, &node);
}

gso_picture gso_picture_from_texture(gso_context *ctx, gso_graph graph, gso_texture texture)
{
    gso_builder builder = gso_build_begin(ctx, graph, "picture");
    return gso_build_end(&builder, gso_step_texture(&builder, texture));
}

gso_picture gso_picture_from_image(gso_context *ctx, gso_graph graph, const gso_image *image)
{
    gso_builder builder = gso_build_begin(ctx, graph, "picture");
    return gso_build_end(&builder, gso_step_image(&builder, image));
}

gso_picture gso_picture_from_color(gso_context *ctx, gso_graph graph, int width, int height,
                                   gso_color color)
{
    gso_builder builder = gso_build_begin(ctx, graph, "picture");
    return gso_build_end(&builder, gso_step_color(&builder, width, height, color));
}

static void release_pixels(gso_context *ctx, const gso_hold *hold)
{
    gso_deallocate(gso_context_allocator(ctx), hold->data);
}

gso_picture gso_picture_load(gso_context *ctx, gso_graph graph, const char *path)
{
    gso_builder builder = gso_build_begin(ctx, graph, "picture");
    if (!gso_require(&builder, path != NULL, "the path is NULL")) {
        return gso_build_end(&builder, 0);
    }
    const gso_image_load_desc desc = {
        .path = path,
        .allocator = *gso_context_allocator(ctx),
        .logger = *gso_context_logger(ctx),
        .files = *gso_context_files(ctx),
    };
    gso_image image;
    gso_error error;
    if (pass_on(&builder, gso_image_load(&desc, &image, &error), &error)) {
        gso_build_hold(&builder, (gso_hold){release_pixels, .data = image.pixels});
    }
    return gso_build_end(&builder, gso_step_image(&builder, &image));
}
