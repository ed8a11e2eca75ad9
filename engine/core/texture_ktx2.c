#include "base/file.h"
#include "core/context.h"
#include "image/ktx2_file.h"

#include <gesso/ktx2.h>

static gso_result upload_levels(gso_context *ctx, gso_texture texture, const gso_ktx2_file *file)
{
    for (int level = 0; level < file->stored_level_count; level++) {
        GSO_TRY(gso_texture_write_region(ctx, texture, &(gso_texture_region){.level = level},
                                         file->levels[level].data, file->levels[level].size));
    }
    const bool generates = file->shape.level_count == GSO_ALL_LEVELS;
    return generates ? gso_texture_generate_mipmaps(ctx, texture) : GSO_OK;
}

static gso_texture load_bytes(gso_context *ctx, const gso_ktx2_desc *desc, gso_span bytes)
{
    gso_ktx2_file file;
    gso_error error;
    if (gso_ktx2_parse(bytes, &file, &error) != GSO_OK) {
        gso_context_fail(ctx, error.code, "%s: %s", desc->path ? desc->path : "KTX2 data",
                         error.message);
        return (gso_texture){0};
    }
    gso_texture_desc *shape = &file.shape;
    if (shape->level_count == GSO_ALL_LEVELS &&
        !gso_format_supports(ctx, shape->format, GSO_FORMAT_CAN_RENDER | GSO_FORMAT_CAN_FILTER)) {
        shape->level_count = 1;
    }
    shape->color_space = desc->color_space ? desc->color_space : shape->color_space;
    shape->uninitialized = true;
    shape->keep_copy = desc->keep_copy;
    shape->label = desc->label ? desc->label : desc->path;
    shape->internal = desc->internal;
    gso_texture texture = gso_texture_create(ctx, shape);
    if (texture.id) {
        texture.id = gso_object_keep_if(ctx, texture.id, upload_levels(ctx, texture, &file));
    }
    return texture;
}

gso_texture gso_texture_load_ktx2(gso_context *ctx, const gso_ktx2_desc *desc)
{
    if (GSO_CHECK_CALL(ctx, desc, "KTX2") != GSO_OK) {
        return (gso_texture){0};
    }
    if (desc->data) {
        return load_bytes(ctx, desc, (gso_span){desc->data, desc->size});
    }
    if (!gso_context_require(ctx, desc->path, "the path and the data of a KTX2 file")) {
        return (gso_texture){0};
    }
    gso_bytes file = {0};
    gso_error error;
    const size_t limit = desc->max_file_size ? desc->max_file_size : INT32_MAX;
    if (gso_file_read(&ctx->files, &ctx->allocator, desc->path, limit, &file, &error) != GSO_OK) {
        gso_context_fail(ctx, error.code, "%s", error.message);
        return (gso_texture){0};
    }
    const gso_texture texture = load_bytes(ctx, desc, (gso_span){file.data, file.size});
    gso_deallocate(&ctx->allocator, file.data);
    return texture;
}
