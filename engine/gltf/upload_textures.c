/* A model's textures, some rows at a time: pixels as they are, and Basis transcoded. */
#include "gltf/upload.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/basis/choice.h"

#include <gesso/capabilities.h>

static int side_limit(const gso_uploader *upload)
{
    const int device_limit = gso_context_capabilities(upload->ctx)->max_texture_size;
    const int asked = upload->model->desc.max_texture_size;
    return asked > 0 ? gso_min_int(asked, device_limit) : device_limit;
}

/* Creates the texture that the progress is at, from its format and size, unless that is done. */
static gso_result ensure_texture(const gso_uploader *upload, const gso_gltf_texture *source,
                                 gso_texture_desc desc)
{
    gso_texture *texture = &upload->model->textures[upload->model->progress.texture];
    if (texture->id) {
        return GSO_OK;
    }
    desc.level_count = GSO_ALL_LEVELS;
    desc.color_space = source->image.color_space;
    desc.uninitialized = true;
    desc.keep_copy = !upload->model->desc.no_texture_copies;
    desc.label = source->label;
    desc.internal = true;
    *texture = gso_texture_create(upload->ctx, &desc);
    GSO_TRY(gso_scene_created(upload->ctx, texture->id));
    if (desc.width != source->image.width || desc.height != source->image.height) {
        gso_context_log(
            upload->ctx, GSO_LOG_WARNING,
            "model \"%s\": \"%s\" is %dx%d, past the limit of %d, so it is shrunk to %dx%d",
            gso_object_label(upload->model), source->label, source->image.width,
            source->image.height, side_limit(upload), desc.width, desc.height);
    }
    return GSO_OK;
}

static void finish_texture(gso_model_progress *progress)
{
    gso_image_free(&progress->shrunk);
    progress->level = 0;
    progress->row = 0;
    progress->texture++;
}

static int shrunk_side(int side, int longest, int limit)
{
    return gso_max_int((int)(((int64_t)side * limit + longest / 2) / longest), 1);
}

static gso_result shrink_if_needed(const gso_uploader *upload, const gso_image *image)
{
    const int limit = side_limit(upload);
    const int longest = gso_max_int(image->width, image->height);
    gso_image *shrunk = &upload->model->progress.shrunk;
    if (longest <= limit || shrunk->pixels) {
        return GSO_OK;
    }
    const gso_image_desc desc = {
        .width = shrunk_side(image->width, longest, limit),
        .height = shrunk_side(image->height, longest, limit),
        .allocator = *gso_context_allocator(upload->ctx),
    };
    gso_error error;
    return gso_image_convert(image, &desc, shrunk, &error) == GSO_OK
               ? GSO_OK
               : gso_object_fail(upload->ctx, upload->model, error.code, "%s", error.message);
}

static gso_result continue_pixels(gso_uploader *upload, const gso_gltf_texture *source)
{
    gso_model_progress *progress = &upload->model->progress;
    GSO_TRY(shrink_if_needed(upload, &source->image));
    const gso_image *image = progress->shrunk.pixels ? &progress->shrunk : &source->image;
    const bool srgb = image->color_space == GSO_COLOR_SPACE_SRGB;
    GSO_TRY(
        ensure_texture(upload, source,
                       (gso_texture_desc){.format = srgb ? GSO_FORMAT_RGBA8_SRGB : GSO_FORMAT_RGBA8,
                                          .width = image->width,
                                          .height = image->height}));
    const gso_texture texture = upload->model->textures[progress->texture];
    const size_t row_size = (size_t)image->width * 4;
    const size_t rows = gso_take_pieces(upload, (size_t)(image->height - progress->row), row_size);
    if (rows > 0) {
        const gso_texture_region region = {.y = progress->row, .height = (int)rows};
        const char *pixels = (const char *)image->pixels + (size_t)progress->row * row_size;
        GSO_TRY(gso_texture_write_region(upload->ctx, texture, &region, pixels, rows * row_size));
        progress->row += (int)rows;
    }
    if (progress->row == image->height) {
        GSO_TRY(gso_texture_generate_mipmaps(upload->ctx, texture));
        finish_texture(progress);
    }
    return GSO_OK;
}

/* One that is too large starts from a smaller level. */
static gso_basis_use use_of_basis(const gso_uploader *upload, const gso_gltf_texture *source)
{
    gso_basis_use use = {upload->model->desc.basis_target,
                         .srgb = source->image.color_space == GSO_COLOR_SPACE_SRGB};
    const int longest = gso_max_int(source->image.width, source->image.height);
    while (longest >> use.first_level > side_limit(upload)) {
        use.first_level++;
    }
    return use;
}

/* `band` is in the file's levels. */
static gso_result write_band(const gso_uploader *upload, const gso_basis *basis, gso_format format,
                             gso_texture_region band)
{
    const gso_model_data *model = upload->model;
    const gso_allocator *allocator = gso_context_allocator(upload->ctx);
    const size_t size = gso_format_size(format, band.width, band.height, 1);
    void *blocks = gso_allocate(allocator, size, 1);
    if (!blocks) {
        return gso_scene_out_of_memory(upload->ctx);
    }
    gso_basis_transcode(basis, format, &band, blocks);
    band.level = model->progress.level;
    const gso_result result = gso_texture_write_region(
        upload->ctx, model->textures[model->progress.texture], &band, blocks, size);
    gso_deallocate(allocator, blocks);
    return result;
}

static gso_result continue_basis(gso_uploader *upload, const gso_gltf_texture *source)
{
    gso_model_progress *progress = &upload->model->progress;
    const gso_basis *basis = source->basis;
    const gso_basis_use use = use_of_basis(upload, source);
    const gso_basis_device device = {upload->ctx, gso_format_supports};
    const gso_basis_formats formats = gso_basis_choose(basis, use, &device);
    const gso_texture_region first = gso_ktx2_level(&basis->shape, use.first_level);
    GSO_TRY(ensure_texture(upload, source,
                           (gso_texture_desc){.format = formats.texture,
                                              .width = first.width,
                                              .height = first.height}));

    gso_texture_region band = gso_ktx2_level(&basis->shape, use.first_level + progress->level);
    const int rows_left = band.height - progress->row;
    const size_t piece_size = gso_format_size(formats.blocks, band.width, 4, 1);
    const size_t wanted = gso_min_size(gso_divide_up((size_t)rows_left, 4),
                                       gso_max_size(GSO_GLTF_BAND_SIZE / piece_size, 1));
    band.y = progress->row;
    band.height = gso_min_int(4 * (int)gso_take_pieces(upload, wanted, piece_size), rows_left);
    if (band.height > 0) {
        GSO_TRY(write_band(upload, basis, formats.blocks, band));
    }
    if (band.height < rows_left) {
        progress->row += band.height;
    } else if (band.level + 1 < basis->shape.level_count) {
        progress->level++;
        progress->row = 0;
    } else {
        finish_texture(progress);
    }
    return GSO_OK;
}

gso_result gso_continue_texture(gso_uploader *upload)
{
    const gso_gltf_texture *source = &upload->gltf->textures[upload->model->progress.texture];
    return source->basis ? continue_basis(upload, source) : continue_pixels(upload, source);
}
