#include "scene/assets/material.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/assets/assets.h"

#include <gesso/capabilities.h>

#include <string.h>

size_t gso_material_row_size(const gso_context *ctx)
{
    return gso_round_up(sizeof(gso_material_block),
                        gso_context_capabilities(ctx)->uniform_offset_alignment);
}

gso_buffer_range gso_material_block_range(const gso_context *ctx, const gso_material_data *material)
{
    return (gso_buffer_range){material->table->buffer.handle,
                              material->row.first * gso_material_row_size(ctx),
                              sizeof(gso_material_block)};
}

static gso_result write_block(gso_context *ctx, const gso_material_data *material,
                              const gso_material_block *block)
{
    GSO_TRY(gso_growing_buffer_extend(
        ctx, &material->table->buffer, GSO_BUFFER_UNIFORM | GSO_BUFFER_STORAGE,
        material->table->rows.end * gso_material_row_size(ctx), "scene materials"));
    const gso_buffer_range range = gso_material_block_range(ctx, material);
    return gso_buffer_write(ctx, range.buffer, range.offset, block, sizeof *block);
}

static gso_result restore_material(gso_context *ctx, void *data)
{
    const gso_material_data *material = data;
    return write_block(ctx, material, &material->block);
}

static void destroy_material(gso_context *ctx, void *data)
{
    gso_material_data *material = data;
    gso_material_table *table = material->table;
    gso_list_remove(&table->with_glsl, &material->in_table);
    gso_list_remove(&table->changed, &material->in_changed);
    gso_material_state_free(ctx, &material->state);
    gso_ranges_release(&table->rows, &material->row);
    if (table->rows.live_count == 0) {
        gso_ranges_free(ctx, &table->rows);
        gso_growing_buffer_free(ctx, &table->buffer);
    }
}

const gso_object_type gso_material_type = {
    .name = "material",
    .size = sizeof(gso_material_data),
    .destroy = destroy_material,
    .restore_early = restore_material,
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
    if (gso_material_has_functions(&state->features)) {
        GSO_TRY(gso_material_try_functions(ctx, state));
    }
    GSO_TRY(write_block(ctx, material, &block));
    material->block = block;
    return GSO_OK;
}

static gso_result replace_state(gso_context *ctx, gso_material_data *material,
                                const gso_material_desc *desc)
{
    gso_material_state state = {.varying = material->state.varying};
    const gso_result result = build_and_upload(ctx, material, desc, &state);
    if (result != GSO_OK) {
        gso_material_state_free(ctx, &state);
        return name_failure(ctx, material, result);
    }
    const gso_material_state *old = &material->state;
    const bool drawn_alike = memcmp(&state.features, &old->features, sizeof state.features) == 0 &&
                             state.desc.bounds_margin == old->desc.bounds_margin &&
                             state.desc.depth_bias == old->desc.depth_bias;
    gso_material_state_free(ctx, &material->state);
    material->state = state;
    material->state.desc.label = gso_object_label(material);
    material->state.desc.internal = false;
    material->revision++;
    gso_list_remove(&material->table->with_glsl, &material->in_table);
    if (gso_material_has_functions(&state.features)) {
        gso_list_append(&material->table->with_glsl, &material->in_table);
    }
    if (!drawn_alike) {
        gso_watchers_notify(&material->watchers);
    }
    return GSO_OK;
}

static bool is_initialised(const gso_material_desc *desc)
{
    return GSO_FLAGGED_DESC_IS_VALID(desc) &&
           gso_is_zeroed(desc->reserved_bytes, sizeof desc->reserved_bytes);
}

static gso_material create(gso_context *ctx, const gso_material_desc *desc, unsigned varying,
                           const gso_material_data *original)
{
    gso_material handle = {0};
    gso_assets *assets = gso_assets_get(ctx);
    gso_material_data *material =
        assets ? gso_object_create(ctx, &gso_material_type, desc->label, desc->internal, &handle.id)
               : NULL;
    if (!material) {
        return (gso_material){0};
    }
    material->serial = original ? original->serial : assets->material_count++;
    material->state.varying = varying;
    material->table = &assets->materials;
    if (gso_ranges_acquire(ctx, &material->table->rows, 1, &material->row) != GSO_OK ||
        replace_state(ctx, material, desc) != GSO_OK) {
        gso_material_destroy(ctx, handle);
        return (gso_material){0};
    }
    return handle;
}

gso_material gso_material_create(gso_context *ctx, const gso_material_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_material_desc);
    if (!is_initialised(desc)) {
        GSO_BAD_ARGUMENT(ctx, desc);
        return (gso_material){0};
    }
    return create(ctx, desc, 0, NULL);
}

gso_material gso_material_copy_to_vary(gso_context *ctx, gso_material original, unsigned varying)
{
    const gso_material_data *data = gso_object_get(ctx, &gso_material_type, original.id);
    if (!data) {
        return (gso_material){0};
    }
    gso_material_desc desc = data->state.desc;
    desc.internal = true;
    return create(ctx, &desc, varying, data);
}

void gso_material_numbers_changed(gso_material_data *material)
{
    if (!material->in_changed.previous) {
        gso_list_append(&material->table->changed, &material->in_changed);
    }
}

gso_result gso_materials_upload_changes(gso_context *ctx)
{
    gso_assets *assets = gso_assets_get(ctx);
    if (!assets) {
        return gso_scene_last_result(ctx);
    }
    gso_list *changed = &assets->materials.changed;
    while (changed->first) {
        gso_material_data *material = GSO_LIST_ITEM(changed->first, gso_material_data, in_changed);
        gso_material_refresh_block(&material->state, &material->block);
        material->revision++;
        GSO_TRY(write_block(ctx, material, &material->block));
        gso_list_remove(changed, &material->in_changed);
    }
    return GSO_OK;
}

gso_result gso_material_update(gso_context *ctx, gso_material material,
                               const gso_material_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_material_desc);
    gso_material_data *data = gso_object_get(ctx, &gso_material_type, material.id);
    if (!data) {
        return gso_scene_last_result(ctx);
    }
    return is_initialised(desc) ? replace_state(ctx, data, desc) : GSO_BAD_ARGUMENT(ctx, desc);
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
    data->revision++;
    uint32_t tags[GSO_COUNT(data->block.binding_tags)];
    memcpy(tags, data->block.binding_tags, sizeof tags);
    GSO_TRY(name_failure(ctx, data, gso_material_rebind(ctx, &data->state, binding, &data->block)));
    const bool same_tags = memcmp(tags, data->block.binding_tags, sizeof tags) == 0;
    return same_tags ? GSO_OK : write_block(ctx, data, &data->block);
}

gso_result gso_material_set_soft_distance(gso_context *ctx, gso_material_data *material,
                                          float distance)
{
    if (material->block.soft_distance == distance) {
        return GSO_OK;
    }
    material->block.soft_distance = distance;
    return write_block(ctx, material, &material->block);
}

gso_result gso_material_destroy(gso_context *ctx, gso_material material)
{
    return gso_object_destroy(ctx, &gso_material_type, material.id);
}
