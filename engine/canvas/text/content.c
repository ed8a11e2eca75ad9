#include "canvas/text/content.h"

#include "base/error.h"
#include "base/memory.h"
#include "canvas/canvas.h"

#include <string.h>

#define DEFAULT_SIZE 16.0f
#define MAX_LENGTH ((size_t)1 << 24)
#define OBJECT_CHARACTER_TEXT "\xef\xbf\xbc"

gso_result gso_text_out_of_memory(gso_context *ctx)
{
    return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "text: out of memory");
}

/* What is wrong with a desc, or NULL. */
static const char *find_fault(const gso_text_desc *desc)
{
    if (!GSO_DESC_IS_VALID(desc)) {
        return "the desc is NULL, or its reserved space is not zero";
    }
    if (!desc->text && !desc->spans) {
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
    if (desc->span_count < 0 || (desc->span_count > 0 && !desc->spans)) {
        return "`span_count` is negative, or `spans` is NULL";
    }
    if (desc->max_lines < 0 || !isfinite(desc->letter_spacing)) {
        return "`max_lines` is negative, or the letter spacing is not finite";
    }
    if (desc->ellipsis && strlen(desc->ellipsis) > GSO_MAX_ELLIPSIS_LENGTH) {
        return "the ellipsis is longer than 64 bytes";
    }
    return NULL;
}

static bool has_picture(const gso_text_span *span)
{
    return span->picture.texture.id || span->picture.size.x > 0.0f || span->picture.size.y > 0.0f;
}

static const char *find_span_fault(const gso_text_span *span)
{
    const gso_vec2 picture = span->picture.size;
    if (!GSO_DESC_IS_VALID(span) || !GSO_DESC_IS_VALID(&span->picture)) {
        return "its reserved space is not zero";
    }
    if (!(span->size >= 0.0f && picture.x >= 0.0f && picture.y >= 0.0f) ||
        !isfinite(span->size + picture.x + picture.y + span->rise)) {
        return "a size is negative, or a size or the rise is not finite";
    }
    return span->text || has_picture(span) ? NULL : "it has no text and no picture";
}

static gso_result size_picture(gso_context *ctx, const gso_sprite *picture, float size,
                               gso_text_style *style)
{
    gso_texture_info info = {.width = 1, .height = 1};
    if (picture->texture.id) {
        GSO_TRY(gso_texture_get_info(ctx, picture->texture, &info));
    }
    const gso_rect source = picture->source;
    const float aspect = source.width > 0 && source.height > 0
                             ? (float)source.width / (float)source.height
                             : (float)info.width / (float)info.height;
    gso_vec2 ems = {picture->size.x / size, picture->size.y / size};
    if (ems.y == 0.0f) {
        ems.y = ems.x > 0.0f ? ems.x / aspect : style->scale;
    }
    style->picture_size = (gso_vec2){ems.x > 0.0f ? ems.x : ems.y * aspect, ems.y};
    return GSO_OK;
}

static gso_result check_length(gso_context *ctx, size_t so_far, size_t more)
{
    if (more > MAX_LENGTH - so_far) {
        return gso_context_fail(ctx, GSO_ERROR_LIMIT, "text: %zu bytes pass the limit of %zu",
                                so_far + more, MAX_LENGTH);
    }
    return GSO_OK;
}

static gso_result add_span(gso_context *ctx, const gso_text_content *content, int index,
                           gso_content_storage *storage)
{
    const gso_text_span *span = &content->desc->spans[index];
    const char *fault = find_span_fault(span);
    if (fault) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "text: span %d: %s", index, fault);
    }
    const gso_font_data *font =
        span->font.id ? gso_font_get(ctx, span->font) : storage->styles[0].font;
    if (!font) {
        return gso_canvas_last_code(ctx);
    }
    gso_text_style *style = &storage->styles[index + 1];
    *style = (gso_text_style){font, font->serial, (uint32_t)storage->joined.length,
                              span->size > 0.0f ? span->size / content->size : 1.0f,
                              span->rise / content->size};
    const char *text = span->text ? span->text : "";
    size_t length = span->text && span->length ? span->length : strlen(text);
    if (has_picture(span)) {
        GSO_TRY(size_picture(ctx, &span->picture, content->size, style));
        text = length > 0 ? text : OBJECT_CHARACTER_TEXT;
        length = length > 0 ? length : strlen(text);
    }
    GSO_TRY(check_length(ctx, storage->joined.length, length));
    gso_text_append_span(&storage->joined, text, length);
    return GSO_OK;
}

static gso_result join_spans(gso_context *ctx, gso_content_storage *storage,
                             gso_text_content *content)
{
    storage->joined.allocator = gso_context_allocator(ctx);
    gso_text_clear(&storage->joined);
    gso_text_append_span(&storage->joined, content->text, content->length);
    for (int index = 0; index < content->desc->span_count; index++) {
        GSO_TRY(add_span(ctx, content, index, storage));
    }
    content->text = gso_text_string(&storage->joined);
    content->length = storage->joined.length;
    return storage->joined.failed ? gso_text_out_of_memory(ctx) : GSO_OK;
}

gso_result gso_content_read(gso_context *ctx, const gso_text_desc *desc,
                            gso_content_storage *storage, gso_text_content *content)
{
    const char *fault = find_fault(desc);
    if (fault) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "text: %s", fault);
        return GSO_ERROR_INVALID_ARGUMENT;
    }
    const char *text = desc->text ? desc->text : "";
    *content = (gso_text_content){
        .desc = desc,
        .text = text,
        .length = desc->text && desc->length ? desc->length : strlen(text),
        .size = desc->size > 0.0f ? desc->size : DEFAULT_SIZE,
        .style_count = (size_t)desc->span_count + 1,
    };
    GSO_TRY(check_length(ctx, 0, content->length));
    if (!desc->font.id) {
        gso_context_fail(
            ctx, GSO_ERROR_INVALID_ARGUMENT,
            "text: its `font` is null; get one from gso_font_create() or gso_font_create_system()");
        return GSO_ERROR_INVALID_ARGUMENT;
    }
    const gso_font_data *font = gso_font_get(ctx, desc->font);
    if (!font) {
        return gso_canvas_last_code(ctx);
    }
    if (content->style_count > storage->style_capacity &&
        !GSO_RESERVE(gso_context_allocator(ctx), storage->styles, storage->style_capacity,
                     content->style_count)) {
        return gso_text_out_of_memory(ctx);
    }
    storage->styles[0] = (gso_text_style){font, font->serial, .scale = 1.0f};
    content->styles = storage->styles;
    return desc->span_count > 0 ? join_spans(ctx, storage, content) : GSO_OK;
}

void gso_content_storage_free(gso_context *ctx, gso_content_storage *storage)
{
    gso_text_free(&storage->joined);
    gso_deallocate(gso_context_allocator(ctx), storage->styles);
    *storage = (gso_content_storage){0};
}
