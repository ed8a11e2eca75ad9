#include "canvas/text/text_path.h"

#include "base/error.h"
#include "base/hash.h"
#include "canvas/canvas.h"
#include "canvas/text/color_glyph.h"
#include "canvas/text/layout_cache.h"
#include "canvas/text/outline.h"

/* About what a path, and the canvas's work on it, take for each of its points. */
#define BYTES_FOR_POINT 64

static gso_result add_run(gso_context *ctx, const gso_text_block *block, const gso_laid_run *run,
                          bool skips_color, gso_path_data *path)
{
    const float baseline = gso_block_baseline(block, run->line);
    const float scale = block->size * block->content.styles[run->style].scale * run->font->unit;
    for (size_t index = run->first_glyph; index < run->end_glyph; index++) {
        const gso_laid_glyph *glyph = &block->layout->glyphs[index];
        if (!skips_color || !gso_glyph_has_color(run->font, glyph->index)) {
            const gso_vec2 origin = gso_block_origin(block, baseline, glyph);
            GSO_TRY(gso_outline_load(ctx, run->font, glyph->index));
            gso_outline_add_to_path(
                run->font, (gso_affine){.a = scale, .d = -scale, .e = origin.x, .f = origin.y},
                path);
        }
    }
    return GSO_OK;
}

static gso_result add_lines(gso_context *ctx, const gso_text_block *block, gso_decoration_kind kind,
                            gso_path path)
{
    for (gso_decoration line = {kind}; gso_block_next_decoration(block, &line);) {
        GSO_TRY(gso_path_add_rectangle(ctx, path, line.box, (gso_vec2){0}));
    }
    return GSO_OK;
}

static gso_result add_block(gso_context *ctx, const gso_text_block *block, bool skips_color,
                            gso_path path)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    for (size_t index = 0; index < block->layout->run_count; index++) {
        if (!block->layout->runs[index].is_picture) {
            GSO_TRY(add_run(ctx, block, &block->layout->runs[index], skips_color, data));
        }
    }
    GSO_TRY(gso_path_result(ctx, data));
    GSO_TRY(add_lines(ctx, block, GSO_DECORATION_UNDERLINE, path));
    return add_lines(ctx, block, GSO_DECORATION_STRIKETHROUGH, path);
}

gso_result gso_path_add_text(gso_context *ctx, gso_path path, const gso_text_desc *desc)
{
    gso_text_block block;
    return gso_block_place(ctx, desc, &block) ? add_block(ctx, &block, false, path)
                                              : gso_canvas_last_code(ctx);
}

/* Of what changes the path but not the layout. */
static uint64_t signature_of(const gso_text_desc *desc)
{
    uint64_t signature = gso_hash(&desc->line_spacing, sizeof desc->line_spacing,
                                  (uint64_t)(desc->underline + 2 * desc->strikethrough));
    for (int index = 0; index < desc->span_count; index++) {
        const bool lines[] = {desc->spans[index].underline, desc->spans[index].strikethrough};
        signature = gso_hash(lines, sizeof lines, signature);
    }
    return signature | 1;
}

gso_result gso_block_keep_path(gso_context *ctx, const gso_text_block *block, gso_path *path)
{
    gso_layout *layout = block->layout;
    const uint64_t signature = signature_of(block->content.desc);
    const bool is_new = !layout->outline.id;
    if (is_new) {
        layout->outline = gso_path_create(ctx, &(gso_path_desc){.label = "text", .internal = true});
    }
    *path = layout->outline;
    if (!path->id) {
        return gso_canvas_last_code(ctx);
    }
    if (layout->outline_signature != signature) {
        const gso_text_block resized = gso_block_at_size(block, GSO_KEPT_PATH_SIZE);
        layout->outline_signature = 0;
        GSO_TRY(gso_path_clear(ctx, *path));
        GSO_TRY(add_block(ctx, &resized, true, *path));
        layout->outline_signature = signature;
    }
    if (is_new) {
        gso_layout_add_cost(ctx, layout, gso_path_get(ctx, *path)->point_count * BYTES_FOR_POINT);
    }
    return GSO_OK;
}
