/* The numbers and strings in a file's bytes. */
#ifndef GESSO_IMAGE_BYTES_H
#define GESSO_IMAGE_BYTES_H

#include "base/text.h"

#include <string.h>

typedef struct gso_span {
    const unsigned char *data;
    size_t size;
} gso_span;

static inline uint32_t gso_read_big_endian(const unsigned char *bytes, size_t size)
{
    uint32_t value = 0;
    for (size_t index = 0; index < size; index++) {
        value = value << 8 | bytes[index];
    }
    return value;
}

static inline uint32_t gso_read_little_endian(const unsigned char *bytes, size_t size)
{
    uint32_t value = 0;
    for (size_t index = size; index-- > 0;) {
        value = value << 8 | bytes[index];
    }
    return value;
}

static inline void gso_store_big_endian(unsigned char *bytes, uint32_t value, size_t size)
{
    for (size_t index = 0; index < size; index++) {
        bytes[index] = (unsigned char)(value >> (8 * (size - 1 - index)));
    }
}

static inline void gso_store_little_endian(unsigned char *bytes, uint32_t value, size_t size)
{
    for (size_t index = 0; index < size; index++) {
        bytes[index] = (unsigned char)(value >> (8 * index));
    }
}

static inline void gso_append_big_endian(gso_text *output, uint32_t value, size_t size)
{
    unsigned char bytes[sizeof value];
    gso_store_big_endian(bytes, value, size);
    gso_text_append_span(output, bytes, size);
}

static inline gso_span gso_span_of_text(const gso_text *text)
{
    return (gso_span){(const unsigned char *)text->data, text->length};
}

static inline gso_span gso_span_of_string(const char *string)
{
    return (gso_span){(const unsigned char *)string, strlen(string)};
}

static inline bool gso_span_has(gso_span span, size_t offset, const char *bytes, size_t size)
{
    return span.size >= offset + size && memcmp(span.data + offset, bytes, size) == 0;
}

/* Whether a string literal, without its terminator, stands at `offset`. */
#define GSO_SPAN_HAS(span, offset, literal) gso_span_has(span, offset, literal, sizeof(literal) - 1)

/* A string literal, without its terminator. */
#define GSO_SPAN_OF(literal) ((gso_span){(const unsigned char *)(literal), sizeof(literal) - 1})

/* `offset` must be within the span. */
static inline gso_span gso_span_from(gso_span span, size_t offset)
{
    return (gso_span){span.data + offset, span.size - offset};
}

/* Takes a string off `rest`, and its terminator if it has one. */
static inline gso_span gso_span_take_string(gso_span *rest)
{
    const unsigned char *end = memchr(rest->data, 0, rest->size);
    const gso_span string = {rest->data, end ? (size_t)(end - rest->data) : rest->size};
    *rest = gso_span_from(*rest, string.size + (end != NULL));
    return string;
}

#endif
