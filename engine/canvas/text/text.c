/* Text on the canvas, and in batches. Its glyphs depend on the zoom and on what the cache holds, so
 * a batch keeps a copy of the desc, with its own handles to the fonts and pictures. */
#include "base/error.h"
#include "base/memory.h"
#include "canvas/text/block.h"
#include "canvas/text/painter.h"

typedef struct recorded_text {
    gso_text_desc desc;
    char *text; /* of all its spans */
    gso_text_span *spans;
} recorded_text;

static gso_result draw_recorded(gso_canvas *canvas, void *data)
{
    const recorded_text *recorded = data;
    return gso_text_paint(canvas, &recorded->desc);
}

static void release_recorded(gso_context *ctx, void *data)
{
    const recorded_text *recorded = data;
    const gso_allocator *allocator = gso_context_allocator(ctx);
    for (int index = 0; recorded->spans && index < recorded->desc.span_count; index++) {
        gso_font_destroy(ctx, recorded->spans[index].font);
        gso_texture_destroy(ctx, recorded->spans[index].picture.texture);
    }
    gso_font_destroy(ctx, recorded->desc.font);
    gso_deallocate(allocator, recorded->desc.language);
    gso_deallocate(allocator, recorded->desc.ellipsis);
    gso_deallocate(allocator, recorded->spans);
    gso_deallocate(allocator, recorded->text);
}

static const gso_batch_step_type step_type = {sizeof(recorded_text), draw_recorded,
                                              release_recorded};

static void point_at_copy(const gso_text_content *content, size_t style, const char *copy,
                          const char **text, size_t *length)
{
    const size_t start = content->styles[style].start;
    *length = gso_content_style_end(content, style) - start;
    *text = *length > 0 ? copy + start : "";
}

static gso_result copy_span(gso_context *ctx, const gso_text_content *content, int index,
                            const recorded_text *recorded)
{
    const gso_text_span *given = &content->desc->spans[index];
    const gso_texture texture = given->picture.texture;
    gso_text_span *span = &recorded->spans[index];
    *span = *given;
    point_at_copy(content, (size_t)index + 1, recorded->text, &span->text, &span->length);
    span->font = given->font.id ? gso_font_share(ctx, given->font) : given->font;
    span->picture.texture = texture.id ? gso_texture_share(ctx, texture) : texture;
    const bool has_failed =
        (given->font.id && !span->font.id) || (texture.id && !span->picture.texture.id);
    return has_failed ? gso_canvas_last_code(ctx) : GSO_OK;
}

static gso_result copy_desc(gso_context *ctx, const gso_text_content *content,
                            recorded_text *recorded)
{
    const gso_allocator *allocator = gso_context_allocator(ctx);
    const gso_text_desc *given = content->desc;
    gso_text_desc *desc = &recorded->desc;
    *desc = *given;
    desc->font = gso_font_share(ctx, given->font);
    desc->language = given->language ? gso_duplicate_string(allocator, given->language) : NULL;
    desc->ellipsis = given->ellipsis ? gso_duplicate_string(allocator, given->ellipsis) : NULL;
    recorded->text = gso_duplicate_span(allocator, content->text, content->length);
    recorded->spans = gso_allocate_zeroed(allocator, (size_t)desc->span_count, sizeof *desc->spans);
    desc->spans = recorded->spans;
    if (!desc->font.id || !recorded->text || !recorded->spans ||
        (given->language && !desc->language) || (given->ellipsis && !desc->ellipsis)) {
        return gso_text_out_of_memory(ctx);
    }
    point_at_copy(content, 0, recorded->text, &desc->text, &desc->length);
    for (int index = 0; index < desc->span_count; index++) {
        GSO_TRY(copy_span(ctx, content, index, recorded));
    }
    return GSO_OK;
}

static gso_result record(gso_canvas *canvas, const gso_text_desc *desc)
{
    gso_text_block block;
    recorded_text *recorded =
        gso_block_place(canvas->ctx, desc, &block) ? gso_batch_add_step(canvas, &step_type) : NULL;
    return gso_canvas_note(canvas, recorded ? copy_desc(canvas->ctx, &block.content, recorded)
                                            : gso_canvas_last_code(canvas->ctx));
}

gso_result gso_canvas_text(gso_context *ctx, const gso_text_desc *desc)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    return canvas->mode == GSO_CANVAS_RECORDING ? record(canvas, desc)
                                                : gso_text_paint(canvas, desc);
}
