/* Marble, the game of docs/tutorial.md. Its parts are in the order of that page's steps. */
#include "game.h"

#include <math.h>
#include <stdio.h>

static gso_context *ctx;
static gso_scene scene;
static gso_render_desc view;

static void add_sky(void)
{
    const gso_sky dusk = {
        .zenith = {0.02f, 0.03f, 0.2f},
        .horizon = {1, 0.3f, 0.2f},
        .ground = {0.03f, 0.02f, 0.1f},
    };
    view = (gso_render_desc){
        .camera = {.eye = {0, 5, 11}, .look_at = {0, 0.5f, 0}, .fov = 1},
        .environment = gso_environment_create(ctx, &(gso_environment_desc){.sky = &dusk}),
        .background = GSO_BACKGROUND_ENVIRONMENT,
        .samples = 4,
    };
}

static gso_node add_shape(gso_mesh_shape shape, gso_vec3 size, gso_material_desc look)
{
    const gso_node_desc desc = {
        .mesh = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){.shape = shape, .size = size}),
        .material = gso_material_create(ctx, &look),
    };
    return gso_node_create(ctx, scene, &desc);
}

static bool is_over_island(float x, float z)
{
    return hypotf(roundf(x), roundf(z)) < 6.5f;
}

static void add_light(void)
{
    const gso_light moon = {
        .type = GSO_LIGHT_DIRECTIONAL,
        .color = {{0.6f, 0.8f, 1, 1}},
        .direction = {0.4f, -1, -0.3f},
        .shadows = true,
    };
    gso_node_create(ctx, scene, &(gso_node_desc){.light = moon});
    view.shadows.distance = 30;
}

static void add_island(void)
{
    const gso_color colors[] = {{0.06f, 0.07f, 0.16f, 1}, {0.16f, 0.19f, 0.33f, 1}};
    gso_node_desc tile = {
        .mesh = gso_mesh_create_shape(ctx, NULL),
        .material = gso_material_create(ctx, &(gso_material_desc){.roughness = {0.15f}}),
        .scale = {1, 2, 1},
    };
    for (int x = -6; x <= 6; x++) {
        for (int z = -6; z <= 6; z++) {
            tile.position = (gso_vec3){(float)x, -1, (float)z};
            tile.tint.value = colors[(x + z) % 2 != 0];
            if (is_over_island(tile.position.x, tile.position.z)) {
                gso_node_create(ctx, scene, &tile);
            }
        }
    }
    const gso_material_desc water = {.base_color = {{0.02f, 0.01f, 0.06f, 1}}, .roughness = {0.1f}};
    const gso_node sea = add_shape(GSO_MESH_PLANE, (gso_vec3){2000}, water);
    gso_node_set_position(ctx, sea, (gso_vec3){0, -1.5f, 0});
}

#define RADIUS 0.45f

static const gso_vec3 start = {0, 3, 4};
static gso_node marble;
static gso_vec3 position;
static gso_vec3 velocity;

static void add_marble(void)
{
    const gso_material_desc paint = {.base_color = {{0.1f, 0.9f, 0.8f, 1}}, .clearcoat = 1};
    marble = add_shape(GSO_MESH_SPHERE, (gso_vec3){2 * RADIUS}, paint);
    position = start;
}

static void move_marble(controls input, float seconds)
{
    velocity.x += (22 * input.right - 3 * velocity.x) * seconds;
    velocity.z += (-22 * input.forward - 3 * velocity.z) * seconds;
    velocity.y -= 22 * seconds;

    const bool was_above_ground = position.y >= RADIUS;
    position = gso_vec3_add_scaled(position, velocity, seconds);
    if (was_above_ground && position.y < RADIUS && is_over_island(position.x, position.z)) {
        position.y = RADIUS;
        velocity.y = input.jump ? 9.0f : 0.0f;
    }
    if (position.y < -20) {
        position = start;
        velocity = (gso_vec3){0};
    }
    gso_node_set_position(ctx, marble, position);

    const gso_vec3 goal = {0.4f * position.x, 0.5f, 0.4f * position.z};
    view.camera.look_at = gso_vec3_lerp(view.camera.look_at, goal, gso_damping(0.3f, seconds));
    view.camera.eye = gso_vec3_add(view.camera.look_at, (gso_vec3){0, 4.5f, 11});
}

static struct {
    gso_node node;
    gso_vec3 position;
} rings[3];
static int rings_placed;
static int score;
static int best;

static void place_ring(int index)
{
    const float angle = 2.4f * (float)rings_placed;
    const float distance = 2.5f + (float)(rings_placed % 4);
    rings[index].position = (gso_vec3){distance * cosf(angle), 0.7f, distance * sinf(angle)};
    gso_node_set_position(ctx, rings[index].node, rings[index].position);
    rings_placed++;
}

static void add_rings(void)
{
    const gso_material_desc gold = {
        .base_color = {{1, 0.7f, 0.2f, 1}}, .metallic = 1, .emissive = {4, 1.8f, 0}};
    for (int index = 0; index < GSO_COUNT(rings); index++) {
        rings[index].node = add_shape(GSO_MESH_TORUS, (gso_vec3){1, 0.18f, 1}, gold);
        place_ring(index);
    }
}

static void collect_rings(float seconds)
{
    static float spin;
    spin += 3 * seconds;
    for (int index = 0; index < GSO_COUNT(rings); index++) {
        gso_node_set_rotation(ctx, rings[index].node, gso_quat_from_euler(spin, GSO_PI / 2, 0));
        if (gso_vec3_distance(position, rings[index].position) < RADIUS + 0.5f) {
            score++;
            place_ring(index);
        }
    }
    best = score > best ? score : best;
    score = position.y < -2 ? 0 : score;
}

static gso_node bar;

static void add_bar(void)
{
    const gso_material_desc neon = {.base_color = {{0, 0, 0, 1}}, .emissive = {6, 0, 0.8f}};
    bar = add_shape(GSO_MESH_BOX, (gso_vec3){13, 0.2f, 0.2f}, neon);
    add_shape(GSO_MESH_CAPSULE, (gso_vec3){1, 2.2f, 1}, (gso_material_desc){.metallic = 1});
}

static void sweep_bar(float seconds)
{
    static float angle;
    angle -= (0.6f + 0.04f * (float)score) * seconds;
    gso_transform pose = gso_transform_identity();
    pose.position.y = RADIUS;
    pose.rotation = gso_quat_from_euler(angle, 0, 0);
    gso_node_set_transform(ctx, bar, pose);

    const gso_vec3 local = gso_transform_inverse_point(pose, position);
    if (fabsf(local.x) < 6.5f && hypotf(local.y, local.z) < RADIUS + 0.1f) {
        const gso_vec3 kick = {copysignf(12, local.x), 7, copysignf(12, local.z)};
        velocity = gso_transform_direction(pose, kick);
    }
}

static gso_font font;

static void load_font(void)
{
    font = gso_font_create_system(ctx, &(gso_system_font_desc){.weight = 700});
}

static void draw_hud(gso_target target)
{
    gso_canvas_begin(ctx, &(gso_canvas_desc){.target = target});
    const gso_rectangle panel = {
        .box = {24, 24, 280, 64}, .radius = 32, .color = {{0.1f, 0, 0.2f, 0.6f}}};
    const gso_circle icon = {
        .center = {56, 56}, .radius = 18, .border = {.width = 6, .color = {{1, 0.8f, 0.3f, 1}}}};
    gso_canvas_rectangle(ctx, &panel);
    gso_canvas_circle(ctx, &icon);

    char line[64];
    snprintf(line, sizeof line, "%d   best %d", score, best);
    gso_text_desc text = {
        .text = line, .font = font, .size = 28, .position = {88, 56}, .pivot = {0, 0.5f}};
    gso_canvas_text(ctx, &text);

    if (best < 3) {
        const gso_vec2 size = gso_canvas_size(ctx);
        text.text = "Arrows roll. Space jumps.";
        text.position = (gso_vec2){size.x / 2, size.y - 40};
        text.pivot.x = 0.5f;
        gso_canvas_text(ctx, &text);
    }
    gso_canvas_end(ctx);
}

static void add_effects(void)
{
    static const gso_bloom bloom = {.strength = {0.3f}, .threshold = 1};
    static const gso_camera_effects effects = {.bloom = &bloom};
    static const gso_planar_mirror ground = {.point = {0, 0, 0}};
    static const gso_reflections reflections = {.mirror = &ground};
    view.effects = &effects;
    view.reflections = &reflections;

    const gso_emitter_desc sparks = {
        .stopped = true,
        .spread = {GSO_PI / 2},
        .speed = {3, 8},
        .lifetime = {0.5f, 1},
        .gravity = {0, -9, 0},
        .size = {0.05f, 0.1f},
        .stretch = 0.04f,
        .color = {{8, 4, 0.6f, 1}},
        .additive = true,
    };
    gso_node_set_emitter(ctx, marble, &sparks);
}

static void throw_sparks(void)
{
    static int last_score;
    if (score > last_score) {
        gso_emitter_burst(ctx, marble, &(gso_burst_desc){.count = 80});
    }
    last_score = score;
}

void game_start(gso_context *context)
{
    ctx = context;
    scene = gso_scene_create(ctx, NULL);
    add_sky();
    add_light();
    add_island();
    add_marble();
    add_rings();
    add_bar();
    load_font();
    add_effects();
}

void game_update(controls input, float seconds)
{
    gso_scene_advance(ctx, scene, seconds);
    move_marble(input, seconds);
    collect_rings(seconds);
    sweep_bar(seconds);
    throw_sparks();
}

void game_draw(gso_target target)
{
    view.target = target;
    gso_scene_render(ctx, scene, &view);
    draw_hud(target);
}
