#include "input.h"

#include "paths.h"
#include "system.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define MAX_PIPE_SIZE ((size_t)UINT32_MAX) /* as for a file */

bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdin") == 0;
}

/* What messages call it. */
static const char *input_name(const char *path)
{
    return is_standard_input(path) ? "standard input" : path;
}

static bool is_svg_path(const char *path)
{
    char extension[sizeof ".svgz" + 1] = "";
    const char *given = path_extension(path);
    for (size_t index = 0; given[index] && index + 1 < sizeof extension; index++) {
        extension[index] = (char)tolower((unsigned char)given[index]);
    }
    return strcmp(extension, ".svg") == 0 || strcmp(extension, ".svgz") == 0;
}

/* gzip's signature, a byte order mark, or a tag. A TGA file may start with "<" too, but a byte of 0
 * or 1 follows. */
static bool starts_like_svg(const char *text)
{
    static const char *const starts[] = {"\x1F\x8B", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"};
    for (int index = 0; index < GSO_COUNT(starts); index++) {
        if (strncmp(text, starts[index], strlen(starts[index])) == 0) {
            return true;
        }
    }
    text += strspn(text, " \t\r\n");
    return text[0] == '<' && text[1] > 1;
}

static bool fail(const input_file *input, const char *cause, gso_error *error)
{
    error->code = GSO_ERROR_FILE;
    snprintf(error->message, sizeof error->message, "%.900s: cannot read: %s", input->name, cause);
    return false;
}

static bool read_all(FILE *stream, input_file *input, gso_error *error)
{
    for (size_t room = 1 << 16; !feof(stream); room = input->size / 2 + 1) {
        input->data = resize_array(input->data, input->size + room + 1, 1);
        input->size += fread(input->data + input->size, 1, room, stream);
        input->data[input->size] = '\0';
        if (ferror(stream) || input->size >= MAX_PIPE_SIZE) {
            return fail(input, ferror(stream) ? strerror(errno) : "it is over 4 GiB", error);
        }
    }
    input->is_svg = input->is_svg || (input->data && starts_like_svg(input->data));
    return true;
}

bool input_read_whole(input_file *input, gso_error *error)
{
    FILE *stream = fopen(input->name, "rb");
    if (!stream) {
        return fail(input, strerror(errno), error);
    }
    const bool is_read = read_all(stream, input, error);
    fclose(stream);
    return is_read;
}

bool input_open(const char *path, input_file *input, gso_error *error)
{
    *input = (input_file){input_name(path), .is_svg = is_svg_path(path)};
    if (is_standard_input(path)) {
        return read_all(stdin, input, error);
    }
    return !system_is_stream(path) || input_read_whole(input, error);
}

void input_close(input_file *input)
{
    free(input->data);
    input->data = NULL;
}
