/* KHR_draco_mesh_compression. Each stream is decoded once, into arrays that stand in for its
 * primitives' accessors. */
#include "gltf/geometry/accessors.h"

#ifdef GSO_HAS_DRACO

#include "base/error.h"
#include "base/numbers.h"
#include "gltf/geometry/draco_header.h"
#include "gltf/geometry/draco_library.h"
#include "scene/geometry.h"

#include <limits.h>
#include <math.h>

typedef struct packed_primitive {
    gso_json_value object;
    gso_json_value attributes;
    gso_json_value extension;
    gso_json_value ids;
    gso_decoded_array *arrays; /* its indices, and then room for each of `ids` */
    int array_count;
    struct packed_primitive *next; /* with the same stream */
} packed_primitive;

typedef struct packed_stream {
    packed_primitive *primitives;
    gso_span bytes;
    gso_draco_header header;
    gso_draco_result decoded;
} packed_stream;

static gso_result fail_as_damaged(gso_json *json, gso_json_value extension)
{
    return gso_json_fail(json, extension, NULL, "the compressed data is damaged");
}

static gso_result check_count(gso_parser *parser, gso_json_value holder, const char *key,
                              size_t count)
{
    gso_json *json = &parser->json;
    const gso_json_value accessor = gso_accessor_object(parser, holder, key);
    const size_t declared = gso_json_size(json, accessor, "count", count);
    return declared == count
               ? json->result
               : gso_json_forgive(json, accessor, "count", "that is used",
                                  "it is %zu, but Draco's stream has %zu", declared, count);
}

/* The stream's integers are what the accessor would hold, and it says if they are normalised. */
static float divisor_of(gso_parser *parser, gso_json_value accessor, gso_draco_attribute attribute)
{
    if (attribute.integer_bits == 0) {
        return 1.0f;
    }
    const float declared = gso_largest_integer(&parser->json, accessor);
    if (declared > 0.0f) {
        return attribute.normalized || gso_json_bool(&parser->json, accessor, "normalized")
                   ? declared
                   : 1.0f;
    }
    return attribute.normalized ? ldexpf(1.0f, attribute.integer_bits - attribute.is_signed) - 1.0f
                                : 1.0f;
}

static gso_result copy_attribute(gso_parser *parser, const packed_stream *stream,
                                 packed_primitive *primitive, gso_attribute_name name)
{
    gso_json *json = &parser->json;
    const int id = gso_json_index(json, primitive->ids, name.text, INT_MAX);
    if (id == GSO_GLTF_NONE) {
        return json->result;
    }
    const gso_draco_geometry *geometry = stream->decoded.geometry;
    const gso_draco_attribute attribute = gso_draco_find_attribute(geometry, (uint32_t)id);
    if (attribute.components < 1 || attribute.components > 4) {
        return gso_json_fail(json, primitive->ids, name.text,
                             "the stream has no vectors with the id %d", id);
    }
    const size_t count = stream->decoded.point_count;
    const size_t numbers = count * (size_t)attribute.components;
    GSO_TRY(check_count(parser, primitive->attributes, name.text, count));
    float *values = GSO_KEPT_ARRAY(parser, primitive->extension, numbers, float);
    GSO_TRY(json->result);
    if (!gso_draco_copy_attribute(geometry, (uint32_t)id, values)) {
        return fail_as_damaged(json, primitive->extension);
    }
    const gso_json_value accessor = gso_accessor_object(parser, primitive->attributes, name.text);
    const bool is_joints = strncmp(name.text, "JOINTS", strlen("JOINTS")) == 0;
    const float divisor = is_joints ? 1.0f : divisor_of(parser, accessor, attribute);
    for (size_t i = 0; divisor != 1.0f && i < numbers; i++) {
        values[i] = gso_max_float(values[i] / divisor, -1.0f);
    }
    gso_decoded_array *array = &primitive->arrays[primitive->array_count++];
    array->name = name;
    array->floats = (gso_float_array){
        values, count, attribute.components, gso_all_finite(values, numbers * sizeof *values),
        attribute.integer_bits && divisor == 1.0f ? gso_largest_integer(json, accessor) : 0.0f};
    return json->result;
}

static gso_result copy_attributes(gso_parser *parser, const packed_stream *stream,
                                  packed_primitive *primitive)
{
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        GSO_TRY(copy_attribute(parser, stream, primitive, gso_name_of_attribute(attribute)));
    }
    for (int set = 0; set < GSO_GLTF_MOST_JOINT_SETS; set++) {
        const int before = primitive->array_count;
        GSO_TRY(copy_attribute(parser, stream, primitive, gso_numbered("JOINTS", set)));
        GSO_TRY(copy_attribute(parser, stream, primitive, gso_numbered("WEIGHTS", set)));
        if (primitive->array_count == before) {
            break;
        }
    }
    return GSO_OK;
}

/* A point cloud has none, but its primitive may have plain ones. */
static gso_result copy_indices(gso_parser *parser, const packed_stream *stream,
                               const packed_primitive *primitive)
{
    gso_json *json = &parser->json;
    const gso_json_value accessor = gso_accessor_object(parser, primitive->object, "indices");
    const size_t mode = gso_json_size(json, primitive->object, "mode", GSO_GLTF_TRIANGLES);
    if (!stream->header.is_mesh && gso_json_member(json, accessor, "bufferView") != GSO_GLTF_NONE) {
        return json->result;
    }
    primitive->arrays->name = (gso_attribute_name){"indices"};
    if (!stream->header.is_mesh || mode == GSO_GLTF_POINTS) {
        return json->result;
    }
    /* A strip's accessor counts the strip, and the stream holds its triangles. */
    const size_t count = 3 * stream->decoded.face_count;
    if (mode == GSO_GLTF_TRIANGLES) {
        GSO_TRY(check_count(parser, primitive->object, "indices", count));
    }
    uint32_t *indices = GSO_KEPT_ARRAY(parser, primitive->extension, count, uint32_t);
    GSO_TRY(json->result);
    gso_draco_copy_indices(stream->decoded.geometry, indices);
    primitive->arrays->indices = (gso_index_array){indices, count, .lists_triangles = true};
    return GSO_OK;
}

static gso_result run_library(gso_json *json, packed_stream *stream)
{
    const gso_json_value extension = stream->primitives->extension;
    GSO_TRY(gso_json_expect(json, extension, stream->header.connectivity_bytes));
    const gso_result result =
        gso_draco_decode(stream->bytes.data, stream->bytes.size, json->budget, &stream->decoded);
    if (result == GSO_ERROR_OUT_OF_MEMORY) {
        return gso_json_fail_as(json, result, extension, NULL, "out of memory");
    }
    if (result == GSO_ERROR_FORMAT) {
        return fail_as_damaged(json, extension);
    }
    return gso_json_expect(json, extension, stream->decoded.attribute_bytes);
}

/* The library's memory is off the budget while it lasts. */
static gso_result decode_stream(gso_parser *parser, packed_stream *stream)
{
    gso_result result = run_library(&parser->json, stream);
    for (packed_primitive *primitive = stream->primitives; primitive && result == GSO_OK;
         primitive = primitive->next) {
        result = copy_indices(parser, stream, primitive);
        result = result == GSO_OK ? copy_attributes(parser, stream, primitive) : result;
    }
    gso_draco_free(stream->decoded.geometry);
    return gso_json_settle(&parser->json);
}

static gso_result open_stream(gso_json *json, gso_json_value extension, gso_span bytes,
                              packed_stream *stream)
{
    gso_draco_header *header = &stream->header;
    const gso_result result = gso_draco_read_header(bytes, header);
    if (result == GSO_ERROR_UNSUPPORTED) {
        return gso_json_fail_as(json, result, extension, NULL,
                                "the stream is of Draco's version %d.%d, and glTF's is 2.2",
                                header->major, header->minor);
    }
    if (result != GSO_OK) {
        return fail_as_damaged(json, extension);
    }
    if (3 * header->face_count > INT_MAX || header->point_count > INT_MAX / 4) {
        return gso_json_fail_as(json, GSO_ERROR_LIMIT, extension, NULL,
                                "the stream has more than 2^31 indices, or 2^29 points");
    }
    stream->bytes = (gso_span){bytes.data, GSO_DRACO_HEADER_SIZE + header->body.size};
    if (stream->bytes.size < bytes.size) {
        unsigned char *stripped =
            gso_json_allocate(json, &json->scratch, extension, stream->bytes.size, 1);
        GSO_TRY(json->result);
        gso_draco_strip_metadata(bytes, header, stripped);
        stream->bytes.data = stripped;
    }
    return GSO_OK;
}

/* `streams` has a place for each view. Expects the least that the primitive will keep. */
static gso_result add_primitive(gso_parser *parser, gso_json_value object, packed_stream **streams)
{
    gso_json *json = &parser->json;
    const gso_json_value extension = gso_json_extension(json, object, "KHR_draco_mesh_compression");
    if (extension == GSO_GLTF_NONE) {
        return json->result;
    }
    gso_json_require(json, object, "attributes");
    gso_json_require(json, extension, "attributes");
    const int view = gso_json_required_index(json, extension, "bufferView", parser->view_count);
    packed_primitive *primitive = GSO_SCRATCH_ARRAY(parser, object, 1, packed_primitive);
    GSO_TRY(json->result);
    if (!streams[view]) {
        streams[view] = GSO_SCRATCH_ARRAY(parser, object, 1, packed_stream);
        GSO_TRY(json->result);
        GSO_TRY(open_stream(json, extension, parser->views[view].bytes, streams[view]));
    }
    *primitive = (packed_primitive){
        .object = object,
        .attributes = gso_json_object(json, object, "attributes"),
        .extension = extension,
        .ids = gso_json_object(json, extension, "attributes"),
        .array_count = 1,
        .next = streams[view]->primitives,
    };
    streams[view]->primitives = primitive;
    GSO_TRY(json->result);
    const gso_draco_header *header = &streams[view]->header;
    return gso_json_expect(json, extension,
                           header->face_count * 3 * sizeof(uint32_t) +
                               header->point_count * sizeof(gso_vec3));
}

static int room_for(const gso_json *json, const packed_primitive *primitive)
{
    return 1 + json->tokens[primitive->ids].size;
}

static gso_result make_room(gso_parser *parser, packed_stream *const *streams)
{
    size_t total = 0;
    for (int view = 0; view < parser->view_count; view++) {
        for (const packed_primitive *primitive = streams[view] ? streams[view]->primitives : NULL;
             primitive; primitive = primitive->next) {
            total += (size_t)room_for(&parser->json, primitive);
        }
    }
    parser->decoded = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, total, gso_decoded_array);
    return parser->json.result;
}

static void hand_out_room(gso_parser *parser, packed_primitive *primitive)
{
    for (; primitive; primitive = primitive->next) {
        const int count = room_for(&parser->json, primitive);
        primitive->arrays = parser->decoded + parser->decoded_count;
        parser->decoded_count += count;
        for (int i = 0; i < count; i++) {
            primitive->arrays[i].holder = i == 0 ? primitive->object : primitive->attributes;
        }
    }
}

gso_result gso_parse_draco(gso_parser *parser)
{
    gso_json *json = &parser->json;
    packed_stream **streams =
        GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, parser->view_count, packed_stream *);
    const gso_json_list meshes = gso_json_array(json, GSO_JSON_ROOT, "meshes");
    for (int mesh = 0; mesh < meshes.count; mesh++) {
        const gso_json_list primitives = gso_json_array(json, meshes.items[mesh], "primitives");
        for (int i = 0; i < primitives.count; i++) {
            GSO_TRY(add_primitive(parser, primitives.items[i], streams));
        }
    }
    GSO_TRY(gso_json_settle(json));
    GSO_TRY(make_room(parser, streams));
    for (int view = 0; view < parser->view_count; view++) {
        if (streams[view]) {
            hand_out_room(parser, streams[view]->primitives);
            GSO_TRY(decode_stream(parser, streams[view]));
        }
    }
    gso_sort_decoded_arrays(parser);
    return GSO_OK;
}

bool gso_has_draco(void)
{
    return true;
}

#else

/* A file that does not require the extension has plain data too. One that forgets to is refused,
 * or it would draw nothing. */
gso_result gso_parse_draco(gso_parser *parser)
{
    gso_json *json = &parser->json;
    const gso_json_list meshes = gso_json_array(json, GSO_JSON_ROOT, "meshes");
    for (int mesh = 0; mesh < meshes.count; mesh++) {
        const gso_json_list primitives = gso_json_array(json, meshes.items[mesh], "primitives");
        for (int i = 0; i < primitives.count; i++) {
            const gso_json_value extension =
                gso_json_extension(json, primitives.items[i], "KHR_draco_mesh_compression");
            const gso_json_value attributes =
                gso_json_object(json, primitives.items[i], "attributes");
            if (extension != GSO_GLTF_NONE &&
                gso_json_member(json, gso_accessor_object(parser, attributes, "POSITION"),
                                "bufferView") == GSO_GLTF_NONE) {
                return gso_json_fail_as(json, GSO_ERROR_UNSUPPORTED, extension, NULL,
                                        "it " GSO_NEEDS_DRACO);
            }
        }
    }
    return json->result;
}

bool gso_has_draco(void)
{
    return false;
}

#endif
