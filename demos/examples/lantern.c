/* A lantern in a ring of posts, with hard shadows and with soft ones, saved as lantern.png. */
#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <math.h>
#include <stdio.h>

enum {
    WIDTH = 420,
    HEIGHT = 280,
    POSTS = 11
};

static void add_yard(gso_context *ctx, gso_scene scene)
{
    const gso_material stone = gso_material_create(
        ctx, &(gso_material_desc){.base_color = {{0.7f, 0.68f, 0.62f, 1}}, .roughness = {0.9f}});
    const gso_mesh_shape_desc ground = {GSO_MESH_PLANE, .size.x = 30};
    gso_node_create(
        ctx, scene,
        &(gso_node_desc){.mesh = gso_mesh_create_shape(ctx, &ground), .material = stone});
    const gso_mesh post =
        gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_CYLINDER, {0.22f, 0.6f, 0.22f}});
    for (int i = 0; i < POSTS; i++) {
        const float angle = 6.2831853f * (float)i / POSTS;
        const gso_vec3 place = {1.2f * sinf(angle), 0.3f, 1.2f * cosf(angle)};
        gso_node_create(ctx, scene,
                        &(gso_node_desc){.mesh = post, .material = stone, .position = place});
    }
}

static gso_node add_lantern(gso_context *ctx, gso_scene scene, float size)
{
    const gso_light flame = {GSO_LIGHT_POINT, .color = {{1, 0.7f, 0.4f, 1}}, .intensity = {14},
                             .shadows = true, .size = size};
    const gso_material_desc glow = {GSO_SHADING_UNLIT, .base_color = {{4, 3, 2, 1}}};
    const gso_node_desc lantern = {
        .position = {0, 1, 0},
        .light = flame,
        .mesh = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE, {0.2f}}),
        .material = gso_material_create(ctx, &glow),
        .casts_no_shadow = true, /* or the globe would shut its own light in */
    };
    return gso_node_create(ctx, scene, &lantern);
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
    add_yard(ctx, scene);
    gso_render_desc render = {
        .target = gso_target_create(ctx, &(gso_target_desc){2 * WIDTH, HEIGHT}),
        .camera = {.eye = {0.5f, 4, 5}, .look_at = {0, -0.2f, 0}},
        .ambient = GSO_GIVEN_COLOR(0.04f, 0.05f, 0.08f, 1),
        .samples = 4,
    };
    for (int half = 0; half < 2; half++) {
        const gso_node lantern = add_lantern(ctx, scene, half ? 0.2f : 0.0f);
        render.area = (gso_rect){half * WIDTH, 0, WIDTH, HEIGHT};
        gso_scene_render(ctx, scene, &render);
        gso_node_destroy(ctx, lantern);
    }
    gso_target_save(ctx, render.target, "lantern.png");

    /* Successful calls leave the last error alone, so one check covers them all. */
    const bool failed = gso_last_error(ctx)->code != GSO_OK;
    puts(failed ? gso_last_error(ctx)->message : "lantern.png");
    gso_context_destroy(ctx);
    return failed;
}
