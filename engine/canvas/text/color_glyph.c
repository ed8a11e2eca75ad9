#include "canvas/text/color_glyph.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <gesso/extension.h>

#include FT_COLOR_H

#include <math.h>

#define LARGEST_LAYERED_EM 512
#define TEXT_COLOR_ENTRY 0xffff

int gso_color_glyph_most_eighths(const gso_font_data *font)
{
    const int em = font->has_color_bitmaps ? font->face->size->metrics.y_ppem : LARGEST_LAYERED_EM;
    return 8 * gso_min_int(em, LARGEST_LAYERED_EM);
}

bool gso_glyph_has_color(const gso_font_data *font, uint32_t index)
{
    FT_LayerIterator layers = {0};
    FT_UInt glyph;
    FT_UInt entry;
    return font->has_color_bitmaps ||
           (font->has_color &&
            FT_Get_Color_Glyph_Layer(font->face, index, &glyph, &entry, &layers));
}

static gso_result allocate_pixels(gso_context *ctx, gso_glyph_request request, gso_rect ink,
                                  int max_side, gso_color_pixels *picture)
{
    const gso_rect bounds = {ink.x - 1, ink.y - 1, ink.width + 2, ink.height + 2};
    if (gso_max_int(bounds.width, bounds.height) > max_side) {
        return gso_object_fail(ctx, request.font, GSO_ERROR_LIMIT,
                               "glyph %u is %d x %d texels, and one in colour may be up to %d",
                               request.index, bounds.width, bounds.height, max_side);
    }
    picture->bounds = bounds;
    picture->pixels = gso_allocate_zeroed(gso_context_allocator(ctx), (size_t)bounds.width,
                                          (size_t)bounds.height * sizeof *picture->pixels);
    if (!picture->pixels) {
        gso_object_fail(ctx, request.font, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
        return GSO_ERROR_OUT_OF_MEMORY;
    }
    return GSO_OK;
}

/* How much of the texel at `index` lies between `start` and `end`. */
static float overlap_of(int index, float start, float end)
{
    const float low = (float)index;
    return gso_min_float(low + 1.0f, end) - gso_max_float(low, start);
}

/* The mean of a square of a bitmap, which is blank beyond its sides. */
static gso_rgba8 average(const FT_Bitmap *bitmap, gso_vec2 corner, float side)
{
    float sums[4] = {0};
    const int right = gso_min_int((int)ceilf(corner.x + side), (int)bitmap->width);
    const int bottom = gso_min_int((int)ceilf(corner.y + side), (int)bitmap->rows);
    for (int y = gso_max_int((int)corner.y, 0); y < bottom; y++) {
        const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
        const float height = overlap_of(y, corner.y, corner.y + side);
        for (int x = gso_max_int((int)corner.x, 0); x < right; x++) {
            const float area = height * overlap_of(x, corner.x, corner.x + side);
            for (int channel = 0; channel < 4; channel++) {
                sums[channel] += area * (float)row[4 * x + channel];
            }
        }
    }
    const float scale = 1.0f / (255.0f * side * side);
    return gso_rgba8_from(&(gso_color){sums[2] * scale, sums[1] * scale, sums[0] * scale, sums[3]},
                          scale);
}

static gso_result shrink_bitmap(gso_context *ctx, gso_glyph_request request, int max_side,
                                gso_color_pixels *picture)
{
    FT_Face face = request.font->face;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    if (FT_Load_Glyph(face, request.index, FT_LOAD_COLOR) != 0 ||
        face->glyph->format != FT_GLYPH_FORMAT_BITMAP || bitmap->pixel_mode != FT_PIXEL_MODE_BGRA) {
        return GSO_OK;
    }
    const float side = 8.0f * (float)face->size->metrics.y_ppem / (float)request.eighths;
    const gso_vec2 start = {(float)face->glyph->bitmap_left, (float)-face->glyph->bitmap_top};
    gso_rect ink = {(int)floorf(start.x / side), (int)floorf(start.y / side)};
    ink.width = (int)ceilf((start.x + (float)bitmap->width) / side) - ink.x;
    ink.height = (int)ceilf((start.y + (float)bitmap->rows) / side) - ink.y;
    GSO_TRY(allocate_pixels(ctx, request, ink, max_side, picture));
    for (int y = 0; y < ink.height; y++) {
        for (int x = 0; x < ink.width; x++) {
            const gso_vec2 corner = {(float)(ink.x + x) * side - start.x,
                                     (float)(ink.y + y) * side - start.y};
            picture->pixels[(y + 1) * picture->bounds.width + x + 1] =
                average(bitmap, corner, side);
        }
    }
    return GSO_OK;
}

static gso_rect join(gso_rect first, gso_rect second)
{
    if (first.width == 0 || second.width == 0) {
        return first.width == 0 ? second : first;
    }
    const int left = gso_min_int(first.x, second.x);
    const int top = gso_min_int(first.y, second.y);
    return (gso_rect){left, top, gso_max_int(first.x + first.width, second.x + second.width) - left,
                      gso_max_int(first.y + first.height, second.y + second.height) - top};
}

static uint8_t blend(int under, int over, int alpha)
{
    return (uint8_t)((over * alpha + under * (255 - alpha) + 127) / 255);
}

static gso_result paint_layer(gso_context *ctx, gso_glyph_request layer, gso_rgba8 color,
                              const gso_color_pixels *picture)
{
    gso_rect ink;
    GSO_TRY(gso_raster_prepare(ctx, layer, INT_MAX, &ink));
    if (ink.width == 0) {
        return GSO_OK;
    }
    uint8_t *coverage =
        gso_allocate_zeroed(gso_context_allocator(ctx), (size_t)ink.width, (size_t)ink.height);
    if (!coverage) {
        return gso_object_fail(ctx, layer.font, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    const gso_result result = gso_raster_draw(ctx, layer, ink, coverage, (size_t)ink.width);
    const gso_rect bounds = picture->bounds;
    for (int y = 0; y < ink.height; y++) {
        gso_rgba8 *row = picture->pixels + (ink.y - bounds.y + y) * bounds.width + ink.x - bounds.x;
        for (int x = 0; x < ink.width; x++) {
            const int alpha = (coverage[y * ink.width + x] * color.a + 127) / 255;
            row[x] = (gso_rgba8){blend(row[x].r, color.r, alpha), blend(row[x].g, color.g, alpha),
                                 blend(row[x].b, color.b, alpha), blend(row[x].a, 255, alpha)};
        }
    }
    gso_deallocate(gso_context_allocator(ctx), coverage);
    return result;
}

static gso_rgba8 color_of(FT_Face face, FT_UInt entry, gso_rgba8 text_color)
{
    FT_Color *palette = NULL;
    if (entry == TEXT_COLOR_ENTRY || FT_Palette_Select(face, 0, &palette) != 0 || !palette) {
        return text_color;
    }
    return (gso_rgba8){palette[entry].red, palette[entry].green, palette[entry].blue,
                       palette[entry].alpha};
}

static gso_result paint_layers(gso_context *ctx, gso_glyph_request request, gso_rgba8 text_color,
                               int max_side, gso_color_pixels *picture)
{
    FT_Face face = request.font->face;
    gso_glyph_request layer = request;
    FT_LayerIterator layers = {0};
    FT_UInt entry = 0;
    gso_rect ink = {0};
    while (FT_Get_Color_Glyph_Layer(face, request.index, &layer.index, &entry, &layers)) {
        gso_rect bounds;
        GSO_TRY(gso_raster_prepare(ctx, layer, max_side, &bounds));
        ink = join(ink, bounds);
        picture->shows_text_color |= entry == TEXT_COLOR_ENTRY;
    }
    GSO_TRY(allocate_pixels(ctx, request, ink, max_side, picture));
    layers = (FT_LayerIterator){0};
    while (FT_Get_Color_Glyph_Layer(face, request.index, &layer.index, &entry, &layers)) {
        GSO_TRY(paint_layer(ctx, layer, color_of(face, entry, text_color), picture));
    }
    return GSO_OK;
}

gso_result gso_color_glyph_draw(gso_context *ctx, gso_glyph_request request, gso_rgba8 text_color,
                                int max_side, gso_color_pixels *picture)
{
    *picture = (gso_color_pixels){0};
    return request.font->has_color_bitmaps
               ? shrink_bitmap(ctx, request, max_side, picture)
               : paint_layers(ctx, request, text_color, max_side, picture);
}
