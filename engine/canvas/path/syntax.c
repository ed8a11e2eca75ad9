#include "canvas/path/syntax.h"

#include "base/decimal.h"

#include <gesso/extension.h>

#include <float.h>
#include <string.h>

#define MAX_ARGUMENTS 7

typedef struct reader {
    gso_path_data *path;
    const char *text;
    size_t length;
    size_t offset;
    const char *fault;
    gso_xy point; /* kept wide, so that many relative steps do not drift */
    gso_xy contour_start;
    gso_xy control;
    char last_command; /* in lower case; 0 before the first */
} reader;

static char peek(const reader *in)
{
    return in->offset < in->length ? in->text[in->offset] : '\0';
}

static void skip_spaces(reader *in)
{
    while (peek(in) && strchr(" \t\n\f\r", peek(in))) {
        in->offset++;
    }
}

static void skip_separator(reader *in)
{
    skip_spaces(in);
    in->offset += peek(in) == ',';
    skip_spaces(in);
}

/* A flag is one digit, and needs nothing after it. */
static bool read_argument(reader *in, bool is_flag, double *value)
{
    size_t used = 0;
    if (!is_flag) {
        used = gso_decimal_parse(in->text + in->offset, in->length - in->offset, value);
    } else if (peek(in) == '0' || peek(in) == '1') {
        *value = peek(in) == '1';
        used = 1;
    }
    if (used == 0) {
        in->fault = is_flag ? "an arc's flag is not 0 or 1" : "a number is missing";
        return false;
    }
    if (fabs(*value) > FLT_MAX) {
        in->fault = "a number is too large";
        return false;
    }
    in->offset += used;
    skip_separator(in);
    return true;
}

/* What a command's arguments are: coordinates, other numbers and flags. NULL for no command. */
static const char *arguments_of(char command)
{
    static const char commands[] = "mlhvcsqtaz";
    static const char *const kinds[] = {"xy",   "xy",   "x",  "y",       "xyxyxy",
                                        "xyxy", "xyxy", "xy", "nnnffxy", ""};
    const char *found = command ? strchr(commands, command) : NULL;
    return found ? kinds[found - commands] : NULL;
}

static char lower_case_of(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

/* The first control of a smooth curve mirrors the last of a curve of the same kind. */
static gso_xy mirrored_control(const reader *in, char plain, char smooth)
{
    const bool follows = in->last_command == plain || in->last_command == smooth;
    return follows ? gso_xy_mix(in->control, in->point, 2.0) : in->point;
}

static void add_curve(reader *in, char command, const double *values, gso_xy end)
{
    const gso_xy first_given = {values[0], values[1]};
    if (command == 'q' || command == 't') {
        in->control = command == 'q' ? first_given : mirrored_control(in, 'q', 't');
        gso_path_data_quadratic(in->path, gso_xy_narrow(in->control), gso_xy_narrow(end));
        return;
    }
    const gso_xy first = command == 'c' ? first_given : mirrored_control(in, 'c', 's');
    in->control = command == 'c' ? (gso_xy){values[2], values[3]} : first_given;
    const gso_vec2 points[] = {gso_xy_narrow(first), gso_xy_narrow(in->control),
                               gso_xy_narrow(end)};
    gso_path_data_cubic(in->path, points, false);
}

static void add_command(reader *in, char command, const double *values, gso_xy end)
{
    if (command == 'm') {
        gso_path_data_move(in->path, gso_xy_narrow(end));
        in->contour_start = end;
    } else if (command == 'z') {
        gso_path_data_close(in->path);
        end = in->contour_start;
    } else if (command == 'a') {
        const gso_elliptical_arc arc = {.end = gso_xy_narrow(end),
                                        .radii = {(float)values[0], (float)values[1]},
                                        .rotation = (float)(values[2] * GSO_HALF_TURN / 180.0),
                                        .is_large = values[3] != 0.0,
                                        .is_clockwise = values[4] != 0.0};
        gso_path_data_arc(in->path, &arc);
    } else if (strchr("csqt", command)) {
        add_curve(in, command, values, end);
    } else {
        gso_path_data_line(in->path, gso_xy_narrow(end));
    }
    in->point = end;
    in->last_command = command;
}

static bool read_command(reader *in, char command, bool is_relative)
{
    const char *kinds = arguments_of(command);
    const gso_xy origin = is_relative ? in->point : (gso_xy){0.0, 0.0};
    double values[MAX_ARGUMENTS] = {0};
    gso_xy end = in->point;
    for (int index = 0; kinds[index]; index++) {
        if (!read_argument(in, kinds[index] == 'f', &values[index])) {
            return false;
        }
        if (kinds[index] == 'x') {
            end.x = values[index] += origin.x;
        } else if (kinds[index] == 'y') {
            end.y = values[index] += origin.y;
        }
    }
    add_command(in, command, values, end);
    return true;
}

/* A letter, and as many sets of arguments as follow it. Further sets of a move are lines. */
static void read_commands(reader *in)
{
    const char letter = peek(in);
    char command = lower_case_of(letter);
    const bool is_relative = command == letter;
    if (!arguments_of(command) || (!in->last_command && command != 'm')) {
        in->fault =
            in->last_command ? "a command's letter is missing" : "it must start with M or m";
        return;
    }
    in->offset++;
    skip_spaces(in);
    while (read_command(in, command, is_relative) && command != 'z' && peek(in) &&
           strchr("0123456789+-.", peek(in))) {
        command = command == 'm' ? (char)'l' : command;
    }
}

gso_path_fault gso_path_data_add_svg(gso_path_data *path, const char *text, size_t length)
{
    reader in = {.path = path, .text = text, .length = length};
    skip_spaces(&in);
    while (in.offset < length && !in.fault && !path->is_out_of_memory) {
        read_commands(&in);
    }
    return (gso_path_fault){in.fault, in.offset};
}

gso_result gso_path_add_svg(gso_context *ctx, gso_path path, const char *text)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    if (!text) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT, "its SVG text is NULL");
    }
    const gso_path_data before = *data;
    const gso_path_fault fault = gso_path_data_add_svg(data, text, strlen(text));
    if (!fault.reason) {
        return gso_path_result(ctx, data);
    }
    data->verb_count = before.verb_count;
    data->point_count = before.point_count;
    data->contour_start = before.contour_start;
    return gso_object_fail(ctx, data, GSO_ERROR_FORMAT, "at byte %zu of its SVG text, %s",
                           fault.offset, fault.reason);
}
