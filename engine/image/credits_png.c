/* Credits in a PNG's text chunks. */
#include "image/credits.h"

#include "base/memory.h"
#include "image/stb.h"

#define XMP_KEYWORD "XML:com.adobe.xmp"

enum {
    MAX_INFLATED_SIZE = 1 << 20
};

static const char *const keywords[GSO_CREDIT_COUNT] = {"Author", "Copyright"};

/* What follows a text chunk's keyword. It is inflated into `*inflated`, for the caller to free. */
static gso_span png_text(const gso_png_chunk *chunk, gso_text *owner, unsigned char **inflated)
{
    gso_span rest = chunk->body;
    gso_span_take_string(&rest);
    if (GSO_SPAN_HAS(chunk->tagged, 0, "tEXt") || rest.size < 2) {
        return rest;
    }
    const bool international = GSO_SPAN_HAS(chunk->tagged, 0, "iTXt");
    const bool compressed = !international || rest.data[0];
    rest = gso_span_from(rest, international ? 2 : 1);
    if (international) {
        gso_span_take_string(&rest); /* the language */
        gso_span_take_string(&rest); /* the keyword in it */
    }
    if (!compressed) {
        return rest;
    }
    size_t size = MAX_INFLATED_SIZE;
    *inflated = gso_allocate(owner->allocator, size, 1);
    owner->failed |= !*inflated;
    return *inflated && gso_stb_inflate(rest, *inflated, &size) ? (gso_span){*inflated, size}
                                                                : (gso_span){0};
}

void gso_credits_read_png(gso_credits *credits, const gso_png_chunk *chunk)
{
    const gso_span tagged = chunk->tagged;
    if (!credits || !(GSO_SPAN_HAS(tagged, 0, "tEXt") || GSO_SPAN_HAS(tagged, 0, "zTXt") ||
                      GSO_SPAN_HAS(tagged, 0, "iTXt"))) {
        return;
    }
    unsigned char *inflated = NULL;
    if (GSO_SPAN_HAS(chunk->body, 0, XMP_KEYWORD "\0")) {
        gso_credits_read_xmp(credits, png_text(chunk, credits->texts, &inflated));
    }
    for (gso_credit credit = 0; credit < GSO_CREDIT_COUNT; credit++) {
        const char *keyword = keywords[credit];
        if (gso_span_has(chunk->body, 0, keyword, strlen(keyword) + 1)) {
            gso_credits_offer(credits, credit, png_text(chunk, credits->texts, &inflated));
        }
    }
    gso_deallocate(credits->texts->allocator, inflated);
}

/* Not compressed, and in no particular language. */
static void start_png_text(gso_text *body, const char *keyword)
{
    gso_text_clear(body);
    gso_text_append(body, keyword);
    gso_text_append_span(body, "\0\0\0\0\0", 5);
}

void gso_credits_write_png(const gso_credits *credits, gso_text *output)
{
    gso_text body = {.allocator = output->allocator};
    for (gso_credit credit = 0; credit < GSO_CREDIT_COUNT; credit++) {
        if (credits->texts[credit].length > 0) {
            start_png_text(&body, keywords[credit]);
            gso_text_append(&body, credits->texts[credit].data);
            gso_png_append_chunk(output, "iTXt", body.data, body.length);
            output->failed |= body.failed;
        }
    }
    start_png_text(&body, XMP_KEYWORD);
    gso_credits_write_xmp(credits, &body);
    gso_png_append_chunk(output, "iTXt", body.data, body.length);
    output->failed |= body.failed;
    gso_text_free(&body);
}
