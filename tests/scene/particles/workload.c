/* Emitters, a line and a trail, which last from run to run. Each run replaces one emitter. */
#include "workload.h"

enum {
    SCENE,
    TARGET,
    SMOKE,
    SPARKS,
    LINE,
    TRAIL
};

static gso_result result_of(const gso_context *ctx, uint64_t id)
{
    return id ? GSO_OK : gso_last_error(ctx)->code;
}

static gso_node node_of(const uint64_t handles[WORKLOAD_HANDLE_COUNT], int index)
{
    return (gso_node){handles[index], {handles[SCENE]}};
}

static gso_result create(gso_context *ctx, uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    static const gso_vec3 corners[] = {{-1, 0, 0}, {0, 1, 0}, {1, 0, 1}};
    const gso_emitter_desc smoke = {
        .size = {0.8f}, .raggedness = 1, .prewarm = 1, .soft_distance = GSO_GIVEN(0)};
    const gso_scene scene = gso_scene_create(ctx, NULL);
    handles[SCENE] = scene.id;
    handles[TARGET] = scene.id ? gso_target_create(ctx, &(gso_target_desc){64, 64}).id : 0;
    gso_result result = result_of(ctx, handles[TARGET]);
    for (int index = SMOKE; index <= TRAIL && result == GSO_OK; index++) {
        handles[index] = gso_node_create(ctx, scene, NULL).id;
        result = result_of(ctx, handles[index]);
    }
    const gso_polyline_desc line = {corners, 3, .width = 0.2f,
                                    .transparency = GSO_TRANSPARENCY_BLEND};
    result = result ? result : gso_node_set_emitter(ctx, node_of(handles, SMOKE), &smoke);
    result = result ? result : gso_node_set_polyline(ctx, node_of(handles, LINE), &line);
    result =
        result ? result
               : gso_node_set_trail(ctx, node_of(handles, TRAIL), &(gso_trail_desc){.width = 0.4f});
    for (int step = 0; step < 3 && result == GSO_OK; step++) {
        const gso_vec3 place = {(float)step - 1, -0.3f * (float)(step * step), 0};
        result = gso_node_set_position(ctx, node_of(handles, TRAIL), place);
        result = result ? result : gso_scene_advance(ctx, scene, 0.25);
    }
    return result;
}

static gso_result run(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT],
                      uint8_t output[WORKLOAD_OUTPUT_SIZE])
{
    const gso_emitter_desc sparks = {.seed = 5,
                                     .direction = {1, 0, 0},
                                     .color = {{1, 0.5f, 0, 1}},
                                     .raggedness = 1,
                                     .prewarm = 1,
                                     .soft_distance = GSO_GIVEN(0)};
    const gso_render_desc desc = {.target = {handles[TARGET]}, .camera.eye = {0, 0, 5}};
    gso_result result = gso_node_set_emitter(ctx, node_of(handles, SPARKS), &sparks);
    result = result ? result : gso_scene_render(ctx, (gso_scene){handles[SCENE]}, &desc);
    return result ? result : gso_target_read(ctx, desc.target, output, WORKLOAD_OUTPUT_SIZE);
}

const workload particles_workload = {"particles", create, run};
