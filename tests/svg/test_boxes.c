/* Where elements are drawn, by their ids. */
#include "fixtures.h"

static void assert_box(gso_box box, gso_box expected)
{
    assert_near(box.x, expected.x, 1e-4);
    assert_near(box.y, expected.y, 1e-4);
    assert_near(box.width, expected.width, 1e-4);
    assert_near(box.height, expected.height, 1e-4);
}

static void a_box_follows_every_transform(void **state)
{
    static const char *const bodies[] = {
        "<rect id='it' " SQUARE " fill='none' stroke='red' stroke-width='4'/>",
        "<g id='it'><path d='M8 8h1v1z'/><circle cx='20' cy='20' r='4'/></g>",
        "<g transform='translate(8 8)'><a transform='scale(4)'><rect id='it' width='2' height='4' "
        "transform='scale(2 1)'/></a></g>",
        "<svg transform='translate(8)' y='8' width='16' height='16' viewBox='1 1 2 2'><rect "
        "id='it' x='1' y='1' width='2' height='2'/></svg>",
        "<defs><rect id='r' width='16' height='16'/></defs><use id='it' href='#r' x='8' y='8'/>",
        "<use href='#g' x='3'/><g id='g'><rect id='it' " SQUARE "/></g><use href='#it' x='5'/>",
        "<rect id='z' width='1' height='1'/><rect id='it' " SQUARE "/><rect id='it' " COVER "/>",
    };
    gso_context *ctx = test_context(state);
    for (int index = 0; index < GSO_COUNT(bodies); index++) {
        const gso_svg svg = load_body(ctx, bodies[index]);
        gso_box box;
        assert_ok(ctx, gso_svg_get_box(ctx, svg, "it", NULL, &box));
        assert_box(box, (gso_box){8, 8, 16, 16});
        const gso_svg_draw_desc wide = {.box = {100, 10, 128, 64}};
        assert_ok(ctx, gso_svg_get_box(ctx, svg, "it", &wide, &box));
        assert_box(box, (gso_box){148, 26, 32, 32});
    }
}

static void what_is_not_laid_out_has_no_box(void **state)
{
    static const char *const bodies[] = {
        RED_SQUARE,
        "<g id='it'/>",
        "<g display='none'><rect id='it' " SQUARE "/></g>",
        "<defs><rect id='it' " SQUARE "/></defs><use href='#it'/>",
        "<mask id='m'><rect id='it' " SQUARE "/></mask><rect mask='url(#m)' " COVER "/>",
    };
    gso_context *ctx = test_context(state);
    gso_box box;
    for (int index = 0; index < GSO_COUNT(bodies); index++) {
        const gso_svg svg = load_body(ctx, bodies[index]);
        assert_refused(ctx, gso_svg_get_box(ctx, svg, "it", NULL, &box), GSO_ERROR_INVALID_ARGUMENT,
                       "the id \"it\"");
        assert_refused(ctx, gso_svg_get_box(ctx, svg, NULL, NULL, &box), GSO_ERROR_INVALID_ARGUMENT,
                       "NULL");
    }
}

static void neighbouring_boxes_share_no_point(void **state)
{
    (void)state;
    const gso_box box = {1, 2, 3, 4};
    assert_true(gso_box_contains(box, (gso_vec2){1, 2}));
    assert_true(gso_box_contains(box, (gso_vec2){3.9f, 5.9f}));
    assert_false(gso_box_contains(box, (gso_vec2){4, 3}) ||
                 gso_box_contains(box, (gso_vec2){2, 6}));
    assert_false(gso_box_contains(box, (gso_vec2){0.9f, 3}) ||
                 gso_box_contains(box, (gso_vec2){2, 1.9f}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_box_follows_every_transform),
        GPU_TEST(what_is_not_laid_out_has_no_box),
        cmocka_unit_test(neighbouring_boxes_share_no_point),
    };
    return RUN_GPU_TESTS(tests);
}
