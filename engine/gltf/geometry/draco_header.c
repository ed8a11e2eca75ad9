#include "gltf/geometry/draco_header.h"

enum {
    METADATA_BIT = 0x80, /* in the header's last byte */
    /* What libdraco takes for a face: plainly listed, in a corner table, and in a further table for
     * each attribute that may have seams. */
    LISTED_FACE_BYTES = 48,
    TABLE_FACE_BYTES = 160,
    SEAM_FACE_BYTES = 112
};

/* Past the end it reads zeroes. */
typedef struct stream_reader {
    gso_span rest;
    bool failed;
} stream_reader;

static void skip(stream_reader *reader, size_t size)
{
    reader->failed |= size > reader->rest.size;
    reader->rest = gso_span_from(reader->rest, reader->failed ? reader->rest.size : size);
}

static uint32_t read_fixed(stream_reader *reader, size_t size)
{
    const unsigned char *bytes = reader->rest.data;
    skip(reader, size);
    return reader->failed ? 0 : gso_read_little_endian(bytes, size);
}

static uint32_t read_varint(stream_reader *reader)
{
    uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        const uint32_t byte = read_fixed(reader, 1);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    reader->failed = true;
    return 0;
}

/* Returns how many groups are nested in this one. */
static uint32_t skip_entries(stream_reader *reader)
{
    for (uint32_t left = read_varint(reader); left > 0 && !reader->failed; left--) {
        skip(reader, read_fixed(reader, 1));
        skip(reader, read_varint(reader));
    }
    return read_varint(reader);
}

static void skip_group(stream_reader *reader)
{
    for (uint64_t left = skip_entries(reader); left > 0 && !reader->failed; left--) {
        skip(reader, read_fixed(reader, 1));
        left += skip_entries(reader);
    }
}

/* A group for some of the attributes, each after its id, and then one for the whole. */
static void skip_metadata(stream_reader *reader)
{
    for (uint32_t left = read_varint(reader); left > 0 && !reader->failed; left--) {
        read_varint(reader);
        skip_group(reader);
    }
    skip_group(reader);
}

static void read_counts(stream_reader *reader, bool is_sequential, gso_draco_header *header)
{
    if (!header->is_mesh) {
        header->point_count = read_fixed(reader, 4);
    } else if (is_sequential) {
        header->face_count = read_varint(reader);
        header->point_count = read_varint(reader);
        header->connectivity_bytes = header->face_count * LISTED_FACE_BYTES;
    } else {
        skip(reader, 1); /* the kind of traversal */
        header->point_count = read_varint(reader);
        header->face_count = read_varint(reader);
        header->connectivity_bytes =
            header->face_count * (TABLE_FACE_BYTES + SEAM_FACE_BYTES * read_fixed(reader, 1));
    }
}

gso_result gso_draco_read_header(gso_span stream, gso_draco_header *header)
{
    if (stream.size < GSO_DRACO_HEADER_SIZE || !GSO_SPAN_HAS(stream, 0, "DRACO")) {
        return GSO_ERROR_FORMAT;
    }
    const int kind = stream.data[7];
    const int method = stream.data[8];
    *header = (gso_draco_header){stream.data[5], stream.data[6], .is_mesh = kind == 1};
    if (header->major != 2 || header->minor < 2 || header->minor > 3) {
        return GSO_ERROR_UNSUPPORTED;
    }
    stream_reader reader = {gso_span_from(stream, GSO_DRACO_HEADER_SIZE)};
    if (stream.data[GSO_DRACO_HEADER_SIZE - 1] & METADATA_BIT) {
        skip_metadata(&reader);
    }
    header->body = reader.rest;
    read_counts(&reader, method == 0, header);
    return reader.failed || kind > 1 || method > 1 ? GSO_ERROR_FORMAT : GSO_OK;
}

void gso_draco_strip_metadata(gso_span stream, const gso_draco_header *header,
                              unsigned char *stripped)
{
    memcpy(stripped, stream.data, GSO_DRACO_HEADER_SIZE);
    stripped[GSO_DRACO_HEADER_SIZE - 1] &= (unsigned char)~METADATA_BIT;
    memcpy(stripped + GSO_DRACO_HEADER_SIZE, header->body.data, header->body.size);
}
