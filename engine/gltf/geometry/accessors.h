/* Accessors as plain arrays. Each is decoded once, into memory that lasts as long as the result. */
#ifndef GESSO_GLTF_GEOMETRY_ACCESSORS_H
#define GESSO_GLTF_GEOMETRY_ACCESSORS_H

#include "gltf/parser.h"

/* `values` is NULL if the member that names the accessor is missing, and after a fault. */
typedef struct gso_float_array {
    const float *values; /* all finite, unless they are a NORMAL or a TANGENT */
    size_t count;        /* of elements */
    int components;
} gso_float_array;

typedef struct gso_index_array {
    const uint32_t *values;
    size_t count;
} gso_index_array;

/* The accessor that a member of `object` names. It must have this many components, unless that is
 * 0, and this many elements, unless that is 0. */
gso_float_array gso_parse_floats(gso_parser *parser, gso_json_value object, const char *key,
                                 int components, size_t count);
gso_index_array gso_parse_indices(gso_parser *parser, gso_json_value object, const char *key);

/* These decode nothing. The first gso_json_expect()s the accessor's array, unless it has done so
 * before, and gives the size without `values`. */
gso_float_array gso_expect_accessor(gso_parser *parser, gso_json_value object, const char *key);

/* At least the number of vertices from the lowest index to the highest; 0 without indices. */
uint64_t gso_index_span(gso_parser *parser, gso_json_value object, const char *key);

typedef struct gso_attribute_name {
    char text[24];
} gso_attribute_name;

/* Such as "JOINTS_1". */
gso_attribute_name gso_numbered(const char *stem, int number);

#endif
