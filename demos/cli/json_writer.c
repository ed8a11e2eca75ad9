#include "json_writer.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Of the UTF-8 sequence at `text`, or 0 if it is not valid. */
static int sequence_length(const unsigned char *text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0xc0 || text[0] >= 0xf8) {
        return text[0] < 0x80 ? 1 : 0;
    }
    const int length = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    uint32_t character = text[0] & (0x7fU >> length);
    for (int index = 1; index < length; index++) {
        if ((text[index] & 0xc0) != 0x80) {
            return 0;
        }
        character = character << 6 | (text[index] & 0x3fU);
    }
    const bool is_surrogate = character >= 0xd800 && character <= 0xdfff;
    return character >= least[length] && character <= 0x10ffff && !is_surrogate ? length : 0;
}

static void write_quoted(FILE *file, const char *text)
{
    fputc('"', file);
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0';) {
        const int length = sequence_length(at);
        if (length == 0 || *at < ' ') {
            fprintf(file, "\\u%04x", length == 0 ? 0xfffdU : *at);
        } else {
            fprintf(file, "%s%.*s", *at == '"' || *at == '\\' ? "\\" : "", length, at);
        }
        at += length == 0 ? 1 : length;
    }
    fputc('"', file);
}

static void begin_value(json_writer *json, const char *key)
{
    fputs(json->needs_comma ? ", " : "", json->file);
    if (key) {
        write_quoted(json->file, key);
        fputs(": ", json->file);
    }
    json->needs_comma = json->depth > 0;
}

static void open_bracket(json_writer *json, const char *key, char bracket)
{
    begin_value(json, key);
    fputc(bracket, json->file);
    json->depth++;
    json->needs_comma = false;
}

static void close_bracket(json_writer *json, char bracket)
{
    json->depth--;
    json->needs_comma = json->depth > 0;
    fprintf(json->file, "%c%s", bracket, json->depth > 0 ? "" : "\n");
}

void json_begin_object(json_writer *json, const char *key)
{
    open_bracket(json, key, '{');
}

void json_end_object(json_writer *json)
{
    close_bracket(json, '}');
}

void json_begin_array(json_writer *json, const char *key)
{
    open_bracket(json, key, '[');
}

void json_end_array(json_writer *json)
{
    close_bracket(json, ']');
}

static void write_null(json_writer *json, const char *key)
{
    begin_value(json, key);
    fputs("null", json->file);
}

void json_write_string(json_writer *json, const char *key, const char *text)
{
    if (!text) {
        write_null(json, key);
        return;
    }
    begin_value(json, key);
    write_quoted(json->file, text);
}

void json_write_bool(json_writer *json, const char *key, bool value)
{
    begin_value(json, key);
    fputs(value ? "true" : "false", json->file);
}

void json_write_integer(json_writer *json, const char *key, int64_t value)
{
    begin_value(json, key);
    fprintf(json->file, "%" PRId64, value);
}

void json_write_float(json_writer *json, const char *key, float value)
{
    if (!isfinite(value)) {
        write_null(json, key);
        return;
    }
    char text[32];
    int digits = FLT_DIG;
    do {
        snprintf(text, sizeof text, "%.*g", digits++, (double)value);
    } while (digits <= FLT_DECIMAL_DIG && strtof(text, NULL) != value);
    begin_value(json, key);
    fputs(text, json->file);
}

void json_write_floats(json_writer *json, const char *key, const float *values, int count)
{
    json_begin_array(json, key);
    for (int index = 0; index < count; index++) {
        json_write_float(json, NULL, values[index]);
    }
    json_end_array(json);
}
