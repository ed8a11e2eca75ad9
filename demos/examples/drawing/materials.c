/* Brushed metal, an oxide film, dispersive glass and a paper shade, saved as materials.png. */
#include "../effects/example.h"

static const char grid[] =
    "void gso_surface(inout gso_surface_data surface) {\n"
    "    vec2 place = abs(fract(surface.position.xz * 2.5) - 0.5);\n"
    "    vec2 line = smoothstep(vec2(0.02), 0.03 + fwidth(surface.position.xz * 2.5), place);\n"
    "    surface.base_color.rgb *= mix(5.0, 1.0, line.x * line.y);\n"
    "}\n";

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_material_desc floor = {
        .base_color = {{0.07f, 0.08f, 0.1f, 1}}, .roughness = {1}, .surface = {grid}};
    example_add_ground(ctx, scene, gso_material_create(ctx, &floor));

    const gso_material_desc materials[] = {
        {.metallic = 1, .roughness = {0.25f}, .anisotropy = 0.8f},
        {.base_color = {{0.2f, 0.2f, 0.2f, 1}},
         .metallic = 1,
         .roughness = {0.15f},
         .iridescence = 1},
        {.roughness = {0.01f}, .transmission = 1, .thickness = 0.6f, .dispersion = 1.5f},
        {.diffuse_transmission = 0.7f,
         .diffuse_transmission_color = {{1, 0.5f, 0.15f, 1}},
         .double_sided = true},
    };
    const gso_mesh ball = gso_mesh_create_shape(
        ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE, .generate_tangents = true});
    for (int i = 0; i < GSO_COUNT(materials); i++) {
        gso_node_create(ctx, scene,
                        &(gso_node_desc){.mesh = ball,
                                         .material = gso_material_create(ctx, &materials[i]),
                                         .position = {1.3f * ((float)i - 1.5f), 0.5f, 0}});
    }

    /* A lamp in the shade, and a ring for it to throw on the paper. */
    const gso_light lamp = {GSO_LIGHT_POINT, .intensity = {0.8f}, .range = 3, .shadows = true};
    const gso_mesh_shape_desc ring = {GSO_MESH_TORUS, {0.6f, 0.05f}};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = lamp, .position = {1.95f, 0.5f, 0}});
    gso_node_create(
        ctx, scene,
        &(gso_node_desc){.mesh = gso_mesh_create_shape(ctx, &ring), .position = {1.95f, 0.6f, 0}});
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .intensity = {1.5f}, .direction = {1, -1, -1},
                           .shadows = true};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});

    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {0, 4, 6.5f}, .look_at = {0, 0.45f, 0}, .fov = 0.4f},
        .environment = gso_environment_create(ctx, NULL),
        .environment_intensity = {0.6f},
        .samples = 4,
    };
    return example_finish(ctx, scene, &render, "materials.png");
}
