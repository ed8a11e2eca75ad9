/* Added, multiplied and dithered balls, and panes that cross each other and are blended in no
 * order, saved as transparency.png. */
#include "../effects/example.h"

static const char tiles[] =
    "void gso_surface(inout gso_surface_data surface) {\n"
    "    vec2 tile = floor(2.0 * surface.position.xz);\n"
    "    surface.base_color.rgb *= 0.25 + 0.2 * mod(tile.x + tile.y, 2.0);\n"
    "}\n";

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    example_add_ground(
        ctx, scene,
        gso_material_create(ctx, &(gso_material_desc){GSO_SHADING_LAMBERT, .surface = {tiles}}));
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .intensity = {2}, .direction = {1, -1, -1}};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});

    const gso_material_desc kinds[] = {
        {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_ADD, .base_color = {{0.8f, 0.25f, 0.02f, 0.6f}}},
        {.transparency = GSO_TRANSPARENCY_MULTIPLY, .base_color = {{0.2f, 0.8f, 0.4f, 1}}},
        {.transparency = GSO_TRANSPARENCY_DITHER, .base_color = {{0.6f, 0.2f, 0.9f, 0.5f}}},
    };
    const gso_mesh ball = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE});
    for (int i = 0; i < GSO_COUNT(kinds); i++) {
        gso_node_create(ctx, scene,
                        &(gso_node_desc){.mesh = ball,
                                         .material = gso_material_create(ctx, &kinds[i]),
                                         .position = {1.15f * (float)i - 2.1f, 0.5f, 0}});
    }

    const gso_material_desc glass = {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND,
                                     .double_sided = true};
    const gso_material material = gso_material_create(ctx, &glass);
    const gso_mesh pane =
        gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_QUAD, {1.6f, 1.2f}});
    for (int i = 0; i < 3; i++) {
        gso_node_create(ctx, scene,
                        &(gso_node_desc){.mesh = pane,
                                         .material = material,
                                         .position = {1.8f, 0.6f, 0},
                                         .rotation = gso_quat_from_euler((float)i * 1.05f, 0, 0),
                                         .tint = {{i == 0, i == 1, i == 2, 0.45f}}});
    }
    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {0, 3, 6}, .look_at = {0, 0.4f, 0}, .fov = 0.5f},
        .ambient = {{0.3f, 0.3f, 0.35f, 1}},
        .samples = 4,
        .order_independent = true,
    };
    return example_finish(ctx, scene, &render, "transparency.png");
}
