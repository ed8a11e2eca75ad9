#include "base/file.h"

#include "base/error.h"
#include "base/file_system.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

static gso_result fail_with_errno(gso_error *error, const char *path, const char *action, int cause)
{
    return gso_error_set(error, GSO_ERROR_FILE, "%s: cannot %s: %s", path, action, strerror(cause));
}

static gso_result fail_too_large(gso_error *error, const char *path, size_t max_size)
{
    return gso_error_set(error, GSO_ERROR_LIMIT, "%s: the file is over the limit of %zu bytes",
                         path, max_size);
}

static gso_result fail_out_of_memory(gso_error *error, const char *path)
{
    return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "%s: out of memory", path);
}

static gso_result read_through_hook(const gso_file_reader *reader, const gso_allocator *allocator,
                                    const char *path, size_t max_size, gso_bytes *bytes,
                                    gso_error *error)
{
    gso_file file = {0};
    if (!reader->open(reader->user, path, &file)) {
        return gso_error_set(error, GSO_ERROR_FILE, "%s: the file reader has no such file", path);
    }
    const size_t size = file.size;
    if (size <= max_size) {
        bytes->data = (unsigned char *)gso_duplicate_span(allocator, file.data, size);
    }
    if (reader->close) {
        reader->close(reader->user, &file);
    }
    if (!bytes->data) {
        return size > max_size ? fail_too_large(error, path, max_size)
                               : fail_out_of_memory(error, path);
    }
    bytes->size = size;
    return GSO_OK;
}

/* Reads to the end rather than trusting the size, which a pipe does not have. */
static gso_result read_stream(FILE *stream, const gso_allocator *allocator, const char *path,
                              size_t max_size, gso_bytes *bytes, gso_error *error)
{
    const uint64_t expected = gso_system_file_size(stream);
    if (expected > max_size) {
        return fail_too_large(error, path, max_size);
    }
    size_t capacity = 0;
    size_t needed = (size_t)expected + 2;
    while (!feof(stream)) {
        if (!GSO_RESERVE(allocator, bytes->data, capacity, needed)) {
            return fail_out_of_memory(error, path);
        }
        bytes->size += fread(bytes->data + bytes->size, 1, capacity - bytes->size - 1, stream);
        bytes->data[bytes->size] = 0;
        if (ferror(stream)) {
            return fail_with_errno(error, path, "read", errno);
        }
        if (bytes->size > max_size) {
            return fail_too_large(error, path, max_size);
        }
        needed = bytes->size + 4096;
    }
    return GSO_OK;
}

gso_result gso_file_read(const gso_file_reader *reader, const gso_allocator *allocator,
                         const char *path, size_t max_size, gso_bytes *bytes, gso_error *error)
{
    *bytes = (gso_bytes){0};
    if (reader && reader->open) {
        return read_through_hook(reader, allocator, path, max_size, bytes, error);
    }
    FILE *stream = gso_system_open(path, "rb");
    if (!stream) {
        return fail_with_errno(error, path, "open", errno);
    }
    const gso_result result = read_stream(stream, allocator, path, max_size, bytes, error);
    fclose(stream);
    if (result != GSO_OK) {
        gso_deallocate(allocator, bytes->data);
        *bytes = (gso_bytes){0};
    }
    return result;
}

/* Closes the stream. Returns 0, or the errno of the step that failed. */
static int write_and_close(FILE *stream, const void *data, size_t size)
{
    errno = 0;
    const bool written = size == 0 || fwrite(data, 1, size, stream) == size;
    const int write_cause = errno;
    const bool closed = fclose(stream) == 0;
    if (written && closed) {
        return 0;
    }
    const int cause = written ? errno : write_cause;
    return cause != 0 ? cause : EIO;
}

/* Exclusive creation keeps threads and processes that write into one folder apart. */
static FILE *create_temporary(const char *path, gso_text *name)
{
    for (unsigned attempt = 0; attempt < 1000; attempt++) {
        gso_text_clear(name);
        gso_text_append_span(name, path, gso_path_folder_length(path));
        gso_text_format(name, ".gesso-%lu-%u.tmp", gso_system_process_id(), attempt);
        if (name->failed) {
            return NULL;
        }
        FILE *stream = gso_system_open(name->data, "wbx");
        if (stream || errno != EEXIST) {
            return stream;
        }
    }
    return NULL;
}

static gso_result write_by_renaming(const gso_allocator *allocator, const char *path,
                                    const void *data, size_t size, gso_error *error)
{
    gso_text target = {.allocator = allocator};
    gso_text name = {.allocator = allocator};
    const bool is_found = gso_system_follow_links(path, &target);
    FILE *stream = is_found ? create_temporary(target.data, &name) : NULL;
    int cause = stream ? write_and_close(stream, data, size) : errno;
    if (stream && cause == 0 && !gso_system_replace(name.data, target.data)) {
        cause = errno;
    }
    if (stream && cause != 0) {
        gso_system_remove(name.data);
    }
    const bool out_of_memory = target.failed || name.failed;
    gso_text_free(&target);
    gso_text_free(&name);
    if (out_of_memory) {
        return fail_out_of_memory(error, path);
    }
    return cause == 0 ? GSO_OK : fail_with_errno(error, path, "write", cause);
}

gso_result gso_file_write(const gso_allocator *allocator, const char *path, const void *data,
                          size_t size, gso_error *error)
{
    if (!gso_system_is_special_file(path)) {
        return write_by_renaming(allocator, path, data, size, error);
    }
    /* Renaming over a device or a pipe would replace it. */
    FILE *stream = gso_system_open(path, "wb");
    const int cause = stream ? write_and_close(stream, data, size) : errno;
    return cause == 0 ? GSO_OK : fail_with_errno(error, path, "write", cause);
}

gso_result gso_folder_create(const gso_allocator *allocator, const char *path, gso_error *error)
{
    char *prefix = gso_duplicate_string(allocator, path);
    if (!prefix) {
        return fail_out_of_memory(error, path);
    }
    for (size_t index = 1; index < strlen(path); index++) {
        if (path[index] == '/' || path[index] == '\\') {
            prefix[index] = '\0';
            gso_system_make_folder(prefix);
            prefix[index] = path[index];
        }
    }
    gso_deallocate(allocator, prefix);
    if (!gso_system_make_folder(path) && errno != EEXIST) {
        return fail_with_errno(error, path, "create the folder", errno);
    }
    return GSO_OK;
}

size_t gso_path_folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && !gso_system_is_separator(path[length - 1])) {
        length--;
    }
    return length;
}
