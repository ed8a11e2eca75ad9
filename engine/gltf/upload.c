/* Moving a model to the GPU a budget at a time. After a failure it can go on from where it was. */
#include "gltf/model.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/assets/mesh.h"

#include <gesso/capabilities.h>

typedef struct uploader {
    gso_context *ctx;
    gso_model_data *model;
    const gso_gltf *gltf;
    size_t left;
    bool started; /* something has been uploaded in this call */
} uploader;

/* Takes up to `count` pieces off the budget. A call always gets one, so that it makes progress. */
static size_t take_pieces(uploader *upload, size_t count, size_t piece_size)
{
    const size_t affordable = gso_max_size(upload->left / piece_size, !upload->started);
    const size_t taken = gso_min_size(count, affordable);
    upload->left =
        taken == count ? upload->left - gso_min_size(taken * piece_size, upload->left) : 0;
    upload->started = true;
    return taken;
}

static int shrunk_side(int side, int longest, int limit)
{
    return gso_max_int((int)(((int64_t)side * limit + longest / 2) / longest), 1);
}

static gso_result shrink_if_needed(const uploader *upload, const gso_gltf_texture *texture)
{
    const gso_image *image = &texture->image;
    const int device_limit = gso_context_capabilities(upload->ctx)->max_texture_size;
    const int asked = upload->model->desc.max_texture_size;
    const int limit = asked > 0 ? gso_min_int(asked, device_limit) : device_limit;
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
    if (gso_image_convert(image, &desc, shrunk, &error) != GSO_OK) {
        return gso_object_fail(upload->ctx, upload->model, error.code, "%s", error.message);
    }
    gso_context_log(upload->ctx, GSO_LOG_WARNING,
                    "model \"%s\": \"%s\" is %dx%d, past the limit of %d, so it is shrunk to %dx%d",
                    gso_object_label(upload->model), texture->label, image->width, image->height,
                    limit, desc.width, desc.height);
    return GSO_OK;
}

static gso_texture create_texture(const uploader *upload, const gso_image *image, const char *label)
{
    const gso_texture_desc desc = {
        .format =
            image->color_space == GSO_COLOR_SPACE_SRGB ? GSO_FORMAT_RGBA8_SRGB : GSO_FORMAT_RGBA8,
        .width = image->width,
        .height = image->height,
        .level_count = GSO_ALL_LEVELS,
        .color_space = image->color_space,
        .uninitialized = true,
        .keep_copy = !upload->model->desc.no_texture_copies,
        .label = label,
        .internal = true,
    };
    return gso_texture_create(upload->ctx, &desc);
}

static gso_result continue_texture(uploader *upload)
{
    gso_model_progress *progress = &upload->model->progress;
    const gso_gltf_texture *source = &upload->gltf->textures[progress->texture];
    GSO_TRY(shrink_if_needed(upload, source));
    const gso_image *image = progress->shrunk.pixels ? &progress->shrunk : &source->image;
    gso_texture *texture = &upload->model->textures[progress->texture];
    if (!texture->id) {
        *texture = create_texture(upload, image, source->label);
        GSO_TRY(gso_scene_created(upload->ctx, texture->id));
    }
    const size_t row_size = (size_t)image->width * 4;
    const size_t rows = take_pieces(upload, (size_t)(image->height - progress->row), row_size);
    if (rows > 0) {
        const gso_texture_region region = {.y = progress->row, .height = (int)rows};
        const char *pixels = (const char *)image->pixels + (size_t)progress->row * row_size;
        GSO_TRY(gso_texture_write_region(upload->ctx, *texture, &region, pixels, rows * row_size));
        progress->row += (int)rows;
    }
    if (progress->row == image->height) {
        GSO_TRY(gso_texture_generate_mipmaps(upload->ctx, *texture));
        gso_image_free(&progress->shrunk);
        progress->row = 0;
        progress->texture++;
    }
    return GSO_OK;
}

static gso_result continue_material(uploader *upload)
{
    if (take_pieces(upload, 1, sizeof(gso_material_block)) == 0) {
        return GSO_OK;
    }
    gso_model_data *model = upload->model;
    const gso_gltf_material *source = &upload->gltf->materials[model->progress.material];
    gso_material_desc desc = source->desc;
    desc.internal = true;
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        if (source->textures[map] != GSO_GLTF_NONE) {
            gso_material_desc_map(&desc, map)->texture = model->textures[source->textures[map]];
            gso_material_desc_map(&desc, map)->sampler = model->samplers[source->samplers[map]];
        }
    }
    const gso_material material = gso_material_create(upload->ctx, &desc);
    GSO_TRY(gso_scene_created(upload->ctx, material.id));
    model->materials[model->progress.material++].id = gso_object_lend(upload->ctx, material.id);
    return GSO_OK;
}

static gso_result continue_mesh(uploader *upload)
{
    const int index = upload->model->progress.mesh;
    gso_mesh *handle = &upload->model->meshes[index];
    if (!handle->id) {
        gso_mesh_desc desc = upload->gltf->meshes[index];
        desc.internal = true;
        *handle = gso_mesh_create_deferred(upload->ctx, &desc);
        GSO_TRY(gso_scene_created(upload->ctx, handle->id));
    }
    gso_mesh_data *mesh = gso_object_get(upload->ctx, &gso_mesh_type, handle->id);
    mesh->source = (size_t)index;
    const size_t before = mesh->uploaded;
    GSO_TRY(gso_mesh_upload(upload->ctx, mesh, &upload->left));
    if (!upload->started && mesh->uploaded == before) {
        size_t one_step = GSO_MESH_UPLOAD_STEP;
        GSO_TRY(gso_mesh_upload(upload->ctx, mesh, &one_step));
    }
    upload->started = true;
    upload->model->progress.mesh += gso_mesh_is_uploaded(mesh);
    return GSO_OK;
}

gso_result gso_model_continue_upload(gso_context *ctx, gso_model_data *model, size_t budget)
{
    GSO_TRY(gso_context_check(ctx));
    uploader upload = {ctx, model, model->desc.gltf, budget};
    const gso_model_progress *progress = &model->progress;
    while (upload.left > 0 && progress->texture < model->texture_count) {
        GSO_TRY(continue_texture(&upload));
    }
    while (upload.left > 0 && progress->material < model->material_count) {
        GSO_TRY(continue_material(&upload));
    }
    while (upload.left > 0 && progress->mesh < model->mesh_count) {
        GSO_TRY(continue_mesh(&upload));
    }
    if (progress->material == model->material_count && progress->mesh == model->mesh_count) {
        model->desc.gltf = NULL;
    }
    return GSO_OK;
}
