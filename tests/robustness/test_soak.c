/* A soak of a game's frames, and of a server's jobs. */
#include "canvas/block_font.h"
#include "gltf/samples.h"
#include "soak.h"
#include "view.h"

enum {
    TICKS_IN_LEVEL = 25
};

static void frames_of_the_game_stay_flat(void **state)
{
    gso_context *ctx = test_context(state);
    const int frames = is_long() ? 100000 : 4 * LEVEL_COUNT * TICKS_IN_LEVEL;
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){64, 36});
    view screen;
    assert_true(view_create(ctx, block_font_create(ctx, (gso_font){0}), &screen));
    game played = game_start();
    levels peaks[STRETCHES] = {0};
    for (int frame = 0; frame < frames; frame++) {
        if (frame % TICKS_IN_LEVEL == 0) {
            played.level = frame / TICKS_IN_LEVEL % LEVEL_COUNT;
            played.level_serial++;
        }
        game_tick(&played, (game_input){frame % 200 - FULL_STEER, BUTTON_CONFIRM});
        assert_true(view_tick(&screen, &played) && view_draw(&screen, &played, target));
        assert_ok(ctx, gso_frame_end(ctx));
        note_peaks(state, &peaks[frame / (frames / STRETCHES)]);
    }
    assert_flat(peaks);
}

static int random_side(uint64_t *seed)
{
    return 1 + (int)(test_random(seed) % 96);
}

static void picture_job(gso_context *ctx, uint64_t *seed, int shape)
{
    static uint8_t pixels[96 * 96 * 4];
    const gso_image input = {random_side(seed), random_side(seed), .pixels = pixels};
    const gso_graph graph = gso_graph_create(ctx, NULL);
    const gso_picture source = gso_picture_from_image(ctx, graph, &input);
    gso_picture picture =
        gso_picture_resize(ctx, source, &(gso_resize_desc){97, 97 + random_side(seed)});
    if (shape & 1) {
        picture = gso_picture_blur(ctx, picture, &(gso_blur_desc){2.0f + test_random_float(seed)});
    }
    if (shape & 2) {
        picture = gso_picture_layer(ctx, picture, &(gso_layer_desc){source, random_side(seed)});
    }
    gso_image result;
    assert_ok(ctx, gso_picture_to_image(ctx, picture, GSO_FORMAT_RGBA8, &result));
    gso_image_free(&result);
}

static void model_job(gso_context *ctx, uint64_t *seed)
{
    static sample file;
    sample_open(&file);
    gso_gltf *gltf = sample_parse(&file);
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_model model = gso_model_create(ctx, &(gso_model_desc){gltf});
    gso_gltf_free(gltf);
    for (int copies = random_side(seed); copies > 0; copies--) {
        assert_created(ctx, gso_model_instantiate(ctx, model, scene, NULL));
    }
    const gso_target_desc target = {random_side(seed), random_side(seed)};
    assert_ok(ctx,
              gso_scene_render(ctx, scene, &(gso_render_desc){gso_target_create(ctx, &target)}));
}

static void bad_job(gso_context *ctx, const char *path)
{
    assert_int_equal(gso_model_load(ctx, path).id, 0);
    assert_int_equal(gso_texture_load(ctx, path, NULL).id, 0);
    assert_int_equal(gso_lut_create(ctx, &(gso_lut_desc){path}).id, 0);
    assert_int_equal(gso_effect_create(ctx, &(gso_effect_desc){.source.path = path}).id, 0);
}

static void jobs_of_every_kind_stay_flat(void **state)
{
    gso_context *ctx = test_context(state);
    const int jobs = is_long() ? 20000 : 480;
    const test_path junk = test_write_file("junk", "{\"asset\": [", 11);
    uint64_t seed = 7;
    levels peaks[STRETCHES] = {0};
    for (int job = 0; job < jobs; job++) {
        const gso_scope scope = gso_scope_create(ctx, &(gso_scope_desc){0});
        assert_ok(ctx, gso_scope_use(ctx, scope));
        const int kind = (int)(test_random(&seed) % 6);
        if (kind < 4) {
            picture_job(ctx, &seed, kind);
        } else if (kind == 4) {
            model_job(ctx, &seed);
        } else {
            bad_job(ctx, junk.text);
        }
        assert_ok(ctx, gso_scope_destroy(ctx, scope));
        note_peaks(state, &peaks[job / (jobs / STRETCHES)]);
    }
    assert_flat(peaks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(frames_of_the_game_stay_flat),
        GPU_TEST(jobs_of_every_kind_stay_flat),
    };
    return RUN_GPU_TESTS(tests);
}
