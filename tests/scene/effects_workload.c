/* The yard of effects, with outlines, blending in no order and occlusion culling. */
#include "effects_yard.h"
#include "workload.h"

enum {
    SCENE,
    TARGET,
    HISTORY,
    OUTLINED
};

static gso_result create(gso_context *ctx, uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    handles[SCENE] = gso_scene_create(ctx, NULL).id;
    handles[TARGET] = handles[SCENE] ? gso_target_create(ctx, &(gso_target_desc){64, 64}).id : 0;
    handles[HISTORY] = handles[TARGET] ? gso_history_create(ctx, NULL).id : 0;
    if (!handles[HISTORY]) {
        return gso_last_error(ctx)->code;
    }
    gso_node nodes[YARD_EXHIBITS] = {0};
    const gso_result result = effects_yard_build(ctx, (gso_scene){handles[SCENE]}, nodes);
    handles[OUTLINED] = nodes[0].id;
    return result;
}

static gso_result run(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT],
                      uint8_t output[WORKLOAD_OUTPUT_SIZE])
{
    const gso_scene scene = {handles[SCENE]};
    const gso_render_desc desc = {
        .target = {handles[TARGET]},
        .camera = {.eye = {0, 7, 9}},
        .shadows.resolution = 64,
        .background_color = {0.3f, 0.4f, 0.5f, 1},
        .outlines = &(gso_outline){&(gso_node){handles[OUTLINED], scene}, 1},
        .outline_count = 1,
        .history = {handles[HISTORY]},
        .order_independent = gso_context_capabilities(ctx)->half_float_targets,
        .occlusion_culling = true,
    };
    const gso_result result = gso_scene_render(ctx, scene, &desc);
    return result ? result : gso_target_read(ctx, desc.target, output, WORKLOAD_OUTPUT_SIZE);
}

const workload effects_workload = {"effects", create, run};
