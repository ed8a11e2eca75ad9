#include "core/shader/line_map.h"

#include "base/memory.h"

#include <string.h>

size_t gso_line_map_add_name(gso_line_map *map, const char *name)
{
    const size_t offset = map->names.length;
    gso_text_append_span(&map->names, name, strlen(name) + 1);
    return offset;
}

void gso_line_map_add_span(gso_line_map *map, int first_line, size_t name_offset, int file_line)
{
    if (!GSO_RESERVE(map->names.allocator, map->spans, map->span_capacity, map->span_count + 1)) {
        map->names.failed = true;
        return;
    }
    map->spans[map->span_count++] = (struct gso_line_span){first_line, file_line, name_offset};
}

gso_source_location gso_line_map_find(const gso_line_map *map, int line)
{
    for (size_t index = map->span_count; index-- > 0;) {
        const struct gso_line_span *span = &map->spans[index];
        if (span->first_line <= line) {
            return (gso_source_location){map->names.data + span->name_offset,
                                         span->file_line + (line - span->first_line)};
        }
    }
    return (gso_source_location){"(preamble)", line};
}

static bool skip(const char **text, const char *prefix)
{
    const bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

static bool read_number(const char **text, int *number)
{
    const size_t length = strspn(*text, "0123456789");
    if (length == 0 || length > 8) {
        return false;
    }
    *number = 0;
    for (size_t index = 0; index < length; index++) {
        *number = *number * 10 + (*text)[index] - '0';
    }
    *text += length;
    return true;
}

/* Mesa writes `0:12(5): `, NVIDIA `0(12) : `, and the others `ERROR: 0:12: `. Returns the rest of
 * the message, or NULL if it starts with no position. */
static const char *read_position(const char *text, int *line, const char **severity)
{
    *severity = "";
    if (skip(&text, "ERROR: ")) {
        *severity = "error: ";
    } else if (skip(&text, "WARNING: ")) {
        *severity = "warning: ";
    }
    int ignored = 0;
    if (!read_number(&text, &ignored) || (!skip(&text, ":") && !skip(&text, "(")) ||
        !read_number(&text, line)) {
        return NULL;
    }
    if (skip(&text, "(")) {
        read_number(&text, &ignored);
    }
    return text + strspn(text, "): ");
}

void gso_line_map_rewrite_log(const gso_line_map *map, const char *log, gso_text *rewritten)
{
    for (log += strspn(log, "\r\n"); *log != '\0'; log += strspn(log, "\r\n")) {
        if (rewritten->length > 0) {
            gso_text_append(rewritten, "\n");
        }
        int line = 0;
        const char *severity = NULL;
        const char *message = read_position(log, &line, &severity);
        if (message) {
            const gso_source_location location = gso_line_map_find(map, line);
            gso_text_format(rewritten, "%s:%d: %s", location.file, location.line, severity);
            log = message;
        } else if (rewritten->length == 0) {
            /* The last file is the one that the user gave. */
            gso_text_format(rewritten, "%s: ", gso_line_map_find(map, INT32_MAX / 2).file);
        }
        const size_t length = strcspn(log, "\r\n");
        gso_text_append_span(rewritten, log, length);
        log += length;
    }
}

void gso_line_map_free(gso_line_map *map)
{
    gso_deallocate(map->names.allocator, map->spans);
    gso_text_free(&map->names);
    *map = (gso_line_map){.names.allocator = map->names.allocator};
}
