/* Where sprites go, what they sample, and how few draws they take. */
#include "fixtures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void draw_alone(const sheet *page, gso_sprite sprite)
{
    sheet_begin(page, (gso_optional_color)BLACK);
    assert_ok(page->ctx, gso_canvas_sprite(page->ctx, &sprite));
    sheet_end(page);
}

/* The red of each texel is 10 x (its index + 1). */
static gso_texture make_numbered(gso_context *ctx, int width, int height)
{
    uint8_t texels[25][4] = {{0}};
    for (int index = 0; index < width * height; index++) {
        texels[index][0] = (uint8_t)(10 * (index + 1));
        texels[index][3] = 255;
    }
    return make_texture(ctx, width, height, texels);
}

static void pivot_rotation_scale_and_flips_place_a_sprite(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 16, 16);
    const gso_texture texture = make_numbered(ctx, 4, 2);
    draw_alone(&page, (gso_sprite){texture, .position = {3, 5}});
    assert_ink(&page, 3, 5, 4, 2);
    assert_int_equal(sheet_pixel(&page, 6, 5)[0], 40);
    draw_alone(&page, (gso_sprite){texture, .position = {8, 8}, .pivot = {1, 0.5f}, .scale = {2}});
    assert_ink(&page, 0, 6, 8, 4);
    draw_alone(&page, (gso_sprite){texture, .position = {8, 8}, .rotation = QUARTER_TURN});
    assert_ink(&page, 6, 8, 2, 4);
    assert_int_equal(sheet_pixel(&page, 7, 11)[0], 40);
    draw_alone(&page, (gso_sprite){texture, {1, 0, 3, 2}, .flip_x = true});
    assert_ink(&page, 0, 0, 3, 2);
    assert_int_equal(sheet_pixel(&page, 2, 0)[0], 20);
    draw_alone(&page, (gso_sprite){texture, .flip_y = true});
    assert_int_equal(sheet_pixel(&page, 0, 0)[0], 50);
    draw_alone(&page, (gso_sprite){texture, .scale = GSO_GIVEN(0.0f)});
    assert_ink(&page, 0, 0, 0, 0);
}

static void a_target_draws_upright_after_any_number_of_passes(void **state)
{
    gso_context *ctx = test_context(state);
    const uint8_t red_over_blue[] = {255, 0, 0, 255, 0, 0, 255, 255};
    gso_texture texture = make_texture(ctx, 1, 2, red_over_blue);
    for (int pass = 0; pass < 3; pass++) {
        const sheet page = sheet_create(ctx, 1, 2);
        draw_alone(&page, (gso_sprite){texture});
        assert_memory_equal(sheet_pixel(&page, 0, 0), red_over_blue, sizeof red_over_blue);
        texture = gso_target_texture(ctx, page.target);
    }
}

static void a_hosts_bottom_up_texture_draws_upright(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_host_texture_desc desc = {.name = gso_texture_gl_name(ctx, make_numbered(ctx, 1, 3)),
                                        .width = 1,
                                        .height = 3,
                                        .bottom_up = true};
    const sheet page = sheet_create(ctx, 1, 2);
    draw_alone(&page, (gso_sprite){gso_texture_wrap(ctx, &desc), {0, 0, 1, 2}});
    assert_int_equal(sheet_pixel(&page, 0, 0)[0], 30);
    assert_int_equal(sheet_pixel(&page, 0, 1)[0], 20);
}

static void a_scaled_frame_does_not_bleed(void **state)
{
    gso_context *ctx = test_context(state);
    const uint32_t white = 0xffffffff;
    const uint32_t texels[] = {white, white, white, 0xff000000};
    const gso_texture texture = make_texture(ctx, 2, 2, texels);
    const sheet page = sheet_create(ctx, 100, 100);
    for (gso_alpha_mode mode = GSO_ALPHA_STRAIGHT; mode <= GSO_ALPHA_PREMULTIPLIED; mode++) {
        gso_texture_retag(ctx, texture, GSO_COLOR_SPACE_DEFAULT, mode);
        sheet_begin(&page, (gso_optional_color)RED);
        gso_canvas_sprite(ctx, &(gso_sprite){texture, {1, 1, 1, 1}, .size = {100, 100}});
        sheet_end(&page);
        assert_filled(&page, 0, 0, 0, 255, 0);
    }
}

static void texels_far_into_a_texture_are_exact(void **state)
{
    gso_context *ctx = test_context(state);
    static uint32_t stripes[4096];
    for (int index = 0; index < GSO_COUNT(stripes); index++) {
        stripes[index] = index % 2 ? 0xffffffff : 0xff000000;
    }
    const sheet page = sheet_create(ctx, 8, 1);
    draw_alone(&page, (gso_sprite){make_texture(ctx, 4096, 1, stripes), {4000, 0, 8, 1}});
    assert_memory_equal(sheet_pixel(&page, 0, 0), &stripes[4000], 8 * sizeof *stripes);
}

static void crisp_sampling_keeps_texels_sharp(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture texture = make_numbered(ctx, 4, 1);
    const sheet page = sheet_create(ctx, 12, 3);
    sheet_begin(&page, (gso_optional_color)BLACK);
    gso_canvas_set_sampling(ctx, GSO_SAMPLING_NEAREST);
    gso_canvas_sprite(ctx, &(gso_sprite){texture, .size = {12, 1}});
    gso_canvas_set_sampling(ctx, GSO_SAMPLING_PIXEL_ART);
    gso_canvas_sprite(ctx, &(gso_sprite){texture, .position = {0.3f, 1.2f}, .size = {12, 1}});
    gso_canvas_sprite(ctx, &(gso_sprite){texture, .position.y = 2, .size = {10, 1}});
    sheet_end(&page);
    const int uneven[] = {10, 10, 15, 20, 20, 30, 30, 35, 40, 40, 0, 0};
    for (int x = 0; x < 12; x++) {
        assert_int_equal(sheet_pixel(&page, x, 0)[0], 10 * (x / 3 + 1));
        assert_int_equal(sheet_pixel(&page, x, 1)[0], 10 * (x / 3 + 1));
        assert_int_equal(sheet_pixel(&page, x, 2)[0], uneven[x]);
    }
}

static void a_nine_slice_keeps_its_sides(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 12, 8);
    gso_sprite frame = {make_numbered(ctx, 4, 3), .size = {12, 8}};
    for (int flipped = 0; flipped < 2; flipped++) {
        frame.flip_x = flipped;
        sheet_begin(&page, (gso_optional_color)BLACK);
        assert_ok(ctx, gso_canvas_nine_slice(ctx, &frame, (gso_insets){2, 1, 1, 1}));
        sheet_end(&page);
        for (int index = 0; index < 12 * 8; index++) {
            const int x = index % 12;
            const int y = index / 12;
            const int column = x < 2 ? x : 2 + (x == 11);
            const int row = (y > 0) + (y == 7);
            assert_int_equal(sheet_pixel(&page, flipped ? 11 - x : x, y)[0],
                             10 * (row * 4 + column + 1));
        }
    }
    sheet_begin(&page, (gso_optional_color)BLACK);
    gso_canvas_nine_slice(ctx, &frame, (gso_insets){3, 0, 2, 0});
    assert_refused(ctx, gso_canvas_end(ctx), GSO_ERROR_INVALID_ARGUMENT, "do not fit");
}

/* Returns how many draws it took. Each sprite covers the pixels of those after it, too. */
static uint64_t draw_cycling(gso_context *ctx, const sheet *page, int texture_count)
{
    gso_texture textures[12];
    for (int index = 0; index < texture_count; index++) {
        textures[index] = make_solid(ctx, 20 * index, 0, 0);
    }
    const uint64_t before = runs_in(gso_context_stats(ctx));
    sheet_begin(page, (gso_optional_color)BLACK);
    for (int x = 0; x < page->width; x++) {
        gso_canvas_set_blend(ctx, GSO_CANVAS_NORMAL);
        gso_sprite sprite = {textures[x % texture_count], .position.x = (float)x, .size = {99, 1}};
        gso_canvas_sprite(ctx, &sprite);
        gso_canvas_set_blend(ctx, GSO_CANVAS_ADD);
        fill_box(ctx, (gso_box){(float)x, 0, 1, 1}, (gso_optional_color)GREEN);
    }
    sheet_end(page);
    for (int x = 0; x < page->width; x++) {
        assert_pixel(sheet_pixel(page, x, 0), 20 * (x % texture_count), 255, 0, 255, 0);
    }
    return runs_in(gso_context_stats(ctx)) - before;
}

static void textures_shapes_and_adding_share_a_draw_in_order(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 24, 1);
    assert_int_equal(draw_cycling(ctx, &page, 3), 1);
    assert_int_equal(draw_cycling(ctx, &page, GSO_CANVAS_TEXTURES), 1);
    /* The ninth texture ends a draw, and from then on they are packed. */
    assert_int_equal(draw_cycling(ctx, &page, 12), 2);
    assert_int_equal(draw_cycling(ctx, &page, 12), 1);
}

static void many_sprites_all_appear_and_a_steady_frame_allocates_nothing(void **state)
{
    enum {
        COUNT = 16385
    };
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 129, 128);
    const gso_texture red = make_solid(ctx, 255, 0, 0);
    static gso_sprite sprites[COUNT];
    for (int index = 0; index < COUNT; index++) {
        const div_t place = div(index, 129);
        sprites[index] = (gso_sprite){red, .position = {(float)place.rem, (float)place.quot}};
    }
    int allocating_frames = 0;
    for (int frame = 0; frame < 12; frame++) {
        sheet_begin(&page, (gso_optional_color)BLACK);
        assert_ok(ctx, gso_canvas_sprites(ctx, sprites, COUNT));
        assert_ok(ctx, gso_canvas_end(ctx));
        assert_ok(ctx, gso_context_finish(ctx));
        assert_ok(ctx, gso_frame_end(ctx));
        allocating_frames += gso_frame_stats(ctx).allocations > 0;
    }
    /* The stream adds a chunk or two, whenever it first finds the others busy. */
    assert_in_range(allocating_frames, 1, 4);
    const gso_stats stats = gso_frame_stats(ctx);
    assert_int_equal(stats.programs_compiled, 0);
    assert_in_range(runs_in(stats), 1, 5);
    assert_in_range(stats.bytes_uploaded, 1, 40 * COUNT);
    sheet_read(&page);
    assert_near(sheet_red_area(&page), COUNT, 0.0);
}

static void draw_crowd(const sheet *page, const gso_texture *textures, bool one_by_one)
{
    uint64_t seed = 3;
    sheet_begin(page, (gso_optional_color)BLACK);
    for (int index = 0; index < 1500; index++) {
        gso_sprite sprite = {textures[test_random(&seed) % 5], .size = {5, 4}};
        sprite.position.x = 280.0f * test_random_float(&seed) - 12.0f;
        sprite.position.y = 280.0f * test_random_float(&seed) - 12.0f;
        sprite.rotation = 7.0f * test_random_float(&seed);
        gso_canvas_sprite(page->ctx, &sprite);
        if (one_by_one) {
            gso_canvas_flush(page->ctx);
        }
    }
    sheet_end(page);
}

static void a_crowd_of_mixed_sprites_keeps_its_order(void **state)
{
    static uint8_t expected[256 * 256 * 4];
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 256, 256);
    gso_texture textures[5];
    for (int index = 0; index < GSO_COUNT(textures); index++) {
        textures[index] = make_solid(ctx, 50 * (index + 1), 0, 0);
    }
    draw_crowd(&page, textures, true);
    memcpy(expected, sheet_pixel(&page, 0, 0), sizeof expected);
    const uint64_t before = runs_in(gso_context_stats(ctx));
    draw_crowd(&page, textures, false);
    assert_true(memcmp(expected, sheet_pixel(&page, 0, 0), sizeof expected) == 0);
    assert_int_equal(runs_in(gso_context_stats(ctx)) - before, 1);
}

static void a_long_sprite_points_the_right_way_at_any_angle(void **state)
{
    static const float angles[] = {0.4f, 1.5707963f, 2.9f, -2.0f, 4.7f, -100.3f, 5000.1f};
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 4, 4);
    gso_sprite sprite = {make_solid(ctx, 255, 0, 0), .size = {2, 2}, .pivot = {-9999.5f, 0.5f}};
    for (int index = 0; index < GSO_COUNT(angles); index++) {
        const double angle = sprite.rotation = angles[index];
        sprite.position.x = (float)(2.5 - 20000.0 * cos(angle));
        sprite.position.y = (float)(2.5 - 20000.0 * sin(angle));
        draw_alone(&page, sprite);
        assert_int_equal(sheet_pixel(&page, 2, 2)[0], 255);
    }
}

static void a_texture_may_be_destroyed_once_it_is_queued(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 1, 1);
    const gso_sprite sprite = {make_solid(ctx, 255, 0, 0)};
    sheet_begin(&page, (gso_optional_color)BLACK);
    assert_ok(ctx, gso_canvas_sprite(ctx, &sprite));
    gso_texture_destroy(ctx, sprite.texture);
    assert_int_equal(gso_canvas_sprite(ctx, &sprite), GSO_ERROR_STALE_HANDLE);
    assert_int_equal(gso_canvas_end(ctx), GSO_ERROR_STALE_HANDLE);
    sheet_read(&page);
    assert_filled(&page, 255, 0, 0, 255, 0);
}

static void unfit_sprites_are_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 2, 2);
    const gso_texture integers =
        gso_texture_create(ctx, &(gso_texture_desc){0, GSO_FORMAT_R32UI, 1, 1, .label = "ids"});
    const gso_result invalid = GSO_ERROR_INVALID_ARGUMENT;
    const gso_sprite outside = {make_solid(ctx, 0, 0, 0), {1, 0, 1, 1}};
    const gso_sprite itself = {gso_target_texture(ctx, page.target)};
    sheet_begin(&page, (gso_optional_color)BLACK);
    assert_refused(ctx, gso_canvas_sprite(ctx, &(gso_sprite){integers}), invalid, "\"ids\" holds");
    assert_refused(ctx, gso_canvas_sprite(ctx, &outside), invalid, "not inside its texture");
    assert_refused(ctx, gso_canvas_sprite(ctx, &itself), invalid, "being drawn to");
    assert_refused(ctx, gso_canvas_sprite(ctx, NULL), invalid, "NULL");
    assert_refused(ctx, gso_canvas_end(ctx), invalid, "\"ids\" holds");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(pivot_rotation_scale_and_flips_place_a_sprite),
        GPU_TEST(a_target_draws_upright_after_any_number_of_passes),
        GPU_TEST(a_hosts_bottom_up_texture_draws_upright),
        GPU_TEST(a_scaled_frame_does_not_bleed),
        GPU_TEST(texels_far_into_a_texture_are_exact),
        GPU_TEST(crisp_sampling_keeps_texels_sharp),
        GPU_TEST(a_nine_slice_keeps_its_sides),
        GPU_TEST(textures_shapes_and_adding_share_a_draw_in_order),
        GPU_TEST(many_sprites_all_appear_and_a_steady_frame_allocates_nothing),
        GPU_TEST(a_crowd_of_mixed_sprites_keeps_its_order),
        GPU_TEST(a_long_sprite_points_the_right_way_at_any_angle),
        GPU_TEST(a_texture_may_be_destroyed_once_it_is_queued),
        GPU_TEST(unfit_sprites_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
