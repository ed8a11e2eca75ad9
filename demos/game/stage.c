#include "stage.h"

#define WALL_THICKNESS 0.4f

gso_color brick_color(int brick)
{
    static const gso_color rows[BRICK_ROWS] = {
        {0.9f, 0.06f, 0.1f, 1.0f},  {1.0f, 0.3f, 0.03f, 1.0f},  {0.9f, 0.7f, 0.04f, 1.0f},
        {0.08f, 0.7f, 0.15f, 1.0f}, {0.05f, 0.35f, 1.0f, 1.0f}, {0.45f, 0.12f, 0.9f, 1.0f},
    };
    return rows[brick / BRICK_COLUMNS];
}

static gso_material create_glow(gso_context *ctx, gso_vec3 light)
{
    const gso_material_desc desc = {.base_color.value = {0.1f, 0.1f, 0.1f, 1.0f},
                                    .emissive = light};
    return gso_material_create(ctx, &desc);
}

static bool add_arena(gso_context *ctx, gso_scene scene, gso_mesh box, int level)
{
    static const gso_vec3 neon[LEVEL_COUNT] = {
        {0.3f, 1.6f, 3.5f}, {3.0f, 0.4f, 2.4f}, {3.5f, 1.0f, 0.15f}};
    const gso_material_desc matte = {.base_color.value = {0.07f, 0.085f, 0.14f, 1.0f},
                                     .roughness = {0.8f}};
    const gso_material floor = gso_material_create(ctx, &matte);
    const gso_material glow = create_glow(ctx, neon[level]);
    const float middle = 0.5f * (FIELD_FAR_END + FIELD_NEAR_END);
    const float length = FIELD_NEAR_END - FIELD_FAR_END;
    const float side = FIELD_HALF_WIDTH + 0.5f * WALL_THICKNESS;
    const float end = FIELD_FAR_END - 0.5f * WALL_THICKNESS;
    const struct {
        gso_vec3 position;
        gso_vec3 size;
        gso_material material;
    } parts[] = {
        {{0.0f, -0.25f, middle}, {2.0f * side, 0.5f, length}, floor},
        {{-side, 0.15f, middle}, {WALL_THICKNESS, 1.3f, length}, floor},
        {{side, 0.15f, middle}, {WALL_THICKNESS, 1.3f, length}, floor},
        {{0.0f, 0.15f, end}, {2.0f * side + WALL_THICKNESS, 1.3f, WALL_THICKNESS}, floor},
        {{-side, 0.85f, middle}, {0.12f, 0.1f, length + 0.3f}, glow},
        {{side, 0.85f, middle}, {0.12f, 0.1f, length + 0.3f}, glow},
        {{0.0f, 0.85f, end}, {2.0f * side, 0.1f, 0.12f}, glow},
    };
    bool ok = floor.id && glow.id;
    for (int index = 0; ok && index < GSO_COUNT(parts); index++) {
        const gso_node_desc part = {.position = parts[index].position,
                                    .scale = parts[index].size,
                                    .mesh = box,
                                    .material = parts[index].material};
        ok = gso_node_create(ctx, scene, &part).id != 0;
    }
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .intensity = {3.0f},
                           .direction = {0.6f, -0.6f, 0.55f}, .shadows = true};
    return ok && gso_node_create(ctx, scene, &(gso_node_desc){.light = sun}).id;
}

static bool add_bricks(gso_context *ctx, stage *set, gso_mesh box)
{
    set->brick_material = gso_material_create(ctx, &(gso_material_desc){.roughness = {0.6f}});
    bool ok = set->brick_material.id != 0;
    for (int brick = 0; ok && brick < BRICK_COUNT; brick++) {
        const gso_node_desc desc = {
            .mesh = box, .material = set->brick_material, .tint.value = brick_color(brick)};
        set->bricks[brick] = gso_node_create(ctx, set->scene, &desc);
        set->shown_strength[brick] = -1;
        ok = set->bricks[brick].id != 0;
    }
    return ok;
}

static bool add_paddle_and_ball(gso_context *ctx, stage *set)
{
    const gso_mesh_shape_desc rod = {GSO_MESH_CAPSULE, {0.6f, 2.0f * PADDLE_HALF_WIDTH}, 20};
    const gso_mesh_shape_desc sphere = {GSO_MESH_SPHERE, {2.0f * BALL_RADIUS}, 20};
    const gso_node_desc paddle = {
        .rotation = gso_quat_from_axis((gso_vec3){0.0f, 0.0f, 1.0f}, 1.5707963f),
        .mesh = gso_mesh_create_shape(ctx, &rod),
        .material = set->brick_material,
    };
    const gso_node_desc ball = {
        .mesh = gso_mesh_create_shape(ctx, &sphere),
        .material = create_glow(ctx, (gso_vec3){9.0f, 7.0f, 4.0f}),
        .light = {GSO_LIGHT_POINT, {{1.0f, 0.75f, 0.45f, 1.0f}}, {5.0f}, .range = 4.0f},
    };
    set->paddle = gso_node_create(ctx, set->scene, &paddle);
    set->ball = gso_node_create(ctx, set->scene, &ball);
    return paddle.mesh.id && ball.mesh.id && ball.material.id && set->paddle.id && set->ball.id;
}

static bool build_level(gso_context *ctx, stage *set, const game *state)
{
    gso_scope_destroy(ctx, set->scope);
    const gso_scope outer = gso_scope_current(ctx);
    *set = (stage){state->level_serial,
                   gso_scope_create(ctx, &(gso_scope_desc){level_name(state->level)})};
    gso_scope_use(ctx, set->scope);
    set->scene = gso_scene_create(ctx, NULL);
    const gso_mesh box = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_BOX});
    const bool ok = set->scope.id && set->scene.id && box.id &&
                    add_arena(ctx, set->scene, box, state->level) && add_bricks(ctx, set, box) &&
                    add_paddle_and_ball(ctx, set);
    gso_scope_use(ctx, outer);
    return ok;
}

/* A brick stands as tall as it is strong. */
static bool show_brick(gso_context *ctx, gso_node node, int brick, int strength)
{
    const gso_vec2 center = brick_center(brick);
    const float height = 0.65f * (float)(strength > 0 ? strength : 1);
    const gso_transform transform = {.position = {center.x, 0.5f * height, center.y},
                                     .scale = {BRICK_WIDTH - 0.14f, height, BRICK_DEPTH - 0.2f}};
    return gso_node_set_hidden(ctx, node, strength == 0) == GSO_OK &&
           gso_node_set_transform(ctx, node, transform) == GSO_OK;
}

bool stage_update(gso_context *ctx, stage *set, const game *state)
{
    bool ok = set->level_serial == state->level_serial || build_level(ctx, set, state);
    for (int brick = 0; ok && brick < BRICK_COUNT; brick++) {
        if (set->shown_strength[brick] != state->brick_strength[brick]) {
            set->shown_strength[brick] = state->brick_strength[brick];
            ok = show_brick(ctx, set->bricks[brick], brick, state->brick_strength[brick]);
        }
    }
    const gso_vec3 paddle = {state->paddle, BALL_HEIGHT, PADDLE_LINE + 0.3f};
    const gso_vec3 ball = {state->ball.x, BALL_HEIGHT, state->ball.y};
    return ok && gso_node_set_position(ctx, set->paddle, paddle) == GSO_OK &&
           gso_node_set_position(ctx, set->ball, ball) == GSO_OK;
}
