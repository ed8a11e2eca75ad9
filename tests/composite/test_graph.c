/* Sources, outputs, the planner and the life of pictures. */
#include "gl_spy.h"
#include "reference.h"

#include <math.h>
#include <string.h>

static gso_texture texture_of(studio work, gso_image image)
{
    const gso_texture texture = gso_texture_from_image(work.ctx, &image, NULL);
    assert_created(work.ctx, texture);
    return texture;
}

static gso_picture textured(studio work, gso_texture texture)
{
    return gso_picture_from_texture(work.ctx, work.graph, texture);
}

static gso_image read_back(studio work, gso_texture texture, int width, int height)
{
    const gso_image image = blank_image(width, height, GSO_FORMAT_RGBA8);
    assert_ok(work.ctx,
              gso_texture_read(work.ctx, texture, image.pixels, (size_t)(width * height * 4)));
    return image;
}

static void pixels_pass_through_unchanged_even_under_alpha_zero(void **state)
{
    const studio work = begin(state);
    const gso_image image = noise_image(33, 17, 1, false);
    assert_images_near(render(work, picture_of(work, image)), image, 0);
    const gso_texture texture = texture_of(work, image);
    const gso_picture picture = textured(work, texture);
    assert_ok(work.ctx, gso_texture_destroy(work.ctx, texture));
    assert_images_near(render(work, picture), image, 0);
}

static void one_channel_counts_as_grey_and_three_as_opaque(void **state)
{
    const studio work = begin(state);
    uint8_t bytes[] = {200, 100, 50};
    const gso_image grey = {1, 1, GSO_FORMAT_R8, .pixels = bytes};
    const gso_image color = {1, 1, GSO_FORMAT_RGB8, .pixels = bytes};
    assert_pixel(render(work, picture_of(work, grey)).pixels, 200, 200, 200, 255, 0);
    assert_pixel(render(work, textured(work, texture_of(work, grey))).pixels, 200, 200, 200, 255,
                 0);
    assert_pixel(render(work, picture_of(work, color)).pixels, 200, 100, 50, 255, 0);
}

static void grey_survives_srgb_formats_on_both_sides(void **state)
{
    const studio work = begin(state);
    uint8_t grey[] = {128, 128, 128, 255};
    const gso_image image = {1, 1, GSO_FORMAT_RGBA8_SRGB, .pixels = grey};
    const gso_target_desc desc = {1, 1, {{.format = GSO_FORMAT_RGBA8_SRGB}}};
    const gso_output_desc output = {.target = gso_target_create(work.ctx, &desc)};
    assert_ok(work.ctx,
              gso_picture_render(work.ctx, textured(work, texture_of(work, image)), &output));
    const gso_texture drawn = gso_target_texture(work.ctx, output.target);
    assert_pixel(read_back(work, drawn, 1, 1).pixels, 128, 128, 128, 255, 0);
    assert_pixel(render(work, textured(work, drawn)).pixels, 128, 128, 128, 255, 0);
    assert_pixel(render_as(work, textured(work, drawn), image, (gso_output_desc){0}).pixels, 128,
                 128, 128, 255, 0);
}

/* Three passes that change nothing. */
static gso_picture through_textures(studio work, gso_picture picture)
{
    return gso_picture_blur(work.ctx, picture, &(gso_blur_desc){.sigma = 0.01f});
}

static void sixteen_bits_and_bright_light_keep_their_precision(void **state)
{
    const studio work = begin(state);
    const gso_image deep = blank_image(32, 8, GSO_FORMAT_RGBA16);
    const gso_image bright = blank_image(32, 8, GSO_FORMAT_RGBA32F);
    uint16_t *words = deep.pixels;
    float *floats = bright.pixels;
    uint64_t seed = 1;
    for (int index = 0; index < 32 * 8 * 4; index++) {
        words[index] = (uint16_t)(test_random(&seed) | (index % 4 == 3));
        floats[index] = index % 4 == 3 ? 1.0f : test_random_float(&seed) * 1e6f;
    }
    const gso_output_desc plain = {0};
    const uint16_t *new_words =
        render_as(work, through_textures(work, picture_of(work, deep)), deep, plain).pixels;
    const float *new_floats =
        render_as(work, through_textures(work, picture_of(work, bright)), bright, plain).pixels;
    const uint16_t *halves =
        render_as(work, picture_of(work, deep),
                  (gso_image){.format = GSO_FORMAT_RGBA16F, .color_space = GSO_COLOR_SPACE_SRGB},
                  plain)
            .pixels;
    for (int index = 0; index < 32 * 8 * 4; index++) {
        assert_near(new_words[index], words[index], 1);
        assert_near(new_floats[index], floats[index], 0.25);
        assert_near(gso_half_to_float(halves[index]), words[index] / 65535.0, 1.0 / 4096);
    }
}

static void without_float_targets_pictures_are_packed_into_integers(void **state)
{
    gl_spy_hide_extension("GL_EXT_color_buffer_float GL_EXT_color_buffer_half_float");
    const studio work = begin_limited(state, 0);
    gl_spy_hide_extension(NULL);
    const gso_image image = block_image(40, 30, 1, false);
    const gso_picture picture =
        gso_picture_blur(work.ctx, picture_of(work, image), &(gso_blur_desc){3});
    assert_matches(work, picture, reference_blur(plane_of(image, true), 3), 1.0);
    const gso_output_desc full = {.full_precision = true};
    const gso_image like = {.alpha_mode = GSO_ALPHA_PREMULTIPLIED};
    assert_images_near(render_as(work, picture, like, full),
                       render_as(work, picture, like, (gso_output_desc){0}), 1);
}

static void the_output_keeps_what_the_picture_does_not_cover(void **state)
{
    const studio work = begin(state);
    const gso_image before = noise_image(8, 6, 1, true);
    const gso_image patch = noise_image(4, 4, 2, true);
    const gso_texture texture = texture_of(work, before);
    gso_output_desc output = {.texture = texture, .x = 6, .y = -1};
    assert_ok(work.ctx, gso_picture_render(work.ctx, picture_of(work, patch), &output));
    output.x = 8;
    assert_ok(work.ctx, gso_picture_render(work.ctx, picture_of(work, patch), &output));

    output = (gso_output_desc){.image = &before, .x = 6, .y = -1};
    assert_ok(work.ctx, gso_picture_render(work.ctx, picture_of(work, patch), &output));
    assert_memory_equal(pixel_of(&before, 6, 2), pixel_of(&patch, 0, 3), 2 * 4);
    assert_memory_equal(pixel_of(&before, 0, 3),
                        pixel_of((gso_image[]){noise_image(8, 6, 1, true)}, 0, 3), 8 * 3 * 4);
    assert_images_near(read_back(work, texture, 8, 6), before, 0);
}

static void blending_is_right_for_straight_and_premultiplied_outputs(void **state)
{
    const studio work = begin(state);
    const gso_picture blue = solid(work, 1, 1, 0, 0, 1, 0.2f);
    const gso_picture red = solid(work, 1, 1, 1, 0, 0, 0.5f);
    for (int samples = 1; samples <= 4; samples += 3) {
        gso_output_desc output = {
            .target = gso_target_create(work.ctx, &(gso_target_desc){1, 1, .samples = samples})};
        if (!output.target.id && samples > gso_context_capabilities(work.ctx)->max_samples) {
            continue;
        }
        assert_ok(work.ctx, gso_picture_render(work.ctx, red, &output));
        output.blend = true;
        assert_ok(work.ctx, gso_picture_render(work.ctx, blue, &output));
        assert_pixel(read_back(work, gso_target_texture(work.ctx, output.target), 1, 1).pixels, 102,
                     0, 51, 153, 1);
    }
    const gso_output_desc output = {.texture = texture_of(work, render(work, red)), .blend = true};
    assert_ok(work.ctx, gso_picture_render(work.ctx, blue, &output));
    assert_pixel(read_back(work, output.texture, 1, 1).pixels, 170, 0, 85, 153, 1);
}

static void a_picture_can_be_rendered_into_its_own_source(void **state)
{
    const studio work = begin(state);
    for (uint64_t max_bytes = 0; max_bytes <= 16384; max_bytes += 16384) {
        const gso_image image = noise_image(90, 70, 1, false);
        const gso_picture flipped = gso_picture_flip(work.ctx, picture_of(work, image), true, true);
        const gso_image expected = render(work, flipped);
        gso_output_desc output = {.texture = texture_of(work, image), .max_bytes = max_bytes};
        const gso_picture source = textured(work, output.texture);
        assert_ok(work.ctx, gso_picture_render(
                                work.ctx, gso_picture_flip(work.ctx, source, true, true), &output));
        assert_images_near(read_back(work, output.texture, 90, 70), expected, 0);

        output = (gso_output_desc){.image = &image, .max_bytes = max_bytes};
        assert_ok(work.ctx, gso_picture_render(work.ctx, flipped, &output));
        assert_images_near(image, expected, 0);
    }
}

static gso_picture frame_of(studio work, gso_texture texture, float time)
{
    gso_context *ctx = work.ctx;
    assert_ok(ctx, gso_graph_clear(ctx, work.graph));
    const gso_picture source = textured(work, texture);
    const gso_layer_desc layer = {source, (int)(time * 9), 0, .mode = GSO_MODE_SCREEN,
                                  .opacity = GSO_GIVEN(time)};
    gso_picture picture = gso_picture_layer(ctx, source, &layer);
    picture = gso_picture_blur(ctx, picture, &(gso_blur_desc){0.5f + 40.0f * time});
    return gso_picture_adjust(ctx, picture, &(gso_adjust_desc){.hue = time});
}

static void changing_numbers_compiles_nothing_and_a_steady_frame_allocates_nothing(void **state)
{
    const studio work = begin(state);
    const gso_texture texture = texture_of(work, noise_image(32, 32, 1, true));
    const gso_output_desc output = {.texture = texture_of(work, noise_image(32, 32, 1, true))};
    assert_ok(work.ctx, gso_picture_render(work.ctx, frame_of(work, texture, 0.5f), &output));
    const gso_stats first = gso_context_stats(work.ctx);
    gso_stats warm = first;
    for (int frame = 0; frame < 22; frame++) {
        warm = frame == 11 ? gso_context_stats(work.ctx) : warm;
        const gso_picture picture = frame_of(work, texture, (float)(frame % 11) / 10.0f);
        assert_ok(work.ctx, gso_picture_render(work.ctx, picture, &output));
        assert_ok(work.ctx, gso_context_finish(work.ctx));
    }
    const gso_stats last = gso_context_stats(work.ctx);
    assert_int_equal(last.programs_compiled, first.programs_compiled);
    assert_int_equal(last.allocations, warm.allocations);

    assert_ok(work.ctx, gso_context_trim(work.ctx));
    assert_int_equal(gso_usage_total(work.ctx, NULL, "compositor").count, 0);
}

static void eight_layers_and_colour_changes_are_one_pass(void **state)
{
    const studio work = begin(state);
    const gso_image image = blank_image(64, 32, GSO_FORMAT_RGBA8);
    gso_picture picture = textured(work, texture_of(work, image));
    for (int index = 1; index < 8; index++) {
        const gso_layer_desc layer = {textured(work, texture_of(work, image)),
                                      .mode = (gso_layer_mode)index};
        picture = gso_picture_layer(work.ctx, picture, &layer);
    }
    picture = gso_picture_tone_map(work.ctx, gso_picture_adjust(work.ctx, picture, NULL), NULL);
    const gso_output_desc output = {.texture = texture_of(work, image)};
    gso_plan plan;
    assert_ok(work.ctx, gso_picture_plan(work.ctx, picture, &output, &plan));
    assert_int_equal(plan.passes, 1);
    assert_int_equal(plan.peak_bytes, 0);
    assert_int_equal(plan.traffic_bytes, 9 * 64 * 32 * 4);
    assert_int_equal(gso_context_stats(work.ctx).programs_compiled, 0);

    assert_ok(work.ctx, gso_picture_render(work.ctx, picture, &output));
    const gso_stats stats = gso_context_stats(work.ctx);
    assert_int_equal(stats.draws + stats.dispatches, 1);
    assert_int_equal(stats.dispatches, gso_context_capabilities(work.ctx)->compute);
}

static void a_graph_ten_thousand_deep_takes_linear_work_and_little_memory(void **state)
{
    const studio work = begin(state);
    const gso_image image = noise_image(16, 16, 1, false);
    gso_picture flips = picture_of(work, image);
    gso_picture blurs = flips;
    for (int depth = 0; depth < 10000; depth++) {
        flips = gso_picture_flip(work.ctx, flips, true, depth % 4 == 0);
        blurs = gso_picture_blur(work.ctx, blurs, &(gso_blur_desc){1});
    }
    assert_images_near(render(work, flips), image, 0);
    assert_in_range(plan_of(work, flips, (gso_output_desc){0}).passes, 1, 200);
    const gso_plan plan = plan_of(work, blurs, (gso_output_desc){0});
    /* Only a marching pass takes the conversion to linear light in. */
    assert_int_equal(plan.passes, gso_context_capabilities(work.ctx)->compute ? 20000 : 20001);
    assert_int_equal(plan.peak_bytes, 2 * 16 * 16 * 8);
}

static void a_picture_that_is_used_twice_is_computed_once(void **state)
{
    const studio work = begin(state);
    const gso_image image = noise_image(8, 8, 1, true);
    gso_picture picture = picture_of(work, image);
    for (int depth = 0; depth < 50; depth++) {
        picture = gso_picture_layer(work.ctx, picture,
                                    &(gso_layer_desc){picture, .mode = GSO_MODE_DARKEN});
    }
    assert_int_equal(plan_of(work, picture, (gso_output_desc){0}).passes, 50);
    assert_images_near(render(work, picture), image, 0);
}

static void both_lowerings_give_the_same_picture(void **state)
{
    const studio work = begin(state);
    const gso_picture picture =
        frame_of(work, texture_of(work, noise_image(32, 32, 1, true)), 0.1f);
    const gso_output_desc drawn = {.lowering = GSO_LOWERING_FRAGMENT};
    const gso_image image = render_as(work, picture, (gso_image){0}, drawn);
    assert_int_equal(gso_context_stats(work.ctx).dispatches, 0);
    assert_images_near(render(work, picture), image, 1);
}

static void files_go_in_and_out(void **state)
{
    const studio work = begin(state);
    const gso_image image = noise_image(9, 7, 1, false);
    const test_path path = test_temporary_path("picture.png");
    const gso_image_save_desc deep = {.bit_depth = 16};
    assert_ok(work.ctx, gso_picture_save(work.ctx, picture_of(work, image), path.text, &deep));
    gso_image loaded;
    assert_ok(work.ctx,
              gso_picture_to_image(work.ctx, gso_picture_load(work.ctx, work.graph, path.text),
                                   GSO_FORMAT_DEFAULT, &loaded));
    assert_images_near(loaded, image, 0);
    gso_image_free(&loaded);
    assert_refused(work.ctx,
                   gso_picture_save(work.ctx, picture_of(work, image), "picture.gif", NULL),
                   GSO_ERROR_INVALID_ARGUMENT, "extension");
}

static void the_first_error_of_a_chain_reaches_its_end(void **state)
{
    const studio work = begin(state);
    gso_context *ctx = work.ctx;
    gso_picture picture = gso_picture_load(ctx, work.graph, "absent.png");
    picture = gso_picture_layer(ctx, solid(work, 1, 1, 0, 0, 0, 1), &(gso_layer_desc){picture});
    picture = gso_picture_blur(ctx, picture, &(gso_blur_desc){-1});
    assert_refused(ctx, gso_picture_save(ctx, picture, "never.png", NULL), GSO_ERROR_FILE,
                   "absent.png");
}

static void stale_and_foreign_pictures_and_bad_outputs_are_refused(void **state)
{
    const studio work = begin(state);
    gso_context *ctx = work.ctx;
    const studio other = {ctx, gso_graph_create(ctx, &(gso_graph_desc){.label = "other"})};
    const gso_picture old = solid(work, 1, 1, 0, 0, 0, 1);
    const gso_layer_desc foreign = {solid(other, 1, 1, 0, 0, 0, 1)};
    assert_not_created(ctx, gso_picture_layer(ctx, old, &foreign), GSO_ERROR_FOREIGN_HANDLE,
                       "different graphs");
    assert_ok(ctx, gso_graph_clear(ctx, work.graph));
    const gso_picture picture = solid(work, 1, 1, 0, 0, 0, 1);
    assert_not_created(ctx, gso_picture_sobel(ctx, old, NULL), GSO_ERROR_STALE_HANDLE, "cleared");
    assert_ok(ctx, gso_graph_destroy(ctx, other.graph));
    assert_not_created(ctx, gso_picture_sobel(ctx, foreign.source, NULL), GSO_ERROR_STALE_HANDLE,
                       "graph");

    const gso_result invalid = GSO_ERROR_INVALID_ARGUMENT;
    const gso_texture integers = gso_texture_create(
        ctx, &(gso_texture_desc){.format = GSO_FORMAT_R32UI, .width = 1, .height = 1});
    assert_not_created(ctx, textured(work, integers), invalid, "R32UI");
    assert_not_created(ctx, picture_of(work, (gso_image){1, 1}), invalid, "no pixels");
    assert_refused(ctx, gso_picture_render(ctx, picture, NULL), invalid, "NULL");
    assert_refused(ctx, gso_picture_render(ctx, picture, &(gso_output_desc){0}), invalid, "one of");
    assert_refused(ctx, gso_picture_render(ctx, picture, &(gso_output_desc){integers}), invalid,
                   "R32UI");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(pixels_pass_through_unchanged_even_under_alpha_zero),
        GPU_TEST(one_channel_counts_as_grey_and_three_as_opaque),
        GPU_TEST(grey_survives_srgb_formats_on_both_sides),
        GPU_TEST(sixteen_bits_and_bright_light_keep_their_precision),
        GPU_TEST(without_float_targets_pictures_are_packed_into_integers),
        GPU_TEST(the_output_keeps_what_the_picture_does_not_cover),
        GPU_TEST(blending_is_right_for_straight_and_premultiplied_outputs),
        GPU_TEST(a_picture_can_be_rendered_into_its_own_source),
        GPU_TEST(changing_numbers_compiles_nothing_and_a_steady_frame_allocates_nothing),
        GPU_TEST(eight_layers_and_colour_changes_are_one_pass),
        GPU_TEST(a_graph_ten_thousand_deep_takes_linear_work_and_little_memory),
        GPU_TEST(a_picture_that_is_used_twice_is_computed_once),
        GPU_TEST(both_lowerings_give_the_same_picture),
        GPU_TEST(files_go_in_and_out),
        GPU_TEST(the_first_error_of_a_chain_reaches_its_end),
        GPU_TEST(stale_and_foreign_pictures_and_bad_outputs_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
