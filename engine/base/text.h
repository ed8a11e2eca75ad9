/* Strings, and one that grows. After a failed allocation it ignores appends, so check `failed`
 * once. */
#ifndef GESSO_BASE_TEXT_H
#define GESSO_BASE_TEXT_H

#include <gesso/base.h>

/* Start with `{.allocator = allocator}`. */
typedef struct gso_text {
    const gso_allocator *allocator;
    char *data;
    size_t length;
    size_t capacity;
    bool failed;
} gso_text;

void gso_text_append(gso_text *text, const char *string);
void gso_text_append_span(gso_text *text, const void *start, size_t length);

/* Not for floating point: its spelling depends on the locale. */
void gso_text_format(gso_text *text, const char *format, ...) GSO_PRINTF(2, 3);

/* The text so far, terminated; never NULL. */
const char *gso_text_string(const gso_text *text);

/* Empties the text and keeps its memory. */
void gso_text_clear(gso_text *text);
void gso_text_free(gso_text *text);

/* Its value, or -1 for any other character. */
int gso_hex_digit(char character);

bool gso_is_identifier_character(char character);
bool gso_is_identifier(const char *string);

/* Whether `word` occurs in `string` with no identifier character on either side. */
const char *gso_find_word(const char *string, const char *word);

static inline bool gso_contains_word(const char *string, const char *word)
{
    return gso_find_word(string, word) != NULL;
}

/* Of the UTF-8 byte-order mark that a file starts with, or 0. */
size_t gso_byte_order_mark_size(const char *text, size_t size);

/* By its byte-order mark, or by a first character of ASCII in two bytes. */
bool gso_is_utf16(const char *text, size_t size);

#define GSO_REPLACEMENT_CHARACTER 0xfffd

/* The character at `*offset`, which moves past it. The longest start of a valid sequence that is
 * then cut short, or else one byte, gives U+FFFD, as the Unicode standard recommends. */
uint32_t gso_utf8_next(const char *text, size_t length, size_t *offset);

#endif
