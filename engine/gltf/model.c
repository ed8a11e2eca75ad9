/* Models as objects, and what they can be asked. */
#include "gltf/model.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/animation/keyframes.h"
#include "scene/simplify/simplifier.h"
#include "scene/storage.h"

#include <stdio.h>
#include <string.h>

static void destroy_model(gso_context *ctx, void *data)
{
    gso_model_data *model = data;
    for (int i = 0; i < model->mesh_count; i++) {
        gso_mesh_destroy(ctx, model->meshes[i]);
    }
    for (int i = 0; i < model->material_count; i++) {
        gso_object_destroy_lent(ctx, model->materials[i].id);
    }
    for (int i = 0; i < model->texture_count; i++) {
        gso_texture_destroy(ctx, model->textures[i]);
    }
    for (int i = 0; i < model->sampler_count; i++) {
        gso_sampler_destroy(ctx, model->samplers[i]);
    }
    for (int i = 0; i < model->animation_count; i++) {
        gso_object_destroy_lent(ctx, model->animations[i].id);
    }
    gso_image_free(&model->progress.shrunk);
    gso_object_destroy(ctx, &gso_shared_catalog_type, model->catalog);
    gso_arena_free(&model->arena);
}

static const gso_object_type model_type = {
    .name = "model",
    .size = sizeof(gso_model_data),
    .destroy = destroy_model,
};

gso_result gso_model_resolve(gso_context *ctx, gso_model model, gso_model_data **data)
{
    *data = gso_object_get(ctx, &model_type, model.id);
    return *data ? GSO_OK : gso_scene_last_result(ctx);
}

gso_result gso_model_resolve_complete(gso_context *ctx, gso_model model, gso_model_data **data)
{
    GSO_TRY(gso_model_resolve(ctx, model, data));
    return (*data)->desc.gltf ? gso_object_fail(ctx, *data, GSO_ERROR_INVALID_STATE,
                                                "gso_model_upload() has not completed it yet")
                              : GSO_OK;
}

static gso_result allocate_handles(gso_context *ctx, gso_model_data *model, const gso_gltf *gltf)
{
    gso_arena *arena = &model->arena;
    arena->allocator = *gso_context_allocator(ctx);
    model->textures = gso_arena_allocate(arena, (size_t)gltf->texture_count, sizeof(gso_texture));
    model->samplers = gso_arena_allocate(arena, (size_t)gltf->sampler_count, sizeof(gso_sampler));
    model->materials =
        gso_arena_allocate(arena, (size_t)gltf->material_count, sizeof(gso_material));
    model->meshes = gso_arena_allocate(arena, (size_t)gltf->blueprint.part_count, sizeof(gso_mesh));
    model->animations =
        gso_arena_allocate(arena, (size_t)gltf->animation_count, sizeof(gso_animation));
    if (!gso_blueprint_copy(arena, &gltf->blueprint, &model->blueprint)) {
        return gso_scene_out_of_memory(ctx);
    }
    model->texture_count = gltf->texture_count;
    model->sampler_count = gltf->sampler_count;
    model->material_count = gltf->material_count;
    model->mesh_count = gltf->blueprint.part_count;
    model->animation_count = gltf->animation_count;
    return GSO_OK;
}

static gso_result fill_model(gso_context *ctx, gso_model_data *model, const gso_model_desc *desc)
{
    const gso_gltf *gltf = desc->gltf;
    model->desc = *desc;
    GSO_TRY(allocate_handles(ctx, model, gltf));
    GSO_TRY(gso_catalog_share(ctx, &gltf->catalog, &model->catalog));
    for (int i = 0; i < gltf->sampler_count; i++) {
        gso_sampler_desc sampler = gltf->samplers[i];
        const bool smooth = sampler.mag_filter == GSO_FILTER_LINEAR && !sampler.no_mipmaps;
        sampler.max_anisotropy = smooth ? desc->max_anisotropy : 1;
        sampler.label = gso_object_label(model);
        sampler.internal = true;
        model->samplers[i] = gso_sampler_create(ctx, &sampler);
        GSO_TRY(gso_scene_created(ctx, model->samplers[i].id));
    }
    for (int i = 0; i < gltf->animation_count; i++) {
        gso_animation_desc animation = gltf->animations[i];
        animation.internal = true;
        model->animations[i].id = gso_object_lend(
            ctx, gso_animation_create_with_values(ctx, &animation, gltf->property_names).id);
        GSO_TRY(gso_scene_created(ctx, model->animations[i].id));
    }
    return desc->deferred ? GSO_OK : gso_model_continue_upload(ctx, model, SIZE_MAX);
}

gso_model gso_model_create(gso_context *ctx, const gso_model_desc *desc)
{
    if (!GSO_FLAGGED_DESC_IS_VALID(desc) || !desc->gltf || desc->max_texture_size < 0 ||
        desc->max_anisotropy < 0 || (unsigned)desc->basis_target > GSO_BASIS_BC1_BC3) {
        GSO_BAD_ARGUMENT(ctx, desc);
        return (gso_model){0};
    }
    gso_model handle = {0};
    gso_model_data *model = gso_object_create(
        ctx, &model_type, desc->label ? desc->label : desc->gltf->name, false, &handle.id);
    if (!model || fill_model(ctx, model, desc) != GSO_OK) {
        gso_model_destroy(ctx, handle);
        return (gso_model){0};
    }
    return handle;
}

gso_model gso_model_load(gso_context *ctx, const char *path)
{
    if (!ctx || !path) {
        GSO_BAD_ARGUMENT(ctx, path);
        return (gso_model){0};
    }
    const gso_gltf_desc file = {
        .path = path,
        .allocator = *gso_context_allocator(ctx),
        .logger = *gso_context_logger(ctx),
        .files = *gso_context_files(ctx),
    };
    gso_error error;
    gso_gltf *gltf = gso_gltf_parse(&file, &error);
    if (!gltf) {
        gso_context_fail(ctx, error.code, "%s", error.message);
        return (gso_model){0};
    }
    const gso_model model = gso_model_create(ctx, &(gso_model_desc){.gltf = gltf});
    gso_gltf_free(gltf);
    return model;
}

gso_result gso_model_upload(gso_context *ctx, gso_model model, size_t byte_budget, bool *complete)
{
    gso_model_data *data = NULL;
    GSO_TRY(gso_model_resolve(ctx, model, &data));
    if (!complete) {
        return GSO_BAD_ARGUMENT(ctx, complete);
    }
    const gso_result result =
        data->desc.gltf ? gso_model_continue_upload(ctx, data, byte_budget) : GSO_OK;
    *complete = !data->desc.gltf;
    return result;
}

gso_result gso_model_generate_lods(gso_context *ctx, gso_model model, const gso_simplify_desc *desc)
{
    gso_model_data *data = NULL;
    gso_simplify_desc settings;
    GSO_TRY(gso_model_resolve_complete(ctx, model, &data));
    GSO_TRY(gso_simplify_settings(ctx, desc, &settings));
    for (int i = 0; i < data->mesh_count; i++) {
        const gso_mesh_data *mesh = gso_object_get(ctx, &gso_mesh_type, data->meshes[i].id);
        GSO_TRY(mesh->levels ? GSO_OK : gso_mesh_simplify(ctx, data->meshes[i], &settings));
    }
    return GSO_OK;
}

gso_result gso_model_destroy(gso_context *ctx, gso_model model)
{
    return gso_object_destroy(ctx, &model_type, model.id);
}

gso_result gso_model_get_info(gso_context *ctx, gso_model model, gso_model_info *info)
{
    gso_model_data *data = NULL;
    GSO_TRY(gso_model_resolve(ctx, model, &data));
    if (!info) {
        return GSO_BAD_ARGUMENT(ctx, info);
    }
    *info = (gso_model_info){
        .scene_count = data->blueprint.scene_count,
        .default_scene = data->blueprint.default_scene,
        .animation_count = data->animation_count,
        .material_count = data->material_count - 1,
        .camera_count = data->blueprint.camera_count,
        .light_count = data->blueprint.light_count,
        .variant_count = data->blueprint.variant_count,
        .variant_names = data->blueprint.variant_names,
        .label = gso_object_label(data),
    };
    return GSO_OK;
}

gso_result gso_model_check_index(gso_context *ctx, const gso_model_data *model, const char *kind,
                                 int index, int count)
{
    return index >= 0 && index < count
               ? GSO_OK
               : gso_object_fail(ctx, model, GSO_ERROR_INVALID_ARGUMENT,
                                 "there is no %s %d: it has %d", kind, index, count);
}

static const char *animation_name(gso_context *ctx, const gso_model_data *model, int index)
{
    gso_animation_info info;
    return gso_animation_get_info(ctx, model->animations[index], &info) == GSO_OK ? info.label : "";
}

gso_result gso_model_refuse_name(gso_context *ctx, const gso_model_data *model, gso_gltf_kind kind,
                                 const char *name)
{
    const bool is_variant = kind == GSO_GLTF_VARIANT;
    const int count = is_variant ? model->blueprint.variant_count : model->animation_count;
    char names[GSO_ERROR_MESSAGE_SIZE] = "none";
    size_t length = 0;
    for (int i = 0; i < count && length < sizeof names; i++) {
        length += (size_t)snprintf(
            names + length, sizeof names - length, "%s\"%s\"", i > 0 ? ", " : "",
            is_variant ? model->blueprint.variant_names[i] : animation_name(ctx, model, i));
    }
    return gso_object_fail(ctx, model, GSO_ERROR_INVALID_ARGUMENT,
                           "there is no %s \"%s\": it has %s", is_variant ? "variant" : "animation",
                           name, names);
}

gso_animation gso_model_animation(gso_context *ctx, gso_model model, int index)
{
    gso_model_data *data = NULL;
    if (gso_model_resolve(ctx, model, &data) != GSO_OK ||
        gso_model_check_index(ctx, data, "animation", index, data->animation_count) != GSO_OK) {
        return (gso_animation){0};
    }
    return data->animations[index];
}

gso_animation gso_model_find_animation(gso_context *ctx, gso_model model, const char *name)
{
    gso_model_data *data = NULL;
    if (gso_model_resolve(ctx, model, &data) != GSO_OK) {
        return (gso_animation){0};
    }
    for (int i = 0; name && i < data->animation_count; i++) {
        if (strcmp(animation_name(ctx, data, i), name) == 0) {
            return data->animations[i];
        }
    }
    gso_model_refuse_name(ctx, data, GSO_GLTF_ANIMATION, name ? name : "");
    return (gso_animation){0};
}

gso_material gso_model_material(gso_context *ctx, gso_model model, int index)
{
    gso_model_data *data = NULL;
    if (gso_model_resolve_complete(ctx, model, &data) != GSO_OK ||
        gso_model_check_index(ctx, data, "material", index, data->material_count - 1) != GSO_OK) {
        return (gso_material){0};
    }
    return data->materials[index];
}
