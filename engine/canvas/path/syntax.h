/* Reading the path data of SVG 2, section 9.3. */
#ifndef GESSO_CANVAS_PATH_SYNTAX_H
#define GESSO_CANVAS_PATH_SYNTAX_H

#include "canvas/path/path.h"

typedef struct gso_path_fault {
    const char *reason; /* NULL for none, or such as "a number is missing" */
    size_t offset;
} gso_path_fault;

/* Adds the commands that come before any fault, as an SVG file is drawn. See gso_path_result(). */
gso_path_fault gso_path_data_add_svg(gso_path_data *path, const char *text, size_t length);

#endif
