/* Shapes, materials, a surface function, shadows and a sky, saved as scene_tour.png. */
#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <stdio.h>

static const char tiles[] = "uniform float tile_size;\n"
                            "void gso_surface(inout gso_surface_data surface) {\n"
                            "    vec2 tile = floor(surface.position.xz / tile_size);\n"
                            "    float dark = mod(tile.x + tile.y, 2.0);\n"
                            "    surface.base_color.rgb *= mix(0.5, 0.3, dark);\n"
                            "    surface.roughness = mix(0.9, 0.5, dark);\n"
                            "}\n";

static void add_floor(gso_context *ctx, gso_scene scene)
{
    const gso_binding tile_size = gso_bind_float("tile_size", 0.75f);
    const gso_material_desc paving = {
        .surface.code = tiles, .bindings = &tile_size, .binding_count = 1};
    const gso_node_desc floor = {
        .mesh = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_BOX, {9, 0.2f, 4.5f}}),
        .material = gso_material_create(ctx, &paving),
        .position.y = -0.1f,
    };
    gso_node_create(ctx, scene, &floor);
}

static void add_exhibits(gso_context *ctx, gso_scene scene)
{
    const gso_mesh_shape shapes[] = {GSO_MESH_CONE, GSO_MESH_SPHERE, GSO_MESH_SPHERE,
                                     GSO_MESH_SPHERE, GSO_MESH_CYLINDER};
    const gso_material_desc materials[] = {
        {.base_color = {{0.05f, 0.2f, 0.7f, 1}}},
        {.base_color = {{1, 0.7f, 0.3f, 1}}, .metallic = 1, .roughness = {0.25f}},
        {.roughness = GSO_GIVEN(0), .transmission = 1, .thickness = 1},
        {.base_color = {{0.6f, 0.02f, 0.02f, 1}}, .clearcoat = 1},
        {.base_color = {{0.02f, 0.15f, 0.08f, 1}},
         .sheen_color = {0.4f, 0.9f, 0.6f},
         .sheen_roughness = 0.5f},
    };
    for (int i = 0; i < GSO_COUNT(shapes); i++) {
        const gso_node_desc exhibit = {
            .mesh = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){shapes[i]}),
            .material = gso_material_create(ctx, &materials[i]),
            .position = {1.4f * (float)(i - 2), 0.5f, 0},
        };
        gso_node_create(ctx, scene, &exhibit);
    }
}

int main(void)
{
    gso_error error;
    gso_context *ctx = gso_headless_create(&(gso_headless_desc){0}, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const gso_scene scene = gso_scene_create(ctx, NULL);
    add_floor(ctx, scene);
    add_exhibits(ctx, scene);

    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .direction = {1, -1, -0.5f}, .shadows = true};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});
    const gso_sky sky = {.sun_direction = sun.direction};
    const gso_render_desc render = {
        .target = gso_target_create(ctx, &(gso_target_desc){.width = 840, .height = 300}),
        .camera = {.eye = {0, 2.2f, 6}, .look_at = {0, 0.5f, 0}, .fov = 0.45f},
        .environment = gso_environment_create(ctx, &(gso_environment_desc){.sky = &sky}),
        .background = GSO_BACKGROUND_ENVIRONMENT,
        .samples = 4,
    };
    gso_scene_render(ctx, scene, &render);
    gso_target_save(ctx, render.target, "scene_tour.png");

    /* Successful calls leave the last error alone, so one check covers them all. */
    const bool failed = gso_last_error(ctx)->code != GSO_OK;
    puts(failed ? gso_last_error(ctx)->message : "scene_tour.png");
    gso_context_destroy(ctx);
    return failed;
}
