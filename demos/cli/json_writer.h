/* Writing JSON that is valid whatever the values are.
 *
 *     json_writer json = {stdout};
 *     json_begin_object(&json, NULL);
 *     json_write_string(&json, "name", name);
 *     json_end_object(&json);
 *
 * `key` is NULL for the outermost value and for the elements of an array. The outermost object or
 * array takes one line. A failed write shows in ferror() of the file. */
#ifndef GESSO_CLI_JSON_WRITER_H
#define GESSO_CLI_JSON_WRITER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct json_writer {
    FILE *file;
    int depth;
    bool needs_comma;
} json_writer;

void json_begin_object(json_writer *json, const char *key);
void json_end_object(json_writer *json);
void json_begin_array(json_writer *json, const char *key);
void json_end_array(json_writer *json);

/* NULL is written as null, and each byte that is not part of valid UTF-8 as U+FFFD. */
void json_write_string(json_writer *json, const char *key, const char *text);
void json_write_bool(json_writer *json, const char *key, bool value);
void json_write_integer(json_writer *json, const char *key, int64_t value);

/* With no more digits than reading it back as a float needs. NaN and infinity become null. */
void json_write_float(json_writer *json, const char *key, float value);
void json_write_floats(json_writer *json, const char *key, const float *values, int count);

#endif
