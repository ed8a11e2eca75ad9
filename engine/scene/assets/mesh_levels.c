#include "scene/assets/mesh_levels.h"

#include "base/error.h"
#include "base/memory.h"

bool gso_mesh_can_stand_in(const gso_mesh_data *level, const gso_mesh_data *full)
{
    return level->layout.joint_count <= full->layout.joint_count &&
           (level->layout.morph_count == 0 ||
            level->layout.morph_count == full->layout.morph_count);
}

void gso_mesh_levels_free(gso_context *ctx, gso_mesh_levels *levels)
{
    for (int i = 0; levels && i < levels->count; i++) {
        gso_mesh_level *level = &levels->items[i];
        if (level->mesh) {
            gso_list_remove(&level->mesh->watchers, &level->mesh_watcher.link);
        }
        if (level->material) {
            gso_list_remove(&level->material->watchers, &level->material_watcher.link);
        }
        gso_object_destroy_lent(ctx, level->held.mesh.id);
        gso_object_destroy_lent(ctx, level->held.material.id);
    }
    gso_scene_free(ctx, levels);
}

static void pass_on_change(void *user)
{
    const gso_mesh_data *full = user;
    gso_watchers_notify(&full->watchers);
}

/* A level that had levels could lead back to the full mesh, and neither would ever be freed. */
static gso_result hold_mesh(gso_context *ctx, gso_mesh_data *full, gso_mesh mesh,
                            gso_mesh_level *level)
{
    level->mesh = gso_object_get(ctx, &gso_mesh_type, mesh.id);
    if (!level->mesh || level->mesh == full) {
        return level->mesh ? GSO_OK : gso_scene_last_result(ctx);
    }
    if (level->mesh->levels || !gso_mesh_can_stand_in(level->mesh, full)) {
        return gso_object_fail(ctx, full, GSO_ERROR_INVALID_ARGUMENT,
                               "its level of detail \"%s\" has levels of its own, more joints, or "
                               "other morph targets",
                               gso_object_label(level->mesh));
    }
    level->held.mesh.id = gso_object_lend(ctx, gso_object_share(ctx, &gso_mesh_type, mesh.id));
    level->mesh_watcher = (gso_watcher){.changed = pass_on_change, .user = full};
    gso_list_append(&level->mesh->watchers, &level->mesh_watcher.link);
    return gso_scene_created(ctx, level->held.mesh.id);
}

static gso_result hold_material(gso_context *ctx, gso_mesh_data *full, gso_material material,
                                gso_mesh_level *level)
{
    level->material = gso_object_get(ctx, &gso_material_type, material.id);
    if (!level->material) {
        return gso_scene_last_result(ctx);
    }
    level->held.material.id =
        gso_object_lend(ctx, gso_object_share(ctx, &gso_material_type, material.id));
    level->material_watcher = (gso_watcher){.changed = pass_on_change, .user = full};
    gso_list_append(&level->material->watchers, &level->material_watcher.link);
    return gso_scene_created(ctx, level->held.material.id);
}

static gso_result fill_levels(gso_context *ctx, gso_mesh_data *full, const gso_lod *lods, int count,
                              gso_mesh_levels *levels)
{
    float above = INFINITY;
    for (int i = 0; i < count; i++) {
        const gso_lod *lod = &lods[i];
        if (!GSO_DESC_IS_VALID(lod) || !(lod->pixels > 0.0f && lod->pixels < above)) {
            return gso_object_fail(ctx, full, GSO_ERROR_INVALID_ARGUMENT,
                                   "level of detail %d is not initialised, or its pixels (%g) are "
                                   "not above 0 and below those of the one before",
                                   i, (double)lod->pixels);
        }
        gso_mesh_level *level = &levels->items[levels->count++];
        level->held.pixels = above = lod->pixels;
        GSO_TRY(lod->mesh.id ? hold_mesh(ctx, full, lod->mesh, level) : GSO_OK);
        GSO_TRY(lod->material.id ? hold_material(ctx, full, lod->material, level) : GSO_OK);
    }
    return GSO_OK;
}

gso_result gso_mesh_set_lods(gso_context *ctx, gso_mesh mesh, const gso_lod *lods, int count)
{
    gso_mesh_data *full = gso_object_get(ctx, &gso_mesh_type, mesh.id);
    if (!full) {
        return gso_scene_last_result(ctx);
    }
    if ((unsigned)count > GSO_MAX_LODS || (count > 0 && !lods)) {
        return gso_object_fail(ctx, full, GSO_ERROR_INVALID_ARGUMENT,
                               "it is given %d levels of detail: that needs `lods`, and at most %d",
                               count, GSO_MAX_LODS);
    }
    gso_mesh_levels *levels = NULL;
    if (count > 0) {
        levels = gso_allocate_zeroed(gso_context_allocator(ctx), 1, sizeof *levels);
        const gso_result result =
            levels ? fill_levels(ctx, full, lods, count, levels) : gso_scene_out_of_memory(ctx);
        if (result != GSO_OK) {
            gso_mesh_levels_free(ctx, levels);
            return result;
        }
    }
    gso_mesh_levels_free(ctx, full->levels);
    full->levels = levels;
    gso_watchers_notify(&full->watchers);
    return GSO_OK;
}

gso_result gso_mesh_get_lods(gso_context *ctx, gso_mesh mesh, gso_lod lods[GSO_MAX_LODS],
                             int *count)
{
    const gso_mesh_data *full = gso_object_get(ctx, &gso_mesh_type, mesh.id);
    if (!full) {
        return gso_scene_last_result(ctx);
    }
    if (!lods || !count) {
        return lods ? GSO_BAD_ARGUMENT(ctx, count) : GSO_BAD_ARGUMENT(ctx, lods);
    }
    *count = full->levels ? full->levels->count : 0;
    for (int i = 0; full->levels && i < full->levels->count; i++) {
        lods[i] = full->levels->items[i].held;
        lods[i].mesh = full->levels->items[i].mesh == full ? mesh : lods[i].mesh;
    }
    return GSO_OK;
}
