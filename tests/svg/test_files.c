/* Files as people save them, damaged ones, links and warnings. */
#include "fixtures.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

#define ACCENTED(accent)                                                                           \
    SVG_START "viewBox='0 0 3.2 3.2'>\r\n<style>.caf" accent                                       \
              "{fill:red}</style>\r\n<path class='caf" accent                                      \
              "' d='M.8 .8h1.6v1.6H.8z'/></svg>\r\n"

/* The red square, as gzip writes it with a file's name. */
static const unsigned char compressed[] = {
    31,  139, 8,   8,   0,   0,   0,  0,   2,   255, 97,  46,  115, 118, 103, 0,  179, 41,
    46,  75,  87,  40,  203, 76,  45, 119, 202, 175, 176, 85,  55,  80,  48,  80, 48,  81,
    48,  81,  183, 179, 41,  72,  44, 201, 80,  72,  177, 85,  247, 53,  84,  48, 204, 48,
    42,  51,  242, 48,  172, 82,  87, 72,  203, 204, 201, 177, 85,  47,  74,  77, 81,  215,
    183, 179, 209, 7,   234, 180, 3,  0,   182, 88,  15,  63,  63,  0,   0,   0};

static void assert_is_the_square(const sheet *page, const void *data, size_t size)
{
    draw_svg(page, gso_svg_create(page->ctx,
                                  &(gso_svg_desc){.data = data, .size = size, .strict = true}));
    assert_red_box(page, (gso_rect){8, 8, 16, 16});
}

static void encodings_and_locales_change_nothing(void **state)
{
    static const char utf8[] = "\xef\xbb\xbf" ACCENTED("\xc3\xa9");
    static const char latin[] = "<?xml version='1.0' encoding='iso-8859-1'?>" ACCENTED("\xe9");
    static const char narrow[] = ACCENTED("\xe9");
    static const char entities[] =
        "<!DOCTYPE svg [<!ENTITY ns 'http://www.w3.org/2000/svg'><!ENTITY square \"" RED_SQUARE
        "\">]><svg xmlns='&ns;' " COVER ">&square;</svg>";
    const sheet page = sheet_create(test_context(state), SIDE, SIDE);
    setlocale(LC_NUMERIC, "de_DE.UTF-8"); /* where it is installed */
    assert_is_the_square(&page, utf8, sizeof utf8 - 1);
    setlocale(LC_NUMERIC, "C");
    assert_is_the_square(&page, latin, sizeof latin - 1);
    assert_is_the_square(&page, entities, sizeof entities - 1);
    assert_is_the_square(&page, compressed, sizeof compressed);
    for (size_t is_big = 0; is_big < 2; is_big++) {
        unsigned char wide[2 * sizeof narrow] = {is_big ? 0xfe : 0xff, is_big ? 0xff : 0xfe};
        for (size_t index = 0; narrow[index]; index++) {
            wide[2 + 2 * index + is_big] = (unsigned char)narrow[index];
        }
        assert_is_the_square(&page, wide, sizeof wide);
    }
}

static void a_damaged_file_is_refused_with_its_cause(void **state)
{
    gso_context *ctx = test_context(state);
    assert_true(gso_svg_is_supported());
    assert_file_refused(ctx, "", GSO_ERROR_FORMAT, "it is empty");
    assert_file_refused(ctx, "<svg>\n<g></svg>", GSO_ERROR_FORMAT, "line 2, column 6");
    assert_file_refused(ctx, "<html/>", GSO_ERROR_FORMAT, "its first element is <html>");
    assert_file_refused(ctx, ACCENTED("\xe9"), GSO_ERROR_FORMAT, "not UTF-8");
    assert_file_refused(ctx, "<?xml version='1.0' encoding='Shift_JIS'?><svg/>",
                        GSO_ERROR_UNSUPPORTED, "Shift_JIS");
    assert_not_created(ctx, gso_svg_load(ctx, test_temporary_path("none.svg").text), GSO_ERROR_FILE,
                       "none.svg");
    assert_not_created(ctx, gso_svg_create(ctx, NULL), GSO_ERROR_INVALID_ARGUMENT, "NULL");
    assert_not_created(ctx, gso_svg_load(ctx, NULL), GSO_ERROR_INVALID_ARGUMENT, "neither");
    const gso_svg_desc inflating = {
        .data = compressed, .size = sizeof compressed, .limits.max_file_size = 32};
    assert_not_created(ctx, gso_svg_create(ctx, &inflating), GSO_ERROR_LIMIT, "inflates");
    for (size_t size = 2; size < sizeof compressed; size++) {
        assert_not_created(ctx,
                           gso_svg_create(ctx, &(gso_svg_desc){.data = compressed, .size = size}),
                           GSO_ERROR_FORMAT, "gzip");
    }
}

static void what_is_not_drawn_is_named_once(void **state)
{
    static const char *const cases[][2] = {
        {"<foreignObject/>", "<foreignObject>"},
        {"<g><animateTransform/></g>", "<animateTransform>"},
        {"<script>alert()</script>", "<script>"},
        {"<flowRoot><flowPara>a</flowPara></flowRoot>", "<flowRoot>"},
        {"<text><textPath>a</textPath></text>", "<textPath>"},
        {"<text writing-mode='tb'/>", "writing-mode: tb"},
        {"<style>@import url(a.css);</style>", "@import"},
        {"<style>rect::after{fill:blue}</style>", "rect::after"},
        {"<g fill='oklch(1 1 1)'/>", "fill: oklch"},
        {"<rect width='1' height='calc(1px)'/>", "height=\"calc(1px)\""},
        {"<path d='M0 0 1'/>", "a number is missing"},
        {"<use href='#none'/>", "\"#none\", which is not in the file"},
        {"<use href='other.svg#a'/>", "\"other.svg#a\" outside the file"},
        {"<g id='a'><use href='#a'/></g>", "refers to itself"},
        {"<image width='1' height='1' href='data:image/png;base64,AAAA'/>",
         "\"data:image/png\" is not drawn"},
    };
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        char body[512];
        snprintf(body, sizeof body, "\n%s" RED_SQUARE "%s", cases[index][0], cases[index][0]);
        const gso_svg svg = try_body(ctx, body, (gso_svg_desc){0});
        gso_svg_info info;
        assert_warns(ctx, svg, cases[index][1]);
        assert_warns(ctx, svg, "line 2: ");
        assert_ok(ctx, gso_svg_get_info(ctx, svg, &info));
        assert_int_equal(info.warning_count, 1);
        assert_non_null(strstr(test_log(state), cases[index][1]));
        draw_svg(&page, svg);
        assert_red_box(&page, (gso_rect){8, 8, 16, 16});
        assert_not_created(ctx, try_body(ctx, body, (gso_svg_desc){.strict = true}),
                           GSO_ERROR_UNSUPPORTED, cases[index][1]);
    }
}

static void images_are_fitted_to_their_boxes(void **state)
{
    static const probe probes[] = {
        {"<image " COVER " " TWO_PIXELS "/>", 2, 8, {255, 0, 0, 255}},
        {"<image " COVER " " TWO_PIXELS "/>", 2, 7, {0, 0, 0, 0}},
        {"<image " COVER " " TWO_PIXELS "/>", 15, 16, {135, 0, 120, 255}},
        {"<image " COVER " image-rendering='pixelated' " TWO_PIXELS "/>", 15, 16, {255, 0, 0, 255}},
        {"<image " COVER " filter='invert()' " TWO_PIXELS "/>", 2, 8, {0, 255, 255, 255}},
        {"<pattern id='a' width='.5' height='1'><image width='16' " TWO_PIXELS
         "/></pattern><rect " COVER " fill='url(#a)' filter='invert()'/>",
         30,
         2,
         {255, 255, 0, 255}},
        {"<image height='8' opacity='.5' " TWO_PIXELS "/>", 15, 7, {0, 0, 128, 128}},
        {"<image " SQUARE " preserveAspectRatio='xMaxYMin slice' " TWO_PIXELS "/>",
         20,
         23,
         {0, 0, 255, 255}},
        {"<image " SQUARE " href='data:image/svg+xml,%3Csvg viewBox=\"0 0 1 1\"%3E%3Ccircle "
         "r=\"1\" fill=\"%23f00\"/%3E%3C/svg%3E'/>",
         9,
         9,
         {255, 0, 0, 255}},
    };
    assert_probes(test_context(state), probes, GSO_COUNT(probes), 2);
}

static void a_file_can_be_loaded_while_a_canvas_is_open(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    sheet_begin(&page, (gso_optional_color)RED);
    const gso_svg svg = load_body(ctx, "<image " COVER " filter='invert()' " TWO_PIXELS "/>");
    gso_canvas_svg(ctx, svg, NULL);
    sheet_end(&page);
    assert_pixel(sheet_pixel(&page, 2, 7), 255, 0, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 2, 8), 0, 255, 255, 255, 0);
}

/* Has one picture under every name, and notes the last that was opened. */
static bool open_picture(void *user, const char *path, gso_file *file)
{
    static const char picture[] = SVG_FILE(RED_SQUARE "<image href='inner.png'/>");
    snprintf(user, 64, "%s", path);
    *file = (gso_file){picture, sizeof picture - 1};
    return true;
}

static void links_are_followed_only_as_far_as_allowed(void **state)
{
    static const struct {
        const char *link;
        gso_svg_links links;
        const char *opened;
        const char *warning;
    } cases[] = {
        {"a.svg", GSO_SVG_LINKS_NONE, "", "links to other files are not allowed"},
        {"b/../a%20b.svg", GSO_SVG_LINKS_IN_FOLDER, "art/a b.svg", "\"inner.png\" is not drawn"},
        {"b/%2e%2e/..\\a.svg", GSO_SVG_LINKS_IN_FOLDER, "", "out of the file's folder"},
        {"/art/a.svg", GSO_SVG_LINKS_IN_FOLDER, "", "out of the file's folder"},
        {"../a.svg", GSO_SVG_LINKS_ANYWHERE, "art/../a.svg", "\"inner.png\" is not drawn"},
        {"file:a.svg", GSO_SVG_LINKS_ANYWHERE, "", "a URL is never followed"},
    };
    static char opened[64];
    gso_context *ctx =
        test_recreate_context(state, (gso_context_desc){.files = {open_picture, .user = opened}});
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        char body[128];
        snprintf(body, sizeof body, "<image " COVER " href='%s'/>", cases[index].link);
        opened[0] = '\0';
        const gso_svg svg =
            try_body(ctx, body, (gso_svg_desc){"art/main.svg", .links = cases[index].links});
        assert_string_equal(opened, cases[index].opened);
        assert_warns(ctx, svg, cases[index].warning);
        draw_svg(&page, svg);
        assert_red_box(&page, opened[0] ? (gso_rect){8, 8, 16, 16} : (gso_rect){0});
    }
    opened[0] = '\0';
    const gso_svg svg = try_file(
        ctx, "<!DOCTYPE svg SYSTEM 'a.dtd' [<!ENTITY more SYSTEM 'a.svg'>]><svg>&more;</svg>",
        (gso_svg_desc){"art/main.svg", .links = GSO_SVG_LINKS_ANYWHERE});
    assert_warns(ctx, svg, "the entity \"more\" is outside the file");
    assert_string_equal(opened, "");
}

static void a_decimal_comma_is_named_wherever_it_is_no_separator(void **state)
{
    static const char *const cases[][2] = {
        {"<rect x='1,5' " COVER "/>", "x=\"1,5\""},
        {"<rect style='opacity:0,5' " COVER "/>", "opacity: 0,5"},
        {"<svg viewBox='0 0 40,5 30'>" RED_SQUARE "</svg>", "viewBox=\"0 0 40,5 30\""},
        {"<linearGradient id='a'><stop offset='0,25'/></linearGradient><rect fill='url(#a)' " COVER
         "/>",
         "offset=\"0,25\""},
        {"<filter id='a'><feGaussianBlur stdDeviation='1,5 1,5'/></filter><rect "
         "filter='url(#a)' " COVER "/>",
         "stdDeviation=\"1,5 1,5\""},
        {"<filter id='a'><feColorMatrix type='saturate' values='0,5'/></filter><rect "
         "filter='url(#a)' " COVER "/>",
         "values=\"0,5\""},
    };
    gso_context *ctx = test_context(state);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        assert_warns(ctx, try_body(ctx, cases[index][0], (gso_svg_desc){0}), cases[index][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(encodings_and_locales_change_nothing),
        GPU_TEST(a_damaged_file_is_refused_with_its_cause),
        GPU_TEST(what_is_not_drawn_is_named_once),
        GPU_TEST(images_are_fitted_to_their_boxes),
        GPU_TEST(a_file_can_be_loaded_while_a_canvas_is_open),
        GPU_TEST(links_are_followed_only_as_far_as_allowed),
        GPU_TEST(a_decimal_comma_is_named_wherever_it_is_no_separator),
    };
    return RUN_GPU_TESTS(tests);
}
