/* One run on figures of three builds, saved as retargeting.png. */
#include "figure.h"

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = stage_create(ctx);
    const gso_animation run = figure_gait(ctx, 1, 0);
    const gso_vec3 builds[] = {{1.1f, 0.6f, 1.1f}, {1, 1, 1}, {0.9f, 1.25f, 0.9f}};
    for (int i = 0; i < GSO_COUNT(builds); i++) {
        const gso_node_desc place = {.position = {1.6f * (float)i - 1.6f, 0, 0},
                                     .rotation = gso_quat_from_euler(1.2f, 0, 0),
                                     .tint = {{0.7f, 0.15f + 0.2f * (float)i, 0.2f, 1}}};
        const gso_node runner = figure_add(ctx, scene, place, builds[i]);
        const gso_animation fitted = gso_animation_retarget(ctx, run, runner);
        gso_node_play(ctx, runner, &(gso_play_desc){.animation = fitted});
    }
    gso_scene_advance(ctx, scene, 0.15);
    return stage_finish(ctx, scene, (gso_vec3){0, 2.4f, 7.5f}, "retargeting.png");
}
