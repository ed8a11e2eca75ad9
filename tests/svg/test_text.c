/* Text, in a font whose letters are blocks. At a size of 20, A is 10 by 14 and advances by 12. */
#include "../canvas/block_font.h"
#include "fixtures.h"

#include <stdio.h>
#include <string.h>

static gso_font need_font(gso_context *ctx)
{
    if (!gso_text_is_supported()) {
        skip();
    }
    return block_font_create(ctx, (gso_font){0});
}

static void text_is_placed_by_its_attributes(void **state)
{
    static const struct {
        const char *text;
        gso_rect ink;
    } cases[] = {
        {"<text x='2' y='20'>A</text>", {2, 6, 10, 14}},
        {"<text x='2' y='20'>\n  A \n A  </text>", {2, 6, 26, 14}},
        {"<text x='2' y='20' xml:space='preserve'>  A</text>", {10, 6, 10, 14}},
        {"<text x='30' y='20' text-anchor='end'>A<tspan>A</tspan></text>", {6, 6, 22, 14}},
        {"<text x='16' y='20' text-anchor='middle'>A</text>", {10, 6, 10, 14}},
        {"<text x='2 15' y='20' dy='0 4'>AA</text>", {2, 6, 23, 18}},
        {"<text y='20'>A<tspan font-size='50%' baseline-shift='10'>A</tspan></text>",
         {0, 3, 17, 17}},
        {"<text y='20'>A<tspan fill='#f00'>V</tspan></text>", {0, 6, 20, 14}},
        {"<text y='20' letter-spacing='3'>AA</text>", {0, 6, 25, 14}},
        {"<text y='20' word-spacing='3'>A A</text>", {0, 6, 29, 14}},
        {"<text x='4' y='4' rotate='90'>A</text>", {4, 4, 14, 10}},
        {"<text dominant-baseline='text-before-edge'>A</text>", {0, 2, 10, 14}},
        {"<text y='20' textLength='30'>AA</text>", {0, 6, 28, 14}},
        {"<text y='20' textLength='24' lengthAdjust='spacingAndGlyphs'>A</text>", {0, 6, 20, 14}},
        {"<text y='20' style='font:bold 10px/2 Any, serif'>A</text>", {0, 13, 5, 7}},
        {"<clipPath id='a'><text y='20'>A</text></clipPath><rect " COVER " clip-path='url(#a)'/>",
         {0, 6, 10, 14}},
    };
    gso_context *ctx = test_context(state);
    const gso_svg_desc desc = {.font = need_font(ctx), .strict = true};
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        char body[512];
        snprintf(body, sizeof body, "<g font-size='20' fill='red'>%s</g>", cases[index].text);
        print_message("%s\n", body);
        draw_svg(&page, try_body(ctx, body, desc));
        sheet_assert_ink(&page, cases[index].ink, __FILE__, __LINE__);
    }
}

typedef struct font_shelf {
    gso_font font;
    char asked[128];
} font_shelf;

static gso_font find_font(gso_context *ctx, const gso_svg_font_request *request, void *user)
{
    (void)ctx;
    font_shelf *shelf = user;
    const size_t length = strlen(shelf->asked);
    snprintf(shelf->asked + length, sizeof shelf->asked - length, "%s:%d:%d ", request->family,
             request->weight, request->italic);
    return strcmp(request->family, "Big Blocks") == 0 ? shelf->font : (gso_font){0};
}

static void the_program_is_asked_for_each_family_once(void **state)
{
    gso_context *ctx = test_context(state);
    font_shelf shelf = {need_font(ctx)};
    const gso_svg svg = try_body(ctx,
                                 "<g font-family='\"A, B\" , Big Blocks, serif' font-weight='bold' "
                                 "font-style='italic' font-size='20' fill='red'>"
                                 "<text y='20'>A</text><text y='20'>?</text></g>",
                                 (gso_svg_desc){.find_font = find_font, .find_font_user = &shelf});
    assert_string_equal(shelf.asked, "A, B:700:1 Big Blocks:700:1 ");
    assert_warns(ctx, svg, "characters that no font has");
    assert_ok(ctx, gso_font_destroy(ctx, shelf.font));
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    draw_svg(&page, svg);
    assert_ink(&page, 0, 6, 10, 14);
}

static void text_takes_the_systems_fonts_or_says_that_it_has_none(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_svg svg =
        try_body(ctx, "<text y='24' font-size='24' fill='red'>H</text>", (gso_svg_desc){0});
    if (!gso_system_fonts_are_supported() || !gso_font_create_system(ctx, NULL).id) {
        assert_warns(ctx, svg, "<text> is not drawn");
        return;
    }
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    draw_svg(&page, svg);
    const gso_rect ink = sheet_ink(&page);
    assert_int_equal(ink.y + ink.height, 24);
    assert_in_range(ink.height, 14, 20);
}

/* Of the 256 steps for each element, a character takes 256, and a block's outline 160 more. */
static void outlines_count_as_work_and_spaces_have_none(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_svg_desc desc = {.font = need_font(ctx), .limits.max_elements = 1300};
    char body[1100];
    snprintf(body, sizeof body, "<text xml:space='preserve'>%1000s</text>", "");
    assert_created(ctx, try_body(ctx, body, desc));
    memset(strchr(body, '>') + 1, 'A', 1000);
    assert_not_created(ctx, try_body(ctx, body, desc), GSO_ERROR_LIMIT, "more work");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(text_is_placed_by_its_attributes),
        GPU_TEST(the_program_is_asked_for_each_family_once),
        GPU_TEST(text_takes_the_systems_fonts_or_says_that_it_has_none),
        GPU_TEST(outlines_count_as_work_and_spaces_have_none),
    };
    return RUN_GPU_TESTS(tests);
}
