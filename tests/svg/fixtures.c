#include "fixtures.h"

#include <stdio.h>
#include <string.h>

gso_svg try_file(gso_context *ctx, const char *file, gso_svg_desc desc)
{
    desc.data = file;
    desc.size = strlen(file);
    return gso_svg_create(ctx, &desc);
}

gso_svg try_body(gso_context *ctx, const char *body, gso_svg_desc desc)
{
    static char file[1 << 16];
    assert_in_range(snprintf(file, sizeof file, SVG_FILE("%s"), body), 0, sizeof file - 1);
    return try_file(ctx, file, desc);
}

gso_svg load_body(gso_context *ctx, const char *body)
{
    const gso_svg svg = try_body(ctx, body, (gso_svg_desc){.strict = true});
    if (!svg.id) {
        fail_msg("%s\n%s", body, gso_last_error(ctx)->message);
    }
    return svg;
}

void draw_svg(const sheet *page, gso_svg svg)
{
    const gso_svg_draw_desc desc = {{0.0f, 0.0f, (float)page->width, (float)page->height}};
    assert_created(page->ctx, svg);
    sheet_begin(page, (gso_optional_color)CLEAR);
    assert_ok(page->ctx, gso_canvas_svg(page->ctx, svg, &desc));
    sheet_end(page);
}

void assert_red_box(const sheet *page, gso_rect box)
{
    for (int y = 0; y < page->height; y++) {
        for (int x = 0; x < page->width; x++) {
            const bool is_inside =
                x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
            const int level = is_inside ? 255 : 0;
            assert_pixel(sheet_pixel(page, x, y), level, 0, 0, level, 2);
        }
    }
}

void assert_all_draw_the_square(gso_context *ctx, const char *const *bodies, int count)
{
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    for (int index = 0; index < count; index++) {
        print_message("%.90s\n", bodies[index]);
        draw_svg(&page, load_body(ctx, bodies[index]));
        assert_red_box(&page, (gso_rect){8, 8, 16, 16});
    }
}

void assert_probes(gso_context *ctx, const probe *probes, int count, int tolerance)
{
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    for (const probe *next = probes; next < probes + count; next++) {
        print_message("%d,%d of %.90s\n", next->x, next->y, next->body);
        draw_svg(&page, load_body(ctx, next->body));
        test_assert_pixel(sheet_pixel(&page, next->x, next->y), next->color, tolerance, __FILE__,
                          __LINE__);
    }
}

void assert_warns(gso_context *ctx, gso_svg svg, const char *text)
{
    gso_svg_info info;
    assert_created(ctx, svg);
    assert_ok(ctx, gso_svg_get_info(ctx, svg, &info));
    for (int index = 0; index < info.warning_count; index++) {
        if (strstr(info.warnings[index], text)) {
            return;
        }
    }
    fail_msg("none of %d warnings has \"%s\": %s", info.warning_count, text,
             info.warning_count ? info.warnings[0] : "");
}
