#include "image/png_chunks.h"

#include "image/checksum.h"

enum {
    CHUNK_OVERHEAD = 12 /* length, type and checksum */
};

bool gso_png_next_chunk(gso_span *rest, gso_png_chunk *next)
{
    if (rest->size < CHUNK_OVERHEAD) {
        return false;
    }
    const size_t size = gso_read_big_endian(rest->data, 4);
    if (size > rest->size - CHUNK_OVERHEAD) {
        return false;
    }
    next->tagged = (gso_span){rest->data + 4, size + 4};
    next->body = gso_span_from(next->tagged, 4);
    *rest = gso_span_from(*rest, size + CHUNK_OVERHEAD);
    return true;
}

void gso_png_append_chunk(gso_text *output, const char *type, const void *body, size_t size)
{
    gso_append_big_endian(output, (uint32_t)size, 4);
    const size_t start = output->length;
    gso_text_append(output, type);
    gso_text_append_span(output, body, size);
    if (output->failed) {
        return;
    }
    gso_crc_table table;
    gso_crc_table_init(&table);
    const gso_span tagged = {(const unsigned char *)output->data + start, output->length - start};
    gso_append_big_endian(output, gso_crc32(&table, tagged), 4);
}

void gso_png_read_text(gso_span file, const char *keyword, gso_text *text)
{
    const size_t prefix = strlen(keyword) + 1;
    gso_span rest = gso_span_from(
        file, GSO_SPAN_HAS(file, 0, "\x89PNG\r\n\x1A\n") ? GSO_PNG_SIGNATURE_SIZE : file.size);
    for (gso_png_chunk next; gso_png_next_chunk(&rest, &next);) {
        if (GSO_SPAN_HAS(next.tagged, 0, "tEXt") && gso_span_has(next.body, 0, keyword, prefix)) {
            gso_text_append_span(text, next.body.data + prefix, next.body.size - prefix);
            return;
        }
    }
}

void gso_png_add_text(gso_span file, const char *keyword, const char *text, gso_text *output)
{
    gso_text body = {.allocator = output->allocator};
    gso_text_append_span(&body, keyword, strlen(keyword) + 1);
    gso_text_append(&body, text);
    gso_span rest = gso_span_from(file, GSO_PNG_SIGNATURE_SIZE);
    gso_png_chunk header;
    output->failed = output->failed || body.failed || !gso_png_next_chunk(&rest, &header);
    gso_text_append_span(output, file.data, file.size - rest.size);
    gso_png_append_chunk(output, "tEXt", body.data, body.length);
    gso_text_append_span(output, rest.data, rest.size);
    gso_text_free(&body);
}
