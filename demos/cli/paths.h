/* Building paths, and lists of them. These exit with an error if memory runs out. */
#ifndef GESSO_CLI_PATHS_H
#define GESSO_CLI_PATHS_H

#include <gesso/base.h>

/* As realloc() for `count` elements. */
void *resize_array(void *array, size_t count, size_t element_size);

/* As printf(), into a string to free(). */
char *format_text(const char *format, ...) GSO_PRINTF(1, 2);

/* What follows the last separator. */
const char *path_name(const char *path);

/* The name's last dot and what follows it, or "". */
const char *path_extension(const char *path);

/* Creates the folders that a file of this path lies in. If that fails, so will writing it. */
void make_folders_for(const char *path);

#endif
