/* Three hits at different times, from one emitter each of sparks, chips and dust, saved as
 * impacts.png. */
#include "example.h"

static const gso_emitter_desc sparks = {
    .rate = GSO_GIVEN(0),
    .max_particles = 1000,
    .spread = {1.2f},
    .speed = {1.5f, 7},
    .lifetime = {0.3f, 0.8f},
    .gravity = {0, -9.8f, 0},
    .drag = 2,
    .size = {0.012f, 0.024f},
    .color_over_life = {{0, {6, 4, 1, 1}}, {0.5f, {3, 1.3f, 0.1f, 1}}, {1, {2, 0.2f, 0, 0}}},
    .stretch = 0.05f,
    .additive = true,
};

static const gso_emitter_desc dust = {
    .rate = GSO_GIVEN(0),
    .spread = {1.4f},
    .speed = {0.5f, 3},
    .drag = 4,
    .size = {0.5f, 0.8f},
    .size_over_life = {{0, 0.3f}, {0.2f, 1}, {1, 1.6f}},
    .color = {{0.6f, 0.53f, 0.44f, 0.6f}},
    .angle = {0, 6.3f},
    .raggedness = 1,
    .lit = true,
};

static gso_node add_emitter(gso_context *ctx, gso_scene scene, const gso_emitter_desc *desc)
{
    const gso_node node = gso_node_create(ctx, scene, NULL);
    gso_node_set_emitter(ctx, node, desc);
    return node;
}

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    example_add_ground(ctx, scene, example_matte(ctx, 0.12f, 0.12f, 0.13f));
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .intensity = {2}, .direction = {1, -1.2f, -0.4f},
                           .shadows = true};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});

    const gso_emitter_desc chips = {
        .rate = GSO_GIVEN(0),
        .mesh = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_BOX, {1, 0.5f, 0.7f}}),
        .material = example_matte(ctx, 0.5f, 0.42f, 0.35f),
        .spread = {0.8f},
        .speed = {2, 5},
        .gravity = {0, -9.8f, 0},
        .size = {0.03f, 0.11f},
        .spin = {5, 15},
    };
    const gso_node emitters[] = {add_emitter(ctx, scene, &sparks), add_emitter(ctx, scene, &chips),
                                 add_emitter(ctx, scene, &dust)};
    const int counts[] = {150, 25, 16};
    for (int hit = 0; hit < 3; hit++) {
        const gso_vec3 place = {2.0f - 2.1f * (float)hit, 0, 0};
        const gso_vec3 normal = {0, 1, 0};
        for (int i = 0; i < GSO_COUNT(emitters); i++) {
            gso_emitter_burst(ctx, emitters[i], &(gso_burst_desc){counts[i], &place, normal});
        }
        gso_scene_advance(ctx, scene, 0.3 - 0.1 * hit);
    }

    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {0.2f, 2, 6}, .look_at = {0.2f, 0.5f, 0}, .fov = 0.62f},
        .ambient = {{0.15f, 0.18f, 0.25f, 1}},
        .background_color = {0.01f, 0.07f, 0.17f, 1},
        .fog = &(gso_fog){{0.01f, 0.0153f, 0.0363f}, 0.08f},
        .effects = &(gso_camera_effects){.bloom = &(gso_bloom){0}},
        .samples = 4,
    };
    return example_finish(ctx, scene, &render, "impacts.png");
}
