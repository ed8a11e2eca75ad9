/* A field of balls with three levels of detail, each in a colour of its own, and a wall that hides
 * some, saved as detail.png. */
#include "../effects/example.h"

static gso_mesh create_ball(gso_context *ctx, int segments)
{
    return gso_mesh_create_shape(ctx,
                                 &(gso_mesh_shape_desc){GSO_MESH_SPHERE, .segments = segments});
}

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    example_add_ground(ctx, scene, example_matte(ctx, 0.5f, 0.5f, 0.5f));
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .direction = {1, -1, -0.6f}, .shadows = true};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});

    const gso_mesh ball = create_ball(ctx, 48);
    const gso_lod lods[] = {
        {create_ball(ctx, 20), example_matte(ctx, 0.8f, 0.6f, 0.1f), .pixels = 70},
        {create_ball(ctx, 8), example_matte(ctx, 0.1f, 0.4f, 0.8f), .pixels = 35},
        {.pixels = 18},
    };
    gso_mesh_set_lods(ctx, ball, lods, GSO_COUNT(lods));

    const gso_material red = example_matte(ctx, 0.8f, 0.12f, 0.08f);
    for (int row = 0; row < 50; row++) {
        for (int column = -25; column < 25; column++) {
            const gso_vec3 place = {1.8f * (float)column, 0.5f, -1.8f * (float)row};
            gso_node_create(ctx, scene,
                            &(gso_node_desc){.mesh = ball, .material = red, .position = place});
        }
    }
    const gso_mesh wall =
        gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_BOX, {6, 5, 0.3f}});
    gso_node_create(ctx, scene, &(gso_node_desc){.mesh = wall, .position = {5.5f, 2.5f, -4.5f}});

    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {0, 4.5f, 7}, .look_at = {0, 0, -9}, .fov = 0.6f},
        .ambient = {{0.3f, 0.34f, 0.4f, 1}},
        .background_color = {0.66f, 0.74f, 0.8f, 1},
        .samples = 4,
        .occlusion_culling = true,
    };
    return example_finish(ctx, scene, &render, "detail.png");
}
