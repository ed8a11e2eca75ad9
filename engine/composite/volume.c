/* Resizing 3D textures. */
#include "composite/resources.h"

#include "base/error.h"
#include "base/memory.h"

#include <gesso/extension.h>
#include <gesso/picture_geometry.h>

#define SOURCE(kind) "#define GSO_" kind "\n#include <gesso/composite/volume.glsl>"

static gso_result describe(gso_context *ctx, gso_texture texture, gso_texture_info *info)
{
    GSO_TRY(gso_texture_get_info(ctx, texture, info));
    if (info->kind != GSO_TEXTURE_3D) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "volume resize: texture \"%s\" is not 3D", info->label);
    }
    return GSO_OK;
}

static gso_channel_type value_type_of(gso_format format)
{
    const gso_channel_type type = gso_format_describe(format)->channel_type;
    return type == GSO_CHANNEL_UNORM ? GSO_CHANNEL_FLOAT : type;
}

static gso_result choose_source(gso_context *ctx, gso_format from, gso_format to, gso_filter filter,
                                const char **code)
{
    const gso_channel_type type = value_type_of(from);
    if (type != value_type_of(to)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "volume resize: %s and %s hold different kinds of value",
                                gso_format_describe(from)->name, gso_format_describe(to)->name);
    }
    if (filter != GSO_FILTER_NEAREST &&
        (filter != GSO_FILTER_LINEAR || type != GSO_CHANNEL_FLOAT)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "volume resize: the filter must be nearest, or linear for floats");
    }
    if (type == GSO_CHANNEL_FLOAT) {
        *code = filter == GSO_FILTER_LINEAR ? SOURCE("TRILINEAR") : SOURCE("FLOATS");
    } else {
        *code = type == GSO_CHANNEL_UINT ? SOURCE("UNSIGNED") : SOURCE("SIGNED");
    }
    return GSO_OK;
}

gso_result gso_volume_resize(gso_context *ctx, const gso_volume_resize_desc *desc)
{
    GSO_TRY(gso_context_check(ctx));
    if (!GSO_DESC_IS_VALID(desc)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "volume resize: the desc is NULL, or not initialised");
    }
    gso_texture_info from;
    gso_texture_info to;
    GSO_TRY(describe(ctx, desc->source, &from));
    GSO_TRY(describe(ctx, desc->destination, &to));
    gso_kernel_desc resize = {
        .kind = GSO_KERNEL_VOXELS, .format = to.format, .label = "volume resize"};
    GSO_TRY(choose_source(ctx, from.format, to.format, desc->filter, &resize.source.code));

    gso_resources *resources = gso_resources_get(ctx);
    if (!resources) {
        return gso_last_error(ctx)->code;
    }
    gso_kernel kernel;
    GSO_TRY(gso_resources_kernel(ctx, resources, &resize, &kernel));
    const gso_binding bindings[] = {
        gso_bind_texture("source", desc->source, (gso_sampler){0}),
        gso_bind_ivec3("from_size", from.width, from.height, from.depth),
        gso_bind_ivec3("to_size", to.width, to.height, to.depth),
    };
    const gso_run_desc run = {
        .texture = desc->destination, .bindings = bindings, .binding_count = GSO_COUNT(bindings)};
    return gso_kernel_run(ctx, kernel, &run);
}
