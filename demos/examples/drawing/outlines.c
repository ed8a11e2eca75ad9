/* A selected model, one that shows through a wall, and one that is tinted, saved as outlines.png.
 */
#include "../effects/example.h"

static gso_node add_pawn(gso_context *ctx, gso_scene scene, gso_vec3 position)
{
    const gso_node pawn = gso_node_create(ctx, scene, &(gso_node_desc){.position = position});
    const gso_mesh_shape_desc parts[] = {
        {GSO_MESH_CONE, {0.9f, 1.2f}}, {GSO_MESH_TORUS, {0.6f}}, {GSO_MESH_SPHERE, {0.5f}}};
    const float heights[] = {0.6f, 0.85f, 1.2f};
    for (int i = 0; i < GSO_COUNT(parts); i++) {
        gso_node_create(ctx, scene,
                        &(gso_node_desc){.parent = pawn,
                                         .mesh = gso_mesh_create_shape(ctx, &parts[i]),
                                         .position.y = heights[i]});
    }
    return pawn;
}

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    example_add_ground(ctx, scene, example_matte(ctx, 0.1f, 0.13f, 0.16f));
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .intensity = {2}, .direction = {1, -1, -0.6f},
                           .shadows = true};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});
    const gso_mesh wall =
        gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_BOX, {2.2f, 0.9f, 0.2f}});
    gso_node_create(ctx, scene,
                    &(gso_node_desc){.mesh = wall,
                                     .material = example_matte(ctx, 0.3f, 0.2f, 0.15f),
                                     .position = {-0.75f, 0.45f, 0.8f}});

    const gso_node selected = add_pawn(ctx, scene, (gso_vec3){-1.7f, 0, 0});
    const gso_node ally = add_pawn(ctx, scene, (gso_vec3){-0.1f, 0, 0});
    gso_node_set_model_tint(ctx, add_pawn(ctx, scene, (gso_vec3){1.6f, 0, 0}),
                            (gso_color){1, 0.1f, 0.05f, 1});
    const gso_outline outlines[] = {
        {&selected, 1, .color = {{1, 0.7f, 0.1f, 1}}, .width = 4},
        {&ally, 1, .color = {{0.2f, 0.9f, 1, 1}}, .shows_hidden = true},
    };
    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {0, 2.4f, 5.5f}, .look_at = {0, 0.65f, 0}, .fov = 0.48f},
        .ambient = {{0.25f, 0.3f, 0.38f, 1}},
        .samples = 4,
        .outlines = outlines,
        .outline_count = GSO_COUNT(outlines),
    };
    return example_finish(ctx, scene, &render, "outlines.png");
}
