/* Whole files in and out. Paths are UTF-8. */
#ifndef GESSO_BASE_FILE_H
#define GESSO_BASE_FILE_H

#include <gesso/base.h>

typedef struct gso_bytes {
    unsigned char *data; /* followed by a zero byte, so that text is a string */
    size_t size;
} gso_bytes;

/* Reads through `reader`, or from the file system if it is NULL or zeroed. A file over `max_size`
 * is refused. The caller deallocates `bytes->data`. Messages start with the path. */
gso_result gso_file_read(const gso_file_reader *reader, const gso_allocator *allocator,
                         const char *path, size_t max_size, gso_bytes *bytes, gso_error *error);

/* Writes beside `path` and renames, so that the file is either complete or as it was. A
 * symbolic link stays, and the file that it leads to is written. */
gso_result gso_file_write(const gso_allocator *allocator, const char *path, const void *data,
                          size_t size, gso_error *error);

/* Creates a folder and its parents. One that exists is no error. */
gso_result gso_folder_create(const gso_allocator *allocator, const char *path, gso_error *error);

/* The length of the folder part of a path, with its last separator; 0 if there is none. */
size_t gso_path_folder_length(const char *path);

#endif
