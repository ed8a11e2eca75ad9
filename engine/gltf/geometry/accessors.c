#include "gltf/geometry/accessors.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/geometry.h"

#include <limits.h>

typedef enum component_type {
    TYPE_INT8 = 5120,
    TYPE_UINT8 = 5121,
    TYPE_INT16 = 5122,
    TYPE_UINT16 = 5123,
    TYPE_UINT32 = 5125,
    TYPE_FLOAT = 5126
} component_type;

/* Elements whose range has been checked. */
typedef struct element_run {
    const unsigned char *start; /* NULL for zeroes */
    size_t count;
    size_t stride;
    component_type type;
} element_run;

struct gso_gltf_accessor {
    gso_json_value object;
    int components;
    bool normalized;
    size_t element_size;
    element_run dense;
    element_run sparse_places;
    element_run sparse_values;
    void *as_floats;
    void *as_indices;
    bool is_finite; /* as floats */
    bool is_read;
    bool is_expected;
    uint64_t index_span; /* 0 until it is asked for */
};

static const char *const shape_names[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};

static size_t size_of_type(component_type type)
{
    return type <= TYPE_UINT8 ? 1 : type <= TYPE_UINT16 ? 2 : 4;
}

static bool is_unsigned(component_type type)
{
    return type == TYPE_UINT8 || type == TYPE_UINT16 || type == TYPE_UINT32;
}

static component_type read_type(gso_json *json, gso_json_value object)
{
    gso_json_require(json, object, "componentType");
    const size_t type = gso_json_size(json, object, "componentType", TYPE_FLOAT);
    if (type < TYPE_INT8 || type > TYPE_FLOAT || type == TYPE_UINT32 - 1) {
        gso_json_fail(json, object, "componentType", "%zu is not one that glTF defines", type);
        return TYPE_FLOAT;
    }
    return (component_type)type;
}

static float largest_of_type(component_type type)
{
    return type == TYPE_FLOAT
               ? 0.0f
               : ldexpf(1.0f, 8 * (int)size_of_type(type) - !is_unsigned(type)) - 1.0f;
}

float gso_largest_integer(gso_json *json, gso_json_value accessor)
{
    return accessor == GSO_GLTF_NONE ? 0.0f : largest_of_type(read_type(json, accessor));
}

/* Finds a run in the view that `object` names. `counter` is the object that gave the count. */
static gso_result place_run(gso_parser *parser, gso_json_value object, gso_json_value counter,
                            size_t element_size, element_run *run)
{
    gso_json *json = &parser->json;
    const int index = gso_json_required_index(json, object, "bufferView", parser->view_count);
    const size_t offset = gso_json_size(json, object, "byteOffset", 0);
    GSO_TRY(json->result);
    const gso_gltf_view *view = &parser->views[index];
    run->stride = view->stride ? view->stride : element_size;
    if (run->stride < element_size) {
        return gso_json_fail(json, object, "bufferView",
                             "its byteStride of %zu is less than an element's %zu bytes",
                             run->stride, element_size);
    }
    if (offset >= view->bytes.size) {
        return gso_json_fail(json, object, "byteOffset", "%zu is past the view's %zu bytes", offset,
                             view->bytes.size);
    }
    const size_t room = view->bytes.size - offset;
    if (element_size > room || run->count - 1 > (room - element_size) / run->stride) {
        return gso_json_fail(json, counter, "count",
                             "%zu elements of %zu bytes from offset %zu pass the view's %zu bytes",
                             run->count, element_size, offset, view->bytes.size);
    }
    run->start = view->bytes.data + offset;
    return GSO_OK;
}

static gso_result read_sparse(gso_parser *parser, gso_json_value sparse,
                              gso_gltf_accessor *accessor)
{
    gso_json *json = &parser->json;
    if (gso_json_size(json, sparse, "count", 1) == 0) {
        return gso_json_forgive(json, sparse, "count", "nothing is replaced", "it is 0");
    }
    GSO_TRY(gso_json_require(json, sparse, "indices"));
    GSO_TRY(gso_json_require(json, sparse, "values"));
    const gso_json_value places = gso_json_object(json, sparse, "indices");
    const size_t count = gso_json_size(json, sparse, "count", 0);
    accessor->sparse_places = (element_run){.count = count, .type = read_type(json, places)};
    accessor->sparse_values = (element_run){.count = count, .type = accessor->dense.type};
    if (count == 0 || count > accessor->dense.count) {
        return gso_json_fail(json, sparse, "count", "%zu is not between 1 and the accessor's %zu",
                             count, accessor->dense.count);
    }
    if (!is_unsigned(accessor->sparse_places.type)) {
        return gso_json_fail(json, places, "componentType", "indices must be unsigned integers");
    }
    GSO_TRY(place_run(parser, places, sparse, size_of_type(accessor->sparse_places.type),
                      &accessor->sparse_places));
    return place_run(parser, gso_json_object(json, sparse, "values"), sparse,
                     accessor->element_size, &accessor->sparse_values);
}

static gso_result read_accessor(gso_parser *parser, gso_json_value object,
                                gso_gltf_accessor *accessor)
{
    static const struct {
        int rows;
        int columns;
    } shapes[] = {{1, 1}, {2, 1}, {3, 1}, {4, 1}, {2, 2}, {3, 3}, {4, 4}};
    gso_json *json = &parser->json;
    GSO_TRY(gso_json_require(json, object, "type"));
    const int shape = gso_json_choice(json, object, "type", shape_names, GSO_COUNT(shape_names));
    const int columns = shapes[shape].columns;
    accessor->object = object;
    accessor->normalized = gso_json_bool(json, object, "normalized");
    accessor->dense.type = read_type(json, object);
    accessor->dense.count = gso_json_size(json, object, "count", 0);
    /* Nothing in glTF reads a MAT2, so it must not pass for a VEC4. */
    accessor->components = columns == 2 ? INT_MAX : shapes[shape].rows * columns;
    const size_t column_size = (size_t)shapes[shape].rows * size_of_type(accessor->dense.type);
    accessor->element_size =
        columns > 1 ? (size_t)columns * gso_round_up(column_size, 4) : column_size;
    if (accessor->dense.count == 0) {
        return gso_json_fail(json, object, "count", "it must be 1 or more");
    }
    const bool stored =
        gso_optional_index(json, object, "bufferView", parser->view_count) != GSO_GLTF_NONE;
    if (stored) {
        GSO_TRY(place_run(parser, object, object, accessor->element_size, &accessor->dense));
    }
    if (accessor->dense.count > (size_t)(stored ? INT_MAX : json->limits.max_elements)) {
        return gso_json_fail_as(json, GSO_ERROR_LIMIT, object, "count", "%zu elements pass %s",
                                accessor->dense.count,
                                stored ? "2^31" : "max_elements, for an accessor without data");
    }
    const gso_json_value sparse = gso_json_object(json, object, "sparse");
    return sparse == GSO_GLTF_NONE ? json->result : read_sparse(parser, sparse, accessor);
}

gso_result gso_parse_accessors(gso_parser *parser)
{
    parser->accessor_list = gso_json_array(&parser->json, GSO_JSON_ROOT, "accessors");
    parser->accessor_count = parser->accessor_list.count;
    parser->accessors =
        GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, parser->accessor_count, gso_gltf_accessor);
    return parser->json.result;
}

/* NULL if the member is missing, and after a fault. */
static gso_gltf_accessor *find_accessor(gso_parser *parser, gso_json_value object, const char *key)
{
    const int index = gso_json_index(&parser->json, object, key, parser->accessor_count);
    if (index == GSO_GLTF_NONE) {
        return NULL;
    }
    gso_gltf_accessor *accessor = &parser->accessors[index];
    if (!accessor->is_read) {
        accessor->is_read = true;
        read_accessor(parser, parser->accessor_list.items[index], accessor);
    }
    return parser->json.result == GSO_OK ? accessor : NULL;
}

/* Reading allocates nothing, so a copy of the parser can take the fault. A message costs time in
 * proportion to its place in the list, so this stops at the first. */
gso_result gso_check_unused_accessors(gso_parser *parser)
{
    for (int i = 0; i < parser->accessor_count; i++) {
        const gso_json_value object = parser->accessor_list.items[i];
        if (parser->accessors[i].is_read ||
            gso_json_member(&parser->json, object, "bufferView") == GSO_GLTF_NONE) {
            continue;
        }
        gso_error fault;
        gso_parser trial = *parser;
        trial.json.error = &fault;
        trial.json.strict = true;
        if (read_accessor(&trial, object, &(gso_gltf_accessor){0}) != GSO_OK) {
            return parser->json.strict
                       ? read_accessor(parser, object, &parser->accessors[i])
                       : gso_json_forgive(&parser->json, object, NULL, "it is left out",
                                          "it is faulty, and nothing reads it");
        }
    }
    return parser->json.result;
}

static uint32_t read_bits(const unsigned char *bytes, component_type type)
{
    /* With a constant size, the compiler makes the usual case one load. */
    const size_t size = size_of_type(type);
    return size == 4 ? gso_read_little_endian(bytes, 4) : gso_read_little_endian(bytes, size);
}

static float to_float(uint32_t bits, component_type type, bool normalized)
{
    const uint32_t sign_bit = 1U << (8 * size_of_type(type) - 1);
    if (is_unsigned(type)) {
        return normalized ? (float)bits / (float)(2 * (sign_bit - 1) + 1) : (float)bits;
    }
    const float whole = (float)(bits ^ sign_bit) - (float)sign_bit;
    return normalized ? gso_max_float(whole / (float)(sign_bit - 1), -1.0f) : whole;
}

/* Writes four bytes for each component. */
static void decode_element(const gso_gltf_accessor *accessor, const unsigned char *from,
                           unsigned char *to, bool as_floats)
{
    const component_type type = accessor->dense.type;
    for (int i = 0; i < accessor->components;
         i++, from += size_of_type(type), to += sizeof(float)) {
        const uint32_t bits = read_bits(from, type);
        if (as_floats && type != TYPE_FLOAT) {
            const float number = to_float(bits, type, accessor->normalized);
            memcpy(to, &number, sizeof number);
        } else {
            memcpy(to, &bits, sizeof bits);
        }
    }
}

static void *decode(gso_parser *parser, const gso_gltf_accessor *accessor, bool as_floats)
{
    gso_json *json = &parser->json;
    const element_run dense = accessor->dense;
    const size_t size = (size_t)accessor->components * sizeof(float);
    unsigned char *decoded =
        gso_json_allocate(json, &parser->gltf->arena, accessor->object, dense.count, size);
    for (size_t i = 0; decoded && dense.start && i < dense.count; i++) {
        decode_element(accessor, dense.start + i * dense.stride, decoded + i * size, as_floats);
    }
    const element_run places = accessor->sparse_places;
    const element_run values = accessor->sparse_values;
    for (size_t i = 0; decoded && i < places.count; i++) {
        const uint32_t place = read_bits(places.start + i * places.stride, places.type);
        if (place >= dense.count) {
            gso_json_fail(json, accessor->object, "sparse.indices",
                          "the index %u is past the accessor's %zu elements", (unsigned)place,
                          dense.count);
            return NULL;
        }
        decode_element(accessor, values.start + i * values.stride, decoded + place * size,
                       as_floats);
    }
    return decoded;
}

static gso_float_array floats_of(gso_parser *parser, gso_gltf_accessor *accessor)
{
    const size_t count = accessor->dense.count;
    if (!accessor->as_floats) {
        accessor->as_floats = decode(parser, accessor, true);
        accessor->is_finite = accessor->as_floats &&
                              gso_all_finite(accessor->as_floats,
                                             count * (size_t)accessor->components * sizeof(float));
    }
    if (parser->json.result != GSO_OK) {
        return (gso_float_array){0};
    }
    return (gso_float_array){accessor->as_floats, count, accessor->components, accessor->is_finite,
                             accessor->normalized ? 0.0f : largest_of_type(accessor->dense.type)};
}

/* As find_accessor(). With 0 components, any vector will do. */
static gso_gltf_accessor *find_shaped(gso_parser *parser, gso_json_value object, const char *key,
                                      int components)
{
    gso_gltf_accessor *accessor = find_accessor(parser, object, key);
    if (accessor && (components ? accessor->components != components : accessor->components > 4)) {
        const char *shape =
            components == 0
                ? "a vector"
                : shape_names[components > 4 ? GSO_COUNT(shape_names) - 1 : components - 1];
        gso_json_fail(&parser->json, object, key, "accessors[%d].type must be %s here",
                      (int)(accessor - parser->accessors), shape);
        return NULL;
    }
    return accessor;
}

gso_float_array gso_parse_floats(gso_parser *parser, gso_json_value object, const char *key,
                                 int components, size_t count)
{
    gso_json *json = &parser->json;
    gso_gltf_accessor *accessor = find_shaped(parser, object, key, components);
    if (!accessor) {
        return (gso_float_array){0};
    }
    if (count && accessor->dense.count != count) {
        gso_json_fail(json, object, key, "accessors[%d].count is %zu, and must be %zu here",
                      (int)(accessor - parser->accessors), accessor->dense.count, count);
        return (gso_float_array){0};
    }
    const gso_float_array array = floats_of(parser, accessor);
    if (!array.is_finite) {
        gso_json_fail(json, accessor->object, NULL, "it holds a number that is not finite");
        return (gso_float_array){0};
    }
    return array;
}

/* For the members of a primitive, which forgive an index of -1. */
static bool is_left_out(gso_parser *parser, gso_json_value object, const char *key)
{
    return gso_optional_index(&parser->json, object, key, parser->accessor_count) == GSO_GLTF_NONE;
}

gso_float_array gso_parse_vectors(gso_parser *parser, gso_json_value object, const char *key)
{
    const gso_decoded_array *decoded = gso_find_decoded_array(parser, object, key);
    if (decoded) {
        return decoded->floats;
    }
    gso_gltf_accessor *accessor =
        is_left_out(parser, object, key) ? NULL : find_shaped(parser, object, key, 0);
    return accessor ? floats_of(parser, accessor) : (gso_float_array){0};
}

gso_index_array gso_parse_indices(gso_parser *parser, gso_json_value object, const char *key)
{
    gso_json *json = &parser->json;
    const gso_decoded_array *decoded = gso_find_decoded_array(parser, object, key);
    if (decoded) {
        return decoded->indices;
    }
    gso_gltf_accessor *accessor =
        is_left_out(parser, object, key) ? NULL : find_accessor(parser, object, key);
    if (!accessor) {
        return (gso_index_array){0};
    }
    if (accessor->components != 1 || !is_unsigned(accessor->dense.type)) {
        gso_json_fail(json, object, key, "accessors[%d] must be a SCALAR of unsigned integers",
                      (int)(accessor - parser->accessors));
    } else if (!accessor->as_indices) {
        accessor->as_indices = decode(parser, accessor, false);
    }
    if (json->result != GSO_OK) {
        return (gso_index_array){0};
    }
    return (gso_index_array){accessor->as_indices, accessor->dense.count,
                             .restart =
                                 UINT32_MAX >> (32 - 8 * size_of_type(accessor->dense.type))};
}

gso_float_array gso_expect_accessor(gso_parser *parser, gso_json_value object, const char *key)
{
    const gso_decoded_array *decoded = gso_find_decoded_array(parser, object, key);
    if (decoded) {
        return (gso_float_array){.count = decoded->floats.count + decoded->indices.count,
                                 .components = gso_max_int(decoded->floats.components, 1)};
    }
    gso_gltf_accessor *accessor =
        gso_has_accessor(parser, object, key) ? find_accessor(parser, object, key) : NULL;
    if (!accessor) {
        return (gso_float_array){0};
    }
    const gso_float_array size = {.count = accessor->dense.count,
                                  .components = gso_min_int(accessor->components, 16)};
    if (!accessor->is_expected) {
        accessor->is_expected = true;
        gso_json_expect(&parser->json, accessor->object,
                        (uint64_t)size.count * (size_t)size.components * sizeof(float));
    }
    return size;
}

static void widen_to_run(element_run run, size_t *lowest, size_t *highest)
{
    const size_t count = run.start ? run.count : gso_min_size(run.count, 1);
    for (size_t i = 0; i < count; i++) {
        const size_t value = run.start ? read_bits(run.start + i * run.stride, run.type) : 0;
        *lowest = gso_min_size(*lowest, value);
        *highest = gso_max_size(*highest, value);
    }
}

uint64_t gso_index_span(gso_parser *parser, gso_json_value object, const char *key)
{
    const bool is_plain =
        !gso_find_decoded_array(parser, object, key) && gso_has_accessor(parser, object, key);
    gso_gltf_accessor *accessor = is_plain ? find_accessor(parser, object, key) : NULL;
    if (!accessor) {
        return 0;
    }
    if (accessor->index_span == 0) {
        size_t lowest = SIZE_MAX;
        size_t highest = 0;
        widen_to_run(accessor->dense, &lowest, &highest);
        widen_to_run(accessor->sparse_values, &lowest, &highest);
        accessor->index_span = (uint64_t)(highest - lowest) + 1;
    }
    return accessor->index_span;
}
