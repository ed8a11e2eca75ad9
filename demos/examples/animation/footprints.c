/* A figure that its own walk carries along, and whose events leave prints, saved as
 * footprints.png. */
#include "figure.h"

static void leave_print(gso_context *ctx, gso_node hero, const char *foot_name)
{
    gso_node_info body = {0};
    gso_node_info foot = {0};
    gso_node_get_info(ctx, hero, &body);
    gso_node_get_info(ctx, gso_node_find(ctx, hero, foot_name), &foot);
    const gso_mesh_shape_desc oval = {GSO_MESH_CYLINDER, {0.13f, 0.01f, 0.28f}};
    gso_node_create(ctx, hero.scene,
                    &(gso_node_desc){.position = {foot.world_position.x, 0, foot.world_position.z},
                                     .rotation = body.transform.rotation,
                                     .mesh = gso_mesh_create_shape(ctx, &oval),
                                     .tint = {{0.05f, 0.04f, 0.03f, 1}}});
}

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = stage_create(ctx);
    const gso_node hero =
        figure_add_at(ctx, scene, -2.8f, 2.8f, (gso_color){0.8f, 0.35f, 0.05f, 1});
    const gso_animation walk = figure_gait(ctx, 0, 1.3f);
    const gso_animation_event footfalls[] = {{0.275f, "left foot"}, {0.825f, "right foot"}};
    gso_animation_set_events(ctx, walk, footfalls, GSO_COUNT(footfalls));
    gso_node_set_root_motion(ctx, hero, &(gso_root_motion_desc){gso_node_find(ctx, hero, "hips")});
    gso_node_play(ctx, hero, &(gso_play_desc){walk});

    for (int frame = 0; frame < 350; frame++) {
        gso_node_set_rotation(ctx, hero, gso_quat_from_euler(2.8f - 0.0078f * (float)frame, 0, 0));
        gso_scene_advance(ctx, scene, 1.0 / 60);
        gso_track_event events[8];
        int count = 0;
        gso_node_get_events(ctx, hero, events, GSO_COUNT(events), &count);
        for (int i = 0; i < count; i++) {
            leave_print(ctx, hero, events[i].name);
        }
    }
    return stage_finish(ctx, scene, (gso_vec3){0, 4.5f, 8.5f}, "footprints.png");
}
