/* A walk alone, with a wave on one arm, with a stoop added, and with both, saved as gestures.png.
 */
#include "figure.h"

static void start_waving(gso_context *ctx, gso_node hero, gso_animation wave)
{
    const gso_mask_joint arm = {gso_node_find(ctx, hero, "right arm")};
    const gso_track_desc gesture = {wave,         .fade = 0.2,    .once = true, .fade_out = 0.3,
                                    .mask = &arm, .mask_count = 1};
    gso_node_set_track(ctx, hero, 2, &gesture);
}

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = stage_create(ctx);
    const gso_animation walk = figure_gait(ctx, 0, 0);
    const figure_swing waving[] = {{RIGHT_ARM, {0, 0, 1}, -2},
                                   {RIGHT_FOREARM, {0, 0, 1}, -0.7f, 0.4f}};
    const figure_swing stooping[] = {{CHEST, {1, 0, 0}, 0.9f}, {HEAD, {1, 0, 0}, 0.4f}};
    const gso_animation wave = figure_animate(ctx, 1, 0, waving, GSO_COUNT(waving));
    const gso_animation stoop = figure_animate(ctx, 1, 0, stooping, GSO_COUNT(stooping));
    for (int i = 0; i < 4; i++) {
        const gso_node hero = figure_add_at(ctx, scene, 1.3f * (float)i - 1.95f, 0.8f,
                                            (gso_color){0.1f, 0.45f, 0.35f, 1});
        gso_node_play(ctx, hero, &(gso_play_desc){walk, .fade = 0.2, .unless_playing = true});
        if (i % 2) {
            start_waving(ctx, hero, wave);
        }
        const float tiredness = i < 2 ? 0 : 0.7f;
        gso_node_set_track(ctx, hero, 3,
                           &(gso_track_desc){stoop, GSO_GIVEN(tiredness), .blend = GSO_TRACK_ADD});
    }
    gso_scene_advance(ctx, scene, 0.3);
    return stage_finish(ctx, scene, (gso_vec3){0, 2.4f, 7.5f}, "gestures.png");
}
