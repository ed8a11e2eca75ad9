/* Accessors as plain arrays. Each is checked when it is first used, and decoded once, into memory
 * that lasts as long as the result. */
#ifndef GESSO_GLTF_GEOMETRY_ACCESSORS_H
#define GESSO_GLTF_GEOMETRY_ACCESSORS_H

#include "gltf/parser.h"
#include "scene/assets/arena.h"

enum {
    GSO_GLTF_POINTS = 0, /* a primitive's modes */
    GSO_GLTF_TRIANGLES = 4
};

/* `values` is NULL if the member that names the accessor is missing, and after a fault. */
typedef struct gso_float_array {
    const float *values;
    size_t count; /* of elements */
    int components;
    bool is_finite;
    float largest_integer; /* that their type holds, if they were integers and not normalised */
} gso_float_array;

typedef struct gso_index_array {
    const uint32_t *values;
    size_t count;
    bool lists_triangles; /* even if the primitive says that it is a strip or a fan */
    uint32_t restart;     /* the largest that their type holds */
} gso_index_array;

/* The accessor that a member of `object` names. Its numbers must be finite. It must have this many
 * components, unless that is 0, and this many elements, unless that is 0. */
gso_float_array gso_parse_floats(gso_parser *parser, gso_json_value object, const char *key,
                                 int components, size_t count);

/* As that, with any numbers, up to four components and any count. */
gso_float_array gso_parse_vectors(gso_parser *parser, gso_json_value object, const char *key);
gso_index_array gso_parse_indices(gso_parser *parser, gso_json_value object, const char *key);

/* These decode nothing. The first gso_json_expect()s the accessor's array, unless it has done so
 * before, and gives the size without `values`. */
gso_float_array gso_expect_accessor(gso_parser *parser, gso_json_value object, const char *key);

/* At least the number of vertices from the lowest index to the highest; 0 if that is not known. */
uint64_t gso_index_span(gso_parser *parser, gso_json_value object, const char *key);

bool gso_has_accessor(gso_parser *parser, gso_json_value object, const char *key);

/* Whether its positions or its indices are an array without elements. */
bool gso_primitive_is_empty(gso_parser *parser, gso_json_value primitive);

/* The accessor's own JSON, and from that the largest integer of its type, or 0 for floats. */
gso_json_value gso_accessor_object(gso_parser *parser, gso_json_value object, const char *key);
float gso_largest_integer(gso_json *json, gso_json_value accessor);

/* As gso_json_index(), and forgives that. */
int gso_optional_index(gso_json *json, gso_json_value object, const char *key, int count);

typedef struct gso_attribute_name {
    char text[24];
} gso_attribute_name;

/* Such as "JOINTS_1". */
gso_attribute_name gso_numbered(const char *stem, int number);
gso_attribute_name gso_name_of_attribute(gso_attribute attribute);

/* Stands in for the accessor that one member names, which other primitives may name for other data.
 * Without values, it hides that member. */
typedef struct gso_decoded_array {
    gso_json_value holder;
    gso_attribute_name name;
    gso_float_array floats;
    gso_index_array indices;
} gso_decoded_array;

/* The parser's, once they are all there. */
void gso_sort_decoded_arrays(gso_parser *parser);

/* NULL if there is none. */
const gso_decoded_array *gso_find_decoded_array(const gso_parser *parser, gso_json_value holder,
                                                const char *name);

#endif
