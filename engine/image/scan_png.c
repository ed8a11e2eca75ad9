#include "base/error.h"
#include "base/memory.h"
#include "image/checksum.h"
#include "image/png_chunks.h"
#include "image/scan.h"
#include "image/stb.h"

#include <limits.h>

#define END_CHUNK "\0\0\0\0IEND\xAE\x42\x60\x82"

enum {
    HEADER_SIZE = 13,
    MAX_TRANSPARENCY_SIZE = 256,
    ANCILLARY_BIT = 0x20, /* of the first letter of a chunk's type */
    MAX_PROFILE_SIZE = 4 << 20
};

static gso_result read_header(gso_image_file *file, const gso_png_chunk *header, gso_error *error)
{
    if (!GSO_SPAN_HAS(header->tagged, 0, "IHDR") || header->body.size != HEADER_SIZE) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the PNG file has no header chunk");
    }
    /* By colour type. Each allowed depth is a power of two, so their sum is a set. */
    static const int channels[] = {1, 0, 3, 1, 2, 0, 4};
    static const int allowed_depths[] = {31, 0, 24, 15, 24, 0, 24};
    const int depth = header->body.data[8];
    const int type = header->body.data[9];
    if (type >= GSO_COUNT(channels) || !(allowed_depths[type] & depth) || (depth & (depth - 1))) {
        return gso_error_set(error, GSO_ERROR_FORMAT,
                             "PNG has no colour type %d with a bit depth of %d", type, depth);
    }
    file->width = gso_read_big_endian(header->body.data, 4);
    file->height = gso_read_big_endian(header->body.data + 4, 4);
    file->format = depth == 16 ? GSO_FORMAT_RGBA16 : GSO_FORMAT_RGBA8;
    file->png_bits_per_pixel = channels[type] * depth;
    return GSO_OK;
}

/* The chunk holds a name, a method byte and a zlib stream. A damaged one is left out. */
static void read_profile(gso_image_file *file, gso_span body)
{
    const unsigned char *name_end = memchr(body.data, 0, body.size);
    const size_t start = name_end ? (size_t)(name_end - body.data) + 2 : body.size;
    if (start >= body.size || file->profile.length > 0) {
        return;
    }
    unsigned char *inflated = gso_allocate(file->profile.allocator, MAX_PROFILE_SIZE, 1);
    size_t size = MAX_PROFILE_SIZE;
    if (!inflated) {
        file->profile.failed = true;
    } else if (gso_stb_inflate(gso_span_from(body, start), inflated, &size)) {
        gso_text_append_span(&file->profile, inflated, size);
    } else {
        file->damage = "the colour profile is ignored, since it is damaged or over 4 MiB";
    }
    gso_deallocate(file->profile.allocator, inflated);
}

static uint32_t stored_checksum(const gso_png_chunk *chunk)
{
    return gso_read_big_endian(chunk->body.data + chunk->body.size, 4);
}

/* Of a chunk with a bad checksum. Transparency counts, even if it is its type that is damaged. */
static bool decides_pixels(const gso_crc_table *table, const gso_png_chunk *chunk)
{
    if (!(chunk->tagged.data[0] & ANCILLARY_BIT) || GSO_SPAN_HAS(chunk->tagged, 0, "tRNS")) {
        return !GSO_SPAN_HAS(chunk->tagged, 0, "IEND");
    }
    unsigned char retagged[4 + MAX_TRANSPARENCY_SIZE] = {'t', 'R', 'N', 'S'};
    if (chunk->body.size > MAX_TRANSPARENCY_SIZE) {
        return false;
    }
    memcpy(retagged + 4, chunk->body.data, chunk->body.size);
    return gso_crc32(table, (gso_span){retagged, chunk->tagged.size}) == stored_checksum(chunk);
}

static gso_result leave_out(gso_image_file *file, const gso_crc_table *table,
                            const gso_png_chunk *damaged, gso_error *error)
{
    const gso_span whole = {damaged->tagged.data - 4, damaged->tagged.size + 8};
    if (file->png_bits_per_pixel == 0 || decides_pixels(table, damaged)) {
        return gso_error_set(error, GSO_ERROR_FORMAT,
                             "the PNG chunk at byte %zu has a bad checksum",
                             (size_t)(whole.data - file->bytes.data));
    }
    gso_image_file_mend(file, whole, (gso_span){0},
                        "a PNG chunk that holds no pixels has a bad checksum, and is ignored");
    return GSO_OK;
}

/* `rest` is what follows the last whole chunk. */
static gso_result supply_end(gso_image_file *file, gso_span rest, bool has_pixels, gso_error *error)
{
    if (!has_pixels || GSO_SPAN_HAS(rest, 4, "IDAT")) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the PNG file is truncated");
    }
    file->lacks_end = true;
    gso_image_file_mend(file, rest, GSO_SPAN_OF(END_CHUNK), "the PNG file has no end chunk");
    return GSO_OK;
}

gso_result gso_scan_png(gso_image_file *file, gso_error *error)
{
    if (!GSO_SPAN_HAS(file->bytes, 0, "\x89PNG\r\n\x1A\n")) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the PNG signature is damaged");
    }
    gso_crc_table table;
    gso_crc_table_init(&table);
    gso_span rest = gso_span_from(file->bytes, GSO_PNG_SIGNATURE_SIZE);
    bool has_pixels = false;
    gso_png_chunk next;
    while (gso_png_next_chunk(&rest, &next)) {
        const bool is_checked = file->verify || (next.tagged.data[0] & ANCILLARY_BIT);
        if (is_checked && gso_crc32(&table, next.tagged) != stored_checksum(&next)) {
            GSO_TRY(leave_out(file, &table, &next, error));
        } else if (file->png_bits_per_pixel == 0) {
            GSO_TRY(read_header(file, &next, error));
        } else if (GSO_SPAN_HAS(next.tagged, 0, "IDAT")) {
            has_pixels = true;
        } else if (GSO_SPAN_HAS(next.tagged, 0, "eXIf")) {
            gso_image_file_read_exif(file, next.body);
        } else if (GSO_SPAN_HAS(next.tagged, 0, "iCCP")) {
            read_profile(file, next.body);
        } else if (GSO_SPAN_HAS(next.tagged, 0, "IEND")) {
            return has_pixels ? GSO_OK
                              : gso_error_set(error, GSO_ERROR_FORMAT, "the PNG has no pixel data");
        } else {
            gso_credits_read_png(file->credits, &next);
        }
    }
    return supply_end(file, rest, has_pixels, error);
}
