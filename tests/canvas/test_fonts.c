/* The system's fonts, variable fonts, and text as a path. */
#include "fonts.h"

#include <math.h>

static gso_font_info info_of(gso_context *ctx, gso_font font)
{
    gso_font_info info;
    assert_ok(ctx, gso_font_get_info(ctx, font, &info));
    return info;
}

static gso_font system_font(gso_context *ctx, gso_system_font_desc desc)
{
    desc.is_required = true;
    const gso_font font = gso_font_create_system(ctx, &desc);
    const gso_result code = gso_last_error(ctx)->code;
    if (!font.id && (code == GSO_ERROR_FILE || code == GSO_ERROR_UNSUPPORTED)) {
        skip();
    }
    assert_created(ctx, font);
    return font;
}

typedef struct outline {
    gso_vec2 low;
    gso_vec2 high;
    double area; /* of the polygon of its points; positive if it runs clockwise */
} outline;

static outline outline_of(gso_context *ctx, gso_text_desc desc)
{
    const gso_path path = gso_path_create(ctx, &(gso_path_desc){0});
    gso_path_command commands[128];
    size_t count = 0;
    assert_ok(ctx, gso_path_add_text(ctx, path, &desc));
    assert_ok(ctx, gso_path_get_commands(ctx, path, commands, GSO_COUNT(commands), &count));
    assert_in_range(count, 1, GSO_COUNT(commands));
    outline found = {commands[0].end, commands[0].end};
    for (size_t index = 1; index < count; index++) {
        const gso_vec2 start = commands[index - 1].end;
        const gso_vec2 end = commands[index].end;
        found.low = (gso_vec2){fminf(found.low.x, end.x), fminf(found.low.y, end.y)};
        found.high = (gso_vec2){fmaxf(found.high.x, end.x), fmaxf(found.high.y, end.y)};
        if (commands[index].verb != GSO_PATH_MOVE) {
            found.area += 0.5 * (start.x * end.y - end.x * start.y);
        }
    }
    return found;
}

static void text_becomes_a_path_where_it_would_be_drawn(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_text_desc desc = {"AV", .font = blocks(ctx), .size = 100, .position = {10, 5}};
    const outline found = outline_of(ctx, desc);
    assert_near(found.low.x, 10.0, 1e-3);
    assert_near(found.low.y, 15.0, 1e-3);
    assert_near(found.high.x, 110.0, 1e-3);
    assert_near(found.high.y, 85.0, 1e-3);
    assert_near(found.area, 50 * 70 + 50 * 30, 0.1);
}

/* Its curves are cubics, and its contours run the other way round from TrueType's. */
static void a_postscript_font_becomes_the_same_kind_of_path(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_text_desc desc = {"o", .font = font_from(ctx, (gso_font_desc){TEST_POSTSCRIPT_FONT}),
                                .size = 100, .strikethrough = true};
    assert_true(outline_of(ctx, desc).area > 0.0);
    const gso_path path = gso_path_create(ctx, &(gso_path_desc){0});
    assert_ok(ctx, gso_path_add_text(ctx, path, &desc));
    const sheet page = sheet_create(ctx, 100, 140);
    draw_alone(&page, desc);
    const double area = sheet_red_area(&page);
    sheet_begin(&page, (gso_optional_color)BLACK);
    gso_canvas_fill(ctx, path, NULL);
    sheet_end(&page);
    assert_near(sheet_red_area(&page), area, 0.03 * area);
}

static void a_font_tells_its_metrics(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_font_info info = info_of(ctx, dejavu(ctx));
    assert_string_equal(info.family, "DejaVu Sans");
    assert_near(info.ascent, 1901.0 / 2048, 1e-6); /* from its hhea and glyf tables */
    assert_near(info.descent, 483.0 / 2048, 1e-6);
    assert_near(info.cap_height, 1493.0 / 2048, 1e-6);
    assert_near(info.x_height, 1120.0 / 2048, 1e-6);
    assert_false(info.has_color);
    assert_int_equal(info.axis_count, 0);
}

static void the_first_installed_family_is_found(void **state)
{
    gso_context *ctx = test_context(state);
    gso_system_font_desc desc = {"No Such Family , 'dejavu serif',monospace", .weight = 700};
    if (!gso_system_fonts_are_supported()) {
        assert_not_created(ctx, gso_font_create_system(ctx, &desc), GSO_ERROR_UNSUPPORTED,
                           "fontconfig");
        return;
    }
    system_font(ctx, (gso_system_font_desc){"DejaVu Serif"});
    const gso_font_info info = info_of(ctx, system_font(ctx, desc));
    assert_string_equal(info.family, "DejaVu Serif");
    assert_string_equal(info.style, "Bold");

    const gso_font fixed = system_font(ctx, (gso_system_font_desc){"No Such Family, monospace"});
    assert_near(measure(ctx, (gso_text_desc){"iii", .font = fixed}).width,
                measure(ctx, (gso_text_desc){"WWW", .font = fixed}).width, 1e-3);

    desc = (gso_system_font_desc){"No Such Family"};
    assert_string_equal(info_of(ctx, gso_font_create_system(ctx, &desc)).family,
                        info_of(ctx, gso_font_create_system(ctx, NULL)).family);
    desc.is_required = true;
    assert_not_created(ctx, gso_font_create_system(ctx, &desc), GSO_ERROR_FILE, "No Such Family");
    desc.weight = 1001;
    assert_not_created(ctx, gso_font_create_system(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                       "weight");
}

static void a_missing_style_is_made_up(void **state)
{
    gso_context *ctx = test_context(state);
    gso_system_font_desc font = {"DejaVu Math TeX Gyre"};
    gso_text_desc text = {"I", .font = system_font(ctx, font), .size = 100};
    const outline plain = outline_of(ctx, text);
    font.italic = true;
    text.font = system_font(ctx, font);
    assert_near(outline_of(ctx, text).high.x - plain.high.x, (plain.high.y - plain.low.y) / 4, 0.2);
    font.weight = 700;
    text.font = system_font(ctx, font);
    assert_true(outline_of(ctx, text).area > 1.2 * plain.area);
}

static void a_variable_font_changes_its_outlines_and_advances(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_font source = font_from(ctx, (gso_font_desc){TEST_VARIABLE_FONT});
    gso_font_variation weight = {"wght"};
    const gso_font_desc desc = {.source = source, .variations = &weight, .variation_count = 1};
    gso_text_desc text = {"l", .size = 100};
    outline last = {0};
    float last_width = 0.0f;
    for (int step = 0; step < 3; step++) {
        weight.value = 100.0f + 550.0f * (float)step;
        text.font = font_from(ctx, desc);
        const outline found = outline_of(ctx, text);
        assert_true(found.area > 1.3 * last.area);
        assert_true(measure(ctx, text).width > last_width + 1.0f);
        last = found;
        last_width = measure(ctx, text).width;
        assert_near(found.low.x + found.high.x, last_width, 0.5); /* the letter is symmetrical */
    }
    gso_font_axis axis;
    assert_ok(ctx, gso_font_get_axis(ctx, text.font, 0, &axis));
    assert_string_equal(axis.name, "wght");
    assert_near(axis.normal, 400.0, 0.0);
    assert_near(axis.value, 900.0, 0.0);
    assert_refused(ctx, gso_font_get_axis(ctx, text.font, 9, &axis), GSO_ERROR_INVALID_ARGUMENT,
                   "no axis 9");

    weight.axis = "wdth";
    assert_not_created(ctx, gso_font_create(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT, "\"wdth\"");
    assert_ok(ctx, gso_font_destroy(ctx, source));
    assert_near(outline_of(ctx, text).area, last.area, 0.0);

    const gso_system_font_desc named = {info_of(ctx, text.font).family, .weight = 650};
    assert_ok(ctx, gso_font_get_axis(ctx, system_font(ctx, named), 0, &axis));
    assert_near(axis.value, 650.0, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(text_becomes_a_path_where_it_would_be_drawn),
        GPU_TEST(a_postscript_font_becomes_the_same_kind_of_path),
        GPU_TEST(a_font_tells_its_metrics),
        GPU_TEST(the_first_installed_family_is_found),
        GPU_TEST(a_missing_style_is_made_up),
        GPU_TEST(a_variable_font_changes_its_outlines_and_advances),
    };
    return RUN_GPU_TESTS(tests);
}
