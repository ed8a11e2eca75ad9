/* Flames, smoke and embers, with no texture, saved as campfire.png. */
#include "example.h"

static const gso_emitter_desc flames = {
    .rate = {80},
    .shape = GSO_EMITTER_DISC,
    .shape_size = {0.42f},
    .spread = {0.15f},
    .speed = {0.2f, 0.5f},
    .lifetime = {0.55f, 1},
    .gravity = {0, 2.4f, 0},
    .turbulence = 0.4f,
    .eddy_size = 0.35f,
    .size = {0.3f, 0.45f},
    .size_over_life = {{0, 0.7f}, {0.25f, 1}, {1, 0.2f}},
    .color_over_life = {{0, {1.6f, 0.8f, 0.15f, 0}},
                        {0.2f, {1.5f, 0.7f, 0.08f, 0.35f}},
                        {0.6f, {1, 0.22f, 0.01f, 0.6f}},
                        {1, {0.8f, 0.08f, 0, 0}}},
    .stretch = 0.25f,
    .raggedness = 1,
    .additive = true,
    .prewarm = 1,
};

static const gso_emitter_desc smoke = {
    .rate = {12},
    .speed = {0.6f, 0.9f},
    .lifetime = {3, 4},
    .wind = {0.6f, 0.5f, 0},
    .drag = 0.6f,
    .turbulence = 0.25f,
    .size = {0.6f, 0.8f},
    .size_over_life = {{0, 0.6f}, {1, 2.6f}},
    .color_over_life = {{0, {0.1f, 0.1f, 0.1f, 0}},
                        {0.25f, {0.25f, 0.25f, 0.25f, 0.45f}},
                        {1, {0.6f, 0.6f, 0.6f, 0}}},
    .angle = {0, 6.3f},
    .spin = {-0.4f, 0.4f},
    .raggedness = 1,
    .lit = true,
    .prewarm = 4,
};

static const gso_emitter_desc embers = {
    .rate = {25},
    .shape = GSO_EMITTER_DISC,
    .shape_size = {0.4f},
    .speed = {1, 2.2f},
    .wind = {0.5f, 0.4f, 0},
    .drag = 0.8f,
    .turbulence = 0.9f,
    .eddy_size = 0.6f,
    .size = {0.008f, 0.018f},
    .color = {{4, 1.5f, 0.15f, 1}},
    .stretch = 0.04f,
    .additive = true,
    .prewarm = 2,
};

static void add_hearth(gso_context *ctx, gso_scene scene)
{
    const gso_mesh rock = gso_mesh_create_shape(
        ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE, {0.3f, 0.24f, 0.24f}, 16});
    const gso_mesh log = gso_mesh_create_shape(
        ctx, &(gso_mesh_shape_desc){GSO_MESH_CYLINDER, {0.11f, 0.7f, 0.11f}, 9});
    const gso_material stone = example_matte(ctx, 0.3f, 0.29f, 0.28f);
    const gso_material wood = example_matte(ctx, 0.02f, 0.011f, 0.007f);
    for (int i = 0; i < 14; i++) {
        const float angle = 6.2831853f * (float)i / 14;
        gso_node_create(
            ctx, scene,
            &(gso_node_desc){.mesh = rock,
                             .material = stone,
                             .position = {0.66f * sinf(angle), 0.05f, 0.66f * cosf(angle)},
                             .rotation = gso_quat_from_euler(angle, (float)i, 0)});
    }
    for (int i = 0; i < 5; i++) {
        const float angle = 6.2831853f * (float)i / 5 + 0.5f;
        gso_node_create(
            ctx, scene,
            &(gso_node_desc){.mesh = log,
                             .material = wood,
                             .position = {0.22f * sinf(angle), 0.16f, 0.22f * cosf(angle)},
                             .rotation = gso_quat_from_euler(angle, -1.05f, 0)});
    }
    example_add_ground(ctx, scene, example_matte(ctx, 0.13f, 0.12f, 0.08f));
}

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    add_hearth(ctx, scene);
    const gso_light glow = {GSO_LIGHT_POINT, .color = {{1, 0.45f, 0.15f, 1}}, .intensity = {3.5f}};
    const gso_light moon = {GSO_LIGHT_DIRECTIONAL, .color = {{0.5f, 0.65f, 1, 1}},
                            .intensity = {0.9f}, .direction = {1, -0.7f, 0.2f}};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = glow, .position.y = 0.45f});
    gso_node_create(ctx, scene, &(gso_node_desc){.light = moon});

    const gso_node fire = gso_node_create(ctx, scene, &(gso_node_desc){.position.y = 0.15f});
    const gso_node_desc above = {.parent = fire, .position.y = 0.85f, .draw_order = -1};
    gso_node_set_emitter(ctx, fire, &flames);
    gso_node_set_emitter(ctx, gso_node_create(ctx, scene, &above), &smoke);
    gso_node_set_emitter(ctx, gso_node_create(ctx, scene, &(gso_node_desc){fire}), &embers);
    gso_scene_advance(ctx, scene, 1.0 / 60);

    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {0.4f, 1.4f, 3.8f}, .look_at = {0.4f, 1.1f, 0}},
        .ambient = {{0.03f, 0.04f, 0.08f, 1}},
        .background_color = {0.02f, 0.05f, 0.12f, 1},
        .fog = &(gso_fog){{0.01f, 0.0153f, 0.0363f}, 0.12f},
        .effects = &(gso_camera_effects){.bloom = &(gso_bloom){0}},
        .tone_map = GSO_TONE_MAP_ACES,
        .samples = 4,
    };
    return example_finish(ctx, scene, &render, "campfire.png");
}
