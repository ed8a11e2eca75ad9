/* Wet paint thrown at steps and a ball, saved as decals.png. */
#include "../effects/example.h"

enum {
    SIDE = 128
};

static gso_texture create_splash(gso_context *ctx)
{
    static uint8_t texels[SIDE][SIDE][4];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const gso_vec2 at = {(float)column - 63.5f, (float)row - 63.5f};
            const float angle = atan2f(at.y, at.x);
            const float edge = 42 + 11 * sinf(7 * angle) + 8 * sinf(3 * angle + 1);
            const float alpha = fminf(fmaxf(edge - gso_vec2_length(at), 0), 1);
            texels[row][column][0] = texels[row][column][1] = texels[row][column][2] = 255;
            texels[row][column][3] = (uint8_t)(255 * alpha);
        }
    }
    return gso_texture_create(ctx,
                              &(gso_texture_desc){.width = SIDE, .height = SIDE, .data = texels});
}

static void throw_paint(gso_context *ctx, gso_scene scene, gso_ray ray, gso_texture splash,
                        gso_color color)
{
    gso_pick hit;
    gso_scene_pick(ctx, scene, &(gso_pick_desc){ray}, &hit);
    const gso_node_desc place = {.position = hit.position,
                                 .rotation = gso_quat_facing(ray.direction)};
    const gso_decal paint = {.size = {1.3f, 1.3f, 1.6f}, splash, {color}, .roughness = {0.2f}};
    gso_node_set_decal(ctx, gso_node_create(ctx, scene, &place), &paint);
}

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_material plaster = gso_material_create(
        ctx, &(gso_material_desc){.base_color = {{0.6f, 0.58f, 0.52f, 1}}, .roughness = {0.9f}});
    example_add_ground(ctx, scene, plaster);
    const gso_mesh step =
        gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_BOX, {2.6f, 0.3f, 2}});
    for (int i = 0; i < 4; i++) {
        const gso_vec3 place = {-1, 0.15f + 0.3f * (float)i, -0.5f - 0.4f * (float)i};
        gso_node_create(ctx, scene,
                        &(gso_node_desc){.mesh = step, .material = plaster, .position = place});
    }
    const gso_mesh ball =
        gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE, {1.4f}});
    gso_node_create(
        ctx, scene,
        &(gso_node_desc){.mesh = ball, .material = plaster, .position = {1.5f, 0.7f, 0}});
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .direction = {1, -1.2f, -0.5f}, .shadows = true};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});

    const gso_texture splash = create_splash(ctx);
    const gso_color colors[] = {{0.8f, 0.03f, 0.05f, 1},
                                {0.02f, 0.2f, 0.8f, 1},
                                {0.9f, 0.6f, 0.02f, 1},
                                {0.05f, 0.5f, 0.15f, 1}};
    for (int i = 0; i < GSO_COUNT(colors); i++) {
        const gso_ray ray = {{(float)i - 1.6f, 4, 3.3f + 0.5f * (float)(i % 3)}, {0, -1, -1}};
        throw_paint(ctx, scene, ray, splash, colors[i]);
    }
    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {1, 3, 6}, .look_at = {0, 0.5f, 0}, .fov = 0.48f},
        .ambient = {{0.25f, 0.3f, 0.38f, 1}},
        .samples = 4,
    };
    return example_finish(ctx, scene, &render, "decals.png");
}
