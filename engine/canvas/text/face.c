#include "canvas/text/face.h"

#include "base/error.h"
#include "base/numbers.h"

#include <gesso/extension.h>

#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_TABLES_H

#include <math.h>
#include <string.h>

/* Since 2.14.2, FreeType refuses a bitmap over ten times the face's size. Gesso scales outlines
 * itself, so the size has only to admit all that a glyph cache can hold. */
#define NOMINAL_SIZE 4096

#define MAX_AXES 64
#define FIXED_ONE 65536.0f
#define USUAL_RULE_THICKNESS 0.05f

static gso_result open_shaper(gso_context *ctx, gso_font_data *font, int face_index)
{
    hb_blob_t *blob = hb_blob_create((const char *)font->bytes, (unsigned)font->size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    const unsigned face_count = hb_face_count(blob);
    hb_face_t *face = hb_face_create(blob, (unsigned)face_index);
    font->shaper = hb_font_create(face);
    font->units_per_em = (int)hb_face_get_upem(face);
    font->unit = 1.0f / (float)font->units_per_em;
    hb_font_set_scale(font->shaper, font->units_per_em, font->units_per_em);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    if (face_count > 0 && (unsigned)face_index >= face_count) {
        return gso_object_fail(ctx, font, GSO_ERROR_INVALID_ARGUMENT,
                               "there is no face %d: the file has %u", face_index, face_count);
    }
    return GSO_OK;
}

/* Smaller bitmaps are made from the largest. */
static bool select_size(gso_font_data *font)
{
    FT_Face face = font->face;
    font->has_color = FT_HAS_COLOR(face);
    font->has_color_bitmaps = font->has_color && FT_HAS_FIXED_SIZES(face);
    if (!font->has_color_bitmaps) {
        return FT_IS_SCALABLE(face) && face->units_per_EM > 0 &&
               FT_Set_Pixel_Sizes(face, 0, NOMINAL_SIZE) == 0;
    }
    int largest = 0;
    for (int index = 1; index < face->num_fixed_sizes; index++) {
        if (face->available_sizes[index].y_ppem > face->available_sizes[largest].y_ppem) {
            largest = index;
        }
    }
    return FT_Select_Size(face, largest) == 0 && face->size->metrics.y_ppem > 0;
}

int gso_face_get_axis(const gso_font_data *font, int index, gso_font_axis *axis)
{
    FT_MM_Var *axes = NULL;
    if (!FT_HAS_MULTIPLE_MASTERS(font->face) || FT_Get_MM_Var(font->face, &axes) != 0) {
        return 0;
    }
    const int count = axes->num_axis < MAX_AXES ? (int)axes->num_axis : MAX_AXES;
    if (index >= 0 && index < count) {
        const FT_Var_Axis *found = &axes->axis[index];
        FT_Fixed values[MAX_AXES];
        const bool is_set = FT_Get_Var_Design_Coordinates(font->face, (FT_UInt)count, values) == 0;
        *axis = (gso_font_axis){.min = (float)found->minimum / FIXED_ONE,
                                .normal = (float)found->def / FIXED_ONE,
                                .max = (float)found->maximum / FIXED_ONE,
                                .value = (float)(is_set ? values[index] : found->def) / FIXED_ONE};
        hb_tag_to_string((hb_tag_t)found->tag, axis->name);
    }
    FT_Done_MM_Var(font->library, axes);
    return count;
}

static gso_result vary(gso_context *ctx, const gso_font_data *font, const gso_face_choice *choice,
                       gso_font_axis *axes, int axis_count)
{
    for (int index = 0; index < choice->variation_count; index++) {
        const gso_font_variation *variation = &choice->variations[index];
        if (!variation->axis || !isfinite(variation->value)) {
            return gso_object_fail(ctx, font, GSO_ERROR_INVALID_ARGUMENT,
                                   "variation %d has no axis, or a value that is not finite",
                                   index);
        }
        int found = 0;
        while (found < axis_count && strcmp(axes[found].name, variation->axis) != 0) {
            found++;
        }
        if (found < axis_count) {
            axes[found].value = gso_clamp_float(variation->value, axes[found].min, axes[found].max);
        } else if (!choice->ignores_unknown_axes) {
            return gso_object_fail(ctx, font, GSO_ERROR_INVALID_ARGUMENT,
                                   "none of its %d axes is \"%s\"", axis_count, variation->axis);
        }
    }
    return GSO_OK;
}

static gso_result set_axes(gso_context *ctx, gso_font_data *font, const gso_face_choice *choice)
{
    if (choice->variation_count == 0 && choice->instance == 0) {
        return GSO_OK;
    }
    gso_font_axis axes[MAX_AXES] = {0};
    const int count = gso_face_get_axis(font, -1, NULL);
    for (int index = 0; index < count; index++) {
        gso_face_get_axis(font, index, &axes[index]);
    }
    GSO_TRY(vary(ctx, font, choice, axes, count));
    float values[MAX_AXES] = {0};
    FT_Fixed fixed_values[MAX_AXES] = {0};
    for (int index = 0; index < count; index++) {
        values[index] = axes[index].value;
        fixed_values[index] = (FT_Fixed)lroundf(values[index] * FIXED_ONE);
    }
    if (count > 0 && FT_Set_Var_Design_Coordinates(font->face, (FT_UInt)count, fixed_values) != 0) {
        return gso_object_fail(ctx, font, GSO_ERROR_FORMAT, "its variations are damaged");
    }
    hb_font_set_var_coords_design(font->shaper, values, (unsigned)count);
    return GSO_OK;
}

/* The tables give the top of each line, upward. */
static gso_font_rule rule_of(const gso_font_data *font, int top, int thickness, float usual_middle)
{
    if (thickness <= 0) {
        return (gso_font_rule){usual_middle, USUAL_RULE_THICKNESS};
    }
    return (gso_font_rule){(0.5f * (float)thickness - (float)top) * font->unit,
                           (float)thickness * font->unit};
}

static void read_metrics(gso_font_data *font)
{
    FT_Face face = font->face;
    hb_font_extents_t extents = {face->ascender, face->descender};
    int height = face->height;
    if (!FT_IS_SCALABLE(face)) {
        hb_font_get_h_extents(font->shaper, &extents);
        height = extents.ascender - extents.descender + extents.line_gap;
    }
    font->ascent = (float)extents.ascender * font->unit;
    font->descent = (float)-extents.descender * font->unit;
    font->line_height = (float)height * font->unit;

    const TT_Postscript *post = FT_Get_Sfnt_Table(face, FT_SFNT_POST);
    const TT_OS2 *os2 = FT_Get_Sfnt_Table(face, FT_SFNT_OS2);
    font->underline = rule_of(font, post ? post->underlinePosition : 0,
                              post ? post->underlineThickness : 0, 0.125f);
    font->strikethrough =
        rule_of(font, os2 ? os2->yStrikeoutPosition : 0, os2 ? os2->yStrikeoutSize : 0, -0.275f);
}

static void warn_of_gradient_glyphs(gso_context *ctx, const gso_font_data *font)
{
    FT_Byte version[2] = {0};
    FT_ULong length = sizeof version;
    FT_Load_Sfnt_Table(font->face, FT_MAKE_TAG('C', 'O', 'L', 'R'), 0, version, &length);
    if (version[1] > 0) {
        gso_context_log(ctx, GSO_LOG_WARNING,
                        "font \"%s\": glyphs that need version 1 of COLR are drawn without colour",
                        gso_object_label(font));
    }
}

gso_result gso_face_open(gso_context *ctx, gso_font_data *font, const gso_face_choice *choice)
{
    if (FT_Init_FreeType(&font->library) != 0) {
        return gso_object_fail(ctx, font, GSO_ERROR_OUT_OF_MEMORY, "FreeType could not start");
    }
    GSO_TRY(open_shaper(ctx, font, choice->index));
    if (hb_face_get_glyph_count(hb_font_get_face(font->shaper)) == 0 ||
        FT_New_Memory_Face(font->library, font->bytes, (FT_Long)font->size,
                           choice->index | choice->instance << 16, &font->face) != 0 ||
        !select_size(font)) {
        return gso_object_fail(
            ctx, font, GSO_ERROR_FORMAT,
            "the file is not a TrueType or OpenType font with outlines or colour bitmaps");
    }
    GSO_TRY(set_axes(ctx, font, choice));
    read_metrics(font);
    hb_font_get_nominal_glyph(font->shaper, ' ', &font->space_glyph);
    warn_of_gradient_glyphs(ctx, font);
    return GSO_OK;
}

float gso_face_height_of(const gso_font_data *font, uint32_t code_point)
{
    hb_codepoint_t glyph = 0;
    hb_glyph_extents_t extents = {0};
    if (hb_font_get_nominal_glyph(font->shaper, code_point, &glyph)) {
        hb_font_get_glyph_extents(font->shaper, glyph, &extents);
    }
    return (float)extents.y_bearing * font->unit;
}
