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
    bool reverses;
    bool is_open;
    size_t first_verb; /* of the open contour, after its move */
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

/* FreeType ends each contour where it began. FT_Outline_Reverse() would start some at the control
 * point of a cubic, which FreeType then cannot read. */
static void reverse_contour(gso_path_data *path, size_t first_verb)
{
    for (size_t low = first_verb, high = path->verb_count - 1; low < high; low++, high--) {
        const uint8_t verb = path->verbs[low];
        path->verbs[low] = path->verbs[high];
        path->verbs[high] = verb;
    }
    for (size_t low = path->contour_start, high = path->point_count - 1; low < high;
         low++, high--) {
        const gso_vec2 point = path->points[low];
        path->points[low] = path->points[high];
        path->points[high] = point;
    }
}

static void close_contour(const tracer *trace)
{
    if (trace->is_open && !trace->path->is_out_of_memory) {
        if (trace->reverses) {
            reverse_contour(trace->path, trace->first_verb);
        }
        gso_path_data_close(trace->path);
    }
}

static int move_to(const FT_Vector *end, void *user)
{
    tracer *trace = user;
    close_contour(trace);
    gso_path_data_move(trace->path, point_of(trace, end));
    trace->is_open = true;
    trace->first_verb = trace->path->verb_count;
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
    tracer trace = {path, gso_affine_multiply(transform, (gso_affine){.a = 0.5f, .d = 0.5f}),
                    FT_Outline_Get_Orientation(outline) == FT_ORIENTATION_POSTSCRIPT};
    FT_Outline_Decompose(outline, &steps, &trace);
    close_contour(&trace);
}
