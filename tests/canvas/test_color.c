/* Alpha, colour spaces and blend modes. */
#include "fixtures.h"

static const gso_box everything = {0.0f, 0.0f, 1000.0f, 1000.0f};

static void draw_over(const sheet *page, gso_optional_color clear, gso_sprite sprite)
{
    sprite.size = (gso_vec2){(float)page->width, (float)page->height};
    sheet_begin(page, clear);
    assert_ok(page->ctx, gso_canvas_sprite(page->ctx, &sprite));
    sheet_end(page);
}

static sheet create_srgb_sheet(gso_context *ctx)
{
    return sheet_create_with(ctx, (gso_target_desc){4, 4, {{.format = GSO_FORMAT_RGBA8_SRGB}}});
}

static void translucent_paint_leaves_a_target_opaque(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_sprite half = {make_solid(ctx, 255, 255, 255),
                             .tint = GSO_GIVEN_COLOR(1, 1, 1, 0.5f)};
    const sheet encoded = sheet_create(ctx, 4, 4);
    draw_over(&encoded, (gso_optional_color)BLACK, half);
    assert_filled(&encoded, 128, 128, 128, 255, 1);
    const sheet linear = create_srgb_sheet(ctx);
    draw_over(&linear, (gso_optional_color)BLACK, half);
    assert_filled(&linear, 188, 188, 188, 255, 1);
}

static void a_tint_without_alpha_draws_nothing(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 4, 4);
    const gso_texture white = make_solid(ctx, 255, 255, 255);
    draw_over(&page, (gso_optional_color)BLACK, (gso_sprite){white, .tint.value = {1, 1, 1, 0}});
    assert_filled(&page, 0, 0, 0, 255, 0);
    draw_over(&page, (gso_optional_color)BLACK, (gso_sprite){white, .tint = CLEAR});
    assert_filled(&page, 0, 0, 0, 255, 0);
    draw_over(&page, (gso_optional_color)BLACK, (gso_sprite){white});
    assert_filled(&page, 255, 255, 255, 255, 0);
}

static void straight_alpha_gets_no_dark_outline(void **state)
{
    gso_context *ctx = test_context(state);
    const uint8_t texels[] = {255, 255, 255, 255, 0, 0, 0, 0};
    const gso_sprite sprite = {make_texture(ctx, 2, 1, texels)};
    const sheet page = sheet_create(ctx, 64, 32);
    draw_over(&page, (gso_optional_color)WHITE, sprite);
    assert_filled(&page, 255, 255, 255, 255, 1);
    draw_over(&page, (gso_optional_color)CLEAR, sprite);
    assert_pixel(sheet_pixel(&page, 31, 9), 131, 131, 131, 131, 1); /* 1 - 15.5 / 32 */
}

static void grey_survives_every_kind_of_texture_and_target(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet middle = create_srgb_sheet(ctx);
    const sheet output = sheet_create(ctx, 4, 4);
    draw_over(&middle, (gso_optional_color)BLACK, (gso_sprite){make_solid(ctx, 128, 128, 128)});
    assert_filled(&middle, 128, 128, 128, 255, 1);

    const float light[] = {0.2158605f, 0.2158605f, 0.2158605f, 1.0f};
    const uint8_t grey = 128;
    const gso_texture textures[] = {
        gso_target_texture(ctx, middle.target),
        gso_texture_create(ctx, &(gso_texture_desc){0, GSO_FORMAT_RGBA32F, 1, 1, .data = light}),
        gso_texture_create(ctx, &(gso_texture_desc){0, GSO_FORMAT_R8, 1, 1, .data = &grey}),
    };
    for (int index = 0; index < GSO_COUNT(textures); index++) {
        draw_over(&output, (gso_optional_color)BLACK, (gso_sprite){textures[index]});
        assert_filled(&output, 128, 128, 128, 255, 1);
    }

    sheet_begin(&middle, (gso_optional_color){{0.25f, 0.25f, 0.25f, 1.0f}});
    fill_box(ctx, (gso_box){0, 0, 2, 4}, (gso_optional_color){{0.5f, 0.5f, 0.5f, 1.0f}});
    sheet_end(&middle);
    assert_pixel(sheet_pixel(&middle, 1, 1), 128, 128, 128, 255, 1);
    assert_pixel(sheet_pixel(&middle, 2, 1), 64, 64, 64, 255, 1);
}

static void a_layer_drawn_later_equals_drawing_directly(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture texture = make_texture(ctx, 4, 4, NULL);
    const sheet layer = sheet_create_with(ctx, (gso_target_desc){4, 4, {{texture}}});
    const sheet page = sheet_create(ctx, 4, 4);
    sheet_begin(&layer, (gso_optional_color){{1.0f, 0.0f, 0.0f, 0.5f}});
    fill_box(ctx, everything, (gso_optional_color){{0.0f, 0.0f, 1.0f, 0.5f}});
    sheet_end(&layer);
    assert_filled(&layer, 64, 0, 128, 191, 1);
    draw_over(&page, (gso_optional_color)GREEN, (gso_sprite){texture});
    assert_filled(&page, 64, 64, 128, 255, 1);
}

static void blend_modes_follow_their_formulas(void **state)
{
    /* The backdrop is (0.4, 0.2, 0, 0.8) and the source (0.1, 0.3, 0.5, 0.5), premultiplied. */
    static const int expected[][4] = {
        [GSO_CANVAS_NORMAL] = {77, 102, 128, 230}, [GSO_CANVAS_ADD] = {128, 128, 128, 204},
        [GSO_CANVAS_MULTIPLY] = {61, 41, 0, 204},  [GSO_CANVAS_SCREEN] = {117, 112, 128, 230},
        [GSO_CANVAS_SUBTRACT] = {77, 0, 0, 204},   [GSO_CANVAS_ERASE] = {51, 26, 0, 102},
        [GSO_CANVAS_ATOP] = {71, 87, 102, 204},
    };
    gso_context *ctx = test_context(state);
    const gso_optional_color source = {{0.2f, 0.6f, 1.0f, 0.5f}};
    const gso_texture white = make_solid(ctx, 255, 255, 255);
    const sheet page = sheet_create(ctx, GSO_COUNT(expected), 2);
    sheet_begin(&page, (gso_optional_color){{0.5f, 0.25f, 0.0f, 0.8f}});
    for (int index = 0; index < 2 * page.width; index++) {
        const int mode = index % page.width;
        assert_ok(ctx, gso_canvas_set_blend(ctx, (gso_canvas_blend)mode));
        if (index == mode) {
            gso_canvas_sprite(ctx, &(gso_sprite){white, .position.x = (float)mode, .tint = source});
        } else {
            fill_box(ctx, (gso_box){(float)mode, 1, 1, 1}, source);
        }
    }
    sheet_end(&page);
    for (int index = 0; index < 2 * page.width; index++) {
        const int *color = expected[index % page.width];
        assert_pixel(sheet_pixel(&page, index % page.width, index / page.width), color[0], color[1],
                     color[2], color[3], 1);
    }
}

static void effects_recolour_until_they_end(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_canvas_effect_desc desc = {
        .source.code = "uniform float blues[2];\n"
                       "vec4 gso_shade(vec4 color) {\n"
                       "    float left = gso_sprite_sample(gso_sprite_texel() - vec2(1, 0)).r;\n"
                       "    return vec4(left, gso_canvas_uv().x, blues[1] * color.a, color.a);\n"
                       "}\n"};
    const gso_canvas_effect effect = gso_canvas_effect_create(ctx, &desc);
    assert_created(ctx, effect);
    const uint8_t texels[] = {10, 0, 0, 255, 200, 0, 0, 255};
    const gso_texture texture = make_texture(ctx, 2, 1, texels);
    float blues[] = {0.0f, 0.4f};
    const gso_binding binding = gso_bind_values("blues", GSO_VALUE_FLOAT, blues, 2);

    const sheet page = sheet_create(ctx, 2, 3);
    sheet_begin(&page, (gso_optional_color)BLACK);
    assert_ok(ctx, gso_canvas_set_effect(ctx, effect, &binding, 1));
    assert_ok(ctx, gso_canvas_effect_destroy(ctx, effect));
    blues[1] = 1.0f;
    gso_canvas_sprite(ctx, &(gso_sprite){texture});
    fill_box(ctx, (gso_box){0, 1, 2, 1}, (gso_optional_color)WHITE);
    assert_ok(ctx, gso_canvas_set_effect(ctx, (gso_canvas_effect){0}, NULL, 0));
    gso_canvas_sprite(ctx, &(gso_sprite){texture, .position.y = 2});
    sheet_end(&page);
    assert_pixel(sheet_pixel(&page, 1, 0), 10, 191, 102, 255, 1);
    assert_pixel(sheet_pixel(&page, 0, 1), 0, 64, 102, 255, 1);
    assert_pixel(sheet_pixel(&page, 1, 2), 200, 0, 0, 255, 0);
}

static void a_faulty_effect_is_reported_by_line(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_canvas_effect_desc desc = {
        .source.code = "vec4 gso_shade(vec4 color) {\n    return colour;\n}\n", .label = "fade"};
    assert_not_created(ctx, gso_canvas_effect_create(ctx, &desc), GSO_ERROR_SHADER, "fade:2");
    assert_not_created(ctx, gso_canvas_effect_create(ctx, &(gso_canvas_effect_desc){0}),
                       GSO_ERROR_INVALID_ARGUMENT, "neither code nor a path");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(translucent_paint_leaves_a_target_opaque),
        GPU_TEST(a_tint_without_alpha_draws_nothing),
        GPU_TEST(straight_alpha_gets_no_dark_outline),
        GPU_TEST(grey_survives_every_kind_of_texture_and_target),
        GPU_TEST(a_layer_drawn_later_equals_drawing_directly),
        GPU_TEST(blend_modes_follow_their_formulas),
        GPU_TEST(effects_recolour_until_they_end),
        GPU_TEST(a_faulty_effect_is_reported_by_line),
    };
    return RUN_GPU_TESTS(tests);
}
