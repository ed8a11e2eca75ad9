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

gso_font dejavu(gso_context *ctx)
{
    const gso_font font = gso_font_create(ctx, &(gso_font_desc){TEST_FONT});
    const gso_result code = gso_last_error(ctx)->code;
    if (!font.id && (code == GSO_ERROR_FILE || code == GSO_ERROR_UNSUPPORTED)) {
        skip();
    }
    assert_created(ctx, font);
    return font;
}
