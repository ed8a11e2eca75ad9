/* The kernels beside the hardware. The other tests hold both to their expected values. */
#include "busy_sheet.h"

typedef enum target_kind {
    TEXTURE,
    HOSTS,     /* a framebuffer whose rows run up */
    OPEN_PASS, /* with an area */
} target_kind;

typedef struct trial {
    void (*draw)(const busy_props *props);
    gso_format format;
    target_kind kind;
    int samples;
} trial;

typedef struct outcome {
    gso_image image;
    uint64_t draws;
    uint64_t dispatches;
} outcome;

static gso_context *context_with(void **state, gso_context_desc desc)
{
    if (!gso_context_capabilities(test_context(state))->compute) {
        skip();
    }
    return test_recreate_context(state, desc);
}

static outcome run_in(gso_context *ctx, trial wanted)
{
    const busy_props props = busy_props_create(ctx);
    gso_target target = gso_target_create(ctx, &(gso_target_desc){BUSY_WIDTH, BUSY_HEIGHT,
                                                                  .colors[0].format = wanted.format,
                                                                  .samples = wanted.samples});
    if (wanted.kind == HOSTS) {
        target = gso_target_wrap(
            ctx, &(gso_host_target_desc){gso_target_gl_name(ctx, target), BUSY_WIDTH, BUSY_HEIGHT});
    }
    gso_pass_desc pass = {target, .colors[0].clear = {0.2f, 0.4f, 0.6f, 1.0f}};
    assert_ok(ctx, gso_pass_begin(ctx, &pass));
    assert_ok(ctx, gso_pass_end(ctx));
    const bool in_open_pass = wanted.kind == OPEN_PASS;
    pass.area = (gso_rect){20, 10, 150, 100};
    assert_ok(ctx, in_open_pass ? gso_pass_begin(ctx, &pass) : GSO_OK);

    const gso_stats before = gso_context_stats(ctx);
    assert_ok(ctx, gso_canvas_begin(ctx, &(gso_canvas_desc){target, .in_open_pass = in_open_pass}));
    wanted.draw(&props);
    assert_ok(ctx, gso_canvas_end(ctx));
    const gso_stats after = gso_context_stats(ctx);
    assert_ok(ctx, in_open_pass ? gso_pass_end(ctx) : GSO_OK);

    /* The context's own image would not outlive it. */
    outcome result = {.draws = after.draws - before.draws,
                      .dispatches = after.dispatches - before.dispatches};
    gso_image read;
    assert_ok(ctx, gso_target_to_image(ctx, target, &read));
    assert_int_equal(gso_image_convert(&read, &(gso_image_desc){0}, &result.image, NULL), GSO_OK);
    gso_image_free(&read);
    return result;
}

static outcome run(void **state, gso_rasterizer rasterizer, trial wanted)
{
    return run_in(context_with(state, (gso_context_desc){.rasterizer = rasterizer}), wanted);
}

/* It frees both images. */
static void assert_alike(outcome *actual, outcome *expected, gso_tolerance tolerance)
{
    gso_error error;
    tolerance.premultiplied = true;
    const gso_compare_desc desc = {&actual->image, &expected->image, tolerance};
    const gso_result result = gso_image_compare(&desc, NULL, &error);
    gso_image_free(&actual->image);
    gso_image_free(&expected->image);
    if (result != GSO_OK) {
        fail_msg("%s", error.message);
    }
}

/* Returns the draws that the kernels needed beside them. */
static uint64_t assert_both_agree(void **state, trial wanted, gso_tolerance tolerance)
{
    outcome hardware = run(state, GSO_RASTERIZER_HARDWARE, wanted);
    outcome compute = run(state, GSO_RASTERIZER_COMPUTE, wanted);
    assert_alike(&compute, &hardware, tolerance);
    assert_int_equal(hardware.dispatches, 0);
    assert_true(compute.dispatches > 0);
    return compute.draws;
}

/* Each of the few blends that show in a pixel may round the other way. The share is for centres
 * that lie on the edge of a sprite, to within the 1/256 pixel that GPUs and llvmpipe round to. */
static const gso_tolerance rounding = {.channel = 4.0f, .share = 0.002f};
static const gso_tolerance exact = {0};

static void draw_things(const busy_props *props)
{
    uint64_t seed = 1;
    busy_draw_things(props, &seed, 400);
}

static void the_two_agree_on_a_busy_drawing_in_any_target(void **state)
{
    const struct {
        trial wanted;
        uint64_t draws; /* one brings a stand-in back */
    } cases[] = {
        {{draw_things}, 0},
        {{draw_things, .kind = HOSTS}, 1},
        {{draw_things, .kind = OPEN_PASS}, 1},
        {{draw_things, GSO_FORMAT_RGBA8_SRGB}, 1},
        {{draw_things, GSO_FORMAT_RGBA8_SRGB, HOSTS}, 1},
        {{draw_things, GSO_FORMAT_RGBA16F}, 0},
    };
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        const gso_format format = cases[index].wanted.format;
        if (!format || gso_format_supports(test_context(state), format, GSO_FORMAT_CAN_BLEND)) {
            assert_int_equal(assert_both_agree(state, cases[index].wanted, rounding),
                             cases[index].draws);
        }
    }
}

static void draw_sprites(const busy_props *props, uint64_t *seed, int count)
{
    for (int index = 0; index < count; index++) {
        const gso_sprite sprite = busy_sprite(props, seed);
        gso_canvas_sprite(props->ctx, &sprite);
    }
}

/* Adding goes far past white, which a target of bytes cuts off before the next sprite. */
static void draw_in_every_state(const busy_props *props)
{
    gso_context *ctx = props->ctx;
    uint64_t seed = 2;
    for (gso_canvas_blend blend = GSO_CANVAS_NORMAL; blend <= GSO_CANVAS_ATOP; blend++) {
        gso_canvas_set_blend(ctx, blend);
        draw_sprites(props, &seed, blend == GSO_CANVAS_ADD ? 300 : 60);
        gso_canvas_set_blend(ctx, GSO_CANVAS_NORMAL);
        draw_sprites(props, &seed, 60);
    }
    gso_canvas_set_sampling(ctx, GSO_SAMPLING_PIXEL_ART);
    gso_canvas_save(ctx);
    gso_canvas_clip(ctx, (gso_box){13.0f, 9.0f, 170.0f, 101.0f});
    gso_canvas_rotate(ctx, 0.2f);
    gso_canvas_clip(ctx, (gso_box){30.0f, 0.0f, 170.0f, 80.0f});
    gso_canvas_clip_path(ctx, path_from(ctx, "M0 0 Q200 -40 200 90 L40 120 Z"));
    draw_sprites(props, &seed, 200);
    gso_canvas_restore(ctx);
    gso_canvas_set_opacity(ctx, 0.7f);
    gso_canvas_batch(ctx, props->batch);
}

static void the_two_agree_on_blends_clips_and_batches(void **state)
{
    assert_int_equal(assert_both_agree(state, (trial){draw_in_every_state}, rounding), 0);
}

/* Upright and slanted edges that pass exactly through the centres of pixels. */
static void draw_on_centres(const busy_props *props)
{
    gso_context *ctx = props->ctx;
    gso_sprite sprite = {make_solid(ctx, 255, 255, 0), .position = {3.5f, 4.5f}, .size = {20, 9}};
    gso_canvas_sprite(ctx, &sprite);
    gso_canvas_transform(ctx, (gso_affine){1.0f, 1.0f, -1.0f, 1.0f, 60.5f, 10.5f});
    sprite = (gso_sprite){sprite.texture, .size = {16, 32}};
    gso_canvas_sprite(ctx, &sprite);
}

static void a_centre_on_an_edge_goes_the_hardwares_way(void **state)
{
    assert_both_agree(state, (trial){draw_on_centres}, exact);
    assert_both_agree(state, (trial){draw_on_centres, .kind = HOSTS}, exact);
}

static void draw_around_others(const busy_props *props)
{
    gso_context *ctx = props->ctx;
    const gso_canvas_effect_desc slopes = {
        .source.code = "vec4 gso_shade(vec4 color) {\n"
                       "    return color.bgra * dFdx(gso_fragment_position().x);\n"
                       "}"};
    uint64_t seed = 3;
    draw_sprites(props, &seed, 100);
    gso_canvas_set_effect(ctx, gso_canvas_effect_create(ctx, &slopes), NULL, 0);
    draw_sprites(props, &seed, 100);
    gso_canvas_set_effect(ctx, (gso_canvas_effect){0}, NULL, 0);
    draw_sprites(props, &seed, 100);
    gso_canvas_begin_layer(ctx, &(gso_canvas_layer_desc){.mode = GSO_MODE_DARKEN});
    draw_sprites(props, &seed, 100);
    gso_canvas_end_layer(ctx);
    draw_sprites(props, &seed, 100);
}

static void what_the_kernels_cannot_take_is_drawn_in_its_turn(void **state)
{
    assert_int_equal(assert_both_agree(state, (trial){draw_around_others}, rounding), 2);
    assert_both_agree(state, (trial){draw_around_others, .kind = HOSTS}, rounding);
    if (gso_context_capabilities(test_context(state))->max_samples >= 4) {
        const trial smooth = {draw_on_centres, .samples = 4};
        outcome hardware = run(state, GSO_RASTERIZER_HARDWARE, smooth);
        outcome compute = run(state, GSO_RASTERIZER_COMPUTE, smooth);
        assert_alike(&compute, &hardware, exact);
    }
}

static void draw_swarm(const busy_props *props)
{
    uint64_t seed = 4;
    draw_sprites(props, &seed, 1500);
}

static void draw_swarm_in_parts(const busy_props *props)
{
    uint64_t seed = 4;
    for (int part = 0; part < 5; part++) {
        draw_sprites(props, &seed, 100 + 100 * part);
        gso_canvas_flush(props->ctx);
    }
}

static void the_picture_is_the_same_each_time_however_it_is_cut(void **state)
{
    const trial repeats[] = {{draw_swarm}, {draw_swarm}, {draw_swarm_in_parts}};
    for (int index = 0; index < GSO_COUNT(repeats); index++) {
        outcome first = run(state, GSO_RASTERIZER_COMPUTE, (trial){draw_swarm});
        outcome again = run(state, GSO_RASTERIZER_COMPUTE, repeats[index]);
        assert_alike(&again, &first, exact);
    }
}

/* Each pixel of one tile has 254 sprites, which each add 1. They take three runs. */
static void no_piece_of_a_crowded_tile_is_lost(void **state)
{
    gso_context *ctx =
        context_with(state, (gso_context_desc){.rasterizer = GSO_RASTERIZER_COMPUTE});
    const sheet page = sheet_create(ctx, 16, 8);
    gso_sprite sprite = {make_solid(ctx, 1, 0, 0)};
    sheet_begin(&page, (gso_optional_color)BLACK);
    gso_canvas_set_blend(ctx, GSO_CANVAS_ADD);
    for (int index = 0; index < 254 * 128; index++) {
        sprite.position = (gso_vec2){(float)(index & 15), (float)(index >> 4 & 7)};
        gso_canvas_sprite(ctx, &sprite);
    }
    sheet_end(&page);
    assert_filled(&page, 254, 0, 0, 255, 0);
    assert_int_equal(gso_context_stats(ctx).draws, 0);
}

/* Each sprite sums the clip's edges, in all far more turns of a loop than llvmpipe gives a shader.
 */
static void no_piece_under_an_intricate_clip_is_lost(void **state)
{
    gso_context *ctx =
        context_with(state, (gso_context_desc){.rasterizer = GSO_RASTERIZER_COMPUTE});
    const sheet page = sheet_create(ctx, 16, 8);
    const gso_path ellipse = path_from(ctx, NULL);
    gso_path_add_ellipse(ctx, ellipse, (gso_vec2){8.0f, 4.0f}, (gso_vec2){7.5f, 3.5f});
    const gso_texture red = make_solid(ctx, 255, 0, 0);
    sheet_begin(&page, (gso_optional_color)BLACK);
    gso_canvas_clip_path(ctx, ellipse);
    for (int index = 0; index < 6000; index++) {
        gso_canvas_sprite(ctx, &(gso_sprite){red, .size = {16.0f, 8.0f}});
    }
    gso_canvas_sprite(ctx, &(gso_sprite){make_solid(ctx, 0, 255, 0), .size = {16.0f, 8.0f}});
    sheet_end(&page);
    assert_pixel(sheet_pixel(&page, 8, 4), 0, 255, 0, 255, 0);
}

static void huge_pieces_cover_the_widest_target(void **state)
{
    gso_context *ctx =
        context_with(state, (gso_context_desc){.rasterizer = GSO_RASTERIZER_COMPUTE});
    const int widest = gso_context_capabilities(ctx)->max_texture_size;
    const sheet page = sheet_create(ctx, widest, 3);
    gso_sprite sprite = {make_solid(ctx, 100, 0, 0), .size = {1e7f, 1e7f}, .pivot = {0.5f, 0.5f}};
    sheet_begin(&page, (gso_optional_color)BLACK);
    gso_canvas_set_blend(ctx, GSO_CANVAS_ADD);
    gso_canvas_sprite(ctx, &sprite);
    sprite.rotation = 1.0f;
    gso_canvas_sprite(ctx, &sprite);
    sheet_end(&page);
    assert_filled(&page, 200, 0, 0, 255, 0);
    assert_int_equal(gso_context_stats(ctx).draws, 0);
}

static void kernels_that_pass_the_budget_give_way_to_the_hardware(void **state)
{
    const gso_context_desc tight = {.rasterizer = GSO_RASTERIZER_COMPUTE, .memory_budget = 3600000};
    outcome hardware = run(state, GSO_RASTERIZER_HARDWARE, (trial){draw_swarm});
    outcome limited = run_in(context_with(state, tight), (trial){draw_swarm});
    assert_alike(&limited, &hardware, exact);
    assert_int_equal(limited.dispatches, 0);
}

static uint64_t dispatches_for(const sheet *page, int count, float side, float spread)
{
    gso_context *ctx = page->ctx;
    const uint64_t before = gso_context_stats(ctx).dispatches;
    gso_sprite sprite = {make_solid(ctx, 255, 0, 0), .size = {side, side}};
    uint64_t seed = 6;
    sheet_begin(page, (gso_optional_color)BLACK);
    for (int index = 0; index < count; index++) {
        sprite.position.x = between(&seed, 0.0f, spread);
        sprite.position.y = between(&seed, 0.0f, spread);
        gso_canvas_sprite(ctx, &sprite);
    }
    assert_ok(ctx, gso_canvas_end(ctx));
    return gso_context_stats(ctx).dispatches - before;
}

/* The context is made to look like one that has chosen compute by itself. */
static void left_to_itself_it_takes_only_work_that_gains(void **state)
{
    gso_context *ctx =
        context_with(state, (gso_context_desc){.rasterizer = GSO_RASTERIZER_COMPUTE});
    union {
        const gso_capabilities *given;
        gso_capabilities *changed;
    } capabilities = {gso_context_capabilities(ctx)};
    capabilities.changed->rasterizer_forced = false;
    const sheet page = sheet_create(ctx, 512, 512);
    const sheet srgb = sheet_create_with(
        ctx, (gso_target_desc){512, 512, .colors[0].format = GSO_FORMAT_RGBA8_SRGB});

    int early_frames = 0;
    while (early_frames < 20 && dispatches_for(&page, 50, 500.0f, 8.0f) == 0) {
        early_frames++;
    }
    assert_in_range(early_frames, 5, 15);
    assert_int_equal(dispatches_for(&page, 300, 24.0f, 500.0f), 0);
    assert_int_equal(dispatches_for(&page, 4000, 16.0f, 8.0f), 0);
    assert_int_equal(dispatches_for(&page, 4000, 16.0f, 500.0f), 2);
    assert_int_equal(dispatches_for(&page, 3, 500.0f, 8.0f), 2);
    assert_int_equal(dispatches_for(&srgb, 3, 500.0f, 8.0f), 0);
    assert_int_equal(dispatches_for(&srgb, 6, 500.0f, 8.0f), 2);

    /* Nothing may be compiled or allocated in play once a scene has been prepared. */
    const gso_scene scene = gso_scene_create(ctx, &(gso_scene_desc){0});
    assert_ok(ctx, gso_scene_prepare(ctx, scene, &(gso_render_desc){.target = page.target}, NULL));
    assert_int_equal(dispatches_for(&page, 50, 500.0f, 8.0f), 0);
    assert_ok(ctx, gso_context_trim(ctx));
    int frames = 0;
    while (frames < 20 && dispatches_for(&page, 50, 500.0f, 8.0f) == 0) {
        frames++;
    }
    assert_int_equal(frames, early_frames);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(the_two_agree_on_a_busy_drawing_in_any_target),
        GPU_TEST(the_two_agree_on_blends_clips_and_batches),
        GPU_TEST(a_centre_on_an_edge_goes_the_hardwares_way),
        GPU_TEST(what_the_kernels_cannot_take_is_drawn_in_its_turn),
        GPU_TEST(the_picture_is_the_same_each_time_however_it_is_cut),
        GPU_TEST(no_piece_of_a_crowded_tile_is_lost),
        GPU_TEST(no_piece_under_an_intricate_clip_is_lost),
        GPU_TEST(huge_pieces_cover_the_widest_target),
        GPU_TEST(kernels_that_pass_the_budget_give_way_to_the_hardware),
        GPU_TEST(left_to_itself_it_takes_only_work_that_gains),
    };
    return RUN_GPU_TESTS(tests);
}
