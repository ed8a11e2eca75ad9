#include "scene/material.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/shared.h"
#include "scene/storage.h"
#include "scene/variants.h"

#include <gesso/context.h>

static void destroy_material(gso_context *ctx, void *data)
{
    gso_material_data *material = data;
    gso_material_state_free(ctx, &material->state);
    gso_buffer_destroy(ctx, material->block);
}

const gso_object_type gso_material_type = {
    .name = "material",
    .size = sizeof(gso_material_data),
    .destroy = destroy_material,
};

/* Puts the material's name before the message of a failure. */
static gso_result name_failure(gso_context *ctx, const gso_material_data *material,
                               gso_result result)
{
    return result == GSO_OK
               ? GSO_OK
               : gso_object_fail(ctx, material, result, "%s", gso_last_error(ctx)->message);
}

static gso_result build_and_upload(gso_context *ctx, gso_material_data *material,
                                   const gso_material_desc *desc, gso_material_state *state)
{
    gso_material_block block;
    GSO_TRY(gso_material_state_build(ctx, desc, state, &block));
    if (state->features.has_surface) {
        GSO_TRY(gso_variants_check_surface(ctx, state));
    }
    if (material->block.id) {
        return gso_buffer_write(ctx, material->block, 0, &block, sizeof block);
    }
    material->block = gso_buffer_create(ctx, &(gso_buffer_desc){
                                                 .usage = GSO_BUFFER_UNIFORM,
                                                 .size = sizeof block,
                                                 .data = &block,
                                                 .keep_copy = true,
                                                 .label = gso_object_label(material),
                                                 .internal = true,
                                             });
    return material->block.id ? GSO_OK : gso_scene_last_result(ctx);
}

static gso_result replace_state(gso_context *ctx, gso_material_data *material,
                                const gso_material_desc *desc)
{
    gso_material_state state = {0};
    const gso_result result = build_and_upload(ctx, material, desc, &state);
    gso_material_state_free(ctx, result == GSO_OK ? &material->state : &state);
    if (result == GSO_OK) {
        material->state = state;
        material->state.desc.label = gso_object_label(material);
        material->state.desc.internal = false;
    }
    return name_failure(ctx, material, result);
}

gso_material gso_material_create(gso_context *ctx, const gso_material_desc *desc)
{
    if (!GSO_DESC_IS_VALID(desc)) {
        GSO_BAD_ARGUMENT(ctx, desc);
        return (gso_material){0};
    }
    gso_material handle = {0};
    gso_shared *shared = gso_shared_get(ctx);
    gso_material_data *material =
        shared ? gso_object_create(ctx, &gso_material_type, desc->label, desc->internal, &handle.id)
               : NULL;
    if (!material) {
        return (gso_material){0};
    }
    material->serial = shared->material_count++;
    if (replace_state(ctx, material, desc) != GSO_OK) {
        gso_material_destroy(ctx, handle);
        return (gso_material){0};
    }
    return handle;
}

gso_result gso_material_update(gso_context *ctx, gso_material material,
                               const gso_material_desc *desc)
{
    gso_material_data *data = gso_object_get(ctx, &gso_material_type, material.id);
    if (!data) {
        return gso_scene_last_result(ctx);
    }
    return GSO_DESC_IS_VALID(desc) ? replace_state(ctx, data, desc) : GSO_BAD_ARGUMENT(ctx, desc);
}

gso_result gso_material_get_desc(gso_context *ctx, gso_material material, gso_material_desc *desc)
{
    const gso_material_data *data = gso_object_get(ctx, &gso_material_type, material.id);
    if (!data) {
        return gso_scene_last_result(ctx);
    }
    if (!desc) {
        return GSO_BAD_ARGUMENT(ctx, desc);
    }
    *desc = data->state.desc;
    return GSO_OK;
}

gso_result gso_material_set_binding(gso_context *ctx, gso_material material, gso_binding binding)
{
    gso_material_data *data = gso_object_get(ctx, &gso_material_type, material.id);
    if (!data) {
        return gso_scene_last_result(ctx);
    }
    return name_failure(ctx, data, gso_material_state_rebind(ctx, &data->state, binding));
}

gso_result gso_material_destroy(gso_context *ctx, gso_material material)
{
    return gso_object_destroy(ctx, &gso_material_type, material.id);
}
