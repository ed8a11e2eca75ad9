/* Moving a model to the GPU a budget at a time. After a failure it can go on from where it was. */
#include "gltf/upload.h"

#include "base/error.h"
#include "scene/assets/mesh.h"

static gso_result continue_material(gso_uploader *upload)
{
    if (gso_take_pieces(upload, 1, sizeof(gso_material_block)) == 0) {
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

static gso_result continue_mesh(gso_uploader *upload)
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
    gso_uploader upload = {ctx, model, model->desc.gltf, budget};
    const gso_model_progress *progress = &model->progress;
    while (upload.left > 0 && progress->texture < model->texture_count) {
        GSO_TRY(gso_continue_texture(&upload));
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
