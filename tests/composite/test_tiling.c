#include "reference.h"

#include <string.h>

enum {
    LIMIT = 256,
    RECIPE_COUNT = 19
};

static const gso_image premultiplied = {.alpha_mode = GSO_ALPHA_PREMULTIPLIED};

static gso_picture ripple(studio work, gso_picture picture, gso_optional_float reach)
{
    const gso_effect_desc desc = {
        .source.code = "vec4 gso_pixel(ivec2 p) { return gso_source(p + (p.yx % 9) - 4); }"};
    const gso_apply_desc apply = {gso_effect_create(work.ctx, &desc), .reach = reach};
    return gso_picture_apply(work.ctx, picture, &apply);
}

static gso_picture follow_recipe(studio work, gso_picture picture, int recipe)
{
    static const float weights[] = {0.1f, 0.2f, 0.1f, 0.3f, 0, 0.3f};
    gso_context *ctx = work.ctx;
    switch (recipe) {
    case 0:
        return gso_picture_resize(ctx, picture, &(gso_resize_desc){311, 407});
    case 1:
        return gso_picture_resize(ctx, picture, &(gso_resize_desc){3, 2});
    case 2:
        return gso_picture_resize(ctx, picture, &(gso_resize_desc){5, 3, GSO_RESAMPLE_NEAREST});
    case 3:
        return gso_picture_blur(ctx, picture, &(gso_blur_desc){3});
    case 4:
        return gso_picture_blur(ctx, picture, &(gso_blur_desc){90});
    case 5:
        return gso_picture_rotate(ctx, picture, &(gso_rotate_desc){0.3f});
    case 6:
        return gso_picture_layer(
            ctx, picture, &(gso_layer_desc){gso_picture_flip(ctx, picture, true, true), 7, -9});
    case 7:
        return gso_picture_distance(ctx, picture, &(gso_distance_desc){300});
    case 8:
        return gso_picture_dilate(ctx, picture, &(gso_morphology_desc){140});
    case 9:
        return gso_picture_convolve(ctx, picture, &(gso_convolve_desc){weights, 3, 2});
    case 10:
        return ripple(work, picture, (gso_optional_float)GSO_GIVEN(4));
    case 11:
        return gso_picture_drop_shadow(ctx, picture, &(gso_drop_shadow_desc){30, 20, 6});
    case 12:
        for (int step = 0; step < 10; step++) {
            picture = gso_picture_blur(ctx, picture, &(gso_blur_desc){3.5f});
        }
        return picture;
    case 13:
        return gso_picture_resize(ctx, picture, &(gso_resize_desc){601, 333});
    case 14:
        return gso_picture_resize(ctx, picture, &(gso_resize_desc){311, 407, .anti_ringing = true});
    case 15:
        picture = gso_picture_adjust(ctx, picture, NULL);
        return gso_picture_rotate(ctx, picture, &(gso_rotate_desc){1.5707964f});
    case 16:
    case 17:
        picture = gso_picture_dilate(ctx, picture, &(gso_morphology_desc){1});
        return gso_picture_layer(
            ctx, picture,
            &(gso_layer_desc){picture, .transform = {recipe == 16 ? 0.01f : 1.5f, 0, 0, 1.5f}});
    default:
        picture = gso_picture_resize(ctx, picture, &(gso_resize_desc){200});
        return gso_picture_resize(ctx, ripple(work, picture, (gso_optional_float){0}),
                                  &(gso_resize_desc){300});
    }
}

static void tiled_equals_untiled(void **state)
{
    studio work = begin(state);
    const gso_image image = block_image(530, 270, 1, false);
    gso_image whole[RECIPE_COUNT];
    for (int recipe = 0; recipe < RECIPE_COUNT; recipe++) {
        const gso_picture picture = follow_recipe(work, picture_of(work, image), recipe);
        assert_int_equal(plan_of(work, picture, (gso_output_desc){0}).tiles, 1);
        whole[recipe] = render_as(work, picture, premultiplied, (gso_output_desc){0});
    }
    work = begin_limited(state, LIMIT);
    for (int recipe = 0; recipe < RECIPE_COUNT; recipe++) {
        const gso_picture picture = follow_recipe(work, picture_of(work, image), recipe);
        assert_in_range(plan_of(work, picture, (gso_output_desc){0}).tiles, 2, 200);
        assert_images_near(render_as(work, picture, premultiplied, (gso_output_desc){0}),
                           whole[recipe], 1);
    }
}

static void an_image_one_past_the_limit_comes_through_whole(void **state)
{
    const studio work = begin(state);
    const int limit = gso_context_capabilities(work.ctx)->max_texture_size;
    const gso_image image = noise_image(limit + 1, 2, 1, false);
    assert_images_near(render(work, picture_of(work, image)), image, 0);
}

static void a_filter_wider_than_a_tile_accumulates(void **state)
{
    begin(state);
    const studio work = begin_limited(state, LIMIT);
    const gso_image image = block_image(20000, 3, 1, true);
    for (int filter = GSO_RESAMPLE_LANCZOS3; filter <= GSO_RESAMPLE_BOX; filter += 2) {
        const gso_resize_desc desc = {16, 2, (gso_resample_filter)filter};
        assert_matches(work, gso_picture_resize(work.ctx, picture_of(work, image), &desc),
                       reference_resize(plane_of(image, true), 16, 2, desc.filter), 1.0);
    }
}

static void what_needs_the_whole_picture_says_so(void **state)
{
    begin(state);
    const studio work = begin_limited(state, LIMIT);
    gso_context *ctx = work.ctx;
    const gso_image image = noise_image(300, 4, 1, true);
    const gso_picture picture = picture_of(work, noise_image(300, 4, 2, true));
    const gso_output_desc output = {.image = &image};
    assert_refused(
        ctx, gso_picture_render(ctx, ripple(work, picture, (gso_optional_float){0}), &output),
        GSO_ERROR_LIMIT, "cannot be tiled, but 300x4 passes the texture size limit of 256");
    assert_refused(
        ctx,
        gso_picture_render(ctx, gso_picture_low_pass(ctx, picture, &(gso_frequency_desc){0.1f}),
                           &output),
        GSO_ERROR_LIMIT, "frequency filter: it needs the whole picture");
    assert_refused(
        ctx, gso_picture_render(ctx, ripple(work, picture, (gso_optional_float){200}), &output),
        GSO_ERROR_LIMIT, "one pixel reads more");
    assert_refused(
        ctx, gso_picture_render(ctx, picture, &(gso_output_desc){.image = &image, .max_bytes = 9}),
        GSO_ERROR_LIMIT, "max_bytes");
    assert_images_near(image, noise_image(300, 4, 1, true), 0);
}

static void gpu_memory_stays_within_the_bound(void **state)
{
    enum {
        BOUND = 256 << 10
    };
    studio work = begin(state);
    const gso_image image = block_image(400, 300, 1, true);
    const gso_image whole = render(work, follow_recipe(work, picture_of(work, image), 3));

    work = begin_limited(state, 0);
    const gso_picture picture = follow_recipe(work, picture_of(work, image), 3);
    const gso_output_desc output = {.max_bytes = BOUND};
    assert_in_range(plan_of(work, picture, output).peak_bytes, BOUND / 8, BOUND);
    assert_images_near(render_as(work, picture, (gso_image){0}, output), whole, 1);
    assert_in_range(gso_usage_total(work.ctx, "texture", "compositor").gpu_bytes, 1, BOUND);
}

static void only_what_is_seen_is_computed(void **state)
{
    const studio work = begin(state);
    const gso_picture picture =
        follow_recipe(work, picture_of(work, blank_image(2000, 2000, 0)), 3);
    const gso_picture corner = gso_picture_crop(work.ctx, picture, (gso_rect){900, 900, 10, 10});
    assert_in_range(plan_of(work, corner, (gso_output_desc){0}).upload_bytes, 1, 40 * 40 * 4);
}

typedef struct progress {
    uint64_t calls;
    uint64_t total;
    uint64_t cancel_at;
} progress;

static bool note_progress(void *user, uint64_t done, uint64_t total)
{
    progress *seen = user;
    assert_int_equal(done, ++seen->calls);
    seen->total = total;
    return done != seen->cancel_at;
}

static void progress_counts_the_tiles_and_can_cancel(void **state)
{
    begin(state);
    const studio work = begin_limited(state, LIMIT);
    const gso_picture picture =
        follow_recipe(work, picture_of(work, block_image(900, 20, 1, true)), 1);
    const gso_image image = blank_image(3, 2, GSO_FORMAT_RGBA8);
    progress seen = {.cancel_at = 2};
    const gso_output_desc output = {
        .image = &image, .progress = note_progress, .progress_user = &seen};
    assert_refused(work.ctx, gso_picture_render(work.ctx, picture, &output), GSO_ERROR_CANCELLED,
                   "cancelled");
    assert_int_equal(seen.calls, 2);

    seen = (progress){0};
    assert_ok(work.ctx, gso_picture_render(work.ctx, picture, &output));
    assert_int_equal(seen.calls, seen.total);
    assert_int_equal(seen.calls, plan_of(work, picture, (gso_output_desc){0}).tiles);
    assert_ok(work.ctx, gso_context_trim(work.ctx));
    assert_int_equal(gso_usage_total(work.ctx, "texture", NULL).count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(tiled_equals_untiled),
        GPU_TEST(an_image_one_past_the_limit_comes_through_whole),
        GPU_TEST(a_filter_wider_than_a_tile_accumulates),
        GPU_TEST(what_needs_the_whole_picture_says_so),
        GPU_TEST(gpu_memory_stays_within_the_bound),
        GPU_TEST(only_what_is_seen_is_computed),
        GPU_TEST(progress_counts_the_tiles_and_can_cancel),
    };
    return RUN_GPU_TESTS(tests);
}
