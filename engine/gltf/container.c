/* Finding the JSON in a file, and the binary chunk of a GLB. */
#include "gltf/parser.h"

#include "base/error.h"
#include "base/numbers.h"

#include <string.h>

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    CHUNK_ALIGNMENT = 4
};

static gso_result fail_as_truncated(gso_json *json, size_t size)
{
    return gso_json_fail(json, GSO_GLTF_NONE, NULL,
                         "the GLB is truncated: its %zu bytes are not what its header says", size);
}

/* The bytes of a chunk whose header is just before `offset`. */
static gso_result read_chunk(gso_json *json, gso_span file, size_t offset, bool is_short,
                             gso_span *chunk)
{
    const size_t size = gso_read_little_endian(file.data + offset - CHUNK_HEADER_SIZE, 4);
    *chunk = (gso_span){file.data + offset, gso_min_size(size, file.size - offset)};
    if (size > chunk->size && (chunk->size == 0 || size - chunk->size >= CHUNK_ALIGNMENT)) {
        return is_short
                   ? fail_as_truncated(json, file.size)
                   : gso_json_fail(json, GSO_GLTF_NONE, NULL,
                                   "a GLB chunk of %zu bytes at offset %zu passes the end of the "
                                   "file",
                                   size, offset);
    }
    return size == chunk->size
               ? GSO_OK
               : gso_json_forgive(json, GSO_GLTF_NONE, NULL, "that is taken for missing padding",
                                  "the GLB's last chunk passes the end of the file by %zu bytes",
                                  size - chunk->size);
}

/* Past the length that the header gives, only a chunk that is still wanted is read. */
static gso_result read_chunks(gso_parser *parser, gso_span file, size_t length, gso_span *text)
{
    for (size_t offset = GLB_HEADER_SIZE; file.size - offset >= CHUNK_HEADER_SIZE;) {
        const unsigned char *type = file.data + offset + 4;
        const bool is_text = !text->data && memcmp(type, "JSON", 4) == 0;
        const bool is_binary = !parser->binary_chunk.data && memcmp(type, "BIN", 4) == 0;
        offset += CHUNK_HEADER_SIZE;
        if (offset > length && !is_text && !is_binary) {
            break;
        }
        gso_span chunk;
        GSO_TRY(read_chunk(&parser->json, file, offset, length > file.size, &chunk));
        *text = is_text ? chunk : *text;
        parser->binary_chunk = is_binary ? chunk : parser->binary_chunk;
        offset += chunk.size;
    }
    return GSO_OK;
}

static gso_result read_glb(gso_parser *parser, gso_span file, gso_span *text)
{
    gso_json *json = &parser->json;
    if (file.size < GLB_HEADER_SIZE) {
        return fail_as_truncated(json, file.size);
    }
    const uint32_t version = gso_read_little_endian(file.data + 4, 4);
    const size_t length = gso_read_little_endian(file.data + 8, 4);
    if (version != 2) {
        return gso_json_fail_as(json, GSO_ERROR_UNSUPPORTED, GSO_GLTF_NONE, NULL,
                                "it is a GLB of version %u, not 2", (unsigned)version);
    }
    GSO_TRY(read_chunks(parser, file, length, text));
    const bool has_room_for_data = length > file.size && length - file.size > CHUNK_HEADER_SIZE;
    if (has_room_for_data && !parser->binary_chunk.data) {
        return fail_as_truncated(json, file.size);
    }
    if (!text->data) {
        return gso_json_fail(json, GSO_GLTF_NONE, NULL, "the GLB has no JSON chunk");
    }
    return length == file.size
               ? GSO_OK
               : gso_json_forgive(json, GSO_GLTF_NONE, NULL, "its chunks are trusted",
                                  "the GLB has %zu bytes, but its header says %zu", file.size,
                                  length);
}

gso_result gso_parse_container(gso_parser *parser, gso_span file, gso_span *text)
{
    *text = (gso_span){0};
    if (file.size >= 4 && memcmp(file.data, "glTF", 4) == 0) {
        return read_glb(parser, file, text);
    }
    *text = file;
    return GSO_OK;
}
