#include "arguments.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char common_usage[] =
    "  --profile NAME   gl, gl33, gles or gles30 (default: GESSO_PROFILE, or the best)\n"
    "  --device DEVICE  an index from `gesso info`, software or hardware (default: GESSO_DEVICE)\n"
    "  --help           show this\n";

arguments arguments_begin(const char *program, const char *usage, int argc, char **argv)
{
    return (arguments){program, usage, argv + 1, argc - 1};
}

int arguments_fail(arguments *line, const char *format, ...)
{
    if (!line->finished) {
        va_list values;
        va_start(values, format);
        fprintf(stderr, "%s: ", line->program);
        vfprintf(stderr, format, values);
        fputc('\n', stderr);
        va_end(values);
    }
    line->finished = true;
    line->status = STATUS_ERROR;
    return STATUS_ERROR;
}

static int option_length(const arguments *line)
{
    return (int)strcspn(line->current, "=");
}

bool arguments_is(const arguments *line, const char *option)
{
    return line->is_option && (size_t)option_length(line) == strlen(option) &&
           strncmp(line->current, option, strlen(option)) == 0;
}

static bool take_common_option(arguments *line)
{
    gso_error error;
    if (arguments_is(line, "--")) {
        line->options_ended = true;
    } else if (arguments_is(line, "--help") || arguments_is(line, "-h")) {
        printf("%s\n%s", line->usage, common_usage);
        line->finished = true;
    } else if (arguments_is(line, "--device")) {
        line->device = arguments_take_text(line);
    } else if (!arguments_is(line, "--profile")) {
        return false;
    } else if (gso_profile_parse(arguments_take_text(line), &line->profile, &error) != GSO_OK) {
        arguments_fail(line, "--profile: %s", error.message);
    }
    return true;
}

bool arguments_next(arguments *line)
{
    do {
        if (line->joined_value && !line->finished) {
            arguments_fail(line, "%.*s takes no value", option_length(line), line->current);
        }
        if (line->finished || line->rest_count <= 0) {
            return false;
        }
        line->current = *line->rest++;
        line->rest_count--;
        line->is_option = !line->options_ended && line->current[0] == '-' && line->current[1];
        const char *equals = line->is_option ? strchr(line->current, '=') : NULL;
        line->joined_value = equals ? equals + 1 : NULL;
    } while (take_common_option(line));
    return true;
}

const char *arguments_take_text(arguments *line)
{
    const char *joined = line->joined_value;
    line->joined_value = NULL;
    if (joined) {
        return joined;
    }
    if (line->rest_count <= 0) {
        arguments_fail(line, "%s needs a value", line->current);
        return "";
    }
    line->rest_count--;
    return *line->rest++;
}

void arguments_refuse_value(arguments *line, const char *value, const char *wanted)
{
    arguments_fail(line, "%.*s takes %s, not \"%s\"", option_length(line), line->current, wanted,
                   value);
}

static bool read_number(const char **text, double *number)
{
    char *end = NULL;
    *number = strtod(*text, &end);
    const bool read = end != *text && isfinite(*number);
    *text = end;
    return read;
}

static double take_in_range(arguments *line, double low, double high, bool whole)
{
    const char *value = arguments_take_text(line);
    const char *rest = value;
    double number = 0.0;
    if (read_number(&rest, &number) && *rest == '\0' && number >= low && number <= high &&
        (!whole || number == floor(number))) {
        return number;
    }
    char wanted[96];
    snprintf(wanted, sizeof wanted, "a %snumber from %.10g to %.10g", whole ? "whole " : "", low,
             high);
    arguments_refuse_value(line, value, wanted);
    return low;
}

int arguments_take_int(arguments *line, int low, int high)
{
    return (int)take_in_range(line, low, high, true);
}

double arguments_take_number(arguments *line, double low, double high)
{
    return take_in_range(line, low, high, false);
}

static bool read_side(const char **text, int *side)
{
    const size_t digits = strspn(*text, "0123456789");
    *side = digits >= 1 && digits <= 9 ? (int)strtol(*text, NULL, 10) : 0;
    *text += digits;
    return *side > 0;
}

void arguments_take_size(arguments *line, int *width, int *height)
{
    const char *value = arguments_take_text(line);
    const char *rest = value;
    if (!read_side(&rest, width) || *rest++ != 'x' || !read_side(&rest, height) || *rest != '\0') {
        arguments_refuse_value(line, value, "a size above zero, such as 640x480");
        *width = 1;
        *height = 1;
    }
}

void arguments_take_sides(arguments *line, int *width, int *height)
{
    const char *value = arguments_take_text(line);
    const char *rest = value;
    *width = 0;
    *height = 0;
    if ((*rest != 'x' && !read_side(&rest, width)) || *rest++ != 'x' ||
        ((*rest || !*width) && !read_side(&rest, height)) || *rest != '\0') {
        arguments_refuse_value(line, value, "a size above zero, such as 640x480, 640x or x480");
    }
}

void arguments_take_numbers(arguments *line, double *numbers, int count)
{
    arguments_read_numbers(line, arguments_take_text(line), numbers, count);
}

void arguments_read_numbers(arguments *line, const char *value, double *numbers, int count)
{
    const char *rest = value;
    bool valid = true;
    for (int index = 0; index < count && valid; index++) {
        valid = read_number(&rest, &numbers[index]) && *rest++ == (index + 1 < count ? ',' : '\0');
    }
    if (!valid) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "%d numbers with commas between them", count);
        arguments_refuse_value(line, value, wanted);
        memset(numbers, 0, (size_t)count * sizeof *numbers);
    }
}

int arguments_take_choice(arguments *line, const char *const *names, int count)
{
    return arguments_find_choice(line, arguments_take_text(line), names, count);
}

int arguments_find_choice(arguments *line, const char *value, const char *const *names, int count)
{
    char wanted[512] = "one of ";
    for (int index = 0; index < count; index++) {
        if (strcmp(value, names[index]) == 0) {
            return index;
        }
        const size_t length = strlen(wanted);
        snprintf(wanted + length, sizeof wanted - length, "%s%s", index ? ", " : "", names[index]);
    }
    arguments_refuse_value(line, value, wanted);
    return 0;
}

void arguments_reject(arguments *line)
{
    arguments_fail(line, "%s \"%s\"; see --help",
                   line->is_option ? "unknown option" : "unexpected argument", line->current);
}

const char *arguments_take_operand(arguments *line, const char *earlier)
{
    if (line->is_option || earlier) {
        arguments_reject(line);
        return earlier;
    }
    return line->current;
}

bool parse_hex_color(const char *text, gso_color *color)
{
    const size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[1 + digits] != '\0') {
        return false;
    }
    unsigned long value = strtoul(text + 1, NULL, 16);
    value = digits == 6 ? value << 8 | 0xFF : value;
    *color = (gso_color){(float)(value >> 24 & 0xFF) / 255.0f, (float)(value >> 16 & 0xFF) / 255.0f,
                         (float)(value >> 8 & 0xFF) / 255.0f, (float)(value & 0xFF) / 255.0f};
    return true;
}

static void write_warning(void *user, gso_log_level level, const char *message)
{
    (void)user;
    if (level == GSO_LOG_WARNING) {
        fprintf(stderr, "warning: %s\n", message);
    }
}

gso_logger warning_logger(void)
{
    return (gso_logger){write_warning};
}
