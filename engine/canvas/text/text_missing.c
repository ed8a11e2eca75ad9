/* The text calls of a build without the text libraries. */
#include "canvas/canvas.h"

#include <gesso/caret.h>

static gso_result refuse(gso_context *ctx)
{
    if (!ctx) {
        return GSO_ERROR_INVALID_ARGUMENT;
    }
    return gso_context_fail(ctx, GSO_ERROR_UNSUPPORTED,
                            "text: this build of Gesso lacks FreeType, HarfBuzz or FriBidi");
}

bool gso_text_is_supported(void)
{
    return false;
}

gso_font gso_font_create(gso_context *ctx, const gso_font_desc *desc)
{
    (void)desc;
    refuse(ctx);
    return (gso_font){0};
}

gso_result gso_font_destroy(gso_context *ctx, gso_font font)
{
    return font.id ? refuse(ctx) : GSO_OK;
}

bool gso_font_has_character(gso_context *ctx, gso_font font, uint32_t code_point)
{
    (void)font;
    (void)code_point;
    refuse(ctx);
    return false;
}

gso_result gso_canvas_text(gso_context *ctx, const gso_text_desc *desc)
{
    (void)desc;
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    return canvas ? gso_canvas_note(canvas, refuse(ctx)) : gso_canvas_last_code(ctx);
}

gso_result gso_text_measure(gso_context *ctx, const gso_text_desc *desc, gso_text_metrics *metrics)
{
    (void)desc;
    (void)metrics;
    return refuse(ctx);
}

gso_result gso_text_get_glyphs(gso_context *ctx, const gso_text_desc *desc, gso_glyph *glyphs,
                               int capacity, int *count)
{
    (void)desc;
    (void)glyphs;
    (void)capacity;
    (void)count;
    return refuse(ctx);
}

gso_result gso_glyph_cache_configure(gso_context *ctx, const gso_glyph_cache_desc *desc)
{
    (void)desc;
    return refuse(ctx);
}

gso_result gso_font_get_info(gso_context *ctx, gso_font font, gso_font_info *info)
{
    (void)font;
    (void)info;
    return refuse(ctx);
}

gso_result gso_font_get_axis(gso_context *ctx, gso_font font, int index, gso_font_axis *axis)
{
    (void)font;
    (void)index;
    (void)axis;
    return refuse(ctx);
}

gso_result gso_path_add_text(gso_context *ctx, gso_path path, const gso_text_desc *desc)
{
    (void)path;
    (void)desc;
    return refuse(ctx);
}

gso_result gso_text_place_caret(gso_context *ctx, const gso_text_desc *desc, gso_caret *caret)
{
    (void)desc;
    (void)caret;
    return refuse(ctx);
}

gso_result gso_text_caret_at_point(gso_context *ctx, const gso_text_desc *desc, gso_vec2 point,
                                   gso_caret *caret)
{
    (void)desc;
    (void)point;
    (void)caret;
    return refuse(ctx);
}

gso_result gso_text_move_caret(gso_context *ctx, const gso_text_desc *desc, gso_caret_move move,
                               gso_caret *caret)
{
    (void)desc;
    (void)move;
    (void)caret;
    return refuse(ctx);
}

gso_result gso_text_get_word(gso_context *ctx, const gso_text_desc *desc, const gso_caret *caret,
                             gso_text_range *word)
{
    (void)desc;
    (void)caret;
    (void)word;
    return refuse(ctx);
}

gso_result gso_text_get_selection(gso_context *ctx, const gso_text_desc *desc, gso_text_range range,
                                  gso_box *boxes, int capacity, int *count)
{
    (void)desc;
    (void)range;
    (void)boxes;
    (void)capacity;
    (void)count;
    return refuse(ctx);
}
