#include "paths.h"

#include "arguments.h"
#include "system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *resize_array(void *array, size_t count, size_t element_size)
{
    void *resized = realloc(array, count * element_size + 1);
    if (!resized) {
        fputs("gesso: out of memory\n", stderr);
        exit(STATUS_ERROR);
    }
    return resized;
}

char *format_text(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    char *text = resize_array(NULL, size, 1);
    va_start(values, format);
    vsnprintf(text, size, format, values);
    va_end(values);
    return text;
}

static bool is_separator(char character)
{
#ifdef _WIN32
    return character == '/' || character == '\\';
#else
    return character == '/';
#endif
}

const char *path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) {
        name--;
    }
    return name;
}

const char *path_extension(const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? dot : name + strlen(name);
}

void make_folders_for(const char *path)
{
    for (const char *end = path; *end; end++) {
        if (end > path && is_separator(*end)) {
            char *folder = format_text("%.*s", (int)(end - path), path);
            system_make_folder(folder);
            free(folder);
        }
    }
}
