#include "base/text.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool make_room(gso_text *text, size_t extra)
{
    if (!text->failed &&
        !GSO_RESERVE(text->allocator, text->data, text->capacity, text->length + extra + 1)) {
        text->failed = true;
    }
    return !text->failed;
}

void gso_text_append_span(gso_text *text, const void *start, size_t length)
{
    if (!make_room(text, length)) {
        return;
    }
    if (length > 0) {
        memcpy(text->data + text->length, start, length);
    }
    text->length += length;
    text->data[text->length] = '\0';
}

void gso_text_append(gso_text *text, const char *string)
{
    gso_text_append_span(text, string, strlen(string));
}

void gso_text_format(gso_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !make_room(text, (size_t)length)) {
        text->failed = true;
        return;
    }
    va_start(arguments, format);
    vsnprintf(text->data + text->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->length += (size_t)length;
}

const char *gso_text_string(const gso_text *text)
{
    return text->data ? text->data : "";
}

void gso_text_clear(gso_text *text)
{
    text->length = 0;
    text->failed = false;
    if (text->data) {
        text->data[0] = '\0';
    }
}

void gso_text_free(gso_text *text)
{
    gso_deallocate(text->allocator, text->data);
    *text = (gso_text){.allocator = text->allocator};
}

bool gso_is_identifier_character(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_';
}

bool gso_is_identifier(const char *string)
{
    if (!string || string[0] == '\0' || (string[0] >= '0' && string[0] <= '9')) {
        return false;
    }
    while (gso_is_identifier_character(*string)) {
        string++;
    }
    return *string == '\0';
}

const char *gso_find_word(const char *string, const char *word)
{
    const size_t length = strlen(word);
    if (length == 0) {
        return NULL;
    }
    for (const char *found = strstr(string, word); found; found = strstr(found + 1, word)) {
        const bool starts = found == string || !gso_is_identifier_character(found[-1]);
        if (starts && !gso_is_identifier_character(found[length])) {
            return found;
        }
    }
    return NULL;
}

size_t gso_byte_order_mark_size(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool gso_is_utf16(const char *text, size_t size)
{
    if (size < 2) {
        return false;
    }
    const int either = (unsigned char)text[0] | (unsigned char)text[1];
    return memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0 ||
           ((!text[0] || !text[1]) && either >= '\t' && either <= '~');
}

uint32_t gso_utf8_next(const char *text, size_t length, size_t *offset)
{
    const uint32_t lead = (unsigned char)text[(*offset)++];
    if (lead < 0xc2 || lead > 0xf4) {
        return lead < 0x80 ? lead : GSO_REPLACEMENT_CHARACTER;
    }
    const int following = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    /* The range of the second byte rules out long forms, surrogates and values past U+10FFFF. */
    uint32_t low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint32_t high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    uint32_t character = lead & (0x3fU >> following);
    for (int index = 0; index < following; index++) {
        const uint32_t byte = *offset < length ? (unsigned char)text[*offset] : 0;
        if (byte < low || byte > high) {
            return GSO_REPLACEMENT_CHARACTER;
        }
        character = character << 6 | (byte & 0x3f);
        (*offset)++;
        low = 0x80;
        high = 0xbf;
    }
    return character;
}

int gso_hex_digit(char character)
{
    if (character >= '0' && character <= '9') {
        return character - '0';
    }
    const int letter = character | 0x20;
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}
