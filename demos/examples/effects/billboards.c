/* Trees that stand upright and markers that lie flat in the picture, each one quad, saved as
 * billboards.png. */
#include "example.h"

static const char fir[] =
    "void gso_surface(inout gso_surface_data surface) {\n"
    "    float across = 2.0 * surface.uv.x - 1.0, down = surface.uv.y;\n"
    "    float reach = down * (0.7 + 0.45 * fract(down * 5.8));\n"
    "    bool crown = down < 0.86;\n"
    "    surface.base_color.rgb *= crown ? vec3(0.1, 0.3, 0.1) * (0.6 + fract(down * 5.8))\n"
    "                                    : vec3(0.2, 0.1, 0.05);\n"
    "    surface.base_color.a = step(abs(across), crown ? reach : 0.1);\n"
    "}\n";

static const char ring[] = "void gso_surface(inout gso_surface_data surface) {\n"
                           "    float radius = length(2.0 * surface.uv - 1.0);\n"
                           "    surface.base_color.a = smoothstep(0.25, 0.15, abs(radius - 0.7));\n"
                           "}\n";

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    example_add_ground(ctx, scene, example_matte(ctx, 0.3f, 0.38f, 0.15f));
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .direction = {-1, -0.9f, -1}, .shadows = true};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});

    const gso_mesh quad = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_QUAD});
    const gso_material tree = gso_material_create(
        ctx, &(gso_material_desc){GSO_SHADING_LAMBERT, GSO_TRANSPARENCY_MASK, .surface = {fir},
                                  .billboard = GSO_BILLBOARD_UPRIGHT});
    const gso_material marker = gso_material_create(
        ctx, &(gso_material_desc){GSO_SHADING_UNLIT, GSO_TRANSPARENCY_ADD, .surface = {ring},
                                  .billboard = GSO_BILLBOARD_FLAT});
    for (int i = 0; i < 200; i++) {
        const float distance = 1.5f * sqrtf((float)i + 1);
        const float height = 2 + 0.5f * sinf(7.0f * (float)i);
        const gso_vec3 place = {distance * sinf(2.4f * (float)i), 0.5f * height,
                                distance * cosf(2.4f * (float)i)};
        gso_node_create(ctx, scene,
                        &(gso_node_desc){.mesh = quad,
                                         .material = tree,
                                         .position = place,
                                         .scale = {0.6f * height, height, 1}});
        if (i % 5 == 0) {
            gso_node_create(ctx, scene,
                            &(gso_node_desc){.mesh = quad,
                                             .material = marker,
                                             .position = {place.x, height + 0.35f, place.z},
                                             .scale = {0.5f, 0.5f, 0.5f},
                                             .tint = {{1, 0.3f, 0.05f, 1}}});
        }
    }

    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {7, 6, 9}, .look_at = {0, 0.5f, 0}, .fov = 0.6f},
        .ambient = {{0.25f, 0.3f, 0.4f, 1}},
        .background_color = {0.66f, 0.74f, 0.8f, 1},
        .fog = &(gso_fog){{0.4f, 0.5f, 0.6f}, 0.015f},
        .samples = 4,
    };
    return example_finish(ctx, scene, &render, "billboards.png");
}
