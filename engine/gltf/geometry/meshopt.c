/* EXT_meshopt_compression. */
#include "gltf/parser.h"

#ifdef GSO_HAS_MESHOPT

#include "base/error.h"

#include <meshoptimizer.h>

enum {
    LARGEST_VERTEX = 256
};

typedef enum meshopt_mode {
    MODE_ATTRIBUTES,
    MODE_TRIANGLES,
    MODE_INDICES
} meshopt_mode;

typedef enum meshopt_filter {
    FILTER_NONE,
    FILTER_OCTAHEDRAL,
    FILTER_QUATERNION,
    FILTER_EXPONENTIAL
} meshopt_filter;

typedef struct meshopt_stream {
    meshopt_mode mode;
    meshopt_filter filter;
    size_t count;
    size_t stride;
} meshopt_stream;

bool gso_has_meshopt(void)
{
    return true;
}

/* The library asserts these. */
static bool is_decodable(meshopt_stream stream)
{
    if (stream.mode != MODE_ATTRIBUTES) {
        return (stream.stride == 2 || stream.stride == 4) && stream.filter == FILTER_NONE &&
               (stream.mode == MODE_INDICES || stream.count % 3 == 0);
    }
    if (stream.filter == FILTER_OCTAHEDRAL || stream.filter == FILTER_QUATERNION) {
        return stream.stride == 8 || (stream.stride == 4 && stream.filter == FILTER_OCTAHEDRAL);
    }
    return stream.stride > 0 && stream.stride <= LARGEST_VERTEX && stream.stride % 4 == 0;
}

static bool decode(meshopt_stream stream, gso_span from, void *to)
{
    if (stream.mode == MODE_TRIANGLES) {
        return meshopt_decodeIndexBuffer(to, stream.count, stream.stride, from.data, from.size) ==
               0;
    }
    if (stream.mode == MODE_INDICES) {
        return meshopt_decodeIndexSequence(to, stream.count, stream.stride, from.data, from.size) ==
               0;
    }
    if (meshopt_decodeVertexBuffer(to, stream.count, stream.stride, from.data, from.size) != 0) {
        return false;
    }
    if (stream.filter == FILTER_OCTAHEDRAL) {
        meshopt_decodeFilterOct(to, stream.count, stream.stride);
    } else if (stream.filter == FILTER_QUATERNION) {
        meshopt_decodeFilterQuat(to, stream.count, stream.stride);
    } else if (stream.filter == FILTER_EXPONENTIAL) {
        meshopt_decodeFilterExp(to, stream.count, stream.stride);
    }
    return true;
}

gso_result gso_parse_meshopt(gso_parser *parser, gso_json_value extension, gso_span compressed,
                             gso_span *decoded)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"};
    gso_json *json = &parser->json;
    meshopt_stream stream;
    stream.mode = (meshopt_mode)gso_json_choice(json, extension, "mode", modes, GSO_COUNT(modes));
    stream.filter =
        (meshopt_filter)gso_json_choice(json, extension, "filter", filters, GSO_COUNT(filters));
    stream.count = gso_json_size(json, extension, "count", 0);
    stream.stride = gso_json_size(json, extension, "byteStride", 0);
    GSO_TRY(gso_json_require(json, extension, "mode"));
    if (!is_decodable(stream)) {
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
    if (bytes && !decode(stream, compressed, bytes)) {
        return gso_json_fail(json, extension, NULL, "the compressed data is damaged");
    }
    *decoded = (gso_span){bytes, stream.count * stream.stride};
    return json->result;
}

#else

bool gso_has_meshopt(void)
{
    return false;
}

gso_result gso_parse_meshopt(gso_parser *parser, gso_json_value extension, gso_span compressed,
                             gso_span *decoded)
{
    (void)compressed;
    (void)decoded;
    return gso_json_fail_as(&parser->json, GSO_ERROR_UNSUPPORTED, extension, NULL,
                            "it needs a build with meshoptimizer");
}

#endif
