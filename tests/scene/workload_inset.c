#include "workload_inset.h"

enum {
    SCENE,
    NODE,
    HISTORY,
    LUT,
    IDS
};

gso_result inset_create(gso_context *ctx, uint64_t handles[INSET_HANDLE_COUNT])
{
    static const gso_vec3 warmer[] = {{0.1f, 0, 0}, {1, 1, 0.9f}};
    const gso_scene scene = gso_scene_create(ctx, NULL);
    gso_node_desc node = {0};
    handles[SCENE] = scene.id;
    node.mesh.id = scene.id ? gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){0}).id : 0;
    node.material.id =
        node.mesh.id ? gso_material_create(ctx, &(gso_material_desc){GSO_SHADING_UNLIT}).id : 0;
    handles[NODE] = node.material.id ? gso_node_create(ctx, scene, &node).id : 0;
    handles[HISTORY] = handles[NODE] ? gso_history_create(ctx, NULL).id : 0;
    handles[LUT] = handles[HISTORY]
                       ? gso_lut_create(ctx, &(gso_lut_desc){.entries = warmer, .size = 2}).id
                       : 0;
    const gso_texture_desc ids = {.format = GSO_FORMAT_R32UI, .width = 4, .height = 4};
    handles[IDS] = handles[LUT] ? gso_texture_create(ctx, &ids).id : 0;
    return handles[IDS] ? GSO_OK : gso_last_error(ctx)->code;
}

gso_result inset_draw(gso_context *ctx, const uint64_t handles[INSET_HANDLE_COUNT],
                      gso_target target)
{
    if (!gso_context_capabilities(ctx)->half_float_targets) {
        return GSO_OK;
    }
    const gso_scene scene = {handles[SCENE]};
    const gso_node node = {.scene = scene, .id = handles[NODE]};
    const gso_render_desc desc = {
        .target = target,
        .area = {0, 0, 12, 12},
        .camera.eye = {0, 0, 3},
        .background_color = {0, 0, 0, 1},
        .samples = 4,
        .antialiasing = &(gso_antialiasing){.temporal = true},
        .effects =
            &(gso_camera_effects){
                &(gso_bloom){0}, &(gso_depth_of_field){0}, &(gso_auto_exposure){0}, {handles[LUT]}},
        .history = {handles[HISTORY]},
    };
    gso_result result = gso_history_reset(ctx, desc.history);
    for (int frame = 0; frame < 2 && result == GSO_OK; frame++) {
        result = gso_node_set_position(ctx, node, (gso_vec3){0.1f * (float)frame, 0, 0});
        result = result ? result : gso_scene_render(ctx, scene, &desc);
    }
    const gso_render_desc ids = {.data_outputs = &(gso_data_outputs){.ids = {handles[IDS]}}};
    return result ? result : gso_scene_render(ctx, scene, &ids);
}
