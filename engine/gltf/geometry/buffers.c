/* Buffers and buffer views. */
#include "gltf/parser.h"

#include "base/error.h"

enum {
    LARGEST_STRIDE = 252
};

typedef struct buffer_list {
    gso_span *buffers; /* one that only stands in for compressed data has no bytes */
    int count;
} buffer_list;

static gso_json_value meshopt_of(gso_json *json, gso_json_value object)
{
    return gso_has_meshopt() ? gso_json_extension(json, object, "EXT_meshopt_compression")
                             : GSO_GLTF_NONE;
}

static gso_result read_buffer(gso_parser *parser, gso_json_value object, int index,
                              gso_span *buffer)
{
    gso_json *json = &parser->json;
    GSO_TRY(gso_json_require(json, object, "byteLength"));
    const size_t size = gso_json_size(json, object, "byteLength", 0);
    if (gso_json_bool(json, meshopt_of(json, object), "fallback")) {
        return json->result;
    }
    if (gso_json_member(json, object, "uri") != GSO_GLTF_NONE) {
        GSO_TRY(gso_parse_uri(parser, object, buffer));
    } else if (index == 0) {
        *buffer = parser->binary_chunk;
    }
    if (buffer->data && buffer->size < size) {
        return gso_json_fail(json, object, "byteLength", "it is %zu, but the data has %zu bytes",
                             size, buffer->size);
    }
    buffer->size = size;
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
    const gso_span buffer = list->buffers[index];
    if (!buffer.data) {
        return gso_json_fail(json, object, "buffer", "buffers[%d] has no uri, and no other data",
                             index);
    }
    if (offset > buffer.size || size > buffer.size - offset) {
        return gso_json_fail(json, object, offset > buffer.size ? "byteOffset" : "byteLength",
                             "%zu bytes at offset %zu pass the buffer's %zu", size, offset,
                             buffer.size);
    }
    *range = (gso_span){buffer.data + offset, size};
    return GSO_OK;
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
    return gso_parse_meshopt(parser, compression, compressed, &view->bytes);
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
    const buffer_list list = {GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, buffers.count, gso_span),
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
