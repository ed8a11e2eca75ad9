/* Measuring and drawing text. Both place the same layout in the same way. */
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "canvas/text/glyph_cache.h"
#include "canvas/text/layout.h"
#include "canvas/text/outline.h"

#include <string.h>

#define DEFAULT_SIZE 16.0f
#define MAX_LENGTH ((size_t)1 << 24)
#define LARGEST_BITMAP 256.0f /* these two are pixels in an em */
#define FIELD_SIZE 64.0f
#define WIDEST_OUTLINE 0.1f /* these two are in ems */
#define GLYPH_REACH 4.0f

typedef struct text_block {
    const gso_layout *layout;
    const gso_font_data *font;
    float size;
    gso_text_metrics metrics;
} text_block;

/* What is wrong with a desc, or NULL. */
static const char *find_fault(const gso_text_desc *desc)
{
    if (!GSO_DESC_IS_VALID(desc)) {
        return "the desc is NULL, or its reserved space is not zero";
    }
    if (!desc->text) {
        return "`text` is NULL";
    }
    if (!(desc->size >= 0.0f && desc->wrap_width >= 0.0f) ||
        !isfinite(desc->size + desc->wrap_width)) {
        return "the size or the wrap width is negative or not finite";
    }
    if ((unsigned)desc->align > GSO_ALIGN_RIGHT ||
        (unsigned)desc->direction > GSO_DIRECTION_RIGHT_TO_LEFT) {
        return "the alignment or the direction is not one of the constants";
    }
    return NULL;
}

static bool place_block(gso_context *ctx, const gso_text_desc *given, text_block *block)
{
    const char *fault = find_fault(given);
    if (fault) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "text: %s", fault);
        return false;
    }
    gso_text_desc desc = *given;
    desc.length = desc.length ? desc.length : strlen(desc.text);
    desc.size = desc.size > 0.0f ? desc.size : DEFAULT_SIZE;
    if (desc.length > MAX_LENGTH) {
        gso_context_fail(ctx, GSO_ERROR_LIMIT, "text: %zu bytes pass the limit of %zu", desc.length,
                         MAX_LENGTH);
        return false;
    }
    gso_font_data *font = gso_font_get(ctx, desc.font);
    const gso_layout *layout = font ? gso_layout_get(ctx, &desc, font) : NULL;
    if (!layout) {
        return false;
    }
    const float natural_height = font->line_height * desc.size;
    const float line_height =
        natural_height * (desc.line_spacing != 0.0f ? desc.line_spacing : 1.0f);
    const float width = layout->block_width * desc.size;
    const float height = natural_height + line_height * (float)(layout->line_count - 1);
    *block = (text_block){layout, font, desc.size};
    block->metrics = (gso_text_metrics){
        .box = {desc.position.x - desc.pivot.x * width, desc.position.y - desc.pivot.y * height,
                width, height},
        .width = layout->width * desc.size,
        .ascent = font->ascent * desc.size,
        .line_height = line_height,
        .line_count = layout->line_count,
        .glyph_count = (int)layout->glyphs.count,
    };
    return true;
}

static gso_vec2 origin_of(const text_block *block, const gso_laid_glyph *glyph)
{
    const gso_text_metrics *metrics = &block->metrics;
    const float baseline =
        metrics->box.y + metrics->ascent + metrics->line_height * (float)glyph->line;
    return (gso_vec2){metrics->box.x + glyph->position.x * block->size,
                      baseline + glyph->position.y * block->size};
}

gso_result gso_text_measure(gso_context *ctx, const gso_text_desc *desc, gso_text_metrics *metrics)
{
    text_block block;
    if (!ctx || !place_block(ctx, desc, &block)) {
        return gso_canvas_last_code(ctx);
    }
    if (!metrics) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "text: `metrics` is NULL");
    }
    *metrics = block.metrics;
    for (int index = 0; index < metrics->glyph_count; index++) {
        metrics->missing_count += block.layout->glyphs.items[index].index == 0;
    }
    return GSO_OK;
}

gso_result gso_text_get_glyphs(gso_context *ctx, const gso_text_desc *desc, gso_glyph *glyphs,
                               int capacity, int *count)
{
    text_block block;
    if (!ctx || !place_block(ctx, desc, &block)) {
        return gso_canvas_last_code(ctx);
    }
    if (!count || (capacity > 0 && !glyphs)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "text: `glyphs` or `count` is NULL");
    }
    *count = block.metrics.glyph_count;
    for (int index = 0; index < gso_min_int(capacity, *count); index++) {
        const gso_laid_glyph *laid = &block.layout->glyphs.items[index];
        glyphs[index] = (gso_glyph){.position = origin_of(&block, laid),
                                    .advance = laid->advance * block.size,
                                    .offset = laid->offset,
                                    .index = laid->index,
                                    .line = laid->line,
                                    .right_to_left = laid->right_to_left};
        for (const gso_font_data *font = block.font; font != laid->font; font = font->fallback) {
            glyphs[index].fallback++;
        }
    }
    return GSO_OK;
}

/* How the glyphs of one block are drawn. */
typedef struct pen {
    gso_glyph_key key;
    bool snaps;          /* a texel is a pixel, and lands on one */
    gso_affine to_place; /* from texels about a glyph's origin, to pixels */
    float reach;         /* in pixels from an origin; no glyph goes further */
    gso_piece piece;
} pen;

static gso_result add_glyph(gso_canvas *canvas, const pen *style, const gso_laid_glyph *glyph,
                            gso_vec2 origin)
{
    const gso_extent reach = {origin.x - style->reach, origin.y - style->reach,
                              origin.x + style->reach, origin.y + style->reach};
    if (!gso_extents_meet(reach, canvas->state.clip)) {
        return GSO_OK;
    }
    gso_glyph_key key = style->key;
    key.font = glyph->font->key;
    key.index = glyph->index;
    if (style->snaps) {
        const float nearest_quarter = floorf(origin.x * 4.0f + 0.5f) / 4.0f;
        origin = (gso_vec2){floorf(nearest_quarter), floorf(origin.y + 0.5f)};
        key.shift = (uint8_t)((nearest_quarter - origin.x) * 4.0f);
    }
    GSO_TRY(gso_queue_make_room(canvas));
    gso_glyph_picture picture;
    GSO_TRY(gso_glyph_cache_find(canvas, glyph->font, key, &picture));
    const gso_rect texels = picture.texels;
    if (texels.width == 0) {
        return GSO_OK;
    }
    gso_affine to_place = style->to_place;
    to_place.e = origin.x;
    to_place.f = origin.y;
    const gso_extent extent = {(float)picture.left, (float)picture.top,
                               (float)(picture.left + texels.width),
                               (float)(picture.top + texels.height)};
    const gso_piece piece = {
        .place = gso_affine_of_extent(to_place, extent),
        .source = {(uint16_t)texels.x, (uint16_t)texels.y, (uint16_t)(texels.x + texels.width),
                   (uint16_t)(texels.y + texels.height)},
        .color = style->piece.color,
        .flags = style->piece.flags,
    };
    canvas->run.features |= GSO_FEATURE_GLYPHS;
    gso_queue_add(canvas, piece);
    return GSO_OK;
}

/* `outline` widens the glyphs, in ems. */
static gso_result add_glyphs(gso_canvas *canvas, const text_block *block, bool wants_field,
                             gso_color color, float outline)
{
    const gso_affine transform = canvas->state.transform;
    const float pixels =
        block->size * fmaxf(hypotf(transform.a, transform.b), hypotf(transform.c, transform.d));
    if (!(pixels >= 0.125f && pixels < GSO_FARTHEST) ||
        !isnormal(gso_affine_determinant(transform))) {
        return GSO_OK;
    }
    const bool is_field = wants_field || pixels > LARGEST_BITMAP;
    const bool is_plain = transform.b == 0.0f && transform.c == 0.0f &&
                          transform.a == transform.d && transform.a > 0.0f;
    const float eighths = roundf((is_field ? FIELD_SIZE : pixels) * 8.0f);
    const float texel = block->size * 8.0f / eighths;
    const uint32_t widening = (uint32_t)(outline * FIELD_SIZE * 256.0f);
    pen style = {
        .key = {.size = (uint16_t)eighths, .is_field = is_field},
        .snaps = is_plain && !is_field,
        .to_place = gso_affine_multiply(transform, (gso_affine){.a = texel, .d = texel}),
        .reach = GLYPH_REACH * pixels,
        .piece = {.color = gso_rgba8_from(&color, canvas->state.opacity),
                  .flags = is_field ? GSO_PIECE_FIELD | widening << 16 : GSO_PIECE_GLYPH},
    };
    if (style.snaps) {
        style.to_place = GSO_AFFINE_IDENTITY;
    }
    for (size_t index = 0; index < block->layout->glyphs.count; index++) {
        const gso_laid_glyph *glyph = &block->layout->glyphs.items[index];
        const gso_vec2 origin = gso_affine_apply(transform, origin_of(block, glyph));
        GSO_TRY(gso_canvas_note(canvas, add_glyph(canvas, &style, glyph, origin)));
    }
    return GSO_OK;
}

gso_result gso_canvas_text(gso_context *ctx, const gso_text_desc *desc)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    GSO_TRY(gso_canvas_refuse_in_batch(canvas, "text"));
    text_block block;
    if (!place_block(ctx, desc, &block)) {
        return gso_canvas_note(canvas, gso_canvas_last_code(ctx));
    }
    const bool has_outline = desc->outline.width > 0.0f;
    if (has_outline) {
        const float outline = fminf(desc->outline.width / block.size, WIDEST_OUTLINE);
        const gso_color color = gso_color_or(desc->outline.color, GSO_WHITE);
        GSO_TRY(add_glyphs(canvas, &block, true, color, outline));
    }
    const bool wants_field = desc->distance_field || has_outline;
    return add_glyphs(canvas, &block, wants_field, gso_color_or(desc->color, GSO_WHITE), 0.0f);
}

gso_result gso_path_add_text(gso_context *ctx, gso_path path, const gso_text_desc *desc)
{
    gso_path_data *data = gso_path_get(ctx, path);
    text_block block;
    if (!data || !place_block(ctx, desc, &block)) {
        return gso_canvas_last_code(ctx);
    }
    for (size_t index = 0; index < block.layout->glyphs.count; index++) {
        const gso_laid_glyph *glyph = &block.layout->glyphs.items[index];
        const gso_vec2 origin = origin_of(&block, glyph);
        const float scale = block.size * glyph->font->unit;
        GSO_TRY(gso_outline_load(ctx, glyph->font, glyph->index));
        gso_outline_add_to_path(glyph->font,
                                (gso_affine){scale, 0.0f, 0.0f, -scale, origin.x, origin.y}, data);
    }
    return gso_path_result(ctx, data);
}
