/* From text to tokens. jsmn finds them, and lets some faults of syntax through that are caught
 * here. */
#include "gltf/json.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"

#define JSMN_STATIC
#define JSMN_STRICT
#define JSMN_PARENT_LINKS
#include <jsmn.h>

#include <limits.h>
#include <string.h>

static gso_result syntax_error(gso_json *json, size_t offset, const char *cause)
{
    int line = 1;
    size_t line_start = 0;
    for (size_t i = 0; i < offset; i++) {
        if (json->text[i] == '\n') {
            line++;
            line_start = i + 1;
        }
    }
    return gso_json_fail(json, GSO_GLTF_NONE, NULL, "its JSON %s, at line %d, column %zu", cause,
                         line, offset - line_start + 1);
}

static gso_result check_depth(gso_json *json, size_t size)
{
    int depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < size; i++) {
        const char character = json->text[i];
        if (character == '"') {
            quoted = !quoted;
        } else if (quoted) {
            i += character == '\\';
        } else if ((character == '{' || character == '[') &&
                   ++depth > json->limits.max_json_depth) {
            return gso_json_fail_as(json, GSO_ERROR_LIMIT, GSO_GLTF_NONE, NULL,
                                    "its JSON is nested past max_json_depth, %d",
                                    json->limits.max_json_depth);
        } else if ((character == '}' || character == ']') && --depth < 0) {
            return syntax_error(json, i, "closes more than it opened");
        }
    }
    return GSO_OK;
}

static gso_json_type type_of(const jsmntok_t *token)
{
    switch (token->type) {
    case JSMN_OBJECT:
        return GSO_JSON_OBJECT;
    case JSMN_ARRAY:
        return GSO_JSON_ARRAY;
    case JSMN_STRING:
        return GSO_JSON_STRING;
    default:
        return GSO_JSON_OTHER;
    }
}

static bool is_space(char character)
{
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

static int skip_space_backward(const char *text, int offset)
{
    while (offset > 0 && is_space(text[offset])) {
        offset--;
    }
    return offset;
}

/* A token follows a colon if it is a member's value, and else its parent's bracket or a comma. */
static bool is_in_place(const gso_json *json, int index)
{
    const gso_json_token *token = &json->tokens[index];
    if (token->parent < 0) {
        return false;
    }
    const gso_json_token *parent = &json->tokens[token->parent];
    const int before =
        skip_space_backward(json->text, token->start - 1 - (token->type == GSO_JSON_STRING));
    const bool is_key = parent->type == GSO_JSON_OBJECT;
    if (token->type >= GSO_JSON_STRING && token->size != (is_key ? 1 : 0)) {
        return false;
    }
    if (parent->type == GSO_JSON_STRING) {
        return json->text[before] == ':';
    }
    if (token->end > parent->end) {
        return false;
    }
    return index == token->parent + 1 ? before == parent->start : json->text[before] == ',';
}

static gso_result link_tokens(gso_json *json, const jsmntok_t *found, int count)
{
    for (int i = 0; i < count; i++) {
        json->tokens[i] = (gso_json_token){type_of(&found[i]), found[i].start,  found[i].end,
                                           found[i].size,      found[i].parent, i + 1};
    }
    for (int i = 1; i < count; i++) {
        if (!is_in_place(json, i)) {
            return syntax_error(json, (size_t)found[i].start,
                                "lacks a comma or colon, or has one too many");
        }
    }
    for (int i = count - 1; i > 0; i--) {
        gso_json_token *parent = &json->tokens[json->tokens[i].parent];
        parent->next = json->tokens[i].next > parent->next ? json->tokens[i].next : parent->next;
    }
    return GSO_OK;
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* Names what people and other languages write in place of JSON. */
static const char *describe_unexpected(const char *text, size_t offset)
{
    if (offset >= 2 && is_digit(text[offset]) && text[offset - 1] == ',' &&
        is_digit(text[offset - 2])) {
        return "has a decimal comma in place of a point";
    }
    switch (text[offset]) {
    case '/':
    case '#':
        return "has a comment, which JSON does not allow";
    case '+':
    case '.':
        return "has a number that starts with neither a digit nor a minus";
    case '\'':
    case '\xE2': /* the first byte of a curly quotation mark */
        return "has a mark other than a straight double quote";
    default:
        return gso_is_identifier_character(text[offset])
                   ? "has a word without quotes: only true, false, null and finite numbers go "
                     "without"
                   : "has something unexpected";
    }
}

static gso_result run_jsmn(gso_json *json, size_t size, jsmntok_t *tokens, int *count)
{
    jsmn_parser parser;
    jsmn_init(&parser);
    *count = jsmn_parse(&parser, json->text, size, tokens, (unsigned)*count);
    if (*count == JSMN_ERROR_PART) {
        return gso_json_fail(json, GSO_GLTF_NONE, NULL,
                             "its JSON ends early: the file is truncated");
    }
    const size_t offset = gso_min_size(parser.pos, size - 1);
    return *count > 0 ? GSO_OK
                      : syntax_error(json, offset, describe_unexpected(json->text, offset));
}

static gso_result check_start(gso_json *json, size_t size)
{
    const char *text = json->text;
    if (gso_is_utf16(text, size)) {
        return gso_json_fail(json, GSO_GLTF_NONE, NULL, "it is UTF-16 text, and %s must be UTF-8",
                             json->is_plain ? "JSON" : "glTF");
    }
    size_t start = 0;
    while (start < size && is_space(text[start])) {
        start++;
    }
    if (start == size) {
        return gso_json_fail(json, GSO_GLTF_NONE, NULL, "it is empty");
    }
    if (json->is_plain && text[start] == '/') {
        return syntax_error(json, start, describe_unexpected(text, start));
    }
    if (text[start] != '{' && !(json->is_plain && text[start] == '[')) {
        return gso_json_fail(json, GSO_GLTF_NONE, NULL, "it is not %s",
                             json->is_plain ? "JSON"
                                            : "a glTF file: it holds neither JSON nor GLB");
    }
    return size < INT_MAX ? GSO_OK
                          : gso_json_fail_as(json, GSO_ERROR_LIMIT, GSO_GLTF_NONE, NULL,
                                             "its JSON is 2 GiB or more");
}

gso_result gso_json_tokenize(gso_json *json, const char *text, size_t size)
{
    const size_t mark = gso_byte_order_mark_size(text, size);
    text += mark;
    size -= mark;
    json->text = text;
    GSO_TRY(check_start(json, size));
    GSO_TRY(check_depth(json, size));
    int count = 0;
    GSO_TRY(run_jsmn(json, size, NULL, &count));
    gso_arena passing = {.allocator = json->scratch.allocator};
    json->tokens =
        gso_json_allocate(json, &json->scratch, GSO_GLTF_NONE, (size_t)count, sizeof *json->tokens);
    jsmntok_t *found =
        gso_json_allocate(json, &passing, GSO_GLTF_NONE, (size_t)count, sizeof *found);
    if (found && run_jsmn(json, size, found, &count) == GSO_OK) {
        link_tokens(json, found, count);
    }
    gso_arena_free(&passing);
    return json->result;
}
