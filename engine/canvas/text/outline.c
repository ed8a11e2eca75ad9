#include "canvas/text/outline.h"

#include "base/error.h"
#include "canvas/geometry.h"

#include <gesso/extension.h>

#define FIXED_ONE 0x10000
#define SLANT (FIXED_ONE / 4)
#define THICKENINGS_IN_EM 28

typedef struct tracer {
    gso_path_data *path;
    gso_affine transform;
    bool is_open;
} tracer;

gso_result gso_outline_load(gso_context *ctx, const gso_font_data *font, uint32_t index)
{
    FT_GlyphSlot slot = font->face->glyph;
    if (!FT_IS_SCALABLE(font->face)) {
        slot->outline = (FT_Outline){0};
        return GSO_OK;
    }
    if (FT_Load_Glyph(font->face, index, FT_LOAD_NO_SCALE) != 0 ||
        slot->format != FT_GLYPH_FORMAT_OUTLINE) {
        return gso_object_fail(ctx, font, GSO_ERROR_FORMAT, "glyph %u is damaged", index);
    }
    if (font->is_thickened) {
        const FT_Pos strength = font->units_per_em / THICKENINGS_IN_EM;
        FT_Outline_Embolden(&slot->outline, strength);
        FT_Outline_Translate(&slot->outline, -strength / 2, -strength / 2);
    }
    if (font->is_slanted) {
        FT_Outline_Transform(&slot->outline, &(FT_Matrix){FIXED_ONE, SLANT, 0, FIXED_ONE});
    }
    return GSO_OK;
}

gso_result gso_outline_load_scaled(gso_context *ctx, const gso_font_data *font, uint32_t index,
                                   int eighths)
{
    GSO_TRY(gso_outline_load(ctx, font, index));
    const FT_Fixed scale = FT_DivFix(eighths * 8, font->units_per_em);
    FT_Outline_Transform(&font->face->glyph->outline, &(FT_Matrix){.xx = scale, .yy = scale});
    return GSO_OK;
}

static gso_vec2 point_of(const tracer *trace, const FT_Vector *point)
{
    return gso_affine_apply(trace->transform, (gso_vec2){(float)point->x, (float)point->y});
}

static int move_to(const FT_Vector *end, void *user)
{
    tracer *trace = user;
    if (trace->is_open) {
        gso_path_data_close(trace->path);
    }
    trace->is_open = true;
    gso_path_data_move(trace->path, point_of(trace, end));
    return 0;
}

static int line_to(const FT_Vector *end, void *user)
{
    const tracer *trace = user;
    gso_path_data_line(trace->path, point_of(trace, end));
    return 0;
}

static int quadratic_to(const FT_Vector *control, const FT_Vector *end, void *user)
{
    const tracer *trace = user;
    gso_path_data_quadratic(trace->path, point_of(trace, control), point_of(trace, end));
    return 0;
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *end,
                    void *user)
{
    const tracer *trace = user;
    const gso_vec2 points[] = {point_of(trace, first), point_of(trace, second),
                               point_of(trace, end)};
    gso_path_data_cubic(trace->path, points, false);
    return 0;
}

void gso_outline_add_to_path(const gso_font_data *font, gso_affine transform, gso_path_data *path)
{
    /* Doubled, the midpoints that TrueType leaves out are whole numbers too. */
    static const FT_Outline_Funcs steps = {move_to, line_to, quadratic_to, cubic_to, .shift = 1};
    FT_Outline *outline = &font->face->glyph->outline;
    if (FT_Outline_Get_Orientation(outline) == FT_ORIENTATION_POSTSCRIPT) {
        FT_Outline_Reverse(outline);
    }
    tracer trace = {path, gso_affine_multiply(transform, (gso_affine){.a = 0.5f, .d = 0.5f})};
    FT_Outline_Decompose(outline, &steps, &trace);
    if (trace.is_open) {
        gso_path_data_close(path);
    }
}
