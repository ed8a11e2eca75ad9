/* A scene in fog, with indirect light and every kind of reflection. */
#include "workload.h"

enum {
    SCENE,
    TARGET,
    BOUNCE_LIGHT,
    PROBE
};

static gso_result result_of(const gso_context *ctx, uint64_t id)
{
    return id ? GSO_OK : gso_last_error(ctx)->code;
}

static gso_result add_boxes(gso_context *ctx, gso_scene scene)
{
    const gso_material_desc lacquer = {.base_color = {{0.8f, 0.3f, 0.1f, 1}}, .roughness = {0.1f}};
    const gso_mesh box = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){0});
    const gso_material material = box.id ? gso_material_create(ctx, &lacquer) : (gso_material){0};
    const gso_node_desc nodes[] = {
        {.mesh = box, .material = material, .position.y = -0.25f, .scale = {4, 0.5f, 4}},
        {.mesh = box, .material = material, .position.y = 0.5f},
    };
    gso_result result = result_of(ctx, material.id);
    for (int i = 0; i < GSO_COUNT(nodes) && result == GSO_OK; i++) {
        result = result_of(ctx, gso_node_create(ctx, scene, &nodes[i]).id);
    }
    return result;
}

static gso_render_desc describe_light(const uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    return (gso_render_desc){.ambient = {{0.6f, 0.8f, 1, 1}},
                             .bounce_light = {handles[BOUNCE_LIGHT]}};
}

static gso_result create(gso_context *ctx, uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    const gso_bounce_light_desc coarse = {.spacing = 2, .ray_count = 32, .bounce_count = 2};
    const gso_scene scene = gso_scene_create(ctx, NULL);
    handles[SCENE] = scene.id;
    handles[TARGET] = scene.id ? gso_target_create(ctx, &(gso_target_desc){64, 64}).id : 0;
    handles[BOUNCE_LIGHT] = handles[TARGET] ? gso_bounce_light_create(ctx, &coarse).id : 0;
    const gso_render_desc light = describe_light(handles);
    if (!handles[BOUNCE_LIGHT] || add_boxes(ctx, scene) ||
        gso_bounce_light_bake(ctx, scene, &light, 0, NULL)) {
        return gso_last_error(ctx)->code;
    }
    handles[PROBE] =
        gso_environment_capture(ctx, scene, &light, &(gso_capture_desc){{1, 1, 1}, 16}).id;
    return result_of(ctx, handles[PROBE]);
}

/* It finishes a bake that the run before left half done, and leaves another so. */
static gso_result run(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT],
                      uint8_t output[WORKLOAD_OUTPUT_SIZE])
{
    const gso_reflection_probe probe = {{handles[PROBE]}, {1, 1, 1}, {{-2, 0, -2}, {2, 2, 2}}};
    const gso_scene scene = {handles[SCENE]};
    gso_render_desc desc = describe_light(handles);
    desc.target.id = handles[TARGET];
    desc.camera.eye = (gso_vec3){2, 1.5f, 3};
    desc.fog = &(gso_fog){{0.5f, 0.5f, 0.5f}, 0.05f};
    desc.ambient_occlusion = &(gso_ambient_occlusion){0};
    desc.reflections =
        &(gso_reflections){&probe, 1, &(gso_planar_mirror){0}, &(gso_screen_reflections){0}};
    gso_result result = gso_scene_render(ctx, scene, &desc);
    result = result ? result : gso_bounce_light_bake(ctx, scene, &desc, 0, NULL);
    desc.area = (gso_rect){0, 0, 32, 64};
    result = result ? result : gso_scene_render(ctx, scene, &desc);
    result = result ? result : gso_bounce_light_bake(ctx, scene, &desc, 40, NULL);
    return result ? result : gso_target_read(ctx, desc.target, output, WORKLOAD_OUTPUT_SIZE);
}

const workload indirect_workload = {"indirect", create, run};
