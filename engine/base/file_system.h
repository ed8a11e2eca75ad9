/* The file calls that differ between operating systems. Paths are UTF-8; failures set errno. */
#ifndef GESSO_BASE_FILE_SYSTEM_H
#define GESSO_BASE_FILE_SYSTEM_H

#include "base/text.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

FILE *gso_system_open(const char *path, const char *mode);

/* 0 for anything but a regular file. */
uint64_t gso_system_file_size(FILE *stream);

/* Whether the path exists and is not a regular file. */
bool gso_system_is_special_file(const char *path);

/* Appends the path that is left when any symbolic links at the end of `path` are followed. There
 * need be no file there. */
bool gso_system_follow_links(const char *path, gso_text *target);

/* Waits until no other stream has the file's lock, and holds it until this one is closed or the
 * process ends. On a file system without locks it does nothing. */
void gso_system_lock(FILE *stream);

/* Renames, replacing `to` in one step. */
bool gso_system_replace(const char *from, const char *to);
void gso_system_remove(const char *path);
bool gso_system_make_folder(const char *path);
bool gso_system_is_separator(char character);
unsigned long gso_system_process_id(void);

#endif
