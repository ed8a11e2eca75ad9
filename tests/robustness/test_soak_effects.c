/* A soak of the effects of scenes and of the canvas. */
#include "combinations/shot.h"
#include "soak.h"

/* Between them they have each kind of object that a scene or a canvas keeps on the GPU. */
static const char level_features[] =
    "LAMBERT SKIN MORPH LEVELS COPIES MOVES POINT_LIGHT SHADOWS DECAL SMOKE LINE TRAIL HISTORY TAA "
    "BLOOM AUTO_EXPOSURE LUT OUTLINES DATA_OUTPUTS BOUNCE_LIGHT PROBE MIRROR OCCLUSION "
    "OCCLUSION_CULLING CANVAS PATHS PATH_CLIP LAYER LAYER_BLUR TEXT SVG";

/* Time passes, and the view changes its size, in a level that lasts throughout. Others are loaded
 * and dropped beside it. */
static void levels_with_every_effect_stay_flat(void **state)
{
    static production lasting;
    static production brief;
    gso_context *ctx = test_context(state);
    const int rounds = is_long() ? 200 : STRETCHES;
    const int frames = is_long() ? 50 : 2;
    const combination mix = combination_from_names(1, level_features);
    production_start(&lasting, ctx, &mix);
    levels peaks[STRETCHES] = {0};
    for (int round = 0; round < rounds; round++) {
        const gso_scope scope = gso_scope_create(ctx, &(gso_scope_desc){0});
        assert_ok(ctx, gso_scope_use(ctx, scope));
        production_start(&brief, ctx, &mix);
        assert_ok(ctx, gso_scope_destroy(ctx, scope));
        shots_free();
        for (int frame = 0; frame < frames; frame++) {
            gso_render_desc desc = film_render_desc(&lasting.seen, &lasting.onto);
            desc.area.width -= frame / 2 % 20;
            assert_ok(ctx, gso_scene_advance(ctx, lasting.set.scene, 0.1));
            assert_ok(ctx, stage_pose(&lasting.set, frame));
            assert_ok(ctx, gso_scene_render(ctx, lasting.set.scene, &desc));
            assert_ok(ctx, overlay_draw(&lasting.seen.hud, desc.target, desc.area));
            assert_ok(ctx, gso_frame_end(ctx));
            note_peaks(state, &peaks[round / (rounds / STRETCHES)]);
        }
    }
    assert_flat(peaks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(levels_with_every_effect_stay_flat)};
    return RUN_GPU_TESTS(tests);
}
