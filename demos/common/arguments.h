/* Reading a command line, the same way in every program.
 *
 *     arguments line = arguments_begin("gesso render", usage, argc, argv);
 *     while (arguments_next(&line)) {
 *         if (arguments_is(&line, "--size")) {
 *             arguments_take_size(&line, &width, &height);
 *         } else {
 *             path = arguments_take_operand(&line, path);
 *         }
 *     }
 *     if (line.finished) {
 *         return line.status;
 *     }
 *
 * A value follows its option, or is joined to it by "=". After "--" everything is an operand. */
#ifndef GESSO_DEMOS_ARGUMENTS_H
#define GESSO_DEMOS_ARGUMENTS_H

#include <gesso/context.h>

enum {
    STATUS_DONE = 0,
    STATUS_DIFFERENT = 1,
    STATUS_ERROR = 2
};

typedef struct arguments {
    const char *program;
    const char *usage; /* what --help prints, before the options that every program has */
    char **rest;
    int rest_count;
    const char *current;
    bool is_option;
    const char *joined_value; /* after "=", until it is taken */
    bool options_ended;

    bool finished; /* by --help or a mistake: return `status` */
    int status;
    gso_profile profile; /* from --profile */
    const char *device;  /* from --device, or NULL */
} arguments;

/* argv[0] is skipped. */
arguments arguments_begin(const char *program, const char *usage, int argc, char **argv);

/* Moves to the next argument, having dealt with --help, --profile and --device. */
bool arguments_next(arguments *line);

bool arguments_is(const arguments *line, const char *option);

/* These take the current option's value. On a mistake they say what is wrong and finish the line,
 * and the result is harmless. Numbers are finite and within the range given. */
const char *arguments_take_text(arguments *line);
int arguments_take_int(arguments *line, int low, int high);
double arguments_take_number(arguments *line, double low, double high);
void arguments_take_size(arguments *line, int *width, int *height);       /* WxH */
void arguments_take_sides(arguments *line, int *width, int *height);      /* or Wx, xH */
void arguments_take_numbers(arguments *line, double *numbers, int count); /* X,Y,... */

/* The value's index in `names`. */
int arguments_take_choice(arguments *line, const char *const *names, int count);

/* For values that have several parts: the same for a part, and saying what was `wanted`. */
void arguments_read_numbers(arguments *line, const char *value, double *numbers, int count);
int arguments_find_choice(arguments *line, const char *value, const char *const *names, int count);
void arguments_refuse_value(arguments *line, const char *value, const char *wanted);

/* Returns the current argument, unless it is an option or there is an `earlier` operand. */
const char *arguments_take_operand(arguments *line, const char *earlier);

/* Says that the current argument is not understood. */
void arguments_reject(arguments *line);

/* Prints "program: message" on standard error, finishes the line, and returns STATUS_ERROR. */
int arguments_fail(arguments *line, const char *format, ...) GSO_PRINTF(2, 3);

/* "#RRGGBB" or "#RRGGBBAA", as sRGB-encoded components. */
bool parse_hex_color(const char *text, gso_color *color);

/* A logger for programs that report errors themselves: it prints only warnings. */
gso_logger warning_logger(void);

#endif
