#include "rules/recording.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIGNATURE "wick-replay"
#define VERSION 1
#define MAX_TICKS (24 * 3600 * TICKS_PER_SECOND)
#define FIRST_CAPACITY (10 * 60 * TICKS_PER_SECOND)
#define BLANKS " \t"

typedef struct reader {
    FILE *file;
    const char *path;
    int line_number;
    char line[256];
    bool is_text; /* the line has no zero byte, and fits */
    gso_error *error;
} reader;

GSO_PRINTF(3, 4)
static bool fail(gso_error *error, gso_result code, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    error->code = code;
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    return false;
}

bool recording_add(recording *self, game_input input, gso_error *error)
{
    if (self->count == MAX_TICKS) {
        return fail(error, GSO_ERROR_LIMIT, "a recording can last 24 hours at most");
    }
    if (self->count == self->capacity) {
        const int capacity = self->capacity ? 2 * self->capacity : FIRST_CAPACITY;
        game_input *inputs = realloc(self->inputs, (size_t)capacity * sizeof *inputs);
        if (!inputs) {
            return fail(error, GSO_ERROR_OUT_OF_MEMORY, "no memory for the recording");
        }
        self->inputs = inputs;
        self->capacity = capacity;
    }
    self->inputs[self->count++] = input;
    return true;
}

void recording_free(recording *self)
{
    free(self->inputs);
    *self = (recording){0};
}

/* Every kind of line end comes as a line feed. */
static int read_byte(FILE *file)
{
    const int byte = getc(file);
    const int next = byte == '\r' ? getc(file) : '\n';
    if (next != '\n') {
        ungetc(next, file);
    }
    return byte == '\r' ? '\n' : byte;
}

/* Reads a line without its comment, which may be of any length. Returns false at the end. */
static bool read_line(reader *self)
{
    size_t length = 0;
    bool in_comment = false;
    int byte = read_byte(self->file);
    const bool exists = byte != EOF;
    self->is_text = true;
    for (; byte != EOF && byte != '\n' && self->is_text; byte = read_byte(self->file)) {
        in_comment = in_comment || byte == '#';
        self->is_text = byte != 0 && length + 1 < sizeof self->line;
        if (self->is_text && !in_comment) {
            self->line[length++] = (char)byte;
        }
    }
    self->line[length] = '\0';
    self->line_number++;
    return exists;
}

/* The next line that says something, or NULL. */
static char *next_line(reader *self)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    while (read_line(self)) {
        const bool has_mark = strncmp(self->line, byte_order_mark, strlen(byte_order_mark)) == 0;
        char *text = self->line + (has_mark ? strlen(byte_order_mark) : 0);
        text += strspn(text, BLANKS);
        if (*text || !self->is_text) {
            return text;
        }
    }
    return NULL;
}

static bool take_number(reader *self, char **text, const char *name, int least, int most,
                        int *number)
{
    const char *start = *text;
    const long value = strtol(start, text, 10);
    if (*text == start || !strchr(BLANKS, **text) || value < least || value > most) {
        return fail(self->error, GSO_ERROR_FORMAT, "%s:%d: %s must be a whole number from %d to %d",
                    self->path, self->line_number, name, least, most);
    }
    *number = (int)value;
    return true;
}

static bool end_line(reader *self, const char *rest)
{
    return (self->is_text && rest[strspn(rest, BLANKS)] == '\0') ||
           fail(self->error, GSO_ERROR_FORMAT, "%s:%d: there is more after the line's last number",
                self->path, self->line_number);
}

static bool read_header(reader *self)
{
    char *text = next_line(self);
    if (text && (strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0)) {
        return fail(self->error, GSO_ERROR_FORMAT, "%s: it is UTF-16; save it as UTF-8",
                    self->path);
    }
    if (!text || strncmp(text, SIGNATURE, strlen(SIGNATURE)) != 0) {
        return fail(self->error, GSO_ERROR_FORMAT,
                    "%s: it is not a replay of Wick, which begins with \"%s %d\"", self->path,
                    SIGNATURE, VERSION);
    }
    text += strlen(SIGNATURE);
    int version = 0;
    if (!take_number(self, &text, "the version", 1, 9999, &version)) {
        return false;
    }
    return version == VERSION ? end_line(self, text)
                              : fail(self->error, GSO_ERROR_UNSUPPORTED,
                                     "%s: it is of version %d, and this program reads version %d",
                                     self->path, version, VERSION);
}

static bool read_stretch(reader *self, char *text, recording *tape)
{
    int ticks = 0;
    game_input input = {0};
    bool ok = take_number(self, &text, "TICKS", 1, MAX_TICKS, &ticks) &&
              take_number(self, &text, "RIGHT", -FULL_PUSH, FULL_PUSH, &input.right) &&
              take_number(self, &text, "FORWARD", -FULL_PUSH, FULL_PUSH, &input.forward) &&
              take_number(self, &text, "LOOK_RIGHT", -MAX_LOOK, MAX_LOOK, &input.look_right) &&
              take_number(self, &text, "LOOK_DOWN", -MAX_LOOK, MAX_LOOK, &input.look_down) &&
              take_number(self, &text, "BUTTONS", 0, ALL_BUTTONS, &input.pressed) &&
              take_number(self, &text, "POINTED", 0, MAX_MENU_ENTRIES, &input.pointed) &&
              end_line(self, text);
    for (int tick = 0; ok && tick < ticks; tick++) {
        ok = recording_add(tape, input, self->error);
    }
    return ok;
}

static bool fail_on_file(const char *path, gso_error *error)
{
    return fail(error, GSO_ERROR_FILE, "%s: %s", path, strerror(errno));
}

bool recording_load(recording *self, const char *path, gso_error *error)
{
    reader source = {fopen(path, "rb"), path, .error = error};
    if (!source.file) {
        return fail_on_file(path, error);
    }
    bool ok = read_header(&source);
    for (char *text = NULL; ok && (text = next_line(&source)) != NULL;) {
        ok = read_stretch(&source, text, self);
    }
    ok = ferror(source.file) ? fail_on_file(path, error) : ok;
    fclose(source.file);
    if (!ok) {
        recording_free(self);
    }
    return ok;
}

bool recording_save(const recording *self, const char *path, gso_error *error)
{
    FILE *file = fopen(path, "w");
    if (!file) {
        return fail_on_file(path, error);
    }
    fprintf(file, "%s %d\n# TICKS RIGHT FORWARD LOOK_RIGHT LOOK_DOWN BUTTONS POINTED\n", SIGNATURE,
            VERSION);
    int start = 0;
    for (int end = 1; end <= self->count; end++) {
        const game_input input = self->inputs[start];
        if (end == self->count || memcmp(&self->inputs[end], &input, sizeof input) != 0) {
            fprintf(file, "%d %d %d %d %d %d %d\n", end - start, input.right, input.forward,
                    input.look_right, input.look_down, input.pressed, input.pointed);
            start = end;
        }
    }
    const bool written = !ferror(file);
    return (fclose(file) == 0 && written) || fail_on_file(path, error);
}
