#include "canvas/text/font.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "canvas/canvas.h"

#include FT_MODULE_H
#include FT_OUTLINE_H

#define MAX_FILE_SIZE ((size_t)1 << 30)

static void destroy_font(gso_context *ctx, void *data);

static const gso_object_type font_type = {
    .name = "font",
    .size = sizeof(gso_font_data),
    .destroy = destroy_font,
};

static void destroy_font(gso_context *ctx, void *data)
{
    const gso_font_data *font = data;
    hb_font_destroy(font->shaper);
    FT_Done_FreeType(font->library);
    gso_deallocate(gso_context_allocator(ctx), font->bytes);
    gso_object_destroy(ctx, &font_type, font->fallback_share);
}

bool gso_text_is_supported(void)
{
    return true;
}

gso_font_data *gso_font_get(gso_context *ctx, gso_font font)
{
    return ctx ? gso_object_get(ctx, &font_type, font.id) : NULL;
}

static gso_result read_bytes(gso_context *ctx, gso_font_data *font, const gso_font_desc *desc,
                             size_t *size)
{
    const gso_allocator *allocator = gso_context_allocator(ctx);
    if (desc->data && desc->size <= MAX_FILE_SIZE) {
        *size = desc->size;
        font->bytes = gso_duplicate(allocator, desc->data, desc->size);
        return font->bytes ? GSO_OK
                           : gso_object_fail(ctx, font, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    if (desc->data || !desc->path) {
        return gso_object_fail(ctx, font, GSO_ERROR_INVALID_ARGUMENT,
                               "give a path, or up to 1 GiB of data");
    }
    gso_bytes bytes;
    gso_error error;
    if (gso_file_read(gso_context_files(ctx), allocator, desc->path, MAX_FILE_SIZE, &bytes,
                      &error) != GSO_OK) {
        return gso_context_fail(ctx, error.code, "font: %s", error.message);
    }
    font->bytes = bytes.data;
    *size = bytes.size;
    return GSO_OK;
}

/* Since 2.14.2, FreeType refuses a bitmap over ten times the face's size. Gesso scales outlines
 * itself, so the size has only to admit all that a glyph cache can hold. */
enum {
    NOMINAL_SIZE = 4096
};

static gso_result open_face(gso_context *ctx, gso_font_data *font, size_t size, int face_index)
{
    if (FT_Init_FreeType(&font->library) != 0) {
        return gso_object_fail(ctx, font, GSO_ERROR_OUT_OF_MEMORY, "FreeType could not start");
    }
    const FT_Int spread = GSO_FIELD_SPREAD;
    FT_Property_Set(font->library, "sdf", "spread", &spread);
    FT_Property_Set(font->library, "bsdf", "spread", &spread);

    hb_blob_t *blob = hb_blob_create((const char *)font->bytes, (unsigned)size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    const unsigned face_count = hb_face_count(blob);
    hb_face_t *face = hb_face_create(blob, (unsigned)face_index);
    font->shaper = hb_font_create(face);
    const bool has_glyphs = hb_face_get_glyph_count(face) > 0;
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    if (face_count > 0 && (unsigned)face_index >= face_count) {
        return gso_object_fail(ctx, font, GSO_ERROR_INVALID_ARGUMENT,
                               "there is no face %d: the file has %u", face_index, face_count);
    }
    if (!has_glyphs ||
        FT_New_Memory_Face(font->library, font->bytes, (FT_Long)size, face_index, &font->face) ||
        !FT_IS_SCALABLE(font->face) || font->face->units_per_EM == 0 ||
        FT_Set_Pixel_Sizes(font->face, 0, NOMINAL_SIZE) != 0) {
        return gso_object_fail(ctx, font, GSO_ERROR_FORMAT,
                               "the file is not a TrueType or OpenType font with outlines");
    }
    const int units = font->face->units_per_EM;
    hb_font_set_scale(font->shaper, units, units);
    font->unit = 1.0f / (float)units;
    font->ascent = (float)font->face->ascender * font->unit;
    font->line_height = (float)font->face->height * font->unit;
    return GSO_OK;
}

static gso_result build_font(gso_context *ctx, gso_font_data *font, const gso_font_desc *desc)
{
    if (desc->fallback.id) {
        font->fallback_share = gso_object_share(ctx, &font_type, desc->fallback.id);
        if (!font->fallback_share) {
            return gso_canvas_last_code(ctx);
        }
        font->fallback = gso_font_get(ctx, desc->fallback);
    }
    size_t size = 0;
    GSO_TRY(read_bytes(ctx, font, desc, &size));
    return open_face(ctx, font, size, desc->face_index);
}

gso_font gso_font_create(gso_context *ctx, const gso_font_desc *desc)
{
    gso_font handle = {0};
    if (!ctx) {
        return handle;
    }
    if (!GSO_DESC_IS_VALID(desc)) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                         "font: the desc is NULL, or its reserved space is not zero");
        return handle;
    }
    const char *label = desc->label ? desc->label : desc->path;
    gso_font_data *font = gso_object_create(ctx, &font_type, label, false, &handle.id);
    if (!font) {
        return (gso_font){0};
    }
    font->key = handle.id;
    if (build_font(ctx, font, desc) != GSO_OK) {
        gso_font_destroy(ctx, handle);
        return (gso_font){0};
    }
    return handle;
}

gso_result gso_font_destroy(gso_context *ctx, gso_font font)
{
    return gso_object_destroy(ctx, &font_type, font.id);
}

bool gso_font_data_has(const gso_font_data *font, uint32_t code_point)
{
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font->shaper, code_point, &glyph) && glyph != 0;
}

gso_font_data *gso_font_data_find(gso_font_data *font, uint32_t code_point)
{
    while (font && !gso_font_data_has(font, code_point)) {
        font = font->fallback;
    }
    return font;
}

bool gso_font_has_character(gso_context *ctx, gso_font font, uint32_t code_point)
{
    return gso_font_data_find(gso_font_get(ctx, font), code_point) != NULL;
}

static FT_Error render_slot(FT_GlyphSlot slot, bool is_field)
{
    /* A field made from overlapping contours has creases, so those go by way of a bitmap. */
    if (!is_field || (slot->outline.flags & FT_OUTLINE_OVERLAP)) {
        const FT_Error error = FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL);
        if (error || !is_field) {
            return error;
        }
    }
    return FT_Render_Glyph(slot, FT_RENDER_MODE_SDF);
}

/* Outlines are scaled without hinting, so that glyphs fill the advances that were measured. */
gso_result gso_font_rasterize(gso_context *ctx, const gso_font_data *font, gso_glyph_key key,
                              int max_side)
{
    FT_GlyphSlot slot = font->face->glyph;
    if (FT_Load_Glyph(font->face, key.index, FT_LOAD_NO_SCALE) != 0 ||
        slot->format != FT_GLYPH_FORMAT_OUTLINE) {
        return gso_object_fail(ctx, font, GSO_ERROR_FORMAT, "glyph %u is damaged", key.index);
    }
    if (slot->outline.n_contours == 0) {
        slot->bitmap.width = 0;
        return GSO_OK;
    }
    const FT_Fixed scale = FT_DivFix(key.size * 8, font->face->units_per_EM);
    FT_Outline_Transform(&slot->outline, &(FT_Matrix){.xx = scale, .yy = scale});
    FT_Outline_Translate(&slot->outline, key.shift * 16, 0);

    FT_BBox box;
    FT_Outline_Get_CBox(&slot->outline, &box);
    const FT_Pos width = box.xMax - box.xMin;
    const FT_Pos height = box.yMax - box.yMin;
    const long side =
        (width > height ? width : height) / 64 + 2 + key.is_field * 2 * GSO_FIELD_SPREAD;
    if (side > max_side) {
        return gso_object_fail(ctx, font, GSO_ERROR_LIMIT,
                               "glyph %u is %ld texels across, and the glyph cache takes up to %d",
                               key.index, side, max_side);
    }
    if (render_slot(slot, key.is_field) != 0) {
        return gso_object_fail(ctx, font, GSO_ERROR_FORMAT, "FreeType cannot rasterise glyph %u",
                               key.index);
    }
    return GSO_OK;
}
