/* Figures that put a foot on a step, and a hand and their gaze on a ball, saved as reaching.png. */
#include "figure.h"

static void take_hold(gso_context *ctx, gso_node hero, gso_vec3 step, gso_vec3 ball)
{
    const gso_node foot = gso_node_find(ctx, hero, "left foot");
    const gso_node hand = gso_node_find(ctx, hero, "right hand");
    const gso_node head = gso_node_find(ctx, hero, "head");
    gso_node_reach(ctx, hero, &(gso_reach_desc){foot, step, .keep_orientation = true});
    gso_node_reach(ctx, hero, &(gso_reach_desc){hand, ball, .bend_direction = {0, -1, 0}});
    gso_node_look_at(ctx, hero, &(gso_look_desc){head, ball, .max_angle = 1.2f});
}

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = stage_create(ctx);
    const gso_mesh box = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_BOX});
    const gso_mesh sphere =
        gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE, {0.14f}});
    for (int i = 0; i < 3; i++) {
        const float x = 1.5f * (float)i - 1.7f;
        const float rise = 0.15f + 0.2f * (float)i;
        const gso_node hero = figure_add_at(ctx, scene, x, 1.3f, (gso_color){0.3f, 0.3f, 0.7f, 1});
        const gso_vec3 ball = {x + 0.38f, 1.05f + 0.36f * (float)i, 0.3f};
        gso_node_create(ctx, scene,
                        &(gso_node_desc){.position = {x + 0.5f, rise / 2, 0},
                                         .scale = {0.45f, rise, 0.5f},
                                         .mesh = box});
        gso_node_create(
            ctx, scene,
            &(gso_node_desc){.position = ball, .mesh = sphere, .tint = {{0.9f, 0.2f, 0.05f, 1}}});
        take_hold(ctx, hero, (gso_vec3){x + 0.4f, rise + 0.06f, 0}, ball);
    }
    return stage_finish(ctx, scene, (gso_vec3){0, 2.2f, 6.5f}, "reaching.png");
}
