/* What the commands read: files, pipes, and "-" for standard input. */
#ifndef GESSO_CLI_INPUT_H
#define GESSO_CLI_INPUT_H

#include <gesso/base.h>

typedef struct input_file {
    const char *name; /* its path, or "standard input" */
    char *data;       /* all of a pipe, which can be read only once. NULL for a file */
    size_t size;
    bool is_svg; /* by its extension, or by a pipe's first bytes */
} input_file;

bool is_standard_input(const char *path);

/* Close it even after a failure. */
bool input_open(const char *path, input_file *input, gso_error *error);
void input_close(input_file *input);

/* Fills in `data` from the file of that `name`, even if it is no pipe. */
bool input_read_whole(input_file *input, gso_error *error);

#endif
