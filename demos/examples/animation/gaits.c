/* Five mixes from a walk to a run, each kept in step, saved as gaits.png. */
#include "figure.h"

static void set_pace(gso_context *ctx, gso_node hero, gso_animation walk, gso_animation run,
                     float haste)
{
    gso_node_set_track(ctx, hero, 0,
                       &(gso_track_desc){walk, .weight = GSO_GIVEN(1 - haste), .sync_group = 1});
    gso_node_set_track(ctx, hero, 1,
                       &(gso_track_desc){run, .weight = GSO_GIVEN(haste), .sync_group = 1});
}

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = stage_create(ctx);
    const gso_animation walk = figure_gait(ctx, 0, 0);
    const gso_animation run = figure_gait(ctx, 1, 0);
    for (int i = 0; i < 5; i++) {
        const float haste = (float)i / 4;
        const gso_color tint = {0.1f + 0.7f * haste, 0.25f, 0.8f - 0.75f * haste, 1};
        set_pace(ctx, figure_add_at(ctx, scene, 4.3f * haste - 2.35f, 1.3f, tint), walk, run,
                 haste);
    }
    gso_scene_advance(ctx, scene, 0.2);
    return stage_finish(ctx, scene, (gso_vec3){0, 2.6f, 8}, "gaits.png");
}
