/* Messages with JSON paths, and the budget for memory. */
#include "gltf/json.h"

#include "base/error.h"
#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

enum {
    PATH_SIZE = 256,
    LONGEST_KEY = 64
};

/* It is written from its end, and loses its start if it is too long. */
typedef struct json_path {
    char text[PATH_SIZE];
    size_t start;
} json_path;

static void prepend(json_path *path, const char *text, size_t length)
{
    length = gso_min_size(length, path->start);
    path->start -= length;
    memcpy(path->text + path->start, text, length);
}

static void prepend_key(json_path *path, const char *key, size_t length)
{
    prepend(path, key, gso_min_size(length, LONGEST_KEY));
    prepend(path, ".", 1);
}

static void prepend_position(const gso_json *json, json_path *path, gso_json_value element)
{
    int position = 0;
    for (int other = json->tokens[element].parent + 1; other != element;
         other = json->tokens[other].next) {
        position++;
    }
    char text[16];
    prepend(path, text, (size_t)snprintf(text, sizeof text, "[%d]", position));
}

static void write_message(const gso_json *json, gso_json_value value, const char *key,
                          const char *format, va_list arguments, gso_error *message)
    GSO_PRINTF(4, 0);

static void write_message(const gso_json *json, gso_json_value value, const char *key,
                          const char *format, va_list arguments, gso_error *message)
{
    json_path path = {.start = PATH_SIZE - 1};
    if (key) {
        prepend_key(&path, key, strlen(key));
    }
    for (; value > GSO_JSON_ROOT; value = json->tokens[value].parent) {
        const gso_json_token *token = &json->tokens[value];
        const gso_json_type holder = json->tokens[token->parent].type;
        if (holder == GSO_JSON_ARRAY) {
            prepend_position(json, &path, value);
        } else if (holder == GSO_JSON_OBJECT) {
            prepend_key(&path, json->text + token->start, (size_t)(token->end - token->start));
        }
    }
    const char *place = path.text + path.start + (path.text[path.start] == '.');
    gso_error_set_list(message, GSO_OK, format, arguments);
    gso_error_set(message, GSO_OK, "%s: %s%s%s", json->name, place, place[0] ? ": " : "",
                  message->message);
}

static void record(gso_json *json, gso_result code, const gso_error *message)
{
    json->result = gso_error_set(json->error, code, "%s", message->message);
}

gso_result gso_json_fail_as(gso_json *json, gso_result code, gso_json_value value, const char *key,
                            const char *format, ...)
{
    if (json->result == GSO_OK) {
        gso_error message;
        va_list arguments;
        va_start(arguments, format);
        write_message(json, value, key, format, arguments, &message);
        va_end(arguments);
        record(json, code, &message);
    }
    return json->result;
}

void gso_json_warn(gso_json *json, gso_json_value value, const char *key, const char *format, ...)
{
    /* A path costs time in proportion to its place in a list, so their number has a limit. */
    const int most_warnings = 32;
    if (json->result != GSO_OK || ++json->warning_count > most_warnings) {
        return;
    }
    gso_error message;
    va_list arguments;
    va_start(arguments, format);
    write_message(json, value, key, format, arguments, &message);
    va_end(arguments);
    gso_log(&json->logger, GSO_LOG_WARNING, "%s%s", message.message,
            json->warning_count == most_warnings ? " (further warnings are left out)" : "");
}

gso_result gso_json_forgive(gso_json *json, gso_json_value value, const char *key,
                            const char *remedy, const char *format, ...)
{
    gso_error fault;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault.message, sizeof fault.message, format, arguments);
    va_end(arguments);
    if (json->strict) {
        return gso_json_fail(json, value, key, "%s", fault.message);
    }
    gso_json_warn(json, value, key, "%s, so %s", fault.message, remedy);
    return json->result;
}

gso_result gso_json_spend(gso_json *json, gso_json_value value, uint64_t size)
{
    if (size > json->budget) {
        return gso_json_fail_as(
            json, GSO_ERROR_LIMIT, value, NULL, "%llu more bytes would pass max_decoded_size, %llu",
            (unsigned long long)size, (unsigned long long)json->limits.max_decoded_size);
    }
    json->budget -= size;
    return json->result;
}

gso_result gso_json_expect(gso_json *json, gso_json_value value, uint64_t size)
{
    const uint64_t before = json->budget;
    const gso_result result = gso_json_spend(json, value, size);
    json->expected += before - json->budget;
    return result;
}

gso_result gso_json_settle(gso_json *json)
{
    json->budget += json->expected;
    json->expected = 0;
    return json->result;
}

static gso_result out_of_memory(gso_json *json)
{
    return gso_json_fail_as(json, GSO_ERROR_OUT_OF_MEMORY, GSO_GLTF_NONE, NULL, "out of memory");
}

void *gso_json_allocate(gso_json *json, gso_arena *arena, gso_json_value value, size_t count,
                        size_t element_size)
{
    if (gso_json_spend(json, value, (uint64_t)count * element_size) != GSO_OK) {
        return NULL;
    }
    void *memory = gso_arena_allocate(arena, count, element_size);
    if (!memory) {
        out_of_memory(json);
    }
    return memory;
}

gso_result gso_json_adopt(gso_json *json, gso_arena *arena, void *memory)
{
    return gso_arena_adopt(arena, memory) ? json->result : out_of_memory(json);
}
