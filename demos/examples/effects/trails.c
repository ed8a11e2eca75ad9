/* Three lights that leave trails as they weave around a pillar, saved as trails.png. */
#include "example.h"

static gso_node add_wisp(gso_context *ctx, gso_scene scene, gso_color color)
{
    const gso_node_desc desc = {
        .mesh = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE, {0.1f}}),
        .material = gso_material_create(
            ctx, &(gso_material_desc){GSO_SHADING_UNLIT, .base_color = {{8, 8, 8, 1}}}),
        .light = {GSO_LIGHT_POINT, .color = {color}, .intensity = {1.2f}},
    };
    const gso_node wisp = gso_node_create(ctx, scene, &desc);
    const gso_trail_desc trail = {
        .lifetime = 1.4f, .width = 0.2f, .color = {color}, .softness = {1}, .additive = true};
    gso_node_set_trail(ctx, wisp, &trail);
    return wisp;
}

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_material stone = example_matte(ctx, 0.3f, 0.3f, 0.3f);
    const gso_mesh pillar =
        gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_CYLINDER, {0.6f, 8, 0.6f}});
    gso_node_create(ctx, scene, &(gso_node_desc){.mesh = pillar, .material = stone});
    example_add_ground(ctx, scene, stone);

    const gso_node wisps[] = {add_wisp(ctx, scene, (gso_color){2.5f, 0.9f, 0.1f, 1}),
                              add_wisp(ctx, scene, (gso_color){0.1f, 1.1f, 2.5f, 1}),
                              add_wisp(ctx, scene, (gso_color){1.4f, 0.2f, 2, 1})};
    for (int frame = 0; frame < 120; frame++) {
        for (int i = 0; i < GSO_COUNT(wisps); i++) {
            const float angle = 0.06f * (float)frame + 2.1f * (float)i;
            const float reach = 1.5f + 0.5f * sinf(1.5f * angle + (float)i);
            const float height = 1 + 0.6f * sinf(2 * angle + 2.5f * (float)i);
            gso_node_set_position(ctx, wisps[i],
                                  (gso_vec3){reach * sinf(angle), height, reach * cosf(angle)});
        }
        gso_scene_advance(ctx, scene, 1.0 / 60);
    }

    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {0, 2.4f, 5}, .look_at = {0, 0.85f, 0}, .fov = 0.6f},
        .ambient = {{0.02f, 0.025f, 0.05f, 1}},
        .background_color = {0, 0.01f, 0.08f, 1},
        .effects = &(gso_camera_effects){.bloom = &(gso_bloom){0}},
        .samples = 4,
    };
    return example_finish(ctx, scene, &render, "trails.png");
}
