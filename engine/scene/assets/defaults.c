/* The material and the environment that serve where the user gives none. */
#include "scene/assets/assets.h"

gso_material_data *gso_assets_default_material(gso_context *ctx)
{
    gso_assets *assets = gso_assets_get(ctx);
    if (assets && !assets->default_material.id) {
        assets->default_material =
            gso_material_create(ctx, &(gso_material_desc){.label = "default", .internal = true});
    }
    return assets && assets->default_material.id
               ? gso_object_get(ctx, &gso_material_type, assets->default_material.id)
               : NULL;
}

gso_result gso_assets_studio(gso_context *ctx, gso_environment *environment)
{
    gso_assets *assets = gso_assets_get(ctx);
    if (assets && !assets->studio.id) {
        assets->studio = gso_environment_create(
            ctx, &(gso_environment_desc){.label = "studio", .internal = true});
    }
    *environment = assets ? assets->studio : (gso_environment){0};
    return gso_scene_created(ctx, environment->id);
}
