/* The sprite atlas and premultiplied copies: fewer draws, the same picture, and bounded memory. */
#include "fixtures.h"

#include <math.h>
#include <string.h>

#define ATLAS "sprite atlas"
#define COPIES "premultiplied sprites"

enum {
    SIDE = 128,
    CROWD_TEXTURES = 32,
    CROWD_SPRITES = 400,
    SETTLING_CANVASES = 3 /* one to meet a texture, one to copy it, and one to pack the copy */
};

static uint64_t bytes_of(gso_context *ctx, const char *label)
{
    return gso_usage_total(ctx, "texture", label).gpu_bytes;
}

static bool makes_copies(gso_context *ctx)
{
    return gso_context_capabilities(ctx)->half_float_targets;
}

static float decode(float level)
{
    return level <= 0.04045f ? level / 12.92f : powf((level + 0.055f) / 1.055f, 2.4f);
}

/* Straight noise in a format of bytes. Or, as a reference that meets the same filter of the GPU's
 * and is never copied, what that should be once it is premultiplied, in 16-bit floats. */
static gso_texture make_noise(gso_context *ctx, gso_texture_desc desc, bool as_reference,
                              uint64_t *seed)
{
    static uint8_t bytes[64 * 64][4];
    static uint16_t halves[64 * 64][4];
    const bool is_decoded = desc.format == GSO_FORMAT_RGBA8_SRGB;
    for (int index = 0; index < desc.width * desc.height; index++) {
        const uint32_t noise = test_random(seed);
        memcpy(bytes[index], &noise, sizeof noise);
        const float alpha = (float)bytes[index][3] / 255.0f;
        for (int channel = 0; channel < 3; channel++) {
            const float level = (float)bytes[index][channel] / 255.0f;
            halves[index][channel] =
                gso_half_from_float(alpha * (is_decoded ? decode(level) : level));
        }
        halves[index][3] = gso_half_from_float(alpha);
    }
    desc.data = bytes;
    if (as_reference) {
        desc.data = halves;
        desc.format = GSO_FORMAT_RGBA16F;
        desc.color_space = is_decoded ? GSO_COLOR_SPACE_LINEAR : GSO_COLOR_SPACE_SRGB;
        desc.alpha_mode = GSO_ALPHA_PREMULTIPLIED;
    }
    const gso_texture texture = gso_texture_create(ctx, &desc);
    assert_created(ctx, texture);
    return texture;
}

typedef struct crowd {
    sheet page;
    gso_texture textures[CROWD_TEXTURES];
    gso_canvas_sampling sampling;
} crowd;

static crowd crowd_create_with(gso_context *ctx, gso_target_desc target, gso_format format,
                               bool as_reference)
{
    target.width = SIDE;
    target.height = SIDE;
    crowd made = {sheet_create_with(ctx, target)};
    uint64_t seed = 1;
    for (int index = 0; index < CROWD_TEXTURES; index++) {
        made.textures[index] = make_noise(ctx, (gso_texture_desc){0, format, 5 + index, 40 - index},
                                          as_reference, &seed);
    }
    return made;
}

static crowd crowd_create(gso_context *ctx)
{
    return crowd_create_with(ctx, (gso_target_desc){0}, GSO_FORMAT_RGBA8, false);
}

static void crowd_add_sprites(const crowd *sprites, int first, int end)
{
    gso_canvas_set_sampling(sprites->page.ctx, sprites->sampling);
    uint64_t seed = 2;
    for (int index = 0; index < end; index++) {
        gso_sprite sprite = {sprites->textures[index % CROWD_TEXTURES], .size = {31, 33},
                             .pivot = {0.5f, 0.5f}, .flip_x = index % 5 == 0,
                             .flip_y = index % 7 == 0};
        sprite.source = index % 3 == 0 ? (gso_rect){1, 2, 4, 7} : (gso_rect){0};
        sprite.position.x = SIDE * test_random_float(&seed);
        sprite.position.y = SIDE * test_random_float(&seed);
        sprite.rotation = 7.0f * test_random_float(&seed);
        if (index >= first) {
            assert_ok(sprites->page.ctx, gso_canvas_sprite(sprites->page.ctx, &sprite));
        }
    }
}

/* Returns the draws of the last canvas. */
static uint64_t crowd_settle(const crowd *sprites)
{
    uint64_t before = 0;
    for (int canvas = 0; canvas < SETTLING_CANVASES; canvas++) {
        before = runs_in(gso_context_stats(sprites->page.ctx));
        sheet_begin(&sprites->page, (gso_optional_color)BLACK);
        crowd_add_sprites(sprites, 0, CROWD_SPRITES);
        sheet_end(&sprites->page);
    }
    return runs_in(gso_context_stats(sprites->page.ctx)) - before;
}

/* Canvases of a few sprites each give no cause to copy anything. */
static const uint8_t *crowd_draw_without_copies(const crowd *sprites)
{
    static uint8_t pixels[SIDE * SIDE * 4];
    gso_context *ctx = sprites->page.ctx;
    for (int first = 0; first < CROWD_SPRITES; first += GSO_CANVAS_TEXTURES) {
        sheet_begin(&sprites->page, first ? (gso_optional_color){0} : (gso_optional_color)BLACK);
        crowd_add_sprites(sprites, first, first + GSO_CANVAS_TEXTURES);
        assert_ok(ctx, gso_canvas_end(ctx));
    }
    assert_int_equal(bytes_of(ctx, ATLAS) + bytes_of(ctx, COPIES), 0);
    sheet_read(&sprites->page);
    return memcpy(pixels, sheet_pixel(&sprites->page, 0, 0), sizeof pixels);
}

static void assert_same_picture(const sheet *page, const uint8_t *expected)
{
    for (int index = 0; index < SIDE * SIDE; index++, expected += 4) {
        assert_pixel(sheet_pixel(page, index % SIDE, index / SIDE), expected[0], expected[1],
                     expected[2], expected[3], 2);
    }
}

/* Where kernels cannot store to the target, one more draw brings their picture to it. */
static uint64_t stand_ins(const gso_context *ctx)
{
    const gso_capabilities *device = gso_context_capabilities(ctx);
    return device->rasterizer == GSO_RASTERIZER_COMPUTE && device->rasterizer_forced;
}

static void many_straight_textures_take_one_draw_and_keep_their_picture(void **state)
{
    gso_context *ctx = test_context(state);
    if (!makes_copies(ctx)) {
        skip();
    }
    const struct {
        gso_target_desc target;
        gso_format format;
        gso_canvas_sampling sampling;
        uint64_t draws;
    } cases[] = {
        {.draws = 1},
        {.sampling = GSO_SAMPLING_PIXEL_ART, .draws = 1},
        {.sampling = GSO_SAMPLING_NEAREST, .draws = CROWD_SPRITES / GSO_CANVAS_TEXTURES},
        {{.colors[0].format = GSO_FORMAT_RGBA8_SRGB}, .draws = 1},
        {{.colors[0].format = GSO_FORMAT_RGBA8_SRGB}, GSO_FORMAT_RGBA8_SRGB, .draws = 1},
        {{.samples = gso_context_capabilities(ctx)->max_samples >= 4 ? 4 : 1}, .draws = 1},
    };
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        crowd reference = crowd_create_with(ctx, cases[index].target, cases[index].format, true);
        crowd sprites = crowd_create_with(ctx, cases[index].target, cases[index].format, false);
        reference.sampling = cases[index].sampling;
        sprites.sampling = cases[index].sampling;
        const uint8_t *expected = crowd_draw_without_copies(&reference);
        const bool is_srgb = cases[index].target.colors[0].format == GSO_FORMAT_RGBA8_SRGB;
        assert_int_equal(crowd_settle(&sprites), cases[index].draws + is_srgb * stand_ins(ctx));
        assert_same_picture(&sprites.page, expected);
        assert_int_equal(gso_usage_total(ctx, "texture", COPIES).count, CROWD_TEXTURES);
        assert_ok(ctx, gso_context_trim(ctx));
    }
}

static void textures_are_packed_at_once_inside_an_open_pass(void **state)
{
    gso_context *ctx = test_context(state);
    const crowd sprites = crowd_create(ctx);
    const uint8_t *expected = crowd_draw_without_copies(&sprites);
    const gso_target target = sprites.page.target;
    const uint64_t draws[] = {2, 1, 1};
    for (int canvas = 0; canvas < GSO_COUNT(draws); canvas++) {
        const uint64_t before = runs_in(gso_context_stats(ctx));
        assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){target, .colors[0].clear.a = 1.0f}));
        assert_ok(ctx, gso_canvas_begin(ctx, &(gso_canvas_desc){target, .in_open_pass = true}));
        crowd_add_sprites(&sprites, 0, CROWD_SPRITES);
        assert_ok(ctx, gso_canvas_end(ctx));
        assert_ok(ctx, gso_pass_end(ctx));
        assert_int_equal(runs_in(gso_context_stats(ctx)) - before, draws[canvas] + stand_ins(ctx));
        sheet_read(&sprites.page);
        assert_same_picture(&sprites.page, expected);
    }
    assert_int_equal(gso_last_error(ctx)->code, GSO_OK);
}

/* Nine textures are too many for a draw, so the canvas packs all that it meets from then on. */
static void start_packing(const sheet *page)
{
    sheet_begin(page, (gso_optional_color)BLACK);
    for (int index = 0; index <= GSO_CANVAS_TEXTURES; index++) {
        gso_canvas_sprite(page->ctx, &(gso_sprite){make_solid(page->ctx, 0, 0, 0)});
    }
    sheet_end(page);
}

/* Large enough to be worth a copy. The sheet sees its middle. */
static gso_sprite large_sprite(gso_texture texture)
{
    return (gso_sprite){texture, .position = {0.5f, 0.5f}, .size = {600, 600},
                        .pivot = {0.5f, 0.5f}};
}

static void draw_large(const sheet *page, gso_texture texture)
{
    const gso_sprite sprite = large_sprite(texture);
    sheet_begin(page, (gso_optional_color)BLACK);
    assert_ok(page->ctx, gso_canvas_sprite(page->ctx, &sprite));
    sheet_end(page);
}

/* Halfway from red of alpha 0.8 to clear green is 0.4 of red. Filtering them straight would give
 * 0.2 of each, and premultiplying twice 0.32 of red. */
static void a_copy_has_no_fringe_in_a_sprite_or_a_batch(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 1, 1);
    const uint8_t texels[] = {255, 0, 0, 204, 0, 255, 0, 0};
    const gso_sprite sprite = large_sprite(make_texture(ctx, 2, 1, texels));
    for (int canvas = 0; canvas < SETTLING_CANVASES; canvas++) {
        draw_large(&page, sprite.texture);
        assert_filled(&page, 102, 0, 0, 255, 1);
    }
    assert_int_equal(bytes_of(ctx, COPIES), makes_copies(ctx) ? 2 * 8 : 0);

    assert_ok(ctx, gso_context_trim(ctx));
    assert_ok(ctx, gso_batch_begin(ctx, &(gso_batch_desc){0}));
    gso_canvas_set_sampling(ctx, GSO_SAMPLING_PIXEL_ART);
    gso_canvas_sprite(ctx, &(gso_sprite){make_solid(ctx, 0, 0, 255), .position.x = 9});
    gso_canvas_set_sampling(ctx, GSO_SAMPLING_SMOOTH);
    gso_canvas_sprite(ctx, &sprite);
    const gso_batch batch = gso_batch_end(ctx);
    gso_texture_destroy(ctx, sprite.texture);
    for (int canvas = 0; canvas < SETTLING_CANVASES; canvas++) {
        sheet_begin(&page, (gso_optional_color)BLACK);
        gso_canvas_batch(ctx, batch);
        sheet_end(&page);
        assert_filled(&page, 102, 0, 0, 255, 1);
    }
    assert_int_equal(bytes_of(ctx, COPIES), makes_copies(ctx) ? 2 * 8 : 0);
}

static void assert_shows(const sheet *page, gso_texture texture, int red)
{
    for (int canvas = 0; canvas < 20; canvas++) {
        draw_large(page, texture);
        assert_filled(page, red, 0, 0, 255, 1);
    }
}

static void a_changed_texture_shows_its_new_pixels(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 1, 1);
    start_packing(&page);
    const gso_texture texture = make_texture(ctx, 1, 1, (uint8_t[]){200, 0, 0, 102});
    assert_shows(&page, texture, 80);
    assert_ok(ctx, gso_texture_write(ctx, texture, (uint8_t[]){100, 0, 0, 102}, 4));
    assert_shows(&page, texture, 40);
    assert_ok(ctx, gso_texture_retag(ctx, texture, 0, GSO_ALPHA_PREMULTIPLIED));
    assert_shows(&page, texture, 100);
    assert_ok(ctx, gso_texture_copy(ctx, texture, NULL, make_solid(ctx, 33, 0, 0), NULL));
    assert_shows(&page, texture, 33);
    assert_ok(ctx, gso_texture_retag(ctx, texture, 0, GSO_ALPHA_STRAIGHT));
    assert_shows(&page, texture, 33);
    const gso_pass_desc pass = {gso_texture_target(ctx, texture),
                                .colors[0].clear = {1, 0, 0, 0.2f}};
    assert_ok(ctx, gso_pass_begin(ctx, &pass));
    assert_ok(ctx, gso_pass_end(ctx));
    assert_shows(&page, texture, 51);

    const gso_sprite sprite = large_sprite(texture);
    sheet_begin(&page, (gso_optional_color)BLACK);
    gso_canvas_sprite(ctx, &sprite);
    gso_canvas_flush(ctx);
    assert_ok(ctx, gso_texture_write(ctx, texture, (uint8_t[]){7, 0, 0, 255}, 4));
    gso_canvas_sprite(ctx, &sprite);
    sheet_end(&page);
    assert_filled(&page, 7, 0, 0, 255, 0);
}

static void a_texture_that_a_host_writes_is_never_copied(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 1, 1);
    start_packing(&page);
    const gso_texture hosts = make_texture(ctx, 1, 1, (uint8_t[]){10, 0, 0, 255});
    const gso_host_texture_desc desc = {
        .name = gso_texture_gl_name(ctx, hosts), .width = 1, .height = 1};
    const gso_texture wrapped = gso_texture_wrap(ctx, &desc);
    assert_shows(&page, wrapped, 10);
    assert_ok(ctx, gso_texture_write(ctx, hosts, (uint8_t[]){20, 0, 0, 255}, 4));
    assert_shows(&page, wrapped, 20);
    assert_int_equal(bytes_of(ctx, COPIES), 0);
}

static void a_texture_that_keeps_changing_is_soon_left_alone(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 1, 1);
    const gso_texture texture = make_texture(ctx, 1, 1, NULL);
    const uint64_t before = runs_in(gso_context_stats(ctx));
    for (int canvas = 0; canvas < 60; canvas++) {
        if (canvas % 2 == 0) {
            gso_texture_write(ctx, texture, (uint8_t[]){(uint8_t)canvas, 0, 0, 255}, 4);
        }
        draw_large(&page, texture);
        assert_filled(&page, canvas - canvas % 2, 0, 0, 255, 0);
    }
    assert_int_equal(runs_in(gso_context_stats(ctx)) - before, 60 + makes_copies(ctx));
}

static void an_effect_sees_a_sprites_own_texels(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 1, 1);
    start_packing(&page);
    const gso_sprite sprite = {make_solid(ctx, 0, 0, 0)};
    const gso_canvas_effect_desc show = {
        .source.code = "vec4 gso_shade(vec4 c) { return vec4(gso_sprite_texel(), 0.0, 1.0); }"};
    const gso_canvas_effect effect = gso_canvas_effect_create(ctx, &show);
    sheet_begin(&page, (gso_optional_color)BLACK);
    gso_canvas_sprite(ctx, &sprite);
    gso_canvas_set_effect(ctx, effect, NULL, 0);
    gso_canvas_sprite(ctx, &sprite);
    sheet_end(&page);
    assert_filled(&page, 128, 128, 0, 255, 1);
}

/* One texel of each, in a row. The red of a texture is its index. */
static uint64_t draw_row(const sheet *page, const gso_texture *textures, int first, int end)
{
    const uint64_t before = runs_in(gso_context_stats(page->ctx));
    sheet_begin(page, (gso_optional_color)BLACK);
    for (int x = first; x < end; x++) {
        gso_canvas_sprite(page->ctx, &(gso_sprite){textures[x], {255, 255, 1, 1}, {(float)x, 0}});
    }
    sheet_end(page);
    for (int x = first; x < end; x++) {
        assert_pixel(sheet_pixel(page, x, 0), x, 0, 0, 255, 0);
    }
    return runs_in(gso_context_stats(page->ctx)) - before;
}

static void draw_nothing(const sheet *page, int canvas_count)
{
    for (int canvas = 0; canvas < canvas_count; canvas++) {
        sheet_begin(page, (gso_optional_color){0});
        assert_ok(page->ctx, gso_canvas_end(page->ctx));
    }
}

static void a_full_atlas_stops_growing_and_later_makes_way(void **state)
{
    gso_context *ctx = test_context(state);
    gso_texture textures[100];
    const sheet page = sheet_create(ctx, GSO_COUNT(textures), 1);
    for (int index = 0; index < GSO_COUNT(textures); index++) {
        const gso_texture_region corner = {.x = 255, .y = 255};
        textures[index] = make_texture(ctx, 256, 256, NULL);
        gso_texture_write_region(ctx, textures[index], &corner,
                                 (uint8_t[]){(uint8_t)index, 0, 0, 255}, 4);
    }
    draw_row(&page, textures, 0, 64);
    draw_row(&page, textures, 0, 64);
    assert_int_equal(draw_row(&page, textures, 0, 64), 1);
    assert_int_equal(draw_row(&page, textures, 68, 100), 32 / GSO_CANVAS_TEXTURES);
    assert_int_equal(bytes_of(ctx, ATLAS), 2048 * 2048 * 4);
    draw_nothing(&page, 512);
    draw_row(&page, textures, 68, 100);
    assert_int_equal(draw_row(&page, textures, 68, 100), 1);
}

static void copies_go_with_their_texture_or_when_idle(void **state)
{
    gso_context *ctx = test_context(state);
    const crowd sprites = crowd_create(ctx);
    crowd_settle(&sprites);
    gso_texture_destroy(ctx, sprites.textures[0]);
    draw_nothing(&sprites.page, 1);
    assert_int_equal(gso_usage_total(ctx, "texture", COPIES).count,
                     makes_copies(ctx) ? CROWD_TEXTURES - 1 : 0);
    assert_int_not_equal(bytes_of(ctx, ATLAS), 0);
    draw_nothing(&sprites.page, 1280);
    assert_int_equal(bytes_of(ctx, ATLAS) + bytes_of(ctx, COPIES), 0);
}

static void sprites_draw_without_copies_that_pass_the_budget(void **state)
{
    /* Kernels need memory too, and with no budget at all a stream has a further chunk. */
    gso_context_desc desc = {.memory_budget = 1 << 30, .rasterizer = GSO_RASTERIZER_HARDWARE};
    gso_context *ctx = test_recreate_context(state, desc);
    const crowd unlimited = crowd_create(ctx);
    const uint8_t *expected = crowd_draw_without_copies(&unlimited);
    desc.memory_budget = gso_usage_total(ctx, NULL, NULL).gpu_bytes + 8000;

    ctx = test_recreate_context(state, desc);
    const crowd sprites = crowd_create(ctx);
    crowd_settle(&sprites);
    assert_same_picture(&sprites.page, expected);
    assert_int_equal(bytes_of(ctx, ATLAS), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(many_straight_textures_take_one_draw_and_keep_their_picture),
        GPU_TEST(textures_are_packed_at_once_inside_an_open_pass),
        GPU_TEST(a_copy_has_no_fringe_in_a_sprite_or_a_batch),
        GPU_TEST(a_changed_texture_shows_its_new_pixels),
        GPU_TEST(a_texture_that_a_host_writes_is_never_copied),
        GPU_TEST(a_texture_that_keeps_changing_is_soon_left_alone),
        GPU_TEST(an_effect_sees_a_sprites_own_texels),
        GPU_TEST(a_full_atlas_stops_growing_and_later_makes_way),
        GPU_TEST(copies_go_with_their_texture_or_when_idle),
        GPU_TEST(sprites_draw_without_copies_that_pass_the_budget),
    };
    return RUN_GPU_TESTS(tests);
}
