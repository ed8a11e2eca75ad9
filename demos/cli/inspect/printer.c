#include "printer.h"

#include <inttypes.h>

enum {
    VALUE_COLUMN = 32,
    INDENT = 2
};

/* A file's text must not move the terminal's cursor. */
static void put_printable(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0'; at++) {
        printf(*at < ' ' || *at == 0x7f ? "\\x%02x" : "%c", *at);
    }
}

static void begin_fact(printer *out, const char *key)
{
    if (out->in_row) {
        printf("%s%s ", out->row_length++ > 0 ? ", " : "", key);
    } else {
        printf("%*s%-*s", out->indent, "", VALUE_COLUMN - out->indent, key);
    }
}

static void end_fact(const printer *out)
{
    fputs(out->in_row ? "" : "\n", stdout);
}

void print_begin(printer *out)
{
    if (out->is_json) {
        out->json.file = stdout;
        json_begin_object(&out->json, NULL);
    }
}

void print_end(printer *out)
{
    if (out->is_json) {
        json_end_object(&out->json);
    }
}

void print_text(printer *out, const char *key, const char *text)
{
    if (out->is_json) {
        json_write_string(&out->json, key, text);
    } else if (text && (text[0] != '\0' || !out->in_row)) {
        begin_fact(out, key);
        put_printable(text);
        end_fact(out);
    }
}

void print_index(printer *out, const char *key, int index)
{
    if (index < 0) {
        print_text(out, key, NULL);
    } else {
        print_number(out, key, index);
    }
}

void print_flag(printer *out, const char *key, bool flag)
{
    if (out->is_json) {
        json_write_bool(&out->json, key, flag);
    } else {
        print_text(out, key, flag ? "yes" : "no");
    }
}

void print_number(printer *out, const char *key, int64_t number)
{
    if (out->is_json) {
        json_write_integer(&out->json, key, number);
        return;
    }
    begin_fact(out, key);
    printf("%" PRId64, number);
    end_fact(out);
}

void print_float(printer *out, const char *key, float number)
{
    if (out->is_json) {
        json_write_float(&out->json, key, number);
    } else {
        print_floats(out, key, &number, 1);
    }
}

void print_floats(printer *out, const char *key, const float *numbers, int count)
{
    if (out->is_json) {
        json_write_floats(&out->json, key, numbers, count);
        return;
    }
    begin_fact(out, key);
    for (int index = 0; index < count; index++) {
        printf("%s%g", index > 0 ? " " : "", (double)numbers[index]);
    }
    end_fact(out);
}

void print_triple(printer *out, const char *key, const int numbers[3])
{
    if (out->is_json) {
        json_begin_array(&out->json, key);
        for (int axis = 0; axis < 3; axis++) {
            json_write_integer(&out->json, NULL, numbers[axis]);
        }
        json_end_array(&out->json);
        return;
    }
    begin_fact(out, key);
    printf("%d x %d x %d", numbers[0], numbers[1], numbers[2]);
    end_fact(out);
}

void print_section_begin(printer *out, const char *key)
{
    if (out->is_json) {
        json_begin_object(&out->json, key);
    } else if (!out->in_row) {
        printf("\n%s\n", key);
        out->indent = INDENT;
    }
}

void print_section_end(printer *out)
{
    if (out->is_json) {
        json_end_object(&out->json);
    }
    out->indent = 0;
}

void print_list_begin(printer *out, const char *key)
{
    if (out->is_json) {
        json_begin_array(&out->json, key);
    }
    out->heading = key;
}

void print_list_end(printer *out)
{
    if (out->is_json) {
        json_end_array(&out->json);
    }
}

static void begin_line_of_list(printer *out)
{
    if (out->heading) {
        printf("\n%s\n", out->heading);
    }
    printf("%*s", INDENT, "");
    out->heading = NULL;
}

void print_row_begin(printer *out)
{
    if (out->is_json) {
        json_begin_object(&out->json, NULL);
    } else {
        begin_line_of_list(out);
    }
    out->in_row = true;
    out->row_length = 0;
}

void print_row_end(printer *out)
{
    if (out->is_json) {
        json_end_object(&out->json);
    } else {
        putchar('\n');
    }
    out->in_row = false;
}

void print_texts(printer *out, const char *key, const char *const *texts, int count)
{
    print_list_begin(out, key);
    for (int index = 0; index < count; index++) {
        if (out->is_json) {
            json_write_string(&out->json, NULL, texts[index]);
        } else {
            begin_line_of_list(out);
            put_printable(texts[index]);
            putchar('\n');
        }
    }
    print_list_end(out);
}
