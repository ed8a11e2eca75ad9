/* Buffers and buffer views. */
#include "gltf/parser.h"

#include "base/error.h"
#include "gltf/geometry/meshopt.h"

enum {
    LARGEST_STRIDE = 252
};

typedef struct gltf_buffer {
    gso_span bytes; /* one that only stands in for compressed data has none */
    size_t declared_size;
} gltf_buffer;

typedef struct buffer_list {
    gltf_buffer *buffers;
    int count;
} buffer_list;

/* The later extension only adds to the earlier. */
static gso_json_value meshopt_of(gso_json *json, gso_json_value object)
{
    const gso_json_value ratified = gso_json_extension(json, object, "KHR_meshopt_compression");
    return ratified != GSO_GLTF_NONE ? ratified
                                     : gso_json_extension(json, object, "EXT_meshopt_compression");
}

static gso_result read_buffer(gso_parser *parser, gso_json_value object, int index,
                              gltf_buffer *buffer)
{
    gso_json *json = &parser->json;
    GSO_TRY(gso_json_require(json, object, "byteLength"));
    buffer->declared_size = gso_json_size(json, object, "byteLength", 0);
    if (gso_json_bool(json, meshopt_of(json, object), "fallback")) {
        return json->result;
    }
    if (gso_json_member(json, object, "uri") != GSO_GLTF_NONE) {
        gso_error unreadable = {GSO_OK};
        GSO_TRY(gso_parse_uri(parser, object, &buffer->bytes, &unreadable));
        if (unreadable.code != GSO_OK) {
            return gso_json_fail_as(json, unreadable.code, object, "uri", "%s", unreadable.message);
        }
    } else if (index == 0) {
        buffer->bytes = parser->binary_chunk;
    }
    if (buffer->bytes.data && buffer->bytes.size < buffer->declared_size) {
        return gso_json_forgive(json, object, "byteLength", "its views must fit those",
                                "it is %zu, but the data has %zu bytes", buffer->declared_size,
                                buffer->bytes.size);
    }
    return json->result;
}

/* Reads `buffer`, `byteOffset` and `byteLength`. */
static gso_result read_range(gso_json *json, const buffer_list *list, gso_json_value object,
                             gso_span *range)
{
    const int index = gso_json_required_index(json, object, "buffer", list->count);
    const size_t offset = gso_json_size(json, object, "byteOffset", 0);
    const size_t size = gso_json_size(json, object, "byteLength", 0);
    GSO_TRY(gso_json_require(json, object, "byteLength"));
    const gso_span bytes = list->buffers[index].bytes;
    const size_t declared = list->buffers[index].declared_size;
    if (!bytes.data) {
        return gso_json_fail(json, object, "buffer", "buffers[%d] has no uri, and no other data",
                             index);
    }
    if (offset > bytes.size || size > bytes.size - offset) {
        return bytes.size < declared
                   ? gso_json_fail(json, object, NULL,
                                   "its data is cut short: buffers[%d].byteLength is %zu, but "
                                   "there are %zu bytes",
                                   index, declared, bytes.size)
                   : gso_json_fail(json, object, offset > bytes.size ? "byteOffset" : "byteLength",
                                   "%zu bytes at offset %zu pass the buffer's %zu", size, offset,
                                   bytes.size);
    }
    *range = (gso_span){bytes.data + offset, size};
    return offset + size <= declared
               ? GSO_OK
               : gso_json_forgive(json, object, "byteLength", "the data beyond is used",
                                  "%zu bytes at offset %zu pass the buffer's %zu", size, offset,
                                  declared);
}

static gso_result decompress_view(gso_json *json, gso_json_value extension, gso_span compressed,
                                  gso_span *decoded)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL",
                                          "COLOR"};
    gso_meshopt_stream stream = {compressed};
    stream.mode =
        (gso_meshopt_mode)gso_json_choice(json, extension, "mode", modes, GSO_COUNT(modes));
    stream.filter =
        (gso_meshopt_filter)gso_json_choice(json, extension, "filter", filters, GSO_COUNT(filters));
    stream.count = gso_json_size(json, extension, "count", 0);
    stream.stride = gso_json_size(json, extension, "byteStride", 0);
    GSO_TRY(gso_json_require(json, extension, "mode"));
    if (!gso_meshopt_is_consistent(&stream)) {
        return gso_json_fail(json, extension, "byteStride",
                             "%zu does not suit the mode, filter and count", stream.stride);
    }
    if (stream.count == 0 || (uint64_t)stream.count * stream.stride >
                                 (uint64_t)compressed.size * GSO_MESHOPT_GREATEST_RATIO) {
        return gso_json_fail(json, extension, "count",
                             "%zu compressed bytes cannot hold %zu elements", compressed.size,
                             stream.count);
    }
    void *bytes = gso_json_allocate(json, &json->scratch, extension, stream.count, stream.stride);
    if (bytes && !gso_meshopt_decode(&stream, bytes)) {
        return gso_json_fail(json, extension, NULL, "the compressed data is damaged");
    }
    *decoded = (gso_span){bytes, stream.count * stream.stride};
    return json->result;
}

static gso_result read_view(gso_parser *parser, const buffer_list *list, gso_json_value object,
                            gso_gltf_view *view)
{
    gso_json *json = &parser->json;
    view->stride = gso_json_size(json, object, "byteStride", 0);
    if (view->stride > LARGEST_STRIDE) {
        return gso_json_fail(json, object, "byteStride", "%zu is past glTF's limit of %d",
                             view->stride, LARGEST_STRIDE);
    }
    const gso_json_value compression = meshopt_of(json, object);
    if (compression == GSO_GLTF_NONE) {
        return read_range(json, list, object, &view->bytes);
    }
    gso_span compressed = {0};
    GSO_TRY(read_range(json, list, compression, &compressed));
    return decompress_view(json, compression, compressed, &view->bytes);
}

/* A claim that the compressed bytes cannot hold is left for the decoder to refuse. */
static gso_result expect_decompression(gso_json *json, gso_json_list views)
{
    for (int i = 0; i < views.count; i++) {
        const gso_json_value compression = meshopt_of(json, views.items[i]);
        const double size = (double)gso_json_size(json, compression, "count", 0) *
                            (double)gso_json_size(json, compression, "byteStride", 0);
        const double compressed = (double)gso_json_size(json, compression, "byteLength", 0);
        if (compressed <= (double)json->limits.max_file_size &&
            size <= compressed * GSO_MESHOPT_GREATEST_RATIO && size < 0x1p63) {
            gso_json_expect(json, compression, (uint64_t)size);
        }
    }
    return gso_json_settle(json);
}

gso_result gso_parse_buffers(gso_parser *parser)
{
    gso_json *json = &parser->json;
    const gso_json_list buffers = gso_json_array(json, GSO_JSON_ROOT, "buffers");
    const gso_json_list views = gso_json_array(json, GSO_JSON_ROOT, "bufferViews");
    const buffer_list list = {GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, buffers.count, gltf_buffer),
                              buffers.count};
    parser->views = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, views.count, gso_gltf_view);
    parser->view_count = views.count;
    GSO_TRY(json->result);
    for (int i = 0; i < buffers.count; i++) {
        GSO_TRY(read_buffer(parser, buffers.items[i], i, &list.buffers[i]));
    }
    GSO_TRY(expect_decompression(json, views));
    for (int i = 0; i < views.count; i++) {
        GSO_TRY(read_view(parser, &list, views.items[i], &parser->views[i]));
    }
    return GSO_OK;
}
