/* A desc, checked, as one string with the styles that bear on its layout. Lengths are in ems of the
 * desc's size, so one layout serves every size. */
#ifndef GESSO_CANVAS_TEXT_CONTENT_H
#define GESSO_CANVAS_TEXT_CONTENT_H

#include "base/text.h"
#include "canvas/text/font.h"

#include <assert.h>

#define GSO_MAX_ELLIPSIS_LENGTH 64

typedef struct gso_text_style {
    const gso_font_data *font;
    uint32_t font_serial; /* for keys, since another font may get the same address */
    uint32_t start;       /* in the text */
    float scale;
    float rise;
    gso_vec2 picture_size; /* zero for text */
} gso_text_style;

static_assert(sizeof(gso_text_style) == sizeof(void *) + 24, "it is hashed, so it has no padding");

typedef struct gso_text_content {
    const gso_text_desc *desc;
    const char *text;
    size_t length;
    float size;
    const gso_text_style *styles; /* that of the desc's own text, and one for each span */
    size_t style_count;
} gso_text_content;

/* What a content points into. Starts zeroed. */
typedef struct gso_content_storage {
    gso_text joined;
    gso_text_style *styles;
    size_t style_capacity;
} gso_content_storage;

gso_result gso_content_read(gso_context *ctx, const gso_text_desc *desc,
                            gso_content_storage *storage, gso_text_content *content);
void gso_content_storage_free(gso_context *ctx, gso_content_storage *storage);

static inline bool gso_style_is_picture(const gso_text_style *style)
{
    return style->picture_size.y > 0.0f;
}

/* How far the middle of a picture is above the baseline: about half of a capital's height. */
static inline float gso_style_picture_middle(const gso_text_style *style)
{
    return 0.35f * style->scale + style->rise;
}

static inline size_t gso_content_style_end(const gso_text_content *content, size_t style)
{
    return style + 1 < content->style_count ? content->styles[style + 1].start : content->length;
}

gso_result gso_text_out_of_memory(gso_context *ctx);

#endif
