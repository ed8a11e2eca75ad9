/* Small files that ask for much, of loading or of drawing. */
#include "fixtures.h"

#include <stdio.h>
#include <string.h>

/* `step` is repeated, with its number for each "$" and the next number for each "+". */
static const char *chain(const char *before, const char *step, int count, const char *after)
{
    static char text[1 << 15];
    char *end = text + sprintf(text, "%s", before);
    for (int index = 0; index < count; index++) {
        for (const char *next = step; *next; next++) {
            end += strchr("$+", *next) ? sprintf(end, "%d", index + (*next == '+'))
                                       : sprintf(end, "%c", *next);
        }
    }
    sprintf(end, "%s", after);
    return text;
}

#define assert_limited(ctx, body, limit, text)                                                     \
    assert_not_created(ctx, try_body(ctx, body, (gso_svg_desc){.limits = (limit)}),                \
                       GSO_ERROR_LIMIT, text)

static void nesting_and_reuse_are_limited(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_svg_limits defaults = {0};
    const gso_svg_limits small = {.max_elements = 5000, .max_image_pixels = 1};
    assert_limited(ctx, chain("", "<g>", 200, ""), defaults, "max_depth of 128");
    assert_limited(ctx, chain("", "<use id='a$' href='#a+'/>", 200, ""), defaults, "max_depth");
    assert_limited(ctx, chain("", "<g id='a$'><use href='#a+'/><use href='#a+'/></g>", 40, ""),
                   small, "max_elements of 5000");
    assert_limited(ctx,
                   chain("<path d='M0 0h1h1' marker-mid='url(#a0)'/>",
                         "<marker id='a$' overflow='visible'><path d='M0 0h1v1h1v1' "
                         "marker-mid='url(#a+)'/></marker>",
                         30, ""),
                   defaults, "max_elements");
    assert_limited(ctx,
                   chain("<filter id='f'>", "<feComposite/>", 40,
                         "</filter><rect " COVER " filter='url(#f)'/>"),
                   defaults, "max_elements");
    assert_limited(ctx, chain("<style>a~g~g~g~g~g~g~g~g~g~g{fill:red}</style>", "<g/>", 60, ""),
                   small, "more work");
    assert_limited(
        ctx,
        chain("<g fill='var(--a0)' style='", "--a$:var(--a+)var(--a+)var(--a+);", 15, "--a15:a'/>"),
        small, "more work");
    assert_limited(ctx, "<image " TWO_PIXELS "/>", small, "max_image_pixels");
}

static void entities_and_sizes_are_limited(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_svg_desc small = {.limits.max_file_size = 4096};
    const char *doubling = "<!ENTITY a$ '&a+;&a+;'>";
    assert_not_created(
        ctx,
        try_file(ctx,
                 chain("<!DOCTYPE svg [", doubling, 30, "<!ENTITY a30 'text'>]><svg>&a0;</svg>"),
                 small),
        GSO_ERROR_LIMIT, "entities expand");
    assert_not_created(
        ctx,
        try_file(ctx,
                 chain("<!DOCTYPE svg [", doubling, 30, "<!ENTITY a30 'text'>]><svg id='&a0;'/>"),
                 small),
        GSO_ERROR_LIMIT, "entities expand");
    assert_file_refused(ctx, chain("<!DOCTYPE svg [", doubling, 300, "]><svg/>"), GSO_ERROR_LIMIT,
                        "max_entities of 256");
    assert_limited(ctx, chain("", "<g/>", 2000, ""), small.limits, "max_file_size");
}

static void long_lists_are_limited_as_they_are_loaded(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_svg_limits small = {.max_elements = 5000};
    char dashes[4096];
    snprintf(dashes, sizeof dashes, "%.4000s",
             chain("<marker id='a'><path d='M0 0h1' stroke='red' stroke-dasharray='", "1 ", 1600,
                   "'/></marker><path marker-mid='url(#a)' d='M0 0"));
    assert_limited(ctx, chain(dashes, "h1", 60, "'/>"), small, "max_elements of 5000");
    char measured[4096];
    snprintf(measured, sizeof measured, "%.4000s",
             chain("<defs><path id='a' pathLength='1' stroke='red' stroke-linejoin='round' "
                   "stroke-dasharray='1' d='M0 0",
                   "h1", 1000, "'/></defs>"));
    assert_limited(ctx, chain(measured, "<use href='#a'/>", 50, ""), small, "more work");

    enum {
        STOP_COUNT = 65537
    };
    static char file[STOP_COUNT * sizeof "<stop/>"];
    char *end =
        file + sprintf(file, "<svg><rect fill='url(#a)' " COVER "/><linearGradient id='a'>");
    for (int index = 0; index < STOP_COUNT; index++) {
        end += sprintf(end, "<stop/>");
    }
    sprintf(end, "</linearGradient></svg>");
    assert_file_refused(ctx, file, GSO_ERROR_LIMIT, "more stops than the limit of 65536");
}

static void long_chains_are_cut_with_a_warning(void **state)
{
    gso_context *ctx = test_context(state);
    const char *user = "<rect fill='url(#a0)' " SQUARE "/>";
    const char *link = "<linearGradient id='a$' href='#a+'/>";
#define LAST(id) "<linearGradient id='" id "'><stop stop-color='red'/></linearGradient>"
    assert_all_draw_the_square(ctx, (const char *[]){chain(user, link, 15, LAST("a15"))}, 1);
    assert_warns(ctx, try_body(ctx, chain(user, link, 16, LAST("a16")), (gso_svg_desc){0}),
                 "a chain of over 16");
    assert_warns(
        ctx,
        try_body(ctx, chain("<g fill='var(--a0)' style='", "--a$:var(--a+);", 17, "--a17:red'/>"),
                 (gso_svg_desc){0}),
        "over 16 others");
    assert_warns(
        ctx, try_body(ctx, chain("<style>g", ".a", 64, "{fill:red}</style>"), (gso_svg_desc){0}),
        "g.a.a");
}

/* The canvas's end must give what the draw did. */
static gso_result try_drawing(const sheet *page, const char *body, int max_overdraw)
{
    gso_context *ctx = page->ctx;
    const gso_svg svg = try_body(ctx, body, (gso_svg_desc){.limits.max_overdraw = max_overdraw});
    assert_created(ctx, svg);
    sheet_begin(page, (gso_optional_color)CLEAR);
    const gso_result result = gso_canvas_svg(
        ctx, svg, &(gso_svg_draw_desc){{0.0f, 0.0f, (float)page->width, (float)page->height}});
    assert_int_equal(gso_canvas_end(ctx), result);
    gso_svg_destroy(ctx, svg);
    return result;
}

/* A small draw counts as 2^20 pixels, which are 16 times the 256 x 256 here. */
static void the_work_of_a_draw_is_limited(void **state)
{
    static const char *const cases[][2] = {
        {"", "<rect " COVER "/>"},
        {"", "<g opacity='.5'><path d='M0 0h1v1z'/><path d='M0 0h1v1zM32 32h-1v-1z'/></g>"},
        {"", "<pattern id='a$' x='.1' width='50' height='50' patternUnits='userSpaceOnUse'><rect "
             "width='1' height='1'/></pattern><rect width='1' height='1' fill='url(#a$)'/>"},
        {"<g stroke='red' stroke-dasharray='.01' stroke-width='.1'>", "<path d='M0 0H32H0H32'/>"},
    };
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 256, 256);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        const char *after = cases[index][0][0] ? "</g>" : "";
        assert_refused(ctx,
                       try_drawing(&page, chain(cases[index][0], cases[index][1], 20, after), 1),
                       GSO_ERROR_LIMIT, "max_overdraw of 1 ");
        assert_ok(ctx, try_drawing(&page, chain(cases[index][0], cases[index][1], 1, after), 1));
    }
    assert_ok(ctx, try_drawing(&page, chain("", cases[0][1], 15, ""), 1));
    assert_ok(ctx, try_drawing(&page, chain("", cases[0][1], 30, ""), 2));
}

/* Each blur's layer is as large as a texture may be. */
static void the_memory_of_nested_layers_is_limited(void **state)
{
    gso_context *ctx = test_recreate_context(
        state, (gso_context_desc){.memory_budget = 1 << 29, .max_texture_size = 4096});
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    const char *body = chain("<rect x='-1e5' y='-1e5' width='2e5' height='2e5' filter='",
                             "blur(700px) ", 20, "'/>");
    assert_refused(ctx, try_drawing(&page, body, 0), GSO_ERROR_LIMIT, "nested layers");
    draw_svg(&page, load_body(ctx, RED_SQUARE));
    assert_red_box(&page, (gso_rect){8, 8, 16, 16});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(nesting_and_reuse_are_limited),
        GPU_TEST(entities_and_sizes_are_limited),
        GPU_TEST(long_lists_are_limited_as_they_are_loaded),
        GPU_TEST(long_chains_are_cut_with_a_warning),
        GPU_TEST(the_work_of_a_draw_is_limited),
        GPU_TEST(the_memory_of_nested_layers_is_limited),
    };
    return RUN_GPU_TESTS(tests);
}
