#include "base/uri.h"

#include "base/text.h"

#include <string.h>

size_t gso_uri_decode_percents(char *text)
{
    size_t length = 0;
    for (const char *next = text; *next; next++) {
        const int high = next[0] == '%' ? gso_hex_digit(next[1]) : -1;
        const int low = high >= 0 ? gso_hex_digit(next[2]) : -1;
        text[length++] = (char)(low >= 0 ? high << 4 | low : *next);
        next += low >= 0 ? 2 : 0;
    }
    text[length] = '\0';
    return length;
}

size_t gso_uri_decode_path(char *uri)
{
    const size_t length = gso_uri_decode_percents(uri);
    for (char *separator = strchr(uri, '\\'); separator; separator = strchr(separator, '\\')) {
        *separator = '/';
    }
    return length;
}

static int base64_digit(char character)
{
    if (character >= 'A' && character <= 'Z') {
        return character - 'A';
    }
    if (character >= 'a' && character <= 'z') {
        return character - 'a' + 26;
    }
    if (character >= '0' && character <= '9') {
        return character - '0' + 52;
    }
    return character == '+' ? 62 : character == '/' ? 63 : -1;
}

bool gso_uri_decode_base64(char *text, size_t *size)
{
    const size_t length = *size;
    uint32_t bits = 0;
    int bit_count = 0;
    *size = 0;
    for (size_t i = 0; i < length; i++) {
        const int digit = base64_digit(text[i]);
        if (digit < 0 && !strchr("= \t\r\n", text[i])) {
            return false;
        }
        if (digit >= 0) {
            bits = bits << 6 | (uint32_t)digit;
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            text[(*size)++] = (char)(bits >> bit_count & 0xFF);
        }
    }
    return true;
}

bool gso_uri_resolve_dots(char *path)
{
    size_t length = 0;
    for (const char *next = path; *next;) {
        const size_t name_length = strcspn(next, "/");
        const size_t step = name_length + (next[name_length] == '/');
        /* Windows ignores spaces after the dots. */
        if (strncmp(next, "..", 2) == 0 && strspn(next + 2, " ") + 2 == name_length) {
            if (length == 0) {
                return false;
            }
            do {
                length--;
            } while (length > 0 && path[length - 1] != '/');
        } else if (name_length > 1 || (name_length == 1 && next[0] != '.')) {
            memmove(path + length, next, step);
            length += step;
        }
        next += step;
    }
    path[length] = '\0';
    return true;
}

size_t gso_uri_scheme_length(const char *uri)
{
    const size_t length = strcspn(uri, ":/");
    return uri[length] == ':' ? length : 0;
}
