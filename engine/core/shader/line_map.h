/* From the lines of a preprocessed shader back to the files that were written. */
#ifndef GESSO_CORE_SHADER_LINE_MAP_H
#define GESSO_CORE_SHADER_LINE_MAP_H

#include "base/text.h"

#include <gesso/program.h>

/* Start with `{.names.allocator = allocator}`. */
typedef struct gso_line_map {
    gso_text names; /* each ends in a zero byte; `failed` here covers the spans too */
    struct gso_line_span {
        int first_line; /* in the output */
        int file_line;
        size_t name_offset;
    } * spans;
    size_t span_count;
    size_t span_capacity;
} gso_line_map;

/* Returns the offset by which the name is known. */
size_t gso_line_map_add_name(gso_line_map *map, const char *name);

/* Output lines from `first_line` on are those of a file from `file_line` on. Add them in order. */
void gso_line_map_add_span(gso_line_map *map, int first_line, size_t name_offset, int file_line);

gso_source_location gso_line_map_find(const gso_line_map *map, int line);

/* Appends a driver's log, with each position that it gives turned into `file:line: `. */
void gso_line_map_rewrite_log(const gso_line_map *map, const char *log, gso_text *rewritten);

void gso_line_map_free(gso_line_map *map);

#endif
