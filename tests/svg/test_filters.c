/* Blurs and shadows, in the spellings that editors use, against the Gaussian's integral. */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma) */
#include "fixtures.h"

#include <math.h>

#define FILTER(primitives)                                                                         \
    "<filter id='f' filterUnits='userSpaceOnUse' x='0' y='0' " COVER ">" primitives "</filter>"
#define FILTERED(primitives) FILTER(primitives) "<rect " SQUARE " fill='red' filter='url(#f)'/>"

/* How much of a pixel the square covers along one axis, once it is moved and blurred. */
static double covered(int pixel, double offset, double deviation)
{
    const double scale = 1.0 / (fmax(deviation, 1e-6) * sqrt(2.0));
    const double place = pixel + 0.5 - offset;
    return 0.5 * (erf((place - 8.0) * scale) - erf((place - 24.0) * scale));
}

static void a_blur_is_gaussian(void **state)
{
    static const struct {
        const char *body;
        double across, down;
    } blurs[] = {
        {FILTERED("<feGaussianBlur stdDeviation='2'/>"), 2, 2},
        {FILTERED("<feGaussianBlur stdDeviation='2.5 0'/>"), 2.5, 0},
        {"<rect x='4' y='4' width='8' height='8' transform='scale(2)' fill='red' "
         "filter='blur(1px)'/>",
         2, 2},
        {FILTERED("<feFlood flood-opacity='0' result='a'/><feBlend in='SourceGraphic' "
                  "in2='a'/><feGaussianBlur stdDeviation='2'/>"),
         2, 2},
    };
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    for (int index = 0; index < GSO_COUNT(blurs); index++) {
        draw_svg(&page, load_body(ctx, blurs[index].body));
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            const int x = pixel % SIDE;
            const int y = pixel / SIDE;
            const int level = (int)lround(255 * covered(x, 0, blurs[index].across) *
                                          covered(y, 0, blurs[index].down));
            assert_pixel(sheet_pixel(&page, x, y), level, 0, 0, level, 4);
        }
    }
}

#define MOVE_AND_BLUR "<feOffset dx='2' dy='3'/><feGaussianBlur stdDeviation='1.5' result='blur'/>"
#define MERGE "<feMerge><feMergeNode/><feMergeNode in='SourceGraphic'/></feMerge>"

/* Each is half of #0080ff. Matrices are in linear light unless they say otherwise. */
static void every_spelling_of_a_shadow_is_the_same(void **state)
{
    static const char *const bodies[] = {
        FILTERED("<feDropShadow dx='2' dy='3' stdDeviation='1.5' flood-color='#0080ff' "
                 "flood-opacity='.5'/>"),
        "<rect " SQUARE " fill='red' style='filter:drop-shadow(2px 3px 1.5px #0080ff80)'/>",
        /* Inkscape */
        FILTERED("<feFlood flood-color='#0080ff' flood-opacity='.5'/><feComposite "
                 "in2='SourceGraphic' operator='in'/>" MOVE_AND_BLUR
                 "<feComposite in='SourceGraphic' in2='blur'/>"),
        /* Illustrator */
        FILTERED("<feOffset in='SourceAlpha'/>" MOVE_AND_BLUR
                 "<feFlood flood-color='#0080ff' flood-opacity='.5'/><feComposite in2='blur' "
                 "operator='in'/>" MERGE),
        /* Sketch */
        FILTERED("<feOffset in='SourceAlpha'/>" MOVE_AND_BLUR
                 "<feColorMatrix values='0 0 0 0 0  0 0 0 0 .2159  0 0 0 0 1  0 0 0 .5 0'/>" MERGE),
        /* Figma */
        FILTERED("<feFlood flood-opacity='0' result='fix'/><feColorMatrix in='SourceAlpha' "
                 "values='0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0' result='hard'/>" MOVE_AND_BLUR
                 "<feComposite in2='hard' operator='out'/><feColorMatrix "
                 "color-interpolation-filters='sRGB' values='0 0 0 0 0 0 0 0 0 .502 0 0 0 0 1 0 0 "
                 "0 .5 0'/>"
                 "<feBlend in2='fix' result='shadow'/><feBlend in='SourceGraphic' in2='shadow'/>"),
        FILTERED(MOVE_AND_BLUR
                 "<feComponentTransfer><feFuncR type='discrete' tableValues='0'/><feFuncG "
                 "type='linear' slope='0' intercept='.2159'/>"
                 "<feFuncB type='table' tableValues='1 1'/><feFuncA type='linear' "
                 "slope='.5'/></feComponentTransfer>" MERGE),
    };
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    for (int index = 0; index < GSO_COUNT(bodies); index++) {
        print_message("spelling %d\n", index);
        draw_svg(&page, load_body(ctx, bodies[index]));
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            const int x = pixel % SIDE;
            const int y = pixel / SIDE;
            const int level = (int)lround(127.5 * covered(x, 2, 1.5) * covered(y, 3, 1.5));
            if (covered(x, 0, 0) * covered(y, 0, 0) > 0.5) {
                assert_pixel(sheet_pixel(&page, x, y), 255, 0, 0, 255, 1);
            } else {
                assert_pixel(sheet_pixel(&page, x, y), 0, level / 2, level, level, 4);
            }
        }
    }
}

#define INNER_SHADOW                                                                               \
    FILTERED("<feOffset in='SourceAlpha' dx='4'/><feComposite in2='SourceAlpha' "                  \
             "operator='arithmetic' k2='-1' k3='1'/><feBlend in2='SourceGraphic'/>")

static void regions_operators_and_colors(void **state)
{
    static const probe probes[] = {
        {INNER_SHADOW, 10, 16, {0, 0, 0, 255}},
        {INNER_SHADOW, 14, 16, {255, 0, 0, 255}},
        {INNER_SHADOW, 26, 16, {0, 0, 0, 0}},
        /* The default region reaches a tenth past the shape. */
        {"<filter id='f'><feOffset dx='6'/></filter><rect width='20' height='20' "
         "filter='url(#f)'/>",
         21,
         4,
         {0, 0, 0, 255}},
        {"<filter id='f'><feOffset dx='6'/></filter><rect width='20' height='20' "
         "filter='url(#f)'/>",
         22,
         4,
         {0, 0, 0, 0}},
        {FILTERED("<feFlood flood-color='lime' width='12'/><feComposite in2='SourceGraphic' "
                  "operator='atop'/>"),
         11,
         9,
         {0, 255, 0, 255}},
        {FILTERED("<feFlood flood-color='lime' width='12'/><feComposite in2='SourceGraphic' "
                  "operator='atop'/>"),
         12,
         9,
         {255, 0, 0, 255}},
        {FILTER(
             "<feColorMatrix values='1 0 0 0 0 0 1 0 0 0 0 0 1 0 0 0 0 0 127 0'/>") "<rect " SQUARE
                                                                                    " fill='red' "
                                                                                    "fill-opacity='"
                                                                                    ".1' "
                                                                                    "filter='url(#"
                                                                                    "f)'/>",
         9,
         9,
         {255, 0, 0, 255}},
        {"<rect " COVER " fill='lime' filter='grayscale(1)'/>", 0, 0, {182, 182, 182, 255}},
        {"<rect " COVER " fill='#f80' filter='invert() opacity(50%)'/>", 0, 0, {0, 60, 128, 128}},
        {"<linearGradient id='a'><stop stop-color='red'/><stop offset='1' "
         "stop-color='red'/></linearGradient><rect " COVER
         " fill='url(#a)' filter='brightness(.5)'/>",
         9,
         9,
         {128, 0, 0, 255}},
    };
    assert_probes(test_context(state), probes, GSO_COUNT(probes), 2);
}

static void other_primitives_are_named_and_the_shape_stays(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    gso_svg svg = try_body(ctx, FILTERED("<feTurbulence/><feOffset dx='3'/>"), (gso_svg_desc){0});
    assert_warns(ctx, svg, "<feTurbulence> is not drawn, nor is its filter");
    draw_svg(&page, svg);
    assert_red_box(&page, (gso_rect){8, 8, 16, 16});

    svg =
        try_body(ctx, FILTERED("<feMorphology radius='2'/><feOffset dx='3'/>"), (gso_svg_desc){0});
    assert_warns(ctx, svg, "<feMorphology> is not drawn");
    draw_svg(&page, svg);
    assert_red_box(&page, (gso_rect){11, 8, 16, 16});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_blur_is_gaussian),
        GPU_TEST(every_spelling_of_a_shadow_is_the_same),
        GPU_TEST(regions_operators_and_colors),
        GPU_TEST(other_primitives_are_named_and_the_shape_stays),
    };
    return RUN_GPU_TESTS(tests);
}
/* NOLINTEND(bugprone-suspicious-missing-comma) */
