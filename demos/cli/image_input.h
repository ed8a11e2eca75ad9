/* The inputs, layers and masks of `gesso image`: files, pipes, and "-" for standard input. */
#ifndef GESSO_CLI_IMAGE_INPUT_H
#define GESSO_CLI_IMAGE_INPUT_H

#include <gesso/base.h>

typedef struct image_input {
    const char *name; /* its path, or "standard input" */
    char *data;       /* all of a pipe, which can be read only once. NULL for a file */
    size_t size;
    bool is_svg; /* by its extension, or by a pipe's first bytes */
} image_input;

bool is_standard_input(const char *path);
bool is_svg_path(const char *path);

/* What messages call it. */
const char *input_name(const char *path);

/* Close it even after a failure. */
bool input_open(const char *path, image_input *input, gso_error *error);
void input_close(image_input *input);

#endif
