#include "base/file.h"
#include "core/context.h"
#include "image/basis/choice.h"
#include "image/exif.h"

#include <gesso/ktx2.h>

#define DEFAULT_MAX_DECODED_SIZE (UINT64_C(1) << 32)

typedef struct loader {
    gso_context *ctx;
    const gso_ktx2_desc *desc;
    gso_ktx2_file file;
    gso_texture_desc shape; /* the texture's */
    gso_format blocks;      /* what Basis is transcoded to */
    gso_texture texture;
    gso_error error;
} loader;

/* Reports a result that came with `load->error`. */
static gso_result report(const loader *load, gso_result result)
{
    const char *name = load->desc->path ? load->desc->path : "KTX2 data";
    return result == GSO_OK
               ? GSO_OK
               : gso_context_fail(load->ctx, result, "%s: %s", name, load->error.message);
}

/* Refuses a texture that is too large, with `unpacked` more bytes to make it from. */
static gso_result check_limit(loader *load, uint64_t unpacked)
{
    const gso_texture_desc *shape = &load->shape;
    const uint64_t limit =
        load->desc->max_decoded_size ? load->desc->max_decoded_size : DEFAULT_MAX_DECODED_SIZE;
    const int level_count = shape->level_count == GSO_ALL_LEVELS ? gso_ktx2_full_level_count(shape)
                                                                 : shape->level_count;
    const uint64_t size = unpacked + gso_ktx2_total_size(shape, shape->format, level_count) *
                                         (shape->keep_copy ? 2 : 1);
    return size <= limit ? GSO_OK
                         : gso_error_set(&load->error, GSO_ERROR_LIMIT,
                                         "its %llu bytes would pass max_decoded_size, %llu",
                                         (unsigned long long)size, (unsigned long long)limit);
}

static gso_result plan_gpu_format(loader *load)
{
    gso_texture_desc *shape = &load->shape;
    if (load->file.orientation != 1) {
        return gso_error_set(&load->error, GSO_ERROR_UNSUPPORTED,
                             "its KTXorientation is not \"rd\"; save it with the top row first");
    }
    if (shape->level_count == GSO_ALL_LEVELS &&
        !gso_format_supports(load->ctx, shape->format,
                             GSO_FORMAT_CAN_RENDER | GSO_FORMAT_CAN_FILTER)) {
        shape->level_count = 1;
    }
    return load->file.zstandard ? check_limit(load, gso_ktx2_level_size(shape, shape->format, 0))
                                : GSO_OK;
}

/* Only pixels can be turned upright, which takes a second layer of them. */
static gso_result plan_basis(loader *load)
{
    gso_texture_desc *shape = &load->shape;
    if (shape->level_count == GSO_ALL_LEVELS) {
        shape->level_count = shape->kind == GSO_TEXTURE_3D ? 1 : gso_ktx2_full_level_count(shape);
    }
    const bool upright = load->file.orientation == 1;
    const gso_basis basis = gso_basis_describe(&load->file, shape->level_count);
    const gso_basis_use use = {
        upright ? load->desc->basis_target : GSO_BASIS_RGBA8,
        .srgb = shape->color_space == GSO_COLOR_SPACE_SRGB || !shape->color_space,
    };
    const gso_basis_formats formats =
        gso_basis_choose(&basis, use, &(gso_basis_device){load->ctx, gso_format_supports});
    shape->format = formats.texture;
    load->blocks = formats.blocks;
    const uint64_t layer_size = gso_format_size(shape->format, shape->width, shape->height, 1);
    return check_limit(load, gso_basis_unpacked_size(&load->file, shape->level_count) +
                                 layer_size * (upright ? 1 : 2));
}

static gso_result plan(loader *load, gso_span bytes)
{
    const gso_ktx2_desc *desc = load->desc;
    if ((unsigned)desc->basis_target > GSO_BASIS_BC1_BC3) {
        return gso_error_set(&load->error, GSO_ERROR_INVALID_ARGUMENT,
                             "basis_target %d is out of range", (int)desc->basis_target);
    }
    if (!GSO_FLAGGED_DESC_IS_VALID(desc)) {
        return gso_error_set(&load->error, GSO_ERROR_INVALID_ARGUMENT,
                             "the desc's reserved space is not zero");
    }
    GSO_TRY(gso_ktx2_parse(bytes, &load->file, &load->error));
    GSO_TRY(gso_ktx2_check_build(&load->file, &load->error));
    gso_texture_desc *shape = &load->shape;
    *shape = load->file.shape;
    shape->color_space = desc->color_space ? desc->color_space : shape->color_space;
    shape->uninitialized = true;
    shape->keep_copy = desc->keep_copy;
    shape->label = desc->label ? desc->label : desc->path;
    shape->internal = desc->internal;
    return load->file.content == GSO_KTX2_GPU_FORMAT ? plan_gpu_format(load) : plan_basis(load);
}

static gso_result out_of_memory(loader *load, size_t size)
{
    return report(load, gso_error_set(&load->error, GSO_ERROR_OUT_OF_MEMORY,
                                      "out of memory for %zu bytes", size));
}

static gso_result upload_level(loader *load, int level)
{
    const gso_texture_region whole = {.level = level};
    const size_t size = gso_ktx2_level_size(&load->shape, load->shape.format, level);
    if (!load->file.zstandard) {
        return gso_texture_write_region(load->ctx, load->texture, &whole,
                                        load->file.levels[level].data, size);
    }
    void *inflated = gso_allocate(&load->ctx->allocator, size, 1);
    if (!inflated) {
        return out_of_memory(load, size);
    }
    gso_result result =
        report(load, gso_ktx2_read_level(&load->file, level, inflated, size, &load->error));
    if (result == GSO_OK) {
        result = gso_texture_write_region(load->ctx, load->texture, &whole, inflated, size);
    }
    gso_deallocate(&load->ctx->allocator, inflated);
    return result;
}

static gso_result upload_gpu_format(loader *load)
{
    for (int level = 0; level < load->file.stored_level_count; level++) {
        GSO_TRY(upload_level(load, level));
    }
    const bool generates = load->shape.level_count == GSO_ALL_LEVELS;
    return generates ? gso_texture_generate_mipmaps(load->ctx, load->texture) : GSO_OK;
}

static gso_result upload_basis_layer(loader *load, const gso_basis *basis,
                                     const gso_texture_region *layer)
{
    const gso_allocator *allocator = &load->ctx->allocator;
    const size_t size = gso_format_size(load->blocks, layer->width, layer->height, 1);
    gso_image image = {layer->width, layer->height, load->blocks,
                       .pixels = gso_allocate(allocator, size, 1), .allocator = *allocator};
    if (!image.pixels) {
        return out_of_memory(load, size);
    }
    gso_basis_transcode(basis, load->blocks, layer, image.pixels);
    gso_result result =
        report(load, gso_image_turn_upright(&image, load->file.orientation, &load->error));
    if (result == GSO_OK) {
        result = gso_texture_write_region(load->ctx, load->texture, layer, image.pixels, size);
    }
    gso_image_free(&image);
    return result;
}

static gso_result upload_basis_levels(loader *load, const gso_basis *basis)
{
    for (int level = 0; level < load->shape.level_count; level++) {
        const gso_texture_region whole = gso_ktx2_level(&load->shape, level);
        gso_texture_region layer = whole;
        for (layer.depth = 1; layer.z < whole.depth; layer.z++) {
            GSO_TRY(upload_basis_layer(load, basis, &layer));
        }
    }
    return GSO_OK;
}

static gso_result upload_basis(loader *load)
{
    const gso_basis_desc desc = {
        .level_count = load->shape.level_count,
        .srgb = gso_format_describe(load->shape.format)->srgb,
        .allocator = &load->ctx->allocator,
    };
    gso_basis basis;
    GSO_TRY(report(load, gso_basis_unpack(&load->file, &desc, &basis, &load->error)));
    const gso_result result = upload_basis_levels(load, &basis);
    gso_deallocate(desc.allocator, basis.memory);
    return result;
}

/* The texture comes before its contents, so that the device's limits are met first. */
static gso_texture load_bytes(gso_context *ctx, const gso_ktx2_desc *desc, gso_span bytes)
{
    loader load = {ctx, desc};
    if (report(&load, plan(&load, bytes)) != GSO_OK) {
        return (gso_texture){0};
    }
    load.texture = gso_texture_create(ctx, &load.shape);
    if (!load.texture.id) {
        return load.texture;
    }
    const gso_result result =
        load.file.content == GSO_KTX2_GPU_FORMAT ? upload_gpu_format(&load) : upload_basis(&load);
    return (gso_texture){gso_object_keep_if(ctx, load.texture.id, result)};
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
