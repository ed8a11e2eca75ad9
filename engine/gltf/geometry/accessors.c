#include "gltf/geometry/accessors.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/geometry.h"

#include <limits.h>
#include <stdio.h>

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
    const bool stored = gso_json_member(json, object, "bufferView") != GSO_GLTF_NONE;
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
    const gso_json_list list = gso_json_array(&parser->json, GSO_JSON_ROOT, "accessors");
    parser->accessors = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, list.count, gso_gltf_accessor);
    parser->accessor_count = list.count;
    GSO_TRY(parser->json.result);
    for (int i = 0; i < list.count; i++) {
        GSO_TRY(read_accessor(parser, list.items[i], &parser->accessors[i]));
    }
    return GSO_OK;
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

/* A mesh mends these itself. */
static bool names_directions(const char *key)
{
    return strcmp(key, "NORMAL") == 0 || strcmp(key, "TANGENT") == 0;
}

gso_float_array gso_parse_floats(gso_parser *parser, gso_json_value object, const char *key,
                                 int components, size_t count)
{
    gso_json *json = &parser->json;
    const int index = gso_json_index(json, object, key, parser->accessor_count);
    if (index == GSO_GLTF_NONE) {
        return (gso_float_array){0};
    }
    gso_gltf_accessor *accessor = &parser->accessors[index];
    if (components ? accessor->components != components : accessor->components > 4) {
        const char *shape =
            components == 0
                ? "a vector"
                : shape_names[components > 4 ? GSO_COUNT(shape_names) - 1 : components - 1];
        gso_json_fail(json, object, key, "accessors[%d].type must be %s here", index, shape);
    } else if (count && accessor->dense.count != count) {
        gso_json_fail(json, object, key, "accessors[%d].count is %zu, and must be %zu here", index,
                      accessor->dense.count, count);
    } else if (!accessor->as_floats) {
        accessor->as_floats = decode(parser, accessor, true);
        accessor->is_finite =
            accessor->as_floats &&
            gso_all_finite(accessor->as_floats,
                           accessor->dense.count * (size_t)accessor->components * sizeof(float));
    }
    if (json->result == GSO_OK && !accessor->is_finite && !names_directions(key)) {
        gso_json_fail(json, accessor->object, NULL, "it holds a number that is not finite");
    }
    return json->result == GSO_OK
               ? (gso_float_array){accessor->as_floats, accessor->dense.count, accessor->components}
               : (gso_float_array){0};
}

gso_index_array gso_parse_indices(gso_parser *parser, gso_json_value object, const char *key)
{
    gso_json *json = &parser->json;
    const int index = gso_json_index(json, object, key, parser->accessor_count);
    if (index == GSO_GLTF_NONE) {
        return (gso_index_array){0};
    }
    gso_gltf_accessor *accessor = &parser->accessors[index];
    if (accessor->components != 1 || !is_unsigned(accessor->dense.type)) {
        gso_json_fail(json, object, key, "accessors[%d] must be a SCALAR of unsigned integers",
                      index);
    } else if (!accessor->as_indices) {
        accessor->as_indices = decode(parser, accessor, false);
    }
    return json->result == GSO_OK ? (gso_index_array){accessor->as_indices, accessor->dense.count}
                                  : (gso_index_array){0};
}

gso_float_array gso_expect_accessor(gso_parser *parser, gso_json_value object, const char *key)
{
    const int index = gso_json_index(&parser->json, object, key, parser->accessor_count);
    if (index == GSO_GLTF_NONE) {
        return (gso_float_array){0};
    }
    gso_gltf_accessor *accessor = &parser->accessors[index];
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
    const int index = gso_json_index(&parser->json, object, key, parser->accessor_count);
    if (index == GSO_GLTF_NONE) {
        return 0;
    }
    gso_gltf_accessor *accessor = &parser->accessors[index];
    if (accessor->index_span == 0) {
        size_t lowest = SIZE_MAX;
        size_t highest = 0;
        widen_to_run(accessor->dense, &lowest, &highest);
        widen_to_run(accessor->sparse_values, &lowest, &highest);
        accessor->index_span = (uint64_t)(highest - lowest) + 1;
    }
    return accessor->index_span;
}

gso_attribute_name gso_numbered(const char *stem, int number)
{
    gso_attribute_name name;
    snprintf(name.text, sizeof name.text, "%s_%d", stem, number);
    return name;
}
