#include "recording.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_TICKS (24L * 3600 * TICKS_PER_SECOND)
#define ALL_BUTTONS (BUTTON_CONFIRM | BUTTON_BACK | BUTTON_UP | BUTTON_DOWN)

bool recording_add(recording *tape, game_input input)
{
    if (tape->count == tape->capacity) {
        const size_t capacity = 2 * tape->capacity + 1024;
        game_input *inputs = realloc(tape->inputs, capacity * sizeof *inputs);
        if (!inputs) {
            fputs("gesso-game: no memory for the recording\n", stderr);
            return false;
        }
        tape->inputs = inputs;
        tape->capacity = capacity;
    }
    tape->inputs[tape->count++] = input;
    return true;
}

void recording_free(recording *tape)
{
    free(tape->inputs);
    *tape = (recording){0};
}

static bool take_number(char **text, long least, long most, long *number)
{
    const char *start = *text;
    *number = strtol(start, text, 10);
    return *text != start && *number >= least && *number <= most;
}

static bool add_line(recording *tape, char *line)
{
    static const char blanks[] = " \t\r\n";
    line += strspn(line, blanks);
    if (*line == '\0' || *line == '#') {
        return true;
    }
    long ticks = 0;
    long steer = 0;
    long buttons = 0;
    bool ok = take_number(&line, 1, MAX_TICKS - (long)tape->count, &ticks) &&
              take_number(&line, -FULL_STEER, FULL_STEER, &steer) &&
              take_number(&line, 0, ALL_BUTTONS, &buttons) && line[strspn(line, blanks)] == '\0';
    for (long tick = 0; ok && tick < ticks; tick++) {
        ok = recording_add(tape, (game_input){(int)steer, (unsigned)buttons});
    }
    return ok;
}

static bool report_file_error(const char *path)
{
    fprintf(stderr, "gesso-game: %s: %s\n", path, strerror(errno));
    return false;
}

bool recording_load(recording *tape, const char *path)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    FILE *file = fopen(path, "rb");
    if (!file) {
        return report_file_error(path);
    }
    char line[1024];
    bool ok = true;
    for (int number = 1; ok && fgets(line, sizeof line, file); number++) {
        const bool has_mark = strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0;
        ok = add_line(tape, has_mark ? line + strlen(byte_order_mark) : line);
        if (!ok) {
            fprintf(stderr, "gesso-game: %s:%d: expected TICKS STEER BUTTONS in UTF-8\n", path,
                    number);
        }
    }
    ok = ok && (!ferror(file) || report_file_error(path));
    fclose(file);
    return ok;
}

bool recording_save(const recording *tape, const char *path)
{
    FILE *file = fopen(path, "w");
    if (!file) {
        return report_file_error(path);
    }
    fputs("# TICKS STEER BUTTONS\n", file);
    size_t start = 0;
    for (size_t end = 1; end <= tape->count; end++) {
        const game_input input = tape->inputs[start];
        if (end == tape->count || memcmp(&tape->inputs[end], &input, sizeof input) != 0) {
            fprintf(file, "%zu %d %u\n", end - start, input.steer, input.pressed);
            start = end;
        }
    }
    const bool written = !ferror(file);
    return (fclose(file) == 0 && written) || report_file_error(path);
}
