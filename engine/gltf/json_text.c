/* A value's own text, for a program to parse. The tokens have let some faults of syntax through,
 * which its parser might not, so those are mended here. */
#include "gltf/json.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

typedef struct text_copier {
    const gso_json *json;
    char *copy; /* NULL to measure */
    size_t length;
    const char *fault; /* the latest, and what was done about it */
    const char *remedy;
} text_copier;

static void put(text_copier *copier, const char *text, size_t length)
{
    if (copier->copy) {
        memcpy(copier->copy + copier->length, text, length);
    }
    copier->length += length;
}

static void put_instead(text_copier *copier, const char *text, const char *fault,
                        const char *remedy)
{
    put(copier, text, strlen(text));
    copier->fault = fault;
    copier->remedy = remedy;
}

static void put_string(text_copier *copier, const char *text, size_t length)
{
    for (size_t offset = 0; offset < length;) {
        const char *start = text + offset;
        const uint32_t character = gso_utf8_next(text, length, &offset);
        const size_t size = (size_t)(text + offset - start);
        if (character < ' ') {
            char escape[8];
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned)character);
            put_instead(copier, escape, "a string holds a control character", "that is escaped");
        } else if (character == GSO_REPLACEMENT_CHARACTER &&
                   (size != 3 || memcmp(start, REPLACEMENT_CHARACTER, size) != 0)) {
            put_instead(copier, REPLACEMENT_CHARACTER, "a string is not UTF-8",
                        "its bad bytes are U+FFFD");
        } else {
            put(copier, start, size);
        }
    }
}

/* These two move past what they find. */
static bool take_one_of(const char **text, const char *end, const char *characters)
{
    const bool found = *text < end && strchr(characters, **text);
    *text += found;
    return found;
}

static bool take_digits(const char **text, const char *end)
{
    const char *start = *text;
    while (*text < end && **text >= '0' && **text <= '9') {
        (*text)++;
    }
    return *text > start;
}

/* By the grammar of RFC 8259. */
static bool is_number(const char *text, const char *end)
{
    take_one_of(&text, end, "-");
    bool valid = take_one_of(&text, end, "0") || take_digits(&text, end);
    if (take_one_of(&text, end, ".")) {
        valid &= take_digits(&text, end);
    }
    if (take_one_of(&text, end, "eE")) {
        take_one_of(&text, end, "+-");
        valid &= take_digits(&text, end);
    }
    return valid && text == end;
}

static void put_literal(text_copier *copier, const char *text, size_t length)
{
    static const char *const words[] = {"true", "false", "null"};
    bool valid = is_number(text, text + length);
    for (int i = 0; i < GSO_COUNT(words); i++) {
        valid |= length == strlen(words[i]) && memcmp(text, words[i], length) == 0;
    }
    if (valid) {
        put(copier, text, length);
    } else {
        put_instead(copier, "null", "a number or a word in it is not JSON", "that is null");
    }
}

/* What lies between tokens: spaces, closing brackets, and the separator of the next, if any. */
static void put_gap(text_copier *copier, int start, int end, bool leads_to_token)
{
    const char *text = copier->json->text;
    int separator = end - 1;
    while (separator >= start && !strchr(",:", text[separator])) {
        separator--;
    }
    for (int offset = start; offset < end; offset++) {
        if (!strchr(",:", text[offset]) || (leads_to_token && offset == separator)) {
            put(copier, text + offset, 1);
        } else {
            put_instead(copier, "", "it has a comma or colon too many", "that is left out");
        }
    }
}

static void put_value(text_copier *copier, gso_json_value value)
{
    const gso_json_token *tokens = copier->json->tokens;
    int done = tokens[value].start - (tokens[value].type == GSO_JSON_STRING);
    for (const gso_json_token *token = &tokens[value]; token < &tokens[tokens[value].next];
         token++) {
        const int quote = token->type == GSO_JSON_STRING;
        const int start = token->start - quote;
        put_gap(copier, done, start, true);
        done = token->type < GSO_JSON_STRING ? start + 1 : token->end + quote;
        if (token->type == GSO_JSON_OTHER) {
            put_literal(copier, copier->json->text + start, (size_t)(done - start));
        } else {
            put_string(copier, copier->json->text + start, (size_t)(done - start));
        }
    }
    put_gap(copier, done, tokens[value].end, false);
}

char *gso_json_text(gso_json *json, gso_arena *arena, gso_json_value value)
{
    if (value == GSO_GLTF_NONE) {
        return NULL;
    }
    text_copier measured = {json};
    put_value(&measured, value);
    if (measured.fault) {
        gso_json_forgive(json, value, NULL, measured.remedy, "%s", measured.fault);
    }
    text_copier copier = {json, gso_json_allocate(json, arena, value, measured.length + 1, 1)};
    if (copier.copy) {
        put_value(&copier, value);
    }
    return copier.copy;
}
