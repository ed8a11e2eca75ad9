/* Data outputs of a moving node, a pick by them, and an accumulated picture. */
#include "workload.h"

enum {
    SCENE,
    NODE,
    TARGET,
    HISTORY,
    FIRST_OUTPUT,
    OUTPUT_COUNT = 4,
    SIDE = 16
};

static gso_result create(gso_context *ctx, uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    static const gso_format formats[OUTPUT_COUNT] = {GSO_FORMAT_R32F, GSO_FORMAT_R32UI,
                                                     GSO_FORMAT_RGBA32F, GSO_FORMAT_RG32F};
    const gso_scene scene = gso_scene_create(ctx, NULL);
    gso_node_desc node = {0};
    handles[SCENE] = scene.id;
    node.mesh.id = scene.id ? gso_mesh_create_shape(ctx, NULL).id : 0;
    node.material.id =
        node.mesh.id ? gso_material_create(ctx, &(gso_material_desc){GSO_SHADING_UNLIT}).id : 0;
    handles[NODE] = node.material.id ? gso_node_create(ctx, scene, &node).id : 0;
    handles[TARGET] = handles[NODE] ? gso_target_create(ctx, &(gso_target_desc){SIDE, SIDE}).id : 0;
    handles[HISTORY] = handles[TARGET] ? gso_history_create(ctx, NULL).id : 0;
    for (int index = 0; index < OUTPUT_COUNT && handles[FIRST_OUTPUT + index - 1]; index++) {
        const gso_texture_desc output = {GSO_TEXTURE_2D, formats[index], SIDE, SIDE};
        handles[FIRST_OUTPUT + index] = gso_texture_create(ctx, &output).id;
    }
    return handles[FIRST_OUTPUT + OUTPUT_COUNT - 1] ? GSO_OK : gso_last_error(ctx)->code;
}

static gso_result read_all(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT],
                           uint8_t *output)
{
    static const size_t sizes[OUTPUT_COUNT] = {4, 4, 16, 8};
    gso_result result = GSO_OK;
    for (int index = 0; index < OUTPUT_COUNT && result == GSO_OK; index++) {
        const size_t size = sizes[index] * SIDE * SIDE;
        result = gso_texture_read(ctx, (gso_texture){handles[FIRST_OUTPUT + index]}, output, size);
        output += size;
    }
    const gso_target target = {handles[TARGET]};
    return result ? result : gso_target_read(ctx, target, output, (size_t)4 * SIDE * SIDE);
}

static gso_result run(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT],
                      uint8_t output[WORKLOAD_OUTPUT_SIZE])
{
    const gso_scene scene = {handles[SCENE]};
    const uint64_t *ids = handles + FIRST_OUTPUT;
    const gso_render_desc desc = {
        .target = {handles[TARGET]},
        .camera.eye = {1, 1, 2},
        .data_outputs = &(gso_data_outputs){{ids[0]}, {ids[1]}, {ids[2]}, {ids[3]}},
        .history = {handles[HISTORY]},
        .antialiasing = &(gso_antialiasing){.fxaa = true, .accumulated_samples = 2},
    };
    gso_result result = gso_history_reset(ctx, desc.history);
    for (int frame = 0; frame < 2 && result == GSO_OK; frame++) {
        const gso_vec3 place = {0.2f * (float)frame, 0, 0};
        result = gso_node_set_position(ctx, (gso_node){handles[NODE], scene}, place);
        result = result ? result : gso_scene_render(ctx, scene, &desc);
    }
    gso_pick pick = {0};
    result = result ? result
                    : gso_scene_pick_pixel(ctx, scene, &desc.camera, (gso_vec2){SIDE, SIDE},
                                           (gso_vec2){8, 8}, &pick);
    output[WORKLOAD_OUTPUT_SIZE - 1] = (uint8_t)(50 * pick.distance);
    return result ? result : read_all(ctx, handles, output);
}

const workload data_workload = {"data", create, run};
