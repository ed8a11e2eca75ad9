#include "fonts.h"

gso_font blocks(gso_context *ctx)
{
    if (!gso_text_is_supported()) {
        skip();
    }
    const gso_font font = block_font_create(ctx, (gso_font){0});
    assert_created(ctx, font);
    return font;
}

gso_font font_from(gso_context *ctx, gso_font_desc desc)
{
    const gso_font font = gso_font_create(ctx, &desc);
    const gso_result code = gso_last_error(ctx)->code;
    if (!font.id && (code == GSO_ERROR_FILE || code == GSO_ERROR_UNSUPPORTED)) {
        skip();
    }
    assert_created(ctx, font);
    return font;
}

gso_font dejavu(gso_context *ctx)
{
    return font_from(ctx, (gso_font_desc){TEST_FONT});
}

glyph_list glyphs_of(gso_context *ctx, gso_text_desc desc)
{
    glyph_list list;
    assert_ok(ctx, gso_text_get_glyphs(ctx, &desc, list.items, GSO_COUNT(list.items), &list.count));
    return list;
}

gso_text_metrics measure(gso_context *ctx, gso_text_desc desc)
{
    gso_text_metrics metrics;
    assert_ok(ctx, gso_text_measure(ctx, &desc, &metrics));
    return metrics;
}

void draw_alone(const sheet *page, gso_text_desc desc)
{
    sheet_begin(page, (gso_optional_color)BLACK);
    assert_ok(page->ctx, gso_canvas_text(page->ctx, &desc));
    sheet_end(page);
}
