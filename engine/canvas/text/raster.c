#include "canvas/text/raster.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "canvas/piece.h"
#include "canvas/text/field.h"
#include "canvas/text/flatten.h"

#include <gesso/extension.h>

#include <string.h>

#define PIXEL 64.0f /* in FreeType's units */

gso_result gso_raster_prepare(gso_context *ctx, gso_glyph_request request, int max_side,
                              gso_rect *bounds)
{
    FT_Outline *outline = &request.font->face->glyph->outline;
    *bounds = (gso_rect){0};
    GSO_TRY(gso_outline_load_scaled(ctx, request.font, request.index, request.eighths));
    if (outline->n_contours == 0) {
        return GSO_OK;
    }
    FT_Outline_Translate(outline, request.shift * 16, 0);
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    const int margin = request.is_field ? GSO_FIELD_SPREAD : 0;
    const int left = (int)floorf((float)box.xMin / PIXEL) - margin;
    const int top = (int)floorf((float)-box.yMax / PIXEL) - margin;
    const int width = (int)ceilf((float)box.xMax / PIXEL) + margin - left;
    const int height = (int)ceilf((float)-box.yMin / PIXEL) + margin - top;
    if (gso_max_int(width, height) > max_side) {
        return gso_object_fail(ctx, request.font, GSO_ERROR_LIMIT,
                               "glyph %u is %d texels across, and the glyph cache takes up to %d",
                               request.index, gso_max_int(width, height), max_side);
    }
    if (width > 0 && height > 0) {
        *bounds = (gso_rect){left, top, width, height};
    }
    return GSO_OK;
}

static gso_result draw_field(gso_context *ctx, const gso_font_data *font, gso_rect bounds,
                             uint8_t *texels, size_t stride)
{
    const gso_allocator *allocator = gso_context_allocator(ctx);
    FT_Outline *outline = &font->face->glyph->outline;
    FT_Outline_Translate(outline, -bounds.x * (FT_Pos)PIXEL,
                         (bounds.y + bounds.height) * (FT_Pos)PIXEL);
    gso_glyph_edges edges = {0};
    const bool ok = gso_outline_flatten(allocator, outline, bounds.height, &edges) &&
                    gso_field_draw(allocator, &edges, bounds.width, bounds.height, texels, stride);
    gso_deallocate(allocator, edges.items);
    return ok ? GSO_OK : gso_object_fail(ctx, font, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
}

gso_result gso_raster_draw(gso_context *ctx, gso_glyph_request request, gso_rect bounds,
                           uint8_t *texels, size_t stride)
{
    if (request.is_field) {
        return draw_field(ctx, request.font, bounds, texels, stride);
    }
    FT_GlyphSlot slot = request.font->face->glyph;
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0 ||
        (int)slot->bitmap.width != bounds.width || (int)slot->bitmap.rows != bounds.height) {
        return gso_object_fail(ctx, request.font, GSO_ERROR_FORMAT,
                               "FreeType cannot rasterise glyph %u", request.index);
    }
    for (int row = 0; row < bounds.height; row++) {
        memcpy(texels + (size_t)row * stride,
               slot->bitmap.buffer + (ptrdiff_t)row * slot->bitmap.pitch, slot->bitmap.width);
    }
    return GSO_OK;
}
